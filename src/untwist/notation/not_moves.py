"""What people give in place of moves, so that a refusal can name it."""

from __future__ import annotations

import re

from untwist.advice import advice
from untwist.notation.labels import INVERSE_WORDS

_NEARBY = 20


def cause_at(text: str, at: int) -> str | None:
    """Why there is no move at this place, if it is for a well-known reason."""
    before, after = text[max(0, at - _NEARBY) : at], text[at : at + _NEARBY]
    word = (re.split(r"\W", before)[-1] + re.split(r"\W", after)[0]).lower()
    if re.match(r"\^\s*\(", after):
        return "moves on the inverse (NISS) go in a 3x3x3's scramble" + advice(", or in {niss}")
    if word in INVERSE_WORDS or re.match(r"~\s*\(|(?i:on (?:the )?inverse)", after):
        return "write the moves that are on the inverse as ^(R U), with no word (NISS)"
    is_word_between = before.endswith(" ") and re.match(r"(?i)or\s", after)
    if is_word_between or (before.strip() and re.match(r"/(?!\*)\s*\S", after)):
        return f"there are several algs: give one at a time, without the {after[:2].strip()!r}"
    if "\n" in before and re.match(r"[0-9]+[.)]\s", after):
        return "this is a list of scrambles: give one at a time" + advice(
            ", or solve them with {file}"
        )
    return None
