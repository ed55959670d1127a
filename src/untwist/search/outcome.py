"""What every search is given, and what it gives back."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from untwist.engine.monitor import Monitor

Stop = Literal["time", "cancelled", "interrupted", "effort"]


class Limits(NamedTuple):
    max_length: int | None = None
    time_limit: float | None = None
    threads: int | None = 1
    monitor: Monitor = Monitor()


class Outcome(NamedTuple):
    #: The shortest solution found, as move numbers. It may be longer than was asked for.
    moves: Sequence[int] | None
    #: No solution is shorter than this.
    lower_bound: int
    #: Why the search ended early, if it did.
    stopped: Stop | None = None
    #: For a method with visible phases: each one's name, length and achievement.
    phases: tuple[tuple[str, int, str], ...] = ()


class Watch:
    """Tells a search, between its slices, whether to go on. The clock starts when it is made."""

    def __init__(self, limits: Limits) -> None:
        self.monitor = limits.monitor
        self.started = time.perf_counter()
        self.time_limit = limits.time_limit
        self.stopped: Stop | None = None

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    def carry_on(self) -> bool:
        if self.monitor.cancelled:
            self.stopped = "cancelled"
        elif self.time_limit is not None and self.elapsed >= self.time_limit:
            self.stopped = "time"
        return self.stopped is None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Building tables, and the caller's own work, do not count as searching."""
        before = time.perf_counter()
        yield
        self.started += time.perf_counter() - before

    def tell_depth(
        self, lower_bound: int, best: int | None, done: int = 0, total: int | None = None
    ) -> None:
        """`done` of `total` is how far the search of that length has come."""
        if self.monitor.progress is not None:
            known = "" if best is None else f", at most {best}"
            self.monitor.tell(f"Searching: at least {lower_bound} moves{known}", done, total)
