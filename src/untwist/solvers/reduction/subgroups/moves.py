"""The moves of a subgroup, and the symmetries through which a stage may look at a cube."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.geometry import permutation_of
from untwist.cube.orientations import ORIENTATIONS, Orientation, orientation_after
from untwist.notation.cubes import FACES
from untwist.notation.moves import Move
from untwist.search.stages import NO_MOVE
from untwist.solvers.reduction.moves import Stickers, layer_moves, state_of, stickers_of


def subgroup(size: int, quarters: str, halves: str = "") -> tuple[int, ...]:
    """Every turn of the faces in `quarters`, and the half turns of those in `halves`.

    Turns of one axis commute, and a search makes them in this order. The wide ones come first, so
    that a stage does not end with a face turn that the next one could have made.
    """
    return tuple(
        layer_moves(size).numbers[Move(side + wide, amount)]
        for wide, side, amount in product(("w", ""), FACES, (1, 2, -1))
        if side + wide in quarters.split() or (amount == 2 and side + wide in halves.split())
    )


@cache
def permutations(size: int) -> NDArray[np.intp]:
    """Of the stickers, for each move. The last row is `NO_MOVE`'s."""
    algs = [*zip(layer_moves(size).moves), ()]
    return np.array([list(permutation_of(moves, size)) for moves in algs])


@cache
def moves_before(size: int) -> NDArray[np.int16]:
    """By orientation and move: the move's number on the cube as it was before it was rotated."""
    move_set = layer_moves(size)
    rows = (
        [move_set.numbers[each.move_before(m)] for m in move_set.moves] for each in ORIENTATIONS
    )
    return np.array([[*row, NO_MOVE] for row in rows], np.int16)


@cache
def rotated(axes: str) -> Orientation:
    return orientation_after(map(Move, axes))


class Symmetry(NamedTuple):
    """Each part is some rotations of the whole cube, such as `xy`."""

    #: How it is turned in the hands.
    rotation: str = ""
    #: The colours take the names of the faces to which this would carry a solved cube's.
    recolouring: str = ""

    def of(self, stickers: Stickers, size: int) -> Stickers:
        names = bytes.maketrans(state_of(rotated(self.recolouring).faces), state_of(FACES))
        turned = stickers.take([*rotated(self.rotation).sources(size)], axis=1)
        return stickers_of(turned.tobytes().translate(names)).reshape(turned.shape)


@cache
def orientations_after(axes: str) -> NDArray[np.uint8]:
    """For each orientation, by number, the one that these rotations make of it."""
    return np.array(
        [ORIENTATIONS.index(each.then(rotated(axes))) for each in ORIENTATIONS], np.uint8
    )
