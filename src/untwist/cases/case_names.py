"""The names of cases, as people spell them: `OLL 27`, `oll27`, `T-perm`, `CMLL AS X`, `Sune`."""

from __future__ import annotations

import re
from functools import cache

from untwist.cases.case_sets import STEPS, case_set
from untwist.errors import InputError
from untwist.notation.solution import Case

#: The cases of OLL that have all edges oriented go by these names as well.
_NICKNAMES = {
    "21": ("H", "Double Sune"),
    "22": ("Pi", "Bruno"),
    "23": ("U", "Headlights"),
    "24": ("T", "Chameleon"),
    "25": ("L", "Bowtie"),
    "26": ("AS", "Antisune"),
    "27": ("S", "Sune"),
}
_SHORT_FAMILIES = {"Sune": "S", "Antisune": "AS"}
_OTHER_CORNER_NAMES = {"L Mirror": "L Best", "L Inverse": "L Good"}
_EXAMPLES = "OLL 27, T perm, F2L 5 or CMLL Sune Left Bar"


def case_named(name: str | Case) -> Case:
    if not isinstance(name, str | Case):
        raise InputError(f"a case is a name such as {_EXAMPLES}, not {type(name).__name__}")
    text = str(name)[:60]
    if case := _cases_by_key().get(_key(text)):
        return case
    raise InputError(f"there is no case {text!r}: {_advice(_key(text))}")


def _key(text: str) -> str:
    """Without capitals, spaces and marks, but for those that keep two numbers apart."""
    text = re.sub(r"(?<=[0-9])[\W_]+(?=[0-9])", "and", text.lower().replace("case", ""))
    return "".join(filter(str.isalnum, text)).replace("l0", "l")


def _spellings(case: Case) -> list[str]:
    step, name = case
    names, alone = [name], []
    if step == "OLL" and name in _NICKNAMES:
        names += _NICKNAMES[name]
        alone = [nickname for nickname in _NICKNAMES[name] if len(nickname) > 2]
    elif step == "PLL":
        alone = names = [name, f"{name} perm", f"{name} permutation"]
    elif step == "CMLL":
        family, _, swap = name.partition(" ")
        names += [f"{_SHORT_FAMILIES.get(family, family)} {swap}"]
        names += [_OTHER_CORNER_NAMES.get(name, name)]
    return [*alone, *(text for each in names for text in (step + each, each + step))]


@cache
def _cases_by_key() -> dict[str, Case]:
    cases = (case for step in STEPS for case in case_set(step).states)
    return {_key(spelling): case for case in cases for spelling in _spellings(case)}


def _advice(key: str) -> str:
    if key.isdigit():
        return f"say which step it is of, as in OLL {key} or F2L {key}"
    step = "PLL" if "perm" in key else next((s for s in STEPS if s.lower() in key), None)
    if step is None:
        return f"name one such as {_EXAMPLES}"
    names = [case.name for case in case_set(step).states]
    if names[0].isdigit():
        return f"those of {step} are numbered from 1 to {len(names)}"
    start = key.replace(step.lower(), "").removesuffix("perm")
    near = [name for name in names if _key(name).startswith(start)] or names
    return f"choose from {step} {', '.join(near)}"
