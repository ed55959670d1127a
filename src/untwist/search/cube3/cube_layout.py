"""A 3x3x3 as 32 bytes, and the small tables that kernels need to turn and number it.

The first half holds the edges and the second the corners, a byte a slot as in `cube.pieces`.
Spare lanes hold their own numbers, so a byte shuffle leaves them alone.
"""

from __future__ import annotations

from itertools import permutations
from typing import Any

import numpy as np

from untwist.cube import geometry
from untwist.cube.pieces import SOLVED, TURNED
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import IDENTITY, SLICE_EDGES, Cubes, between, rank, solved
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, following
from untwist.search.cube3.symmetry import AXES, axis_rotations

LANES = 32
FIRST_CORNER = 16
_SPARE_EDGES, _SPARE_CORNERS = bytes(range(12, 16)), bytes(range(8, 16))

BASICS = np.dtype(
    [
        ("moves", "u1", (MOVE_COUNT + 1, LANES)),  # the last is no move
        ("rotations", "u1", (AXES, LANES)),
        ("rotations_back", "u1", (AXES, LANES)),
        ("moduli", "u1", LANES),
        ("after", "u4", MOVE_COUNT + 1),
        ("slice_of_mask", "u2", 1 << 12),
        ("ternary", "u2", 1 << 7),  # bits read as digits in base 3
        # An ordering of eight is ranked by its halves, each packed as four times three bits.
        ("head_rank", "u2", 1 << 12),
        ("tail_rank", "u1", 1 << 12),
    ],
    align=True,
)


def lanes_of(pieces: bytes) -> bytes:
    return pieces[:12] + _SPARE_EDGES + pieces[12:] + _SPARE_CORNERS


def as_lanes(cubes: Cubes) -> Cubes:
    lanes = np.tile(np.frombuffer(lanes_of(SOLVED), np.uint8), (len(cubes), 1))
    lanes[:, :12], lanes[:, FIRST_CORNER : FIRST_CORNER + 8] = cubes[:, :12], cubes[:, 12:]
    return lanes


def fill_basics(basics: Any) -> None:
    def lanes(*permutations: coordinates.Stickers) -> Cubes:
        return as_lanes(np.vstack([between(IDENTITY, solved(), p) for p in permutations]))

    basics["moves"] = lanes(*coordinates.MOVES, IDENTITY)
    basics["rotations"] = lanes(*axis_rotations())
    basics["rotations_back"] = lanes(*map(geometry.inverse, axis_rotations()))
    basics["moduli"] = [2 * TURNED] * FIRST_CORNER + [3 * TURNED] * FIRST_CORNER
    basics["after"] = [*following(), ALL_MOVES]
    basics["slice_of_mask"] = coordinates.choice_ranks(12, SLICE_EDGES)
    basics["ternary"] = [int(f"{bits:b}", 3) for bits in range(1 << 7)]
    heads = list(permutations(range(8), 4))
    packed = np.array(heads) @ 8 ** np.arange(4)
    basics["head_rank"][packed] = np.arange(len(heads)) * 24
    basics["tail_rank"][packed] = rank(np.array(heads))
