"""What the library would say on a terminal, gathered for the request that caused it."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_gathered: ContextVar[list[str]] = ContextVar("notes")


class _Gatherer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _gathered.get([]).append(record.getMessage())


logging.getLogger("untwist").addHandler(_Gatherer(logging.WARNING))


@contextmanager
def gathering_notes() -> Iterator[list[str]]:
    notes: list[str] = []
    token = _gathered.set(notes)
    try:
        yield notes
    finally:
        _gathered.reset(token)
