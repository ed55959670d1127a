"""The kernels that read and fill a stage's tables.

A node is a row with a value for each coordinate, and then its last move. A value is a listed
coordinate's number, or else a word. Children are made in batches, a coordinate at a time, and all
of a batch's entries are prefetched before any is read.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np

from untwist.engine.intrinsics import count_ones, prefetch, trailing_zeros
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.search.beam import LINK, NO_LINK, NODE, REQUEST, child_of, parent_of, step_of
from untwist.solvers.reduction.subgroups.coordinates import LISTED, SUBSET, SUBSET_RANKS
from untwist.solvers.reduction.subgroups.pairing_ranks import SYMMETRIES, pairing_rank

MOST_COORDINATES, MOST_TABLES, MOST_MOVES = 12, 12, 64
#: In place of a last move, for a start that has yet to join the beam.
JOINING = MOST_MOVES - 1
BATCH = 256
_ROOM = BATCH + MOST_MOVES
_MIXER = 0x2545F4914F6CDD1D

#: Where a stage's tables are, and how to read them.
LAYOUT = np.dtype(
    [
        ("coordinates", np.int64),
        ("tables", np.int64),
        ("moves", np.int64),
        # By coordinate.
        ("kind", np.int64, MOST_COORDINATES),
        ("bytes", np.int64, MOST_COORDINATES),
        ("first_move", np.int64, MOST_COORDINATES),
        # By pruning table.
        ("first_entry", np.int64, MOST_TABLES),
        ("strides", np.int64, (MOST_TABLES, MOST_COORDINATES)),
        # A bit for each move that a path may end with.
        ("endings", np.int64),
        # By move: a bit for each move that may come before it, and after it.
        ("precedes", np.int64, MOST_MOVES),
        ("follows", np.int64, MOST_MOVES),
        ("symmetries", SYMMETRIES),
    ]
)
SCRATCH = np.dtype(
    [
        ("children", np.int64, _ROOM),
        ("values", np.int64, (MOST_COORDINATES, _ROOM)),
        ("entries", np.int64, (MOST_TABLES, _ROOM)),
        ("sums", np.int64, _ROOM),
        ("bounds", np.int64, _ROOM),
    ]
)
#: One step back along a path: its link and move, the moves that may be there, and the word of the
#: parity check.
STEP = np.dtype([(name, np.int64) for name in ("link", "move", "allowed", "word")])


@inline
def _moved_word(byte_tables: Array, length: int, moves: int, word: int, move: int) -> int:
    result = 0
    for byte in range(length):
        row = (byte << 8) | ((word >> (8 * byte)) & 255)
        result |= byte_tables[unsigned(row * moves + move)]
    return result


@inline
def _make_values(
    layout: Record, numbers: Array, byte_tables: Array, nodes: Array, scratch: Record, count: int
) -> None:
    """The values of the batch's children."""
    children, moves = scratch.children, layout.moves
    for coordinate in range(layout.coordinates):
        values, first = scratch.values[coordinate], layout.first_move[coordinate]
        for index in range(count):
            values[index] = nodes[unsigned(parent_of(children[index])), coordinate]
        if layout.kind[coordinate] == LISTED:
            for index in range(count):
                place = first + values[index] * moves + step_of(children[index])
                values[index] = numbers[unsigned(place)]
        else:
            tables, length = byte_tables[first:], layout.bytes[coordinate]
            for index in range(count):
                move = step_of(children[index])
                values[index] = _moved_word(tables, length, moves, values[index], move)


@inline
def _rank(symmetries: Record, kind: int, value: int) -> int:
    if kind == LISTED:
        return value
    if kind == SUBSET:
        return value & (SUBSET_RANKS - 1)
    return pairing_rank(symmetries, value)


@inline
def _distance(distances: Array, entry: int) -> int:
    return (signed(distances[unsigned(entry >> 1)]) >> (4 * (entry & 1))) & 15


@inline
def _find_entries(layout: Record, distances: Array, scratch: Record, count: int) -> None:
    for table in range(layout.tables):
        entries = scratch.entries[table]
        entries[:count] = layout.first_entry[table]
        for coordinate in range(layout.coordinates):
            stride, kind = layout.strides[table, coordinate], layout.kind[coordinate]
            values = scratch.values[coordinate]
            for index in range(count if stride else 0):
                entries[index] += stride * _rank(layout.symmetries, kind, values[index])
        for index in range(count):
            prefetch(distances, entries[index] >> 1)


@inline
def _add_up(layout: Record, distances: Array, scratch: Record, count: int) -> None:
    """Each child's score, and its greatest distance, which no path from it can beat."""
    sums, bounds = scratch.sums, scratch.bounds
    sums[:count] = 0
    bounds[:count] = 0
    for table in range(layout.tables):
        entries = scratch.entries[table]
        for index in range(count):
            distance = _distance(distances, entries[index])
            sums[index] += distance**5
            bounds[index] = max(bounds[index], distance)


@inline
def _list_children(
    layout: Record, nodes: Array, scratch: Record, node: int, stop: int
) -> tuple[int, int]:
    """Fill a batch, from this node on. Returns its size, and the next node."""
    count = 0
    while node < stop and count < BATCH:
        moves = layout.follows[nodes[node, layout.coordinates]]
        while moves:
            scratch.children[count] = child_of(node, trailing_zeros(moves), 0)
            moves &= moves - 1
            count += 1
        node += 1
    return count, node


