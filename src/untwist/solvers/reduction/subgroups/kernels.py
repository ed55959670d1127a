"""The kernels that read and fill the tables: one scores nodes, and one spreads distances.

A node is a row of values, one for each coordinate: a listed coordinate's number, or else a word.
A *child* is a node's number and a move, packed in one integer. Children are made in batches, a
coordinate at a time, and all of a batch's entries are prefetched before any is read.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import prefetch, trailing_zeros
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.solvers.reduction.subgroups.coordinates import LISTED, SUBSET, SUBSET_RANKS
from untwist.solvers.reduction.subgroups.symmetry import FOLDING, pairing_rank

MOST_COORDINATES, MOST_ESTIMATES = 12, 12
MOVE_BITS = 6
MOVE_MASK = (1 << MOVE_BITS) - 1
#: A scored child has its score above these bits, so that sorting puts the best first.
CHILD_BITS = 32
SCORES = 1 << 31
#: In place of a last move, for a start that has yet to join the beam.
JOINING = MOVE_MASK
BATCH = 256
_ROOM = BATCH + (1 << MOVE_BITS)

#: Where a stage's tables are, and how to read them.
LAYOUT = np.dtype(
    [
        ("coordinates", np.int64),
        ("estimates", np.int64),
        ("moves", np.int64),
        # By coordinate.
        ("kind", np.int64, MOST_COORDINATES),
        ("bytes", np.int64, MOST_COORDINATES),
        ("first_move", np.int64, MOST_COORDINATES),
        # By estimate.
        ("first_entry", np.int64, MOST_ESTIMATES),
        ("strides", np.int64, (MOST_ESTIMATES, MOST_COORDINATES)),
        # A bit for each move that a way may end with.
        ("endings", np.int64),
        # By move: a bit for each move that may come before it, and after it.
        ("precedes", np.int64, 1 << MOVE_BITS),
        ("follows", np.int64, 1 << MOVE_BITS),
        ("folding", FOLDING),
    ]
)
SCRATCH = np.dtype(
    [
        ("children", np.int64, _ROOM),
        ("values", np.int64, (MOST_COORDINATES, _ROOM)),
        ("entries", np.int64, (MOST_ESTIMATES, _ROOM)),
        ("sums", np.int64, _ROOM),
        ("bounds", np.int64, _ROOM),
    ]
)
#: A stage's layout, its moves of listed coordinates and of words, and a scratch.
STAGE_ARRAYS = reads(LAYOUT), reads(np.int32), reads(np.int64), writes(SCRATCH)


@inline
def moved_word(byte_tables: Array, length: int, moves: int, word: int, move: int) -> int:
    result = 0
    for byte in range(length):
        row = (byte << 8) | ((word >> (8 * byte)) & 255)
        result |= byte_tables[unsigned(row * moves + move)]
    return result


@inline
def make_values(
    layout: Record, numbers: Array, byte_tables: Array, nodes: Array, scratch: Record, count: int
) -> None:
    """The values of the batch's children."""
    children, moves = scratch.children, layout.moves
    for coordinate in range(layout.coordinates):
        values, first = scratch.values[coordinate], layout.first_move[coordinate]
        for index in range(count):
            values[index] = nodes[unsigned(children[index] >> MOVE_BITS), coordinate]
        if layout.kind[coordinate] == LISTED:
            for index in range(count):
                place = first + values[index] * moves + (children[index] & MOVE_MASK)
                values[index] = numbers[unsigned(place)]
        else:
            tables, length = byte_tables[first:], layout.bytes[coordinate]
            for index in range(count):
                move = children[index] & MOVE_MASK
                values[index] = moved_word(tables, length, moves, values[index], move)


@inline
def _rank(folding: Record, kind: int, value: int) -> int:
    if kind == LISTED:
        return value
    if kind == SUBSET:
        return value & (SUBSET_RANKS - 1)
    return pairing_rank(folding, value)


