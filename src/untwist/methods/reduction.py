"""`reduction`: any cube from the 4x4x4 up, in stages that make it turn like a 3x3x3."""

from __future__ import annotations

from untwist.forking import late_import
from untwist.methods.method import Method, Solver
from untwist.puzzle.costs import costs_for
from untwist.puzzle.task import CubeGoal, Task


def _refusal(task: Task) -> str | None:
    puzzle, goal, costs = task
    is_big_cube = isinstance(goal, CubeGoal) and goal.puzzle.size > 3
    if is_big_cube and costs.steps == costs_for(puzzle).steps:
        return None
    return "solves only whole cubes from the 4x4x4 up, with all their moves"


def _solver(task: Task, is_default: bool = False) -> Solver:
    """Every task but a 3x3x3 is offered to this method, so its searches are imported late."""
    solver: Solver = late_import("untwist.methods.reducer").Reducer(task, is_default)
    return solver


METHOD = Method(_refusal, _solver, default_solver=lambda task: _solver(task, is_default=True))