@kernel
def score_children(
    layouts: Annotated[Array, reads(LAYOUT)],
    numbers: Annotated[Array, reads(np.int32)],
    byte_tables: Annotated[Array, reads(np.int64)],
    distances: Annotated[Array, reads(np.uint8)],
    scratches: Annotated[Array, writes(SCRATCH)],
    nodes: Annotated[Array, reads(np.int64, 2)],
    requests: Annotated[Array, reads(REQUEST)],
    children: Annotated[Array, writes(np.int64)],
) -> int:
    layout, scratch, request, listed = layouts[0], scratches[0], requests[0], 0
    node, worst, left = request.first, request.worst, request.left
    while node < request.stop:
        count, node = _list_children(layout, nodes, scratch, node, request.stop)
        _make_values(layout, numbers, byte_tables, nodes, scratch, count)
        _find_entries(layout, distances, scratch, count)
        _add_up(layout, distances, scratch, count)
        for index in range(count):
            children[listed] = child_of(0, 0, scratch.sums[index]) | scratch.children[index]
            listed += (scratch.sums[index] < worst) & (scratch.bounds[index] <= left)
    return listed


@kernel
def make_children(
    layouts: Annotated[Array, reads(LAYOUT)],
    numbers: Annotated[Array, reads(np.int32)],
    byte_tables: Annotated[Array, reads(np.int64)],
    scratches: Annotated[Array, writes(SCRATCH)],
    nodes: Annotated[Array, reads(np.int64, 2)],
    made: Annotated[Array, writes(np.int64, 2)],
    keys: Annotated[Array, writes(np.int64)],
    children: Annotated[Array, reads(np.int64)],
) -> int:
    layout, scratch = layouts[0], scratches[0]
    for first in range(0, len(children), BATCH):
        count = min(BATCH, len(children) - first)
        for index in range(count):
            scratch.children[index] = children[first + index]
        _make_values(layout, numbers, byte_tables, nodes, scratch, count)
        for index in range(count):
            row, key = unsigned(first + index), 1
            for coordinate in range(layout.coordinates):
                made[row, coordinate] = value = scratch.values[coordinate, index]
                key = (key + value) * _MIXER
                key ^= (key >> 32) & 0xFFFFFFFF
            made[row, layout.coordinates], keys[row] = step_of(scratch.children[index]), key
    return 0


@inline
def _passes(word: int, masks: Array) -> bool:
    odd = 1
    for mask in masks:
        odd &= count_ones(word & mask)
    return odd == 1


@kernel
def trace_paths(
    layouts: Annotated[Array, reads(LAYOUT)],
    undoing: Annotated[Array, reads(np.int64)],
    masks: Annotated[Array, reads(np.int64, 2)],
    nodes: Annotated[Array, reads(NODE)],
    links: Annotated[Array, reads(LINK)],
    stack: Annotated[Array, writes(STEP)],
    paths: Annotated[Array, writes(np.int64, 2)],
    found: int,
    goal: int,
    word: int,
    length: int,
    patience: int,
) -> int:
    """To the paths `found`, add those of just this length to a goal's node. Returns their number.

    Paths that meet in a node leave different cubes, and the next stage wants as many as it can get.
    A path is its start, and then its moves from last to first. The parity check's `word` is carried
    back by the byte tables in `undoing`, and tried on the start's `masks`.
    """
    layout, depth = layouts[0], 0
    no_move, word_bytes = layout.moves - 1, len(undoing) // (256 * layout.moves)
    stack[0].link, stack[0].allowed, stack[0].word = nodes[goal].link, layout.endings, word
    while depth >= 0 and found < len(paths) and patience:
        step, patience = stack[depth], patience - 1
        if step.link == NO_LINK:
            depth -= 1
            continue
        link = links[step.link]
        parent, step.move, step.link = link.parent, link.step, link.earlier
        if step.move == no_move:
            if nodes[parent].length == length - depth - 1 and _passes(step.word, masks[parent]):
                paths[found, 0] = parent
                for column in range(depth):
                    paths[found, 1 + column] = stack[column].move
                found += 1
        elif (step.allowed >> step.move) & 1 and nodes[parent].length < length - depth:
            depth += 1
            stack[depth].link, stack[depth].allowed = nodes[parent].link, layout.precedes[step.move]
            stack[depth].word = _moved_word(undoing, word_bytes, layout.moves, step.word, step.move)
    return found


@kernel
def spread(
    symmetries: Annotated[Array, reads(SYMMETRIES)],
    byte_tables: Annotated[Array, reads(np.int64)],
    scratches: Annotated[Array, writes(SCRATCH)],
    distances: Annotated[Array, writes(np.uint8)],
    words: Annotated[Array, reads(np.int64)],
    found: Annotated[Array, writes(np.int64)],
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
                values[count] = _moved_word(byte_tables, length, moves, word, move)
                count += 1
        for index in range(count):
            entries[index] = _rank(symmetries[0], kind, values[index])
            prefetch(distances, entries[index] >> 1)
        for index in range(count):
            is_new = _distance(distances, entries[index]) == unknown
            change = is_new * (unknown ^ distance) << (4 * (entries[index] & 1))
            distances[unsigned(entries[index] >> 1)] ^= change
            found[total] = values[index]
            total += is_new
    return total
