"""States as programs print them: NumPy's arrays, and Kociemba's cp, co, ep and eo."""

from __future__ import annotations

import re

from untwist.cube.pieces import Cubies
from untwist.errors import InputError

#: For each array, its length and how many values it can hold.
CUBIE_ARRAYS = {"cp": (8, 8), "co": (8, 3), "ep": (12, 12), "eo": (12, 2)}

_NUMPY_WORDS = r"""(?x)
    \b(?:(?:np|numpy)\.)?(?:array|tensor)(?=\(\s*\[)
    | \bnp\.\w{1,12}(?=\()
    | ,\s*+(?:dtype=[\w.'"<>|]++|shape=\([0-9, ]*+\))
    | (?<=[0-9])\.0++(?=\s*+[,\])]|\ ++[0-9])"""
_NAMED_NUMBERS = r"""(?ix)
    \b(cp|co|ep|eo|center)\b ["']? [\s:=(\[{]*+ (-?[0-9]++(?:[\s,]++-?[0-9]++){3,99}+)"""


def without_numpy_words(text: str) -> str:
    """Drop what NumPy prints around the values, and the `.0` of whole numbers."""
    return re.sub(_NUMPY_WORDS, "", text) if "[" in text else text


def cubie_arrays_in(text: str) -> list[tuple[str, list[str]]]:
    """Each array's name and numbers, as written."""
    lower = text.lower()
    if not any(name in lower for name in CUBIE_ARRAYS):
        return []
    found = re.findall(_NAMED_NUMBERS, without_numpy_words(lower))
    return [(name, numbers.replace(",", " ").split()) for name, numbers in found]


def cubies_in(text: str) -> Cubies | None:
    found = cubie_arrays_in(text)
    arrays = dict(found)
    if not arrays.keys() & CUBIE_ARRAYS:
        return None
    if len(arrays) < len(found):
        raise InputError("one of cp, co, ep and eo is given twice: give one cube at a time")
    if arrays.get("center", list("012345")) != list("012345"):
        raise InputError("cp, co, ep and eo can be read only with the centres in their own places")
    return Cubies(*(_checked(name, arrays.get(name)) for name in CUBIE_ARRAYS))


def _checked(name: str, numbers: list[str] | None) -> tuple[int, ...]:
    length, values = CUBIE_ARRAYS[name]
    if numbers is None:
        raise InputError(f"pieces are given as cp, co, ep and eo, but {name} is missing")
    if len(numbers) != length:
        raise InputError(f"{name} must have {length} numbers, not {len(numbers)}")
    allowed = [str(value) for value in range(values)]
    for number in numbers:
        if number not in allowed:
            raise InputError(f"{name} holds numbers from 0 to {values - 1}, not {number[:20]}")
    return tuple(map(int, numbers))
