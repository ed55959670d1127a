"""Which steps and which cases the words in a sheet name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from untwist.cases.case_names import case_named
from untwist.errors import InputError
from untwist.notation.solution import Case

SHEET_STEPS = frozenset(("OLL", "PLL", "CMLL"))
#: People keep these in the same sheet, but no method here uses them.
_OTHER_STEPS = frozenset(("F2L", "COLL", "ZBLL", "OLLCP", "ELL", "WV", "VLS", "LSE", "EOLR"))
_WORD = re.compile(r"F2L|[A-Z]{1,2}(?=PERM)|[A-Z]+|[0-9]+(?:[.,/][0-9]+)*")
_LIST_NUMBER = re.compile(r"[0-9]+[.)](?:\s|$)")
_USUAL_NAME = re.compile(r"\bOLL (?:CASE |NO )?[0-9]+|\b[A-Z]{1,2} PERM|\bPLL [A-Z]{1,2}\b")
_TWO_LETTERS = re.compile(r"[AGJNRU][a-d]")
_FILLERS = {"CASE", "NO", *SHEET_STEPS}
_LONGEST_NAME = 3


def _words(label: str) -> list[str]:
    return _WORD.findall(label[:100].upper())


def steps_named(labels: list[str]) -> set[str]:
    words = {word for label in labels for word in _words(label)}
    steps = {step for step in SHEET_STEPS | _OTHER_STEPS if {step, f"{step}S"} & words}
    is_pll = {"PERM", "PERMS", "PERMUTATION"} & words or any(map(_TWO_LETTERS.fullmatch, labels))
    return steps or ({"PLL"} if is_pll else set())


def cases_named(steps: set[str], labels: list[str], is_step_stated: bool) -> set[Case]:
    """All that the labels may mean. Unless the step is stated, `1.` only counts the rows."""
    if not is_step_stated:
        labels = [_LIST_NUMBER.sub("", label) for label in labels]
    usual = [name for label in labels for name in _USUAL_NAME.findall(" ".join(_words(label)))]
    cases = set()
    for name in usual or _possible_names(labels):
        for step in steps:
            # In a sheet of OLLs a letter is a shape, which several cases have.
            if step != "OLL" or len(name) > 1 or name.isdecimal():
                with suppress(InputError):
                    cases.add(case_named(" ".join([step, *_bare(name)])))
    return cases


def _bare(label: str) -> list[str]:
    return [word for word in _words(label) if word not in _FILLERS]


def _possible_names(labels: list[str]) -> Iterator[str]:
    """A name may be spread over two cells, or have a number before it or a remark after it."""
    names = [words for words in map(_bare, labels) if words]
    for words in names + [first + second for first, second in pairwise(names)]:
        yield " ".join(words)
        if words[0].isdecimal():
            yield from (words[0], " ".join(words[1:]))
        yield from (" ".join(words[:length]) for length in range(2, _LONGEST_NAME + 1))


def check_usual_names(labels: list[str]) -> None:
    """Refuse `OLL 58` and `Q perm`. `G perm` is let through, as it is four cases."""
    for label in labels:
        for name in _USUAL_NAME.findall(" ".join(_words(label))):
            if _bare(name)[:1] not in ([], *map(list, "AGJNRU")):
                case_named(name.replace("NO ", "").replace("PERM", "perm"))
