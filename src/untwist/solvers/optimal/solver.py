"""`optimal`: a shortest solution of any task. The whole 3x3x3 has a search of its own."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from untwist.core.move_set import Moves
from untwist.engine.monitor import Monitor
from untwist.forking import late_import
from untwist.notation.cubes import FACE_TURNS, THREE
from untwist.search.bulk import BulkSearch
from untwist.search.general import general_search
from untwist.search.general.solvability import Namings
from untwist.search.masks import named_mask
from untwist.search.task import HalfTurnGoal, Start, Task
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.optimal import search
from untwist.solvers.optimal.squares import SQUARES
from untwist.solvers.optimal.tables import LARGEST_FIRST
from untwist.solvers.solver import Method, Solver, is_on_most_faces, unless_whole_cube3
from untwist.solvers.two_phase.search import load_two_phase
from untwist.solvers.two_phase.solver import two_phase_in_bulk


class Cube3Prover(Solver):
    promises_shortest = uses_stored_tables = builds_optimal_table = True

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        return search.shortest(start.pieces, general_search.OneLength(start, tracker), tracker)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        return two_phase_in_bulk(solved, search.limits_without_tables(budget), budget)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return search.solutions_by_length(
            start.pieces, general_search.OneLength(start, tracker), tracker
        )

    def any_solution(self, start: Start, tracker: Tracker) -> Moves | None:
        return load_two_phase(Monitor()).any_solution(start.pieces)


class GeneralProver(Solver):
    promises_shortest = True

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        return general_search.shortest(start, tracker)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        module = late_import("untwist.search.general.bulk")
        bulk: BulkSearch | None = module.table_in_bulk(solved, budget)
        return bulk

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return general_search.solutions_by_length(start, tracker)

    def check(self, start: Start) -> None:
        namings = Namings(start)
        namings.drop_misfits()
        namings.settle_if_cheap(Tracker(Budget(Monitor())))


def _solver(task: Task) -> Solver:
    task.puzzle.check_searchable()
    if not unless_whole_cube3(task):
        return Cube3Prover()
    if not is_on_most_faces(task):
        return GeneralProver()
    prover: Solver = late_import("untwist.solvers.any_metric.solver").MetricSolver(
        task, is_proving=True
    )
    return prover


def _default_solver(task: Task) -> Solver:
    """Three of the named goals can be too far for the general search."""
    if task.puzzle.notation is not THREE or set(task.move_set.generators) != set(FACE_TURNS[::3]):
        return _solver(task)
    solver: Solver
    if isinstance(task.goal, HalfTurnGoal) and task.move_set.metric == "htm":
        solver = late_import("untwist.solvers.half_turns").HalfTurnSolver()
    elif goal := next((name for name in ("f2l", "oll") if _has_goal(task, name)), None):
        solver = late_import("untwist.solvers.two_layers").LayersSolver(task, goal)
    else:
        solver = _solver(task)
    return solver


def _has_goal(task: Task, name: str) -> bool:
    return np.array_equal(task.goal.target, named_mask(name).target)


METHOD = Method(
    lambda _: None,
    _solver,
    (*LARGEST_FIRST[::-1], SQUARES),
    search.load,
    default_solver=_default_solver,
)
