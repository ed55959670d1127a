"""How a long job reports progress and learns that it should stop."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol, Self

from untwist.errors import NoSolutionError
from untwist.notation.solution import Solution

ProgressKind = Literal[
    "compiling",
    "building",
    "checking",
    "saving",
    "waiting",
    "preparing",
    "searching",
    "solving",
    "counting",
]
#: Work on kernels and stored tables, which is done once and does not count against a time limit.
INSTALLING = ("compiling", "building", "checking", "saving", "waiting")

_MOST_IN_A_SECOND = 20
# A little slower than the limit, which leaves room for the reports that mark a change.
_USUAL_GAP = 1 / 16


class _Count(NamedTuple):
    stage: str
    done: int
    total: int | None


class Progress(_Count):
    """`done` of `total` steps of `stage`, which is words for people. `total` may be None.

    Programs branch on `kind`. `best` is the best solution so far, if any, and none is shorter than
    `lower_bound`. These three are attributes only: a Progress unpacks as `stage, done, total`.
    """

    kind: ProgressKind = "searching"
    best: Solution | None = None
    lower_bound: int = 0

    def __new__(cls, stage: str, done: int, total: int | None, **details: object) -> Self:
        self = super().__new__(cls, stage, done, total)
        vars(self).update(details)
        return self

    def __setattr__(self, name: str, _value: object) -> None:
        raise AttributeError(f"a Progress never changes, so {name} cannot be set")


Listener = Callable[[Progress], object]
#: Gives the best solution so far, and the lower bound.
Standing = Callable[[], tuple[Solution | None, int]]


class Cancel(Protocol):
    """A `threading.Event`, or anything like one."""

    def is_set(self) -> bool: ...


class _Pacer:
    """Lets reports through at an even pace, and a change of kind or a last one out of turn."""

    def __init__(self) -> None:
        self.times: deque[float] = deque([-1.0] * _MOST_IN_A_SECOND, _MOST_IN_A_SECOND)
        self.kind = ""

    def admits(self, kind: str, is_last: bool) -> bool:
        now = time.perf_counter()
        is_due = is_last or kind != self.kind or now - self.times[-1] >= _USUAL_GAP
        # The last place in any second is kept for a last report.
        return is_due and now - self.times[0 if is_last else 1] > 1

    def note(self, kind: str) -> None:
        self.times.append(time.perf_counter())
        self.kind = kind


class Monitor:
    def __init__(self, progress: Listener | None = None, cancel: Cancel | None = None) -> None:
        self.progress = progress
        self.cancel = cancel
        self.standing: Standing | None = None
        self._pacer = _Pacer() if progress else None

    @property
    def cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def check(self) -> None:
        if self.cancelled:
            raise NoSolutionError("cancelled", "cancelled")

    def only_installing(self) -> Monitor:
        """For part of a job that reports its own progress. It passes on only one-off work."""

        def pass_on(progress: Progress) -> None:
            if progress.kind in INSTALLING:
                self.tell(progress.kind, *progress)

        return Monitor(self.progress and pass_on, self.cancel)

    def tell(
        self,
        kind: ProgressKind,
        stage: str,
        done: int = 0,
        total: int | None = None,
        is_last: bool = False,
    ) -> None:
        """`stage` may hold `{bounds}`, for what is known of the solution's length."""
        if self.progress is None or self._pacer is None or not self._pacer.admits(kind, is_last):
            return
        best, lower_bound = self.standing() if self.standing else (None, 0)
        bounds = f"at least {lower_bound} moves" + (
            "" if best is None else f", at most {best.cost}"
        )
        if best is not None and best.is_for_robot:
            bounds = f"the cheapest so far costs {best.cost:g}"
        stage = stage.replace("{bounds}", bounds)
        try:
            self.progress(
                Progress(stage, done, total, kind=kind, best=best, lower_bound=lower_bound)
            )
        finally:
            self._pacer.note(kind)

    def step(self, kind: ProgressKind, stage: str, done: int = 0, total: int | None = None) -> None:
        self.tell(kind, stage, done, total)
        self.check()


class Meter:
    """Progress through a job whose parts have rough shares of the whole, in percent."""

    def __init__(self, monitor: Monitor, kind: ProgressKind, stage: str) -> None:
        self.monitor = monitor
        self.kind = kind
        self.stage = stage
        self.start = self.share = 0.0

    def part(self, share: float) -> None:
        self.start += self.share
        self.share = share
        self.advance(0)

    def advance(self, fraction: float) -> None:
        done = min(1000, int(10 * (self.start + fraction * self.share)))
        self.monitor.step(self.kind, self.stage, done, 1000)
