"""What every search is given, how it learns when to stop, and what it gives back."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Literal, NamedTuple

from untwist.core.move_set import Moves, MoveSet
from untwist.engine.monitor import Monitor
from untwist.errors import NoSolutionError
from untwist.notation.solution import Action, Phase

Stop = Literal["time", "cancelled", "interrupted", "effort"]
USUAL_MEMORY = 512 * 10**6
#: Seconds past a time limit, for finding some solution where the search found none.
OVERTIME = 0.5


class Budget(NamedTuple):
    monitor: Monitor
    max_length: int | None = None
    time_limit: float | None = None
    threads: int | None = None
    #: Bytes, for what a search makes in memory. Stored tables do not count.
    memory: int = USUAL_MEMORY

    @property
    def is_limited(self) -> bool:
        """Whether the user has said how far to go. If not, a search sets its own effort."""
        return self.max_length is not None or self.time_limit is not None


class PhaseLength(NamedTuple):
    name: str
    length: int
    achieved: str


class Outcome(NamedTuple):
    #: The shortest solution found. It may be longer than was asked for.
    moves: Moves | None
    #: No solution is shorter than this.
    lower_bound: int
    #: Why the search ended early, if it did.
    stopped: Stop | None = None
    phases: tuple[PhaseLength, ...] = ()
    #: What gives the moves their numbers, if not the task's own move set.
    numbering: MoveSet | None = None
    #: How a robot makes the moves.
    actions: tuple[Action, ...] | None = None
    #: A person's method turns the whole cube and merges nothing, so it writes its own moves here.
    written: tuple[Phase, ...] = ()
    side: str | None = None

    @classmethod
    def in_writing(cls, phases: Iterable[Phase], side: str | None = None) -> Outcome:
        return cls((), 0, written=tuple(phases), side=side)


class Tracker:
    """One search's clock, and what it knows so far. The clock starts when it is made."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.monitor = budget.monitor
        self.started = time.perf_counter()
        self.stopped: Stop | None = None
        self.best: Moves | None = None
        self.lower_bound = 0
        #: Roughly the work done so far, in whole slices.
        self.nodes = 0
        self.numbering: MoveSet | None = None
        self.actions: tuple[Action, ...] | None = None
        #: The tracker that this is a part of, if its lower bound holds for that one too.
        self._whole: Tracker | None = None

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    @property
    def seconds_left(self) -> float:
        limit = self.budget.time_limit
        return math.inf if limit is None else limit - self.elapsed

    def stop_for(self, reason: Stop | None) -> None:
        """Ctrl-C is never forgotten."""
        if self.stopped != "interrupted":
            self.stopped = reason or self.stopped

    def carry_on(self) -> bool:
        if self.monitor.cancelled:
            self.stopped = "cancelled"
        elif self.seconds_left <= 0:
            self.stopped = "time"
        return self.stopped is None

    def is_set(self) -> bool:
        return not self.carry_on()

    def set_up_monitor(self) -> Monitor:
        """For work that knows only of cancelling, so that it obeys the time limit too."""
        monitor = copy(self.monitor)
        monitor.cancel = self
        return monitor

    def offer(self, moves: Moves | None) -> None:
        if moves is not None and (self.best is None or len(moves) < len(self.best)):
            self.best = moves

    def tell(self, done: int = 0, total: int | None = None) -> None:
        """`done` of `total` is how far the search of the present length has come."""
        if self._whole is not None:
            self._whole.lower_bound = max(self._whole.lower_bound, self.lower_bound)
        self.monitor.tell("searching", "Searching: {bounds}", done, total)

    def outcome(self) -> Outcome:
        return Outcome(self.best, self.lower_bound, self.stopped, (), self.numbering, self.actions)

    @contextmanager
    def paused(self, at_most: float = math.inf) -> Iterator[None]:
        """Stored tables, compiling and the caller's own work do not count as searching."""
        before, started = time.perf_counter(), self.started
        self.started += at_most
        try:
            yield
        finally:
            self.started = started + min(at_most, time.perf_counter() - before)

    @contextmanager
    def part(
        self, seconds: float, max_length: int | None = None, shares_bound: bool = False
    ) -> Iterator[Tracker]:
        """For a search within this one, with limits and a best solution of its own."""
        limit = None if seconds == math.inf else max(0, seconds)
        part = Tracker(self.budget._replace(max_length=max_length, time_limit=limit))
        part._whole, started = self if shares_bound else None, part.started
        try:
            yield part
        finally:
            self.started += part.started - started  # by as long as it was paused
            self.stop_for(part.stopped)

    def overtime(self, seconds: float = OVERTIME) -> AbstractContextManager[Tracker]:
        """For a last resort. It ends so long after the user's limit, or after Ctrl-C."""
        return self.part(seconds + (0 if self.stopped == "interrupted" else self.seconds_left))

    @contextmanager
    def stopping(self) -> Iterator[None]:
        """Turn Ctrl-C, and set-up that was stopped, into the reason that the search stopped."""
        try:
            yield
        except KeyboardInterrupt:
            self.stopped = "interrupted"
        except NoSolutionError as error:
            if error.reason != "cancelled":
                raise
            self.stopped = self.stopped or "cancelled"
