"""Runs the two-phase kernel: in slices, on one thread or many, for one cube or a batch."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.pieces import TURNED
from untwist.engine import store, workers
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import Sections
from untwist.search.cube3.cube_layout import lanes_of
from untwist.search.cube3.symmetry import from_view, views_of
from untwist.search.cube3.two_phase.phase_records import (
    ANSWER,
    BATCH,
    GODS_NUMBER,
    JOB,
    JOB_FORMAT,
    LIMIT,
    LONGEST,
    NO_STAGE,
    RUNNING,
    WORKSPACE,
)
from untwist.search.cube3.two_phase.phase_tables import FAST, SMALL
from untwist.search.cube3.two_phase.plan import listing_plan, solving_plan
from untwist.search.outcome import Limits, Outcome, Watch

log = logging.getLogger("untwist")

# Work is counted in nodes, of some 40 ns each, so that one thread always gives the same answer.
#: What a cube may take to reach 20 moves before the shortest found is accepted.
USUAL_EFFORT = 400_000_000
ENDLESS = 1 << 62
_FALLBACK_EFFORT = 200_000
_SLICE = 400_000
_TIMED_SLICE = 4_000
# An easy cube is solved before other threads could wake.
_ALONE = 4_000
_SECONDS_BEFORE_ADVICE = 5.0

_idle_workspaces: list[NDArray[Any]] = []


class Engine(NamedTuple):
    kernel: Callable[..., int]
    sections: Sections
    is_fast: bool


class Aim(NamedTuple):
    """Look for solutions of up to `limit` moves, and stop at one of `target` or after `effort`."""

    limit: int
    target: int
    effort: int = ENDLESS
    collects: bool = False
    #: It serves an optimal search, which has proved that nothing is shorter than the target.
    is_helping: bool = False


def aim_for(limits: Limits) -> Aim:
    if limits.max_length is not None:
        return Aim(min(limits.max_length, LONGEST), min(limits.max_length, LONGEST))
    if limits.time_limit is not None:
        return Aim(LONGEST, 0)
    return Aim(GODS_NUMBER, GODS_NUMBER, USUAL_EFFORT)


def load(monitor: Monitor, threads: int | None = None, *, small: bool = False) -> Engine:
    """The kernel, with the fast tables if they are installed and `small` is not asked for."""
    fast = None if small else store.installed(FAST, monitor)
    sections = fast or store.ensure(SMALL, monitor, threads)
    return Engine(_kernel().load(monitor), sections, fast is not None)


@cache
def _kernel() -> Any:
    from untwist.search.cube3.two_phase.phase_kernel import search

    return search


class _Searcher:
    """One thread's part in a list of jobs."""

    def __init__(
        self, engine: Engine, jobs: NDArray[Any], slots: int = 0, plan: NDArray[Any] | None = None
    ) -> None:
        self.engine = engine
        self.jobs = jobs
        self.plan = solving_plan() if plan is None else plan
        self.answers = bytearray(ANSWER.itemsize * (slots or len(jobs)))
        try:
            self.workspace = _idle_workspaces.pop()
        except IndexError:
            self.workspace = np.zeros(1, WORKSPACE)
        self.is_fresh = True

    def step(self, budget: int = _SLICE) -> bool:
        """Whether there is more to do."""
        kernel, sections, is_fast = self.engine
        answers = np.frombuffer(self.answers, ANSWER)
        was_fresh, self.is_fresh = self.is_fresh, False
        started = time.perf_counter()
        finished = kernel(
            *sections.values(), self.plan, self.jobs, answers, self.workspace, was_fresh, budget
        )
        if not is_fast:
            _advice.add(time.perf_counter() - started)
        return finished < len(self.jobs)

    def release(self) -> None:
        _idle_workspaces.append(self.workspace)

    def answer(self, slot: int = 0) -> tuple[int, bytes | None]:
        """The stage reached, and the solution found."""
        start = slot * ANSWER.itemsize
        stage, found, view, length = self.answers[start : start + 4]
        moves = bytes(self.answers[start + 4 : start + 4 + length])
        return stage, from_view(moves, view) if found else None


class _Advice:
    """Mentions the fast tables once, when the small ones have cost real time."""

    seconds = 0.0

    def add(self, seconds: float) -> None:
        before, self.seconds = self.seconds, self.seconds + seconds
        if before < _SECONDS_BEFORE_ADVICE <= self.seconds and not store.is_installed(FAST):
            log.info(
                "Solving is many times faster after `untwist tables build %s` (%d MB).",
                FAST.name,
                FAST.size // 10**6,
            )


_advice = _Advice()


