"""Runs the two-phase kernel: for one cube on any number of threads, or for many cubes on one."""

from __future__ import annotations

import logging
import time
from collections.abc import Generator, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.advice import advice
from untwist.core.move_set import Moves
from untwist.cube.pieces import SOLVED, TURNED
from untwist.engine import store
from untwist.engine.kernels import Call
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec
from untwist.engine.workers import thread_count
from untwist.search.cube3.coordinates import Cubes, as_cubes
from untwist.search.cube3.cubie import as_lanes, lanes_of
from untwist.search.cube3.symmetry import directions_of, from_direction
from untwist.search.driver import Pace, drive
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.two_phase.kernel import search
from untwist.solvers.two_phase.near_table import NEAR_LOOKUPS
from untwist.solvers.two_phase.records import (
    ANSWER,
    BATCH2,
    GODS_NUMBER,
    JOB,
    JOB_FORMAT,
    LONGEST,
    RUNNING,
    STACK,
)
from untwist.solvers.two_phase.schedule import listing_schedule, solving_schedule
from untwist.solvers.two_phase.tables import COMMON, FAST, NEAR

log = logging.getLogger("untwist")

# Work is counted in nodes, of some 40 ns each, so that one thread always gives the same answer.
#: What a cube may take to reach 20 moves before the shortest found is accepted.
USUAL_EFFORT = 400_000_000
ENDLESS = 1 << 62
_FALLBACK_EFFORT = 200_000
_PACE = Pace(usual=400_000, first=4_000, timed=4_000)
_SECONDS_BEFORE_FALLBACK = 0.25
_SECONDS_BEFORE_ADVICE = 5.0


class Limits(NamedTuple):
    """Look for solutions of up to `limit` moves, and stop at one of `target` or after `effort`."""

    limit: int
    target: int
    effort: int = ENDLESS
    #: Keep every solution, and never lower the limit.
    collects: bool = False
    #: The work unit to go on from, as `improve` gave it under a limit that was no lower.
    first_unit: int = 0


def limits_for(budget: Budget) -> Limits:
    if budget.max_length is not None:
        return Limits(min(budget.max_length, LONGEST), min(budget.max_length, LONGEST))
    if budget.time_limit is not None:
        return Limits(LONGEST, 0)
    return Limits(GODS_NUMBER, GODS_NUMBER, USUAL_EFFORT)


def load_two_phase(
    monitor: Monitor, threads: int | None = None, *, never_fast: bool = False
) -> TwoPhaseSearch:
    """With the fast table if it is installed, and else with the near one."""
    common = store.ensure(COMMON, monitor, threads)["tables"]
    fast = None if never_fast else store.installed(FAST, monitor)
    own = fast or store.ensure(NEAR, monitor, threads)
    if own.derived.get("common") is not common:
        near = np.zeros(1, NEAR_LOOKUPS) if fast else own["lookups"]
        classes = own["classes"] if fast else near["classes"]
        border = np.zeros(0, np.uint8) if fast else own["border"]
        kernel = search.load(monitor).on(common, near, classes, own["phase1"], border)
        own.derived.update(common=common, search=TwoPhaseSearch(kernel, [], None if fast else FAST))
    loaded: TwoPhaseSearch = own.derived["search"]
    return loaded


class Workspace(NamedTuple):
    """One thread's memory. Making it takes as long as an easy solve, so it is used again."""

    stack: NDArray[Any]
    #: The kernel with its tables and this stack.
    kernel: Call
    #: Room for one answer, and the kernel with that and the solving schedule too.
    answer: NDArray[Any]
    solving_kernel: Call


