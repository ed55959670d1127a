"""Ranking a pairing of the 4x4x4's edges by its symmetry class.

The three half rotations keep the moves of the stage that pairs the edges, and so they keep its
distances. That reduces the largest table to a quarter of its size.
"""

from __future__ import annotations

from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import count_ones, trailing_zeros
from untwist.engine.kernels import Record, inline, signed
from untwist.solvers.reduction.subgroups.coordinates import (
    HEAD_DIGITS,
    PAIRING,
    Coordinate,
    moved,
    packed,
)
from untwist.solvers.reduction.subgroups.moves import rotated
from untwist.solvers.reduction.subgroups.slots import EDGE_COUNT

_ROTATIONS = ("", "xx", "yy", "zz")
_HEAD_MASK, _BYTES = (1 << (4 * HEAD_DIGITS)) - 1, EDGE_COUNT // 2

SYMMETRIES = np.dtype(
    [
        ("byte_tables", np.int64, (len(_ROTATIONS), _BYTES, 256)),
        # By a word's first digits: its class times 16, plus a bit for each rotation that makes them
        # their class's least.
        ("heads", np.uint16, _HEAD_MASK + 1),
    ]
)


@inline
def pairing_rank(symmetries: Record, word: int) -> int:
    head = signed(symmetries.heads[word & _HEAD_MASK])
    rotations, least = head & 15, 1 << (4 * EDGE_COUNT)
    while rotations:  # nearly always once
        tables, image = symmetries.byte_tables[trailing_zeros(rotations) & 3], 0
        for byte in range(_BYTES):
            image |= tables[byte, (word >> (8 * byte)) & 255]
        least = min(least, image)
        rotations &= rotations - 1
    rank, unused = head >> 4, (1 << EDGE_COUNT) - 1
    for place in range(EDGE_COUNT - 2):  # parity decides the last two
        bit = 1 << ((least >> (4 * place)) & 15)
        if place >= HEAD_DIGITS:
            rank = rank * (EDGE_COUNT - place) + count_ones(unused & (bit - 1))
        unused ^= bit
    return rank


@cache
def symmetry_tables(coordinate: Coordinate, size: int) -> NDArray[Any]:
    """All zeros for any other kind of coordinate."""
    symmetries = np.zeros(1, SYMMETRIES)
    if coordinate.kind == PAIRING:
        tables = coordinate.tables_for(np.array([[*rotated(r).sources(size)] for r in _ROTATIONS]))
        heads = packed(np.array([*permutations(range(EDGE_COUNT), HEAD_DIGITS)]), 4)
        images = moved(heads, tables) & _HEAD_MASK
        least = images.min(axis=1)
        classes = np.unique(least, return_inverse=True)[1]
        symmetries["heads"][0, heads] = 16 * classes + packed(images == least[:, None])
        symmetries["byte_tables"] = tables.transpose(2, 0, 1)
    return symmetries
