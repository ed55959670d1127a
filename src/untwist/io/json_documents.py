"""A whole JSON document in which no key may hide another."""

from __future__ import annotations

import json
from typing import Any

from untwist.errors import InputError
from untwist.io.not_cubes import json_fault


def json_value(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        fault = f"{json_fault(error)}, at column {error.colno}"
        raise InputError(f"line {error.lineno}: not valid JSON: {fault}") from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("the JSON is too deep or too large") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise InputError(f"the key {key!r:.60} is given twice")
        seen[key] = value
    return seen
