"""The move set of the 18 face turns, and its subsets as the bit masks that kernels take."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import MoveSet, move_set_for
from untwist.cube.definition import cube_definition
from untwist.notation.cubes import FACE_TURNS
from untwist.search.cube3.coordinates import Cubes, bit_mask, move_cubes, turned

MOVE_COUNT = len(FACE_TURNS)
#: Stands in for the move before the first.
NO_MOVE = MOVE_COUNT
ALL_MOVES = (1 << MOVE_COUNT) - 1
#: The moves that keep pieces oriented and the middle layer's edges in it.
SUBGROUP = tuple(n for n, move in enumerate(FACE_TURNS) if move.face in "UD" or move.amount == 2)


def face_turn_set() -> MoveSet:
    return move_set_for(cube_definition(3))


@cache
def turns_of(faces: str) -> int:
    return sum(1 << number for number, move in enumerate(FACE_TURNS) if move.face in faces)


@cache
def following() -> tuple[int, ...]:
    """For each move, the moves that may come next."""
    return tuple(bit_mask(face_turn_set().may_follow).tolist())


def sequences_from(firsts: Sequence[int]) -> Iterator[tuple[NDArray[np.uint8], Cubes]]:
    """For each length from 1: every sequence that begins so, and what it does to a solved cube."""
    sequences, cubes = np.array(firsts, np.uint8)[:, None], move_cubes()[list(firsts)]
    while True:
        yield sequences, cubes
        is_kept = face_turn_set().may_follow[sequences[:, -1]].T
        moves, parents = np.nonzero(is_kept)
        sequences = np.column_stack([sequences[parents], moves.astype(np.uint8)])
        cubes = turned(cubes, range(MOVE_COUNT))[is_kept.ravel()]
