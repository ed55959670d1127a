"""Runs the two-phase kernel: for one cube on any number of threads, or for many cubes on one."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Sequence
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
from untwist.search.cube3.coordinates import Cubes, as_cubes
from untwist.search.cube3.cube_layout import as_lanes, lanes_of
from untwist.search.cube3.symmetry import from_view, views_of
from untwist.search.driver import Pace, drive
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.two_phase import kernel as phase_kernel
from untwist.solvers.two_phase.records import (
    ANSWER,
    BATCH,
    GODS_NUMBER,
    JOB,
    JOB_FORMAT,
    LONGEST,
    NEAR_LOOKUPS,
    RUNNING,
    WORKSPACE,
)
from untwist.solvers.two_phase.schedule import listing_plan, solving_plan
from untwist.solvers.two_phase.tables import FAST, NEAR, SMALL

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


def limits_for(budget: Budget) -> Limits:
    if budget.max_length is not None:
        return Limits(min(budget.max_length, LONGEST), min(budget.max_length, LONGEST))
    if budget.time_limit is not None:
        return Limits(LONGEST, 0)
    return Limits(GODS_NUMBER, GODS_NUMBER, USUAL_EFFORT)


def load_two_phase(
    monitor: Monitor, threads: int | None = None, *, small: bool = False
) -> TwoPhaseSearch:
    """With the best tables that are installed, unless the `small` ones alone are asked for."""
    fast = None if small else store.installed(FAST, monitor)
    # The near table is built first, so that a first use which is cut short starts again.
    if fast is None and not store.has_file(SMALL):
        store.ensure(NEAR, monitor, threads)
    base = fast or store.ensure(SMALL, monitor, threads)
    near = None if fast or small else store.installed(NEAR, monitor)
    phases = near or base
    if phases.derived.get("base") is not base["tables"]:
        lookups = near["lookups"] if near else np.zeros(1, NEAR_LOOKUPS)
        arrays = base["tables"], lookups, phases["phase1"], phases["phase2"]
        kernel = phase_kernel.search.load(monitor).on(*arrays)
        phases.derived.update(base=base["tables"], kernel=kernel, idle=[])
    better = None if fast else FAST if near or small else NEAR
    return TwoPhaseSearch(phases.derived["kernel"], phases.derived["idle"], better)


class Bench(NamedTuple):
    """One thread's memory. Making it takes as long as an easy solve, so it is used again."""

    workspace: NDArray[Any]
    #: The kernel with its tables and this workspace.
    kernel: Call
    #: Room for one answer, and the kernel with that and the solving plan too.
    answer: NDArray[Any]
    solving_kernel: Call


