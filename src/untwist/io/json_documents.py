"""JSON documents, and what is wrong with those that cannot be read."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

from untwist.errors import InputError


def json_value(text: str) -> Any:
    """No key may hide another."""
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise json_refusal(error) from None


def refuse_broken_json(text: str) -> None:
    """Only for text with quoted keys, since a list of moves or stickers need not be JSON."""
    if re.match(r'[\s\[]*+\{\s*+"', text):
        try:
            json.loads(text)
        except (ValueError, RecursionError) as error:
            raise json_refusal(error) from None


def json_refusal(error: Exception, first_line: int = 1) -> InputError:
    if isinstance(error, InputError):
        return error
    if not isinstance(error, json.JSONDecodeError):
        return InputError(f"line {first_line}: the JSON is too deep or too large")
    # Python's own words do not name the commonest slip.
    around = error.doc[: error.pos].rstrip()[-1:] + error.doc[error.pos : error.pos + 1]
    fault = "a comma before the closing bracket" if around in (",]", ",}") else error.msg
    return InputError(
        f"line {first_line + error.lineno - 1}: not valid JSON: {fault.removesuffix(' at')}, "
        f"at column {error.colno}"
    )


def without_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    seen: dict[Any, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise InputError(f"the key {key!r:.60} is given twice")
        seen[key] = value
    return seen
