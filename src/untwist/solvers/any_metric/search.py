"""Runs the kernel for one cube, on any number of threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine import store
from untwist.engine.kernels import Call
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import Sections
from untwist.search.cube3.cubie import lanes_of
from untwist.search.cube3.symmetry import DIRECTIONS, from_direction
from untwist.search.driver import Pace, drive
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.any_metric.cost_model import CostModel
from untwist.solvers.any_metric.kernel import search
from untwist.solvers.any_metric.moves import moves_of
from untwist.solvers.any_metric.records import JOB, STACK
from untwist.solvers.any_metric.tables import SIZES, TABLES_OF
from untwist.solvers.two_phase.records import LIMIT

#: Nodes for a cube when no limit is given: about a tenth of a second.
USUAL_EFFORT = 4_000_000
_PACE = Pace(usual=200_000, first=10_000, timed=20_000)


def has_table(metric: str) -> bool:
    return any(map(store.is_installed, TABLES_OF[metric]))


def load(metric: str, monitor: Monitor, threads: int | None) -> Sections:
    """The best table that is installed. Its `derived` holds the kernel, and stacks to use again."""
    first_use, fast = TABLES_OF[metric]
    sections = store.installed(fast, monitor) or store.ensure(first_use, monitor, threads)
    if "idle" not in sections.derived:
        arrays = sections | {"phase1": sections["phase1"].reshape(-1, SIZES[metric].words)}
        kernel = search.load(monitor).on(*arrays.values())
        sections.derived.update(kernel=kernel, idle=[])
    return sections


def load_those_installed(monitor: Monitor) -> None:
    for metric in filter(has_table, TABLES_OF):
        store.touch(load(metric, monitor, None).values(), monitor)


class Candidate(NamedTuple):
    #: By the cost model.
    cost: int
    #: Face turns, some of which may merge.
    moves: Moves


class MetricSearch:
    """One cube's search. Each solution that it finds lowers the limit."""

    def __init__(self, model: CostModel, cube: bytes, limit: int, tracker: Tracker) -> None:
        with tracker.paused():
            self.loaded = load(model.metric, tracker.monitor, tracker.budget.threads).derived
        self.model, self.tracker = model, tracker
        self.jobs = np.zeros(1, JOB)
        job = self.jobs[0]
        job["cube"], job["shared"][LIMIT] = list(lanes_of(cube)), limit
        for name in ("granularity", "first_configs", "heuristic"):
            job[name] = getattr(model, name)
        job["kept_directions"] = 0 if model.is_symmetric else (1 << DIRECTIONS) - 1
        self.searchers: list[_Searcher] = []
        self.found: list[Candidate] = []
        self.is_enough = False

    @property
    def iteration(self) -> int:
        """Every iteration below this one has been searched."""
        return min((searcher.iteration for searcher in self.searchers), default=0)

    @property
    def visited(self) -> int:
        return sum(searcher.visited for searcher in self.searchers)

    def new_solutions(self) -> Iterator[Candidate]:
        while self.found:
            yield self.found.pop()

    def run(self, is_enough: Callable[[], bool]) -> None:
        """`is_enough` is asked between slices of work, and once more at the end."""

        def new_searcher() -> _Searcher:
            # No unit that is left is in an earlier iteration.
            self.searchers.append(_Searcher(self, self.iteration))
            return self.searchers[-1]

        def report() -> None:
            self.is_enough = is_enough()
            self.tracker.tell()

        with self.tracker.stopping():
            list(drive(new_searcher, _PACE, self.tracker.budget.threads, self.tracker, report))
            self.loaded["idle"] += [searcher.stack for searcher in self.searchers]
        is_enough()


def first_found(model: CostModel, cube: bytes, limit: int) -> MetricSearch:
    """A search that has ended at its first solutions, which takes a millisecond or so."""
    running = MetricSearch(model, cube, limit, Tracker(Budget(Monitor(), threads=1)))
    running.run(lambda: bool(running.found))
    return running


class _Searcher:
    def __init__(self, owner: MetricSearch, iteration: int) -> None:
        model, kernel = owner.model, owner.loaded["kernel"]
        self.owner, self.iteration, self.visited, self.is_fresh = owner, iteration, 0, True
        try:
            self.stack: NDArray[Any] = owner.loaded["idle"].pop()
        except IndexError:
            self.stack = np.zeros(1, STACK)
        arrays = model.configs, model.pre_moves, model.schedule, self.stack, owner.jobs
        self.kernel: Call = kernel.on(*arrays)

    def step(self, nodes: int) -> list[Moves] | None:
        """It leaves its solutions with its owner, so that the other threads need not stop."""
        if self.owner.is_enough:
            return None
        has_work, self.is_fresh = self.kernel(self.is_fresh, nodes), False
        stack, model = self.stack[0], self.owner.model
        moves = moves_of(model.metric).moves
        for cost, direction, count, taken in stack["found"][: stack["found_count"]].tolist():
            turns = bytes(turn for move in taken[:count] for turn in moves[move].turns)
            self.owner.found.append(Candidate(cost, from_direction(turns, direction)))
        self.iteration = int(model.schedule["iteration"][stack["unit"]])
        self.visited = int(stack["visited"])
        return [] if has_work else None
