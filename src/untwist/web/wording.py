"""Advice as the API's clients read it."""

from __future__ import annotations

import json
from pathlib import Path

from untwist.advice import advised_values, nowhere
from untwist.api.as_json import Json, worded_record
from untwist.web.fields import SOLVING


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