@inline
def _distance(distances: Array, entry: int) -> int:
    return (signed(distances[unsigned(entry >> 1)]) >> (4 * (entry & 1))) & 15


@inline
def _find_entries(layout: Record, distances: Array, scratch: Record, count: int) -> None:
    for estimate in range(layout.estimates):
        entries = scratch.entries[estimate]
        entries[:count] = layout.first_entry[estimate]
        for coordinate in range(layout.coordinates):
            stride, kind = layout.strides[estimate, coordinate], layout.kind[coordinate]
            values = scratch.values[coordinate]
            for index in range(count if stride else 0):
                entries[index] += stride * _rank(layout.folding, kind, values[index])
        for index in range(count):
            prefetch(distances, entries[index] >> 1)


@inline
def _add_up(layout: Record, distances: Array, scratch: Record, count: int) -> None:
    """Each child's score, and its greatest distance, which no way from it can beat."""
    sums, bounds = scratch.sums, scratch.bounds
    sums[:count] = 0
    bounds[:count] = 0
    for estimate in range(layout.estimates):
        entries = scratch.entries[estimate]
        for index in range(count):
            distance = _distance(distances, entries[index])
            sums[index] += distance**5
            bounds[index] = max(bounds[index], distance)


@inline
def _list_children(
    layout: Record, last_moves: Array, scratch: Record, node: int, stop: int
) -> tuple[int, int]:
    """Fill a batch, from this node on. Returns its size, and the next node."""
    count = 0
    while node < stop and count < BATCH:
        moves = layout.follows[last_moves[node]]
        while moves:
            scratch.children[count] = (node << MOVE_BITS) | trailing_zeros(moves)
            moves &= moves - 1
            count += 1
        node += 1
    return count, node


@kernel(*STAGE_ARRAYS, reads(np.uint8), reads(np.int64, 2), reads(np.uint8), writes(np.int64))
def score_children(
    layouts: Array,
    numbers: Array,
    byte_tables: Array,
    scratches: Array,
    distances: Array,
    nodes: Array,
    last_moves: Array,
    scored: Array,
    node: int,
    stop: int,
    worst: int,
    moves_left: int,
) -> int:
    """List the children of these nodes that may be worth keeping, with their scores."""
    layout, scratch, listed = layouts[0], scratches[0], 0
    while node < stop:
        count, node = _list_children(layout, last_moves, scratch, node, stop)
        make_values(layout, numbers, byte_tables, nodes, scratch, count)
        _find_entries(layout, distances, scratch, count)
        _add_up(layout, distances, scratch, count)
        for index in range(count):
            scored[listed] = (scratch.sums[index] << CHILD_BITS) | scratch.children[index]
            listed += (scratch.sums[index] < worst) & (scratch.bounds[index] <= moves_left)
    return listed


@kernel(
    reads(FOLDING),
    reads(np.int64),
    writes(SCRATCH),
    writes(np.uint8),
    reads(np.int64),
    writes(np.int64),
)
def spread(
    foldings: Array,
    byte_tables: Array,
    scratches: Array,
    distances: Array,
    words: Array,
    found: Array,
    kind: int,
    moves: int,
    distance: int,
    unknown: int,
) -> int:
    """Give this distance to the words' children that have none, and list those in `found`."""
    values, entries = scratches[0].values[0], scratches[0].entries[0]
    length, total = len(byte_tables) // (256 * moves), 0
    for first in range(0, len(words), BATCH // moves):
        count = 0
        for word in words[first : first + BATCH // moves]:
            for move in range(moves):
                values[count] = moved_word(byte_tables, length, moves, word, move)
                count += 1
        for index in range(count):
            entries[index] = _rank(foldings[0], kind, values[index])
            prefetch(distances, entries[index] >> 1)
        for index in range(count):
            is_new = _distance(distances, entries[index]) == unknown
            change = is_new * (unknown ^ distance) << (4 * (entries[index] & 1))
            distances[unsigned(entries[index] >> 1)] ^= change
            found[total] = values[index]
            total += is_new
    return total
