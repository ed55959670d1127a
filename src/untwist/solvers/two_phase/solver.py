"""`two-phase`: a short solution of the 3x3x3, quickly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from untwist.core.move_set import Moves
from untwist.cube.pieces import random_pieces
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec
from untwist.forking import late_import
from untwist.search.task import CubeGoal, Start, Task
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.choose import method_named
from untwist.solvers.solver import Method, Solver, is_on_most_faces, unless_whole_cube3
from untwist.solvers.two_phase.search import Limits, limits_for, load_two_phase
from untwist.solvers.two_phase.tables import FAST, NEAR, SMALL

if TYPE_CHECKING:
    from untwist.search.bulk import BulkSearch

_ANY_METRIC = "untwist.solvers.any_metric"


class TwoPhaseSolver(Solver):
    is_quick = uses_stored_tables = True

    def __init__(self, only_first_use_tables: bool = False) -> None:
        self.is_small = only_first_use_tables

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        with tracker.paused():
            search = load_two_phase(tracker.monitor, tracker.budget.threads, small=self.is_small)
        return search.solve(start.pieces, tracker)

    def solve_all(self, starts: Sequence[Start], budget: Budget) -> Iterator[Outcome]:
        if budget.threads != 1 or budget.time_limit is not None:
            return super().solve_all(starts, budget)
        search = load_two_phase(budget.monitor, small=self.is_small)
        return search.solve_together([start.pieces for start in starts], Tracker(budget))

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        return two_phase_in_bulk(solved, limits_for(budget), budget)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return method_named("optimal").solver(start.task).solutions(start, tracker)

    def any_solution(self, start: Start, tracker: Tracker) -> Moves | None:
        return load_two_phase(Monitor()).any_solution(start.pieces)


def two_phase_in_bulk(solved: Start, aim: Limits, budget: Budget) -> BulkSearch | None:
    """None under a time limit, as a kernel has no clock."""
    if budget.time_limit is not None:
        return None
    module = late_import("untwist.solvers.two_phase.bulk")
    bulk: BulkSearch = module.TwoPhaseBulk(solved.pieces, aim, budget)
    return bulk


def _refusal(task: Task) -> str | None:
    if task.move_set.robot is not None:
        is_small_cube = isinstance(task.goal, CubeGoal) and task.goal.puzzle.size <= 3
        return None if is_small_cube else "solves only a whole 2x2x2 or 3x3x3 for a robot"
    return None if is_on_most_faces(task) else "solves only the whole 3x3x3, with five faces or six"


def _solver(task: Task, is_default: bool = False) -> Solver:
    """The usual task is the one that must start quickly, so the other solvers are imported late."""
    solver: Solver
    if task.move_set.robot is not None:
        robots = late_import("untwist.solvers.robot.solver")
        solver = (robots.SteeredSolver if is_on_most_faces(task) else robots.PocketSolver)(task)
    elif unless_whole_cube3(task):
        solver = late_import("untwist.solvers.any_metric.solver").MetricSolver(task, is_default)
    else:
        solver = TwoPhaseSolver()
    return solver


class _AllTables:
    def __iter__(self) -> Iterator[TableSpec]:
        yield from (SMALL, NEAR, FAST)
        for specs in late_import(f"{_ANY_METRIC}.tables").TABLES_OF.values():
            yield from specs


def _prepare(monitor: Monitor, threads: int) -> None:
    search = load_two_phase(monitor, threads)
    store.touch(search.kernel.arrays, monitor)
    search.solve(random_pieces(Random(0)), Tracker(Budget(Monitor(), max_length=22, threads=1)))
    late_import(f"{_ANY_METRIC}.search").load_those_installed(monitor)


METHOD = Method(
    _refusal,
    _solver,
    _AllTables(),
    _prepare,
    takes_robots=True,
    default_solver=lambda task: _solver(task, is_default=True),
)
