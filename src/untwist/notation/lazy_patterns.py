"""Regular expressions that are compiled on first use. Compiling them all would slow every start."""

from __future__ import annotations

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, text: str, flags: int) -> None:
        self._source = text, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(re.compile(*self._source), name))
        return getattr(self, name)


def regex(text: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _LazyPattern(text, flags))
