"""The fields of a request's body, checked by name and type."""

from __future__ import annotations

from typing import Any

from untwist.api.as_json import Json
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
            raise InputError(
                f"{name} must be {' or '.join(kind.__name__ for kind in allowed[name])}"
            )
    if required is not None and required not in fields:
        raise InputError(f"the field {required} is missing")
    return fields
