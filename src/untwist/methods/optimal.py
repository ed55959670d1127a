"""`optimal`: a shortest solution of any task. The whole 3x3x3 has a search of its own."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from untwist.engine.monitor import Monitor
from untwist.forking import late_import
from untwist.methods.method import Method, Solver, is_on_most_faces, unless_whole_cube3
from untwist.methods.two_phase import two_phase_in_bulk
from untwist.notation.cubes import FACE_TURNS, THREE
from untwist.puzzle.costs import Moves
from untwist.puzzle.masks import named_mask
from untwist.puzzle.task import HalfTurnGoal, Start, Task
from untwist.search.bulk import BulkSearch
from untwist.search.cube3.optimal import proof
from untwist.search.cube3.optimal.proof_tables import LARGEST_FIRST
from untwist.search.cube3.optimal.squares import SQUARES
from untwist.search.cube3.two_phase import phase_search
from untwist.search.general import general_search
from untwist.search.general.reach import Namings
from untwist.search.watch import Budget, Outcome, Watch


class Cube3Prover(Solver):
    promises_shortest = uses_stored_tables = builds_optimal_table = True

    def solve(self, start: Start, watch: Watch) -> Outcome:
        return proof.shortest(start.pieces, general_search.OneLength(start, watch), watch)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        return two_phase_in_bulk(solved, proof.aim_without_tables(budget), budget)

    def solutions(self, start: Start, watch: Watch) -> Iterator[Iterator[Moves]]:
        return proof.solutions_by_length(
            start.pieces, general_search.OneLength(start, watch), watch
        )

    def any_solution(self, start: Start, watch: Watch) -> Moves | None:
        return phase_search.load(Monitor()).any_solution(start.pieces)


class GeneralProver(Solver):
    promises_shortest = True

    def solve(self, start: Start, watch: Watch) -> Outcome:
        return general_search.shortest(start, watch)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        module = late_import("untwist.search.general.table_bulk")
        bulk: BulkSearch | None = module.table_in_bulk(solved, budget)
        return bulk

    def solutions(self, start: Start, watch: Watch) -> Iterator[Iterator[Moves]]:
        return general_search.solutions_by_length(start, watch)

    def check(self, start: Start) -> None:
        namings = Namings(start)
        namings.drop_misfits()
        namings.settle_if_cheap(Watch(Budget(Monitor())))


def _solver(task: Task) -> Solver:
    task.puzzle.check_searchable()
    if not unless_whole_cube3(task):
        return Cube3Prover()
    if not is_on_most_faces(task):
        return GeneralProver()
    prover: Solver = late_import("untwist.methods.metric_solver").MetricSolver(
        task, is_proving=True
    )
    return prover


def _default_solver(task: Task) -> Solver:
    """Three of the named goals can be too far for the general search."""
    if task.puzzle.dialect is not THREE or set(task.costs.steps) != set(FACE_TURNS[::3]):
        return _solver(task)
    solver: Solver
    if isinstance(task.goal, HalfTurnGoal) and task.costs.metric == "htm":
        solver = late_import("untwist.methods.half_turn_solver").HalfTurnSolver()
    elif goal := next((name for name in ("f2l", "oll") if _has_goal(task, name)), None):
        solver = late_import("untwist.methods.layers_solver").LayersSolver(task, goal)
    else:
        solver = _solver(task)
    return solver


def _has_goal(task: Task, name: str) -> bool:
    return np.array_equal(task.goal.target, named_mask(name).target)


METHOD = Method(
    lambda _: None,
    _solver,
    (*LARGEST_FIRST[::-1], SQUARES),
    proof.load,
    default_solver=_default_solver,
)
