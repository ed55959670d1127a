"""What the library would say on a terminal, gathered for the request that caused it."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from untwist.advice import note_of

_gathered: ContextVar[list[str]] = ContextVar("notes")


class _Gatherer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _gathered.get([]).append(note_of(record))


logging.getLogger("untwist").addHandler(_Gatherer(logging.WARNING))


@contextmanager
def gathering_notes() -> Iterator[list[str]]:
    notes: list[str] = []
    token = _gathered.set(notes)
    try:
        yield notes
    finally:
        _gathered.reset(token)