class TwoPhaseSearch(NamedTuple):
    kernel: Call
    idle: list[Bench]
    #: The table that would make it faster.
    better: TableSpec | None

    def bench(self) -> Bench:
        try:
            return self.idle.pop()
        except IndexError:
            workspace, answer = np.zeros(1, WORKSPACE), np.zeros(1, ANSWER)
            kernel = self.kernel.on(workspace)
            return Bench(workspace, kernel, answer, kernel.on(solving_plan(), answer))

    def solve(self, cube: bytes, tracker: Tracker) -> Outcome:
        aim = limits_for(tracker.budget)
        self.improve(cube, aim, tracker, tracker.budget.threads)
        return self._completed(cube, tracker.outcome(), aim)

    def solve_together(self, cubes: Sequence[bytes], tracker: Tracker) -> Iterator[Outcome]:
        """On this thread, with the GIL free for all the cubes at once."""
        aim = limits_for(tracker.budget)
        searcher = _PhaseSearcher(self, _jobs(cubes, aim), (solving_plan(), len(cubes)))
        # Each slice ends in a wait for the GIL, so there is no short first one.
        list(drive(lambda: searcher, _PACE._replace(first=_PACE.usual), 1, tracker))
        searcher.release()
        for slot, cube in enumerate(cubes):
            round_, best = searcher.answer(slot)
            outcome = Outcome(best, _lower_bound(round_, best, aim), tracker.stopped)
            yield outcome if tracker.stopped else self._completed(cube, outcome, aim)

    def answer_all(self, cubes: Cubes, aim: Limits, answers: NDArray[Any]) -> Iterator[None]:
        """For an array of cubes. It pauses between slices of work."""
        jobs, bench = _jobs([SOLVED], aim).repeat(len(cubes)), self.bench()
        jobs["cube"] = as_lanes(cubes)
        kernel, is_fresh = bench.kernel.on(solving_plan(), answers, jobs), True
        while self.timed(kernel, is_fresh, _PACE.usual) < len(jobs):
            is_fresh = False
            yield
        self.idle.append(bench)
        yield

    def timed(self, kernel: Call, is_fresh: bool, nodes: int) -> int:
        started = time.perf_counter()
        finished = kernel(is_fresh, nodes)
        if self.better:
            _advice().add(time.perf_counter() - started, self.better)
        return finished

    def improve(self, cube: bytes, aim: Limits, tracker: Tracker, threads: int | None) -> None:
        """Search, and leave what is found and proved with the tracker."""
        jobs = _jobs([cube], aim)
        searchers: list[_PhaseSearcher] = []

        def new_searcher() -> _PhaseSearcher:
            searchers.append(_PhaseSearcher(self, jobs))
            # No share that is left is in an earlier round.
            searchers[-1].reached = searchers[0].reached
            return searchers[-1]

        def gather() -> None:
            answers = [searcher.answer() for searcher in searchers]
            for _, moves in answers:
                tracker.offer(moves)
            lowest_round = min((round_ for round_, _ in answers), default=0)
            tracker.lower_bound = max(
                tracker.lower_bound, _lower_bound(lowest_round, tracker.best, aim)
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
            for searcher in searchers:
                searcher.release()
        gather()

    def any_solution(self, cube: bytes) -> Moves | None:
        """A fair solution within a few milliseconds, for when a search ends with none."""
        tracker = Tracker(Budget(Monitor()))
        for aim in (Limits(LONGEST, 0, _FALLBACK_EFFORT), Limits(LONGEST, LONGEST, USUAL_EFFORT)):
            if tracker.best is None:
                self.improve(cube, aim, tracker, threads=1)
            if tracker.stopped == "interrupted":
                raise KeyboardInterrupt
        return tracker.best

    def solutions_of_length(self, cube: bytes, length: int, tracker: Tracker) -> Iterator[Moves]:
        """Every solution of this length, some more than once and some with moves that merge."""
        # A view that is near the subgroup has a great many first phases, so take one that is far.
        views = views_of(as_cubes([cube]))[:, 0]
        astray = (views >= TURNED).sum(axis=1) + (views[:, :8] % TURNED >= 8).sum(axis=1)
        view = int(astray.argmax())
        jobs = _jobs([views[view].tobytes()], Limits(length, 0, collects=True))
        searcher = _Collector(self, jobs, (listing_plan(length), BATCH))
        for moves in drive(lambda: searcher, _PACE, 1, tracker, tracker.tell):
            if len(moves) == length:
                yield from_view(bytes(moves), view)
        searcher.release()

    def _completed(self, cube: bytes, outcome: Outcome, aim: Limits) -> Outcome:
        if outcome.moves is not None and len(outcome.moves) <= aim.limit:
            return outcome
        is_spent = outcome.stopped is None and outcome.lower_bound <= aim.limit
        stopped = "effort" if is_spent else outcome.stopped
        return Outcome(outcome.moves or self.any_solution(cube), outcome.lower_bound, stopped)


def _jobs(cubes: Sequence[bytes], aim: Limits) -> NDArray[Any]:
    packed = (JOB_FORMAT.pack(lanes_of(cube), aim.limit, 0, True, *aim[1:]) for cube in cubes)
    return np.frombuffer(bytearray().join(packed), JOB)


def _lower_bound(round_: int, best: Moves | None, aim: Limits) -> int:
    """Every round below this one has been searched."""
    return min(round_, aim.limit + 1, LONGEST if best is None else len(best))


class _PhaseSearcher:
    def __init__(
        self,
        search: TwoPhaseSearch,
        jobs: NDArray[Any],
        work: tuple[NDArray[Any], int] | None = None,
    ) -> None:
        """`work` is a plan and how many answers it needs room for, unless one cube is solved."""
        self.search, self.bench = search, search.bench()
        if work is None:
            self.answers, kernel = self.bench.answer, self.bench.solving_kernel
            self.answers.view(np.uint8).fill(0)
        else:
            self.answers = np.zeros(work[1], ANSWER)
            kernel = self.bench.kernel.on(work[0], self.answers)
        self.kernel = kernel.on(jobs)
        #: The answers as they stood after the last slice, which any thread may read.
        self.reached = self.answers.tobytes()
        self.job_count = len(jobs)
        self.is_fresh = True

    def step(self, nodes: int) -> list[Moves] | None:
        """It hands over no solution, as only the best matters."""
        was_fresh, self.is_fresh = self.is_fresh, False
        finished = self.search.timed(self.kernel, was_fresh, nodes)
        self.reached = self.answers.tobytes()
        return [] if finished < self.job_count else None

    def release(self) -> None:
        self.search.idle.append(self.bench)

    def answer(self, slot: int = 0) -> tuple[int, bytes | None]:
        """The round reached, and the solution found."""
        reached, start = self.reached, slot * ANSWER.itemsize
        round_, is_found, view, length = reached[start : start + 4]
        moves = reached[start + 4 : start + 4 + length]
        return round_, from_view(moves, view) if is_found else None


class _Collector(_PhaseSearcher):
    def step(self, nodes: int) -> list[Moves] | None:
        if super().step(nodes) is None:
            return None
        return [self.answer(slot)[1] or b"" for slot in range(self.bench.workspace["collected"][0])]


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