def _jobs(cubes: Sequence[bytes], aim: Aim) -> NDArray[Any]:
    packed = (JOB_FORMAT.pack(lanes_of(cube), aim.limit, 0, True, *aim[1:4]) for cube in cubes)
    return np.frombuffer(bytearray().join(packed), JOB)


def _outcome(stage: int, best: bytes | None, aim: Aim) -> Outcome:
    return Outcome(best, min(stage, aim.limit + 1 if best is None else len(best)))


def run(engine: Engine, cube: bytes, aim: Aim, watch: Watch, threads: int | None) -> Outcome:
    jobs = _jobs([cube], aim)
    own = _Searcher(engine, jobs)
    searchers = [own]
    try:
        if own.step(_ALONE):
            searchers += [_Searcher(engine, jobs) for _ in range(workers.thread_count(threads) - 1)]
            for other in searchers[1:]:
                other.answers[0] = NO_STAGE  # it holds no stage back until it claims a task
            _run_together(searchers, aim, watch)
    except KeyboardInterrupt:
        watch.stopped = "interrupted"
    else:
        for searcher in searchers:
            searcher.release()
    stage, best = own.answer()
    for other_stage, found in (searcher.answer() for searcher in searchers[1:]):
        stage = min(stage, other_stage)
        if found is not None and (best is None or len(found) < len(best)):
            best = found
    outcome = _outcome(stage, best, aim)
    return outcome._replace(stopped=watch.stopped) if watch.stopped else outcome


def _run_together(searchers: list[_Searcher], aim: Aim, watch: Watch) -> None:
    own, *others = searchers
    shared = own.jobs["shared"][0]
    budget = _SLICE if watch.time_limit is None else _TIMED_SLICE
    with workers.helping([other.step for other in others]) as helpers:
        try:
            while watch.carry_on() and own.step(budget):
                if watch.monitor.progress:
                    best = (
                        int(shared[LIMIT]) + 1
                        if shared[LIMIT] < aim.limit or aim.is_helping
                        else None
                    )
                    stage = min(searcher.answers[0] for searcher in searchers)
                    watch.tell_depth(max(stage, aim.target if aim.is_helping else 0), best)
            if not watch.stopped:
                workers.wait_for(helpers, watch.carry_on)
        finally:
            shared[RUNNING] = False


def any_solution(engine: Engine, cube: bytes) -> Sequence[int] | None:
    """A fair solution within a few milliseconds, for when a search ends with none."""
    brief = run(engine, cube, Aim(LONGEST, 0, _FALLBACK_EFFORT), Watch(Limits()), 1).moves
    if brief is not None:
        return brief
    return run(engine, cube, Aim(LONGEST, LONGEST, USUAL_EFFORT), Watch(Limits()), 1).moves


def _completed(engine: Engine, cube: bytes, outcome: Outcome, aim: Aim) -> Outcome:
    if outcome.moves is not None:
        return outcome
    is_spent = outcome.stopped is None and outcome.lower_bound <= aim.limit
    stopped = "effort" if is_spent else outcome.stopped
    return Outcome(any_solution(engine, cube), outcome.lower_bound, stopped)


def solve(cube: bytes, limits: Limits, *, small: bool = False) -> Outcome:
    engine, aim = load(limits.monitor, limits.threads, small=small), aim_for(limits)
    return _completed(engine, cube, run(engine, cube, aim, Watch(limits), limits.threads), aim)


def solve_batch(cubes: Sequence[bytes], limits: Limits) -> list[Outcome]:
    """On this thread, with no time limit, and with the GIL free for all the cubes at once."""
    engine, aim = load(limits.monitor), aim_for(limits)
    searcher = _Searcher(engine, _jobs(cubes, aim))
    while searcher.step():
        limits.monitor.check()
    searcher.release()
    return [
        _completed(engine, cube, _outcome(*searcher.answer(slot), aim), aim)
        for slot, cube in enumerate(cubes)
    ]


def solutions_of_length(engine: Engine, cube: bytes, length: int, watch: Watch) -> Iterator[bytes]:
    """Every solution of this length, some more than once and some with moves that merge."""
    # A view that is near the subgroup has a great many first phases, so take one that is far.
    views = views_of(np.frombuffer(cube, np.uint8).reshape(1, -1))[:, 0]
    view = int(((views >= TURNED).sum(axis=1) + (views[:, :8] % TURNED >= 8).sum(axis=1)).argmax())
    jobs = _jobs([views[view].tobytes()], Aim(length, 0, collects=True))
    searcher = _Searcher(engine, jobs, BATCH, listing_plan(length))
    is_busy = True
    while is_busy and watch.carry_on():
        is_busy = searcher.step()
        found = [searcher.answer(slot)[1] for slot in range(searcher.workspace["collected"][0])]
        yield from (from_view(m, view) for m in found if m is not None and len(m) == length)
    searcher.release()
