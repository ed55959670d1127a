"""The 36 face and wide turns by number, and the ways to hold and to recolour a cube."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.turning import permutation_of
from untwist.notation.cubes import FACES
from untwist.notation.moves import Move

#: A row for each cube: its stickers as face numbers.
Stickers = NDArray[np.uint8]

#: Turns of one axis commute, and are made in this order. The wide ones come first, so that a stage
#: does not end with a face turn that the next one could have made.
TURNS = tuple(
    Move(face + wide, amount) for wide in ("w", "") for face in FACES for amount in (1, 2, -1)
)
#: The number of a move that does nothing. It pads the shorter rows of an array of moves.
STAY = len(TURNS)


def turns(quarters: str, halves: str = "") -> tuple[int, ...]:
    """Every turn of the faces in `quarters`, and the half turns of those in `halves`."""
    return tuple(
        number
        for number, (face, amount) in enumerate(TURNS)
        if face in quarters.split() or (amount == 2 and face in halves.split())
    )


FACE_MOVES = turns("U R F D L B")


def undone(turn: int) -> int:
    return turn + 2 - 2 * (turn % 3)


def may_follow(earlier: int, later: int) -> bool:
    first, second = earlier // 3, later // 3
    return first % 3 != second % 3 or first < second


@cache
def turn_sources(size: int) -> NDArray[np.intp]:
    """The permutation of each turn, and then of `STAY`."""
    return np.array([list(permutation_of(moves, size)) for moves in [*zip(TURNS), ()]])


def solved_stickers(size: int) -> Stickers:
    return np.arange(len(FACES), dtype=np.uint8).repeat(size * size)[None]


def rotation_sources(axes: str, size: int) -> NDArray[np.intp]:
    return np.array(list(permutation_of([Move(axis) for axis in axes], size)))


class Hold(NamedTuple):
    """Another way to see a cube. Each part is some whole-cube rotations, such as `xy`."""

    #: How it is turned in the hands.
    rotation: str = ""
    #: The colours take the names of the faces to which this would carry a solved cube's.
    recolouring: str = ""

    def of(self, stickers: Stickers, size: int) -> Stickers:
        names = rotation_sources(self.recolouring, 3)[4::9].argsort().astype(np.uint8)
        return names.take(stickers.take(rotation_sources(self.rotation, size), axis=1))

    def turns_before(self) -> NDArray[np.intp]:
        """For each turn of the cube as it is now held, that turn as it was held before."""
        faces = rotation_sources(self.rotation, 3)[4::9] // 9
        face_turns = (3 * faces[:, None] + np.arange(3)).ravel()
        return np.concatenate([face_turns, face_turns + len(face_turns), [STAY]])
