"""Runs resumable searches on several threads, and hands over what they find as it comes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from untwist.engine import workers
from untwist.search.outcome import Watch

Moves = Sequence[int]


class Searcher(Protocol):
    def step(self) -> list[Moves] | None:
        """Work for a moment. Return the solutions found, or None when there is no work left."""


def hunt(
    new_searcher: Callable[[], Searcher],
    threads: int | None,
    watch: Watch,
    tell: Callable[[], None],
) -> Iterator[Moves]:
    """The searchers share their work among themselves. None runs while the caller has control."""
    found: list[Moves] = []
    busy = [new_searcher()]

    def step(searcher: Searcher) -> bool:
        solutions = searcher.step()
        if solutions is None:
            busy.remove(searcher)
        found.extend(solutions or ())
        return solutions is not None and not found

    # An easy search is over before other threads could wake.
    step(busy[0])
    if busy:
        yield from found
        found.clear()
        busy += [new_searcher() for _ in range(workers.thread_count(threads) - 1)]
    while busy and watch.carry_on():
        own, *others = busy
        with workers.helping([partial(step, other) for other in others]):
            while step(own) and watch.carry_on():
                tell()
        yield from found
        found.clear()