class TwoPhaseSearch(NamedTuple):
    kernel: Call
    idle: list[Workspace]
    #: The table that would make it faster.
    better: TableSpec | None

    def workspace(self) -> Workspace:
        try:
            return self.idle.pop()
        except IndexError:
            stack, answer = np.zeros(1, STACK), np.zeros(1, ANSWER)
            kernel = self.kernel.on(stack)
            return Workspace(stack, kernel, answer, kernel.on(solving_schedule(), answer))

    def solve(self, cube: bytes, tracker: Tracker) -> Outcome:
        limits = limits_for(tracker.budget)
        self.improve(cube, limits, tracker, tracker.budget.threads)
        return self._completed(cube, tracker.outcome(), limits)

    def solve_together(self, cubes: Sequence[bytes], tracker: Tracker) -> Iterator[Outcome]:
        """On this thread, with the GIL free for all the cubes at once."""
        limits = limits_for(tracker.budget)
        searcher = _Searcher(self, _jobs(cubes, limits), (solving_schedule(), len(cubes)))
        # Each slice ends in a wait for the GIL, so there is no short first one.
        list(drive(lambda: searcher, _PACE._replace(first=_PACE.usual), 1, tracker))
        searcher.release()
        for slot, cube in enumerate(cubes):
            iteration, best = searcher.answer(slot)
            outcome = Outcome(best, _lower_bound(iteration, best, limits), tracker.stopped)
            yield outcome if tracker.stopped else self._completed(cube, outcome, limits)

    def answer_all(self, cubes: Cubes, limits: Limits) -> Generator[None, None, NDArray[Any]]:
        """Return an ANSWER for each of an array of cubes. It pauses between slices of work."""
        jobs = _jobs([SOLVED], limits).repeat(len(cubes))
        jobs["cube"] = as_lanes(cubes)
        searcher = _Searcher(self, jobs, (solving_schedule(), len(cubes)))
        while searcher.step(_PACE.usual) is not None:
            yield
        searcher.release()
        yield
        return searcher.answers

    def improve(self, cube: bytes, limits: Limits, tracker: Tracker, threads: int | None) -> int:
        """Leave what is found and proved with the tracker. Return the first unfinished unit."""
        jobs = _jobs([cube], limits)
        searchers: list[_Searcher] = []
        unit = limits.first_unit

        def new_searcher() -> _Searcher:
            searchers.append(_Searcher(self, jobs))
            # No unit that is left is in an earlier iteration.
            searchers[-1].reached = searchers[0].reached
            return searchers[-1]

        def gather() -> None:
            answers = [searcher.answer() for searcher in searchers]
            for _, moves in answers:
                tracker.offer(moves)
            lowest = min((iteration for iteration, _ in answers), default=0)
            tracker.lower_bound = max(
                tracker.lower_bound, _lower_bound(lowest, tracker.best, limits)
            )

        def report() -> None:
            if tracker.monitor.progress is not None:
                gather()
                if tracker.best is None and tracker.elapsed > _SECONDS_BEFORE_FALLBACK:
                    tracker.offer(self.any_solution(cube))
                tracker.tell()

        def halt() -> None:
            jobs["shared"][0, RUNNING] = False

        with tracker.stopping():
            list(drive(new_searcher, _PACE, threads, tracker, report, halt))
            unit = min(searcher.unit for searcher in searchers if not searcher.is_fresh)
            for searcher in searchers:
                searcher.release()
        gather()
        return unit

    def any_solution(self, cube: bytes) -> Moves | None:
        """A fair solution within a few milliseconds, for when a search ends with none."""
        tracker = Tracker(Budget(Monitor()))
        for target, effort in ((0, _FALLBACK_EFFORT), (LONGEST, USUAL_EFFORT)):
            if tracker.best is None:
                self.improve(cube, Limits(LONGEST, target, effort), tracker, threads=1)
            if tracker.stopped == "interrupted":
                raise KeyboardInterrupt
        return tracker.best

    def solutions_of_length(self, cube: bytes, length: int, tracker: Tracker) -> Iterator[Moves]:
        """Every solution of this length, some more than once and some with moves that merge."""
        # A direction near the subgroup has a great many first phases, so take one that is far.
        directions = directions_of(as_cubes([cube]))[:, 0]
        astray = (directions >= TURNED).sum(axis=1) + (directions[:, :8] % TURNED >= 8).sum(axis=1)
        yield from self.listed(cube, int(astray.argmax()), listing_schedule(length), tracker)

    def many_solutions(self, cube: bytes, longest: int, tracker: Tracker) -> Iterator[Moves]:
        """Those that are quickest to find come first, thousands a second. Some repeat or merge."""
        jobs = _jobs([cube], Limits(longest, 0, collects=True))
        work = solving_schedule(), BATCH2
        return drive(lambda: _Searcher(self, jobs, work), _PACE, tracker.budget.threads, tracker)

    def listed(
        self,
        cube: bytes,
        direction: int,
        schedule: NDArray[Any],
        tracker: Tracker,
        effort: int = ENDLESS,
    ) -> Generator[Moves, None, bool]:
        """All that a listing schedule finds in one direction. Return whether it was finished."""
        length, threads = int(schedule["longest"][0]), thread_count(tracker.budget.threads)
        own = directions_of(as_cubes([cube]))[direction, 0].tobytes()
        jobs = _jobs([own], Limits(length, 0, effort // threads, collects=True))
        searchers: list[_Searcher] = []

        def new_searcher() -> _Searcher:
            searchers.append(_Searcher(self, jobs, (schedule, BATCH2)))
            return searchers[-1]

        for moves in drive(new_searcher, _PACE, threads, tracker, tracker.tell):
            if len(moves) == length:
                yield from_direction(bytes(moves), direction)
        is_finished = all(each.unit == len(schedule) - 1 for each in searchers)
        for searcher in searchers:
            searcher.release()
        return is_finished

    def _completed(self, cube: bytes, outcome: Outcome, limits: Limits) -> Outcome:
        if outcome.moves is not None and len(outcome.moves) <= limits.limit:
            return outcome
        is_spent = outcome.stopped is None and outcome.lower_bound <= limits.limit
        stopped = "effort" if is_spent else outcome.stopped
        return Outcome(outcome.moves or self.any_solution(cube), outcome.lower_bound, stopped)


def _jobs(cubes: Sequence[bytes], limits: Limits) -> NDArray[Any]:
    limit, target, effort, collects, first_unit = limits
    rest = JOB_FORMAT.pack(limit, first_unit, True, target, effort, collects)
    return np.frombuffer(bytearray().join([lanes_of(cube) + rest for cube in cubes]), JOB)


def _lower_bound(iteration: int, best: Moves | None, limits: Limits) -> int:
    """Every iteration below this one has been searched."""
    return min(iteration, limits.limit + 1, LONGEST if best is None else len(best))


class _Searcher:
    def __init__(
        self,
        owner: TwoPhaseSearch,
        jobs: NDArray[Any],
        work: tuple[NDArray[Any], int] | None = None,
    ) -> None:
        """`work` is a schedule and the number of answers, unless one cube is to be solved."""
        self.owner, self.workspace = owner, owner.workspace()
        if work is None:
            self.answers, kernel = self.workspace.answer, self.workspace.solving_kernel
            self.answers.view(np.uint8).fill(0)
        else:
            self.answers = np.zeros(work[1], ANSWER)
            kernel = self.workspace.kernel.on(work[0], self.answers)
        self.kernel = kernel.on(jobs)
        #: The answers as they stood after the last slice, which any thread may read.
        self.reached = self.answers.tobytes()
        self.job_count = len(jobs)
        self.is_fresh = True

    def step(self, nodes: int) -> list[Moves] | None:
        """It hands over solutions only if it collects them all. Otherwise the best matters."""
        was_fresh, self.is_fresh, started = self.is_fresh, False, time.perf_counter()
        finished = self.kernel(was_fresh, nodes)
        if self.owner.better:
            _advice().add(time.perf_counter() - started, self.owner.better)
        self.reached = self.answers.tobytes()
        if finished == self.job_count:
            return None
        return [self.answer(slot)[1] or b"" for slot in range(self.workspace.stack["collected"][0])]

    @property
    def unit(self) -> int:
        """The one that it is working on."""
        return 0 if self.is_fresh else int(self.workspace.stack["unit"][0])

    def release(self) -> None:
        self.owner.idle.append(self.workspace)

    def answer(self, slot: int = 0) -> tuple[int, bytes | None]:
        """The iteration reached, and the solution found."""
        reached, start = self.reached, slot * ANSWER.itemsize
        iteration, is_found, direction, length = reached[start : start + 4]
        moves = reached[start + 4 : start + 4 + length]
        return iteration, from_direction(moves, direction) if is_found else None


class _Advice:
    """Mentions a better table once, when the lack of it has cost real time."""

    seconds = 0.0

    def add(self, seconds: float, better: TableSpec) -> None:
        before, self.seconds = self.seconds, self.seconds + seconds
        if before < _SECONDS_BEFORE_ADVICE <= self.seconds and not store.is_installed(better):
            log.info(
                "Solving is several times faster"
                + advice(" after {build}", build=better.name)
                + f" ({better.size // 10**6} MB)."
            )


_advice = cache(_Advice)
