"""The cube's symmetries, which shrink pruning tables and give a search six directions.

A *direction* is the cube, or its inverse, conjugated so that one of its three axes becomes the UD
axis. A table that treats the UD axis specially says something different about each direction, and a
solution of any of them gives one of the cube.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube import geometry
from untwist.cube.pieces import facelets_of_pieces
from untwist.cube.scheme import homes_of
from untwist.geometry.permutations import inverse
from untwist.search.cube3.coordinates import (
    FLIP,
    FLIPS,
    MOVES,
    SLICE,
    Cubes,
    Numbers,
    Stickers,
    conjugated,
    inverted,
)

#: How many symmetries keep the UD axis: the group D4h.
UD_SYMMETRIES = 16
AXES = 3
#: Each axis as the UD axis, for the cube and then for its inverse.
DIRECTIONS = 2 * AXES


@cache
def all_symmetries() -> tuple[Stickers, ...]:
    return tuple(geometry.whole_cube(3, frame) for frame in geometry.frames())


@cache
def ud_symmetries() -> tuple[Stickers, ...]:
    return tuple(geometry.whole_cube(3, frame) for frame in geometry.frames() if frame[1][1])


@cache
def axis_rotations() -> tuple[Stickers, ...]:
    """Thirds of a turn about the up-front-right corner. Each makes another axis the UD axis."""
    x, y, z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
    return tuple(geometry.whole_cube(3, frame) for frame in ((x, y, z), (y, z, x), (z, x, y)))


@cache
def move_images(symmetry: Stickers) -> bytes:
    """The conjugate of each of the 18 moves by the symmetry."""
    back = inverse(symmetry)
    return bytes(MOVES.index(bytes(back[move[source]] for source in symmetry)) for move in MOVES)


def symmetries_of(pieces: bytes) -> list[Stickers]:
    """Those that leave the cube as it is."""
    homes = bytes(homes_of(facelets_of_pieces(pieces)))
    return [
        each
        for each in all_symmetries()
        if bytes(each).translate(homes.ljust(256)) == homes.translate(bytes(each).ljust(256))
    ]


def inverse_move(move: int) -> int:
    return move - move % 3 + 2 - move % 3


def directions_of(cubes: Cubes) -> Cubes:
    """Indexed by direction, then cube."""
    return np.array([conjugated(c, r) for c in (cubes, inverted(cubes)) for r in axis_rotations()])


@cache
def moves_back(direction: int) -> bytes:
    """For each move in a direction, the move on the cube itself."""
    images = move_images(axis_rotations()[direction % AXES])
    moves = [images.index(move) for move in range(len(MOVES))]
    return bytes(map(inverse_move, moves) if direction >= AXES else moves).ljust(256)


def from_direction(moves: bytes, direction: int) -> bytes:
    """A solution of the cube itself, from a solution of one of its directions."""
    moves = moves.translate(moves_back(direction))
    return moves[::-1] if direction >= AXES else moves


class SymmetryClasses(NamedTuple):
    """The values of a coordinate, grouped where a UD symmetry turns one into another."""

    #: The least value of each class.
    representatives: Numbers
    #: For each value: 16 times its class, plus a symmetry that takes it to the representative.
    lookup: NDArray[np.uint32]
    #: By class, then symmetry: whether it leaves the representative as it is.
    stabilisers: NDArray[np.bool_]


def classes_of(images: Numbers) -> SymmetryClasses:
    """`images` is indexed by symmetry, then value."""
    least = images.min(axis=0)
    is_least = least == np.arange(len(least))
    representatives = np.flatnonzero(is_least)
    index = (np.cumsum(is_least) - 1)[least] * UD_SYMMETRIES + images.argmin(axis=0)
    return SymmetryClasses(
        representatives, index.astype(np.uint32), (images[:, representatives] == representatives).T
    )


class FlipSliceImages(NamedTuple):
    """Through a symmetry, a flip becomes `flips[s, flip] ^ offsets[s, slice]`.

    A quarter turn of the whole cube exchanges what counts as flipped for the middle layer's
    edges and slots, so the flip's image depends on where those edges are.
    """

    slices: NDArray[np.uint16]
    flips: NDArray[np.uint16]
    offsets: NDArray[np.uint16]

    def combined(self) -> Numbers:
        """By symmetry, then `slice * FLIPS + flip`."""
        flips = self.flips[:, None, :] ^ self.offsets[:, :, None]
        return (self.slices[:, :, None].astype(np.uint32) * FLIPS + flips).reshape(
            UD_SYMMETRIES, -1
        )


def flip_slice_images() -> FlipSliceImages:
    symmetries = ud_symmetries()
    offsets = np.array([FLIP.of(conjugated(SLICE.cubes, s)) for s in symmetries], np.uint16)
    return FlipSliceImages(
        SLICE.symmetry_table(symmetries), FLIP.symmetry_table(symmetries), offsets
    )
