"""Sentences as lines of a given width."""

from __future__ import annotations

import re
import textwrap

_NO_BREAK = "\N{NO-BREAK SPACE}"


def wrapped(words: str, width: int) -> list[str]:
    """Moves in brackets stay on one line where they fit, to be read as they are made."""

    def kept_whole(brackets: re.Match[str]) -> str:
        return brackets[0].replace(" ", _NO_BREAK) if len(brackets[0]) < width else brackets[0]

    lines = textwrap.wrap(re.sub(r"\([^()]*\)", kept_whole, words), width, break_on_hyphens=False)
    return [line.replace(_NO_BREAK, " ") for line in lines]
