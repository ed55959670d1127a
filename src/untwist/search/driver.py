"""The one driver of every search: slices of work, on any number of threads, until told to stop."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Protocol

from untwist.core.move_set import Moves
from untwist.engine import workers
from untwist.search.tracker import Tracker


class Searcher(Protocol):
    """One thread's part in a search. Searchers share out the work among themselves."""

    def step(self, nodes: int) -> list[Moves] | None:
        """Work for about so many nodes. Return the solutions found, or None if no work is left."""


class Pace(NamedTuple):
    """The nodes in a slice of work."""

    usual: int
    #: An easy search is over within this, before other threads could wake.
    first: int
    #: Under a time limit.
    timed: int


def drive(
    new_searcher: Callable[[], Searcher],
    pace: Pace,
    threads: int | None,
    tracker: Tracker,
    report: Callable[[], None] = lambda: None,
    halt: Callable[[], None] = lambda: None,
) -> Iterator[Moves]:
    """Solutions as they are found. No searcher runs while the caller has control.

    `report` is called between slices. `halt` cuts the other threads' slices short, for good.
    """
    found: list[Moves] = []
    busy = [new_searcher()]

    def step(searcher: Searcher, nodes: int) -> bool:
        solutions = searcher.step(nodes)
        if solutions is None:
            busy.remove(searcher)
        elif not solutions:  # a slice that finds some may have ended early
            tracker.nodes += nodes
        found.extend(solutions or ())
        return solutions is not None and not found

    step(busy[0], pace.first)
    if busy:
        yield from found
        found.clear()
        busy += [new_searcher() for _ in range(workers.thread_count(threads) - 1)]
    nodes = pace.usual if tracker.budget.time_limit is None else pace.timed
    while busy and tracker.carry_on():
        own, *others = busy
        with workers.helping([partial(step, other, pace.usual) for other in others]):
            is_over = True
            try:
                while step(own, nodes) and tracker.carry_on():
                    report()
                is_over = tracker.stopped is not None
            finally:
                if is_over:
                    halt()
        yield from found
        found.clear()
