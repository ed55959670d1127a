"""The two ends of phase 1 that are listed and not searched: pre-moves, and tails.

A *tail* is the last few moves of phase 1. All of them are stored in a hash table, under the flip,
twist and slice that they solve. One lookup there stands for the lowest levels of the search, which
hold most of its nodes.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import inline, signed, unsigned
from untwist.search.cube3.coordinates import FLIPS, Numbers
from untwist.search.cube3.face_turns import MOVE_COUNT, NO_MOVE, SUBGROUP, face_turn_set
from untwist.search.cube3.symmetry import AXES, inverse_move
from untwist.solvers.two_phase.records import (
    BUCKET_BITS,
    LARGEST_BUCKET,
    LONGEST_TAIL,
    MOST_PRE_MOVES,
    PACKED_MOVE_BITS,
)
from untwist.solvers.two_phase.sym_coordinates import TWIST_BITS

_GOLDEN_RATIO = 0x9E3779B1
_NO_MOVES = np.array([sum(NO_MOVE << (PACKED_MOVE_BITS * n) for n in range(LONGEST_TAIL))])


@inline
def move_at(packed: int, place: int) -> int:
    move = signed(packed) >> (PACKED_MOVE_BITS * place)
    return unsigned(move & ((1 << PACKED_MOVE_BITS) - 1))


@inline
def key_of(flip: Any, twist: Any, slice_: Any) -> Any:
    return ((slice_ * FLIPS + flip) << TWIST_BITS) | twist


@inline
def bucket_of(key: Any, length: int) -> Any:
    """One key's tails of different lengths never share a bucket."""
    return (((key * _GOLDEN_RATIO) >> (32 - BUCKET_BITS)) + length) & ((1 << BUCKET_BITS) - 1)


def _ways_out(may_follow: NDArray[np.bool_]) -> Iterator[tuple[Numbers, Numbers]]:
    """For each length from 1, the sequences that leave the subgroup with a clockwise turn.

    Each is the number of a sequence of the length before, and one more move. Any that could start
    with a move of the subgroup instead would only lengthen phase 2.
    """
    every = np.arange(MOVE_COUNT)
    is_inside = np.isin(every, SUBGROUP)
    moves = every[~is_inside & (every % 3 == 0)]
    yield np.zeros_like(moves), moves
    commutes = moves[:, None] // 3 % AXES == every // 3 % AXES
    allowed = may_follow[moves] & ~(commutes & is_inside)
    while True:
        parents, moves = np.nonzero(allowed)
        yield parents, moves
        allowed = may_follow[moves]


def fill_pre_moves(pre_moves: Any) -> None:
    """Shortest first."""
    packed = [_NO_MOVES]
    ways = islice(_ways_out(face_turn_set().may_follow), MOST_PRE_MOVES)
    for place, (parents, moves) in enumerate(ways):
        packed.append(packed[-1][parents] + ((moves - NO_MOVE) << (PACKED_MOVE_BITS * place)))
    pre_moves[:] = np.concatenate(packed)


def fill_tails(tables: Any) -> None:
    """Tails are ways out of the subgroup, read backwards. It needs the move tables."""
    move_tables = [tables[f"{name}_move"] for name in ("flip", "twist", "slice")]
    states, packed = [np.zeros(1, np.int64)] * 3, [_NO_MOVES]
    keys = [key_of(*states)]
    for parents, moves in islice(_ways_out(face_turn_set().may_follow.T), LONGEST_TAIL):
        undone = np.take(list(map(inverse_move, range(MOVE_COUNT))), moves)
        states = [
            table[own[parents], undone] for table, own in zip(move_tables, states, strict=True)
        ]
        keys.append(key_of(*(own.astype(np.int64) for own in states)))
        longer = (packed[-1][parents] << PACKED_MOVE_BITS) | moves
        packed.append(longer % (1 << (PACKED_MOVE_BITS * LONGEST_TAIL)))
    buckets = np.concatenate([bucket_of(own, length) for length, own in enumerate(keys)])
    # Each number is distinct, so the order does not depend on how NumPy sorts.
    order = np.sort((buckets << 32) | np.arange(len(buckets))).astype(np.uint32)
    tables["tails"]["key"][:-1] = np.concatenate(keys)[order]
    tables["tails"]["moves"][:-1] = np.concatenate(packed)[order]
    sizes = np.bincount(buckets, minlength=1 << BUCKET_BITS)
    assert sizes.max() <= LARGEST_BUCKET, sizes.max()
    tables["bucket_starts"][1:] = sizes.cumsum()
