"""Text that failed to be a cube for a well-known reason, which a refusal should name."""

from __future__ import annotations

import json
import re

from untwist.advice import advice
from untwist.errors import InputError
from untwist.io.stickers.symbols import FEWEST_SYMBOLS

_MOST_COLOURS = 12


def refuse_colour_readings(text: str) -> None:
    """A camera gives three numbers for each sticker, and hardly two stickers the same."""
    numbers = re.findall(r"[0-9]++(?:\.[0-9]*+)?", text)
    are_triples = (
        len(numbers) >= 3 * FEWEST_SYMBOLS
        and len(set(numbers)) > 2 * _MOST_COLOURS
        and all(float(number) < 256 for number in numbers)
        and len(re.findall(r"[^\W\d_]", re.sub(r"(?i)\b(?:rgb|[rgb])\b", "", text))) < 60
    )
    if are_triples or len(set(re.findall(r"#[0-9a-fA-F]{6}\b", text))) > _MOST_COLOURS:
        raise InputError(
            "these look like RGB readings" + advice(": {scan} sorts them into six colours")
        ) from None


def refuse_broken_json(text: str) -> None:
    """Only for text with quoted keys, since a list of moves or stickers need not be JSON."""
    if not re.match(r'[\s\[]*+\{\s*+"', text):
        return
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise InputError(
            f"not valid JSON: {json_fault(error)}, at {line}column {error.colno}"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is too deep or too large") from None


def json_fault(error: json.JSONDecodeError) -> str:
    """Python's words, but for the commonest slip, which it does not name."""
    around = error.doc[: error.pos].rstrip()[-1:] + error.doc[error.pos : error.pos + 1]
    if around in (",]", ",}"):
        return "a comma before the closing bracket"
    return error.msg.removesuffix(" at")
