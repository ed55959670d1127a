"""The one list of built-in puzzles.

Reading moves must not load NumPy, so an entry holds only notation and facts. It names the module
in `puzzle.builtin` that makes the pieces.
"""

from __future__ import annotations

from typing import NamedTuple

from untwist.errors import InputError
from untwist.notation.cubes import cube_notation, size_in_name
from untwist.notation.moves import Notation
from untwist.notation.named import NamedNotation


class BuiltIn(NamedTuple):
    notation: Notation
    #: A module of `puzzle.builtin`, which has `definition(notation)`.
    family: str
    #: The WCA's least distance from solved for a scramble.
    fewest_moves: int = 0
    #: Moves that do not count towards that distance, and that a scramble makes last.
    tips: str = ""


def _thirds(name: str, faces: str, rotations: str = "") -> NamedNotation:
    orders = dict.fromkeys(faces, 3) | dict.fromkeys(rotations, 4)
    return NamedNotation(name, orders, exact=False, rotations=tuple(rotations))


_ENTRIES = (
    BuiltIn(cube_notation(2), "cube.definition", fewest_moves=4),
    BuiltIn(cube_notation(3), "cube.definition", fewest_moves=2),
    BuiltIn(cube_notation(4), "cube.definition", fewest_moves=2),
    BuiltIn(_thirds("pyraminx", "ULRBulrb"), "puzzles.corner_turners", fewest_moves=6, tips="ulrb"),
    BuiltIn(_thirds("skewb", "ULRB", rotations="xyz"), "puzzles.corner_turners", fewest_moves=7),
)
_BY_NAME = {entry.notation.name: entry for entry in _ENTRIES}
#: For messages and help.
EXAMPLES = ", ".join(_BY_NAME)
#: The puzzle of each of the WCA's events, past ones too. Not all of these are built in.
WCA_EVENTS = {
    **dict.fromkeys(("333", "333bf", "333fm", "333oh", "333ft", "333mbf", "333mbo"), "3x3x3"),
    "222": "2x2x2",
    **dict.fromkeys(("444", "444bf"), "4x4x4"),
    **dict.fromkeys(("555", "555bf"), "5x5x5"),
    "666": "6x6x6",
    "777": "7x7x7",
    "pyram": "pyraminx",
    "skewb": "skewb",
    "clock": "clock",
    "minx": "megaminx",
    "sq1": "square-1",
    "magic": "magic",
    "mmagic": "master magic",
}


def built_in(name: str) -> BuiltIn | None:
    """By its name or an event's id. Every size of cube is built in, though few have own facts."""
    name = WCA_EVENTS.get(name.lower(), name.lower())
    if (size := size_in_name(name)) is None:
        if name not in _BY_NAME and name in WCA_EVENTS.values():
            raise InputError(f"the {name} is not built in")
        return _BY_NAME.get(name)
    notation = cube_notation(size)
    return _BY_NAME.get(notation.name) or BuiltIn(notation, "cube.definition")


def built_in_name(name: str) -> str | None:
    """The usual spelling of the name, or None if there is no such built-in puzzle."""
    try:
        entry = built_in(name)
    except InputError:  # a puzzle that is known, but that untwist lacks
        return None
    return entry.notation.name if entry else None
