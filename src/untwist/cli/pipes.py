"""Input that arrives a line at a time, from a writer who may be waiting for each answer."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from typing import TypeVar

from untwist.engine.workers import POLL_SECONDS

Line = TypeVar("Line")

_READ_AHEAD = 4096
_PAUSE_SECONDS = 0.0005


def bursts(lines: Iterator[Line]) -> Iterator[Iterator[Line]]:
    """Runs of lines that end when the pipe falls silent."""
    queue: Queue[Line | Exception | None] = Queue(_READ_AHEAD)
    ended = False

    def feed() -> None:
        try:
            for line in lines:
                queue.put(line)
        except Exception as error:
            queue.put(error)
        queue.put(None)

    def awaited() -> Line | Exception | None:
        while True:  # on Windows, Ctrl-C cannot end a wait that has no timeout
            with suppress(Empty):
                return queue.get(timeout=POLL_SECONDS)

    def burst(item: Line | Exception | None) -> Iterator[Line]:
        nonlocal ended
        while item is not None:
            if isinstance(item, Exception):
                raise item
            yield item
            try:
                item = queue.get(timeout=_PAUSE_SECONDS)
            except Empty:
                return
        ended = True

    threading.Thread(target=feed, daemon=True).start()
    while not ended:
        yield burst(awaited())
