"""The 18 face turns as the 3x3x3's kernels hold them: a set of moves is a bit mask."""

from __future__ import annotations

from functools import cache

from untwist.notation.cubes import FACE_TURNS
from untwist.puzzle.builtin.any_cube import cube_definition
from untwist.puzzle.costs import Costs, costs_for

MOVE_COUNT = len(FACE_TURNS)
#: Stands in for the move before the first.
NO_MOVE = MOVE_COUNT
ALL_MOVES = (1 << MOVE_COUNT) - 1
#: The moves that keep pieces oriented and the middle layer's edges in it.
SUBGROUP = tuple(n for n, move in enumerate(FACE_TURNS) if move.face in "UD" or move.amount == 2)


def face_turn_costs() -> Costs:
    return costs_for(cube_definition(3))


@cache
def turns_of(faces: str) -> int:
    return sum(1 << number for number, move in enumerate(FACE_TURNS) if move.face in faces)


@cache
def following() -> tuple[int, ...]:
    """For each move, the moves that may come next."""
    costs = face_turn_costs()
    return tuple(
        sum(1 << second.move for second in costs.choices(first.context))
        for first in costs.choices()
    )
