"""The options `side` and `auf`, which give a goal several variants."""

from __future__ import annotations

from typing import TYPE_CHECKING

from untwist.api.request import Request
from untwist.core.puzzle import State
from untwist.cube.definition import CubeDefinition
from untwist.cube.named_goals import orientations_for, without_colour
from untwist.cube.orientations import UNROTATED
from untwist.draw.colours import RGB
from untwist.errors import InputError
from untwist.forking import holding_off_forks
from untwist.io.reader import Reading
from untwist.search.task import Task

if TYPE_CHECKING:
    from untwist.solvers.variants.solver import VariedSolver


def side_as_held(side: str | None, state: Reading | State) -> str | None:
    """With a colour replaced by the face whose centre has it."""
    if side is None or side not in RGB:
        return side
    cube = state.cube if isinstance(state, Reading) else state.as_cube()
    if cube is None:
        raise InputError(f"this state has no colours, so give the side as a face, not as {side}")
    return without_colour(side, cube.stickers, cube.facelets)


def varied_solver(plain: Task, request: Request, side: str | None) -> VariedSolver:
    """`side` is as held. The usual solve must start quickly, so this solver is imported late."""
    puzzle, name = plain.puzzle, request.goal_name
    if not (isinstance(puzzle, CubeDefinition) and puzzle.size <= 3):
        raise InputError(f"auf is for the built-in 2x2x2 and 3x3x3, not the {puzzle.name}")
    if request.side in RGB and plain.moves_centres and puzzle.has_centres(plain.goal.target):
        raise InputError(
            f"these moves carry the centres, so give the side as a face, not as {request.side}"
        )
    sides = orientations_for(name, side) if name and side else {UNROTATED: None}
    with holding_off_forks():
        from untwist.solvers.variants.solver import VariedSolver
    return VariedSolver(plain, sides, request.auf, request.method)
