"""`reduction`: any cube from the 4x4x4 up, in stages that make it turn like a 3x3x3."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from untwist.core.move_set import move_set_for
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec
from untwist.forking import late_import
from untwist.notation.moves import AXIAL_METRICS
from untwist.search.task import CubeGoal, Task
from untwist.solvers.solver import Method, Solver


def _refusal(task: Task) -> str | None:
    puzzle, goal, move_set = task.puzzle, task.goal, task.move_set
    is_big_cube = isinstance(goal, CubeGoal) and goal.puzzle.size > 3
    if is_big_cube and move_set.metric in AXIAL_METRICS:  # its bounds count each face on its own
        return f"counts in htm or qtm, not {move_set.metric}"
    if is_big_cube and move_set.generators == move_set_for(puzzle).generators:
        return None
    return "solves only whole cubes from the 4x4x4 up, with all their moves"


def _solver(task: Task, is_default: bool = False) -> Solver:
    """Every task but a 3x3x3 is offered to this method, so its searches are imported late."""
    solver: Solver = late_import("untwist.solvers.reduction.solver").Reducer(task, is_default)
    return solver


def _tabled_reductions() -> list[Any]:
    return list(late_import("untwist.solvers.reduction.tabled.sizes").REDUCTIONS.values())


class _LateTables:
    def __iter__(self) -> Iterator[TableSpec]:
        yield from (reduction.table for reduction in _tabled_reductions())
        yield late_import("untwist.solvers.reduction.centre_masks").CENTRES


def _prepare(monitor: Monitor, threads: int) -> None:
    for reduction in _tabled_reductions():
        if store.is_installed(reduction.table):
            reduction.load(monitor, threads)


METHOD = Method(
    _refusal,
    _solver,
    _LateTables(),
    _prepare,
    default_solver=lambda task: _solver(task, is_default=True),
)
