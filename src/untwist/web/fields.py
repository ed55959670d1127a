"""The fields of a request's body: checking them, and naming them in advice."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from untwist.advice import Json, advised_values, nowhere, worded_record
from untwist.api.options import OPTIONS
from untwist.errors import InputError

TEXT, WHOLE, NUMBER, FLAG = (str,), (int,), (int, float), (bool,)
Kinds = dict[str, tuple[type, ...]]

_KINDS: dict[object, tuple[type, ...]] = {int: WHOLE, float: NUMBER, bool: FLAG}
#: The solving options, but for the memory, which is the server's to share out.
SOLVING: Kinds = {
    name: _KINDS.get(option.kind, TEXT) for name, option in OPTIONS.items() if name != "memory"
} | {"moves": (str, list)}


def fields_of(body: Any, required: str | None, allowed: Kinds) -> Json:
    if not isinstance(body, dict):
        raise InputError("the body must be a JSON object")
    fields = {name: value for name, value in body.items() if value is not None}
    for name, value in fields.items():
        if name not in allowed:
            raise InputError(f"there is no field {name[:40]!r}; choose from {', '.join(allowed)}")
        if type(value) not in allowed[name]:
            kinds = " or ".join(kind.__name__ for kind in allowed[name])
            raise InputError(f"{name} must be {kinds}")
    if required is not None and required not in fields:
        raise InputError(f"the field {required} is missing")
    return fields


def as_field(option: str, value: object) -> str | None:
    if option == "scan":
        return "/api/scan"
    if option not in (*SOLVING, "goal_moves", "quick"):
        return None
    if isinstance(value, Path):
        return f'"{option}": the text of {value}'
    return f'"{option}"' if value is None else f'"{option}": {json.dumps(value)}'


def for_client(record: Json, is_page: bool) -> Json:
    """The page has buttons in place of advice, and makes them from the values that were advised."""
    if not is_page:
        return worded_record(record, as_field)
    record["advice"] = advised_values(record.get("error", ""))
    for repair in record.get("repairs", ()):
        repair["advice"] = advised_values(repair["message"])
    return worded_record(record, nowhere)
