"""The nodes that a beam has kept, and every way that it found into each.

Different cubes can have the same coordinates. A stage needs to search on from only one of them, and
a beam that kept them all would fill with copies. But the next stage wants as many different cubes
as it can get. So a child that is already a node becomes just one more *link* into it, and the ways
to the goal are read backward along the links.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import count_ones, prefetch
from untwist.engine.kernels import Array, Record, inline, kernel, reads, unsigned, writes
from untwist.solvers.reduction.subgroups.kernels import (
    BATCH,
    CHILD_BITS,
    LAYOUT,
    MOVE_BITS,
    MOVE_MASK,
    STAGE_ARRAYS,
    make_values,
    moved_word,
)

#: The length at which a node was first reached, and the latest link into it.
NODE = np.dtype([("length", np.int16), ("is_goal", np.bool_), ("link", np.int32)], align=True)
#: A child, and the link before it that leads to the same node.
LINK = np.dtype([("child", np.uint32), ("earlier", np.int32)])
#: An entry of a hash table of nodes. A newcomer takes over its place.
SEEN = np.dtype([("key", np.int64), ("node", np.int64)])
#: One step back along a way: its link and move, the moves that may be there, and the sieve's word.
STEP = np.dtype([(name, np.int64) for name in ("link", "move", "allowed", "word")])
_NO_LINK = -1
_CHILD_MASK = (1 << CHILD_BITS) - 1
_MIXER = 0x2545F4914F6CDD1D


@inline
def _make_keys(layout: Record, scratch: Record, seen: Array, count: int) -> Array:
    keys = scratch.sums
    keys[:count] = 1
    for coordinate in range(layout.coordinates):
        for index in range(count):
            key = (keys[index] + scratch.values[coordinate, index]) * _MIXER
            keys[index] = key ^ ((key >> CHILD_BITS) & _CHILD_MASK)
    for index in range(count):
        prefetch(seen, keys[index] & (len(seen) - 1))
    return keys


@kernel(
    *STAGE_ARRAYS,
    writes(np.int64, 2),
    writes(np.uint8),
    writes(NODE),
    writes(LINK),
    writes(SEEN),
    reads(np.int64),
)
def keep_children(
    layouts: Array,
    numbers: Array,
    byte_tables: Array,
    scratches: Array,
    values: Array,
    last_moves: Array,
    nodes: Array,
    links: Array,
    seen: Array,
    scored: Array,
    link: int,
    node: int,
    stop: int,
    length: int,
) -> int:
    """Make links of these children, and nodes of those that are new. Returns the next node."""
    layout, scratch = layouts[0], scratches[0]
    for first in range(0, len(scored), BATCH):
        count = min(BATCH, len(scored) - first)
        for index in range(count):
            scratch.children[index] = scored[first + index] & _CHILD_MASK
        make_values(layout, numbers, byte_tables, values, scratch, count)
        keys = _make_keys(layout, scratch, seen, count)
        for index in range(count):
            child, entry = scratch.children[index], seen[unsigned(keys[index] & (len(seen) - 1))]
            if entry.key != keys[index]:
                if node == stop:
                    return node
                entry.key, entry.node = keys[index], node
                for coordinate in range(layout.coordinates):
                    values[node, coordinate] = scratch.values[coordinate, index]
                last_moves[node] = child & MOVE_MASK
                nodes[node].length, nodes[node].link = length, _NO_LINK
                nodes[node].is_goal = scored[first + index] >> CHILD_BITS == 0
                node += 1
            links[link].child, links[link].earlier = child, nodes[entry.node].link
            nodes[entry.node].link = link
            link += 1
    return node


@inline
def _passes(word: int, masks: Array) -> bool:
    odd = 1
    for mask in masks:
        odd &= count_ones(word & mask)
    return odd == 1


@kernel(
    reads(LAYOUT),
    reads(np.int64),
    reads(np.int64, 2),
    reads(NODE),
    reads(LINK),
    writes(STEP),
    writes(np.int64, 2),
)
def trace_ways(
    layouts: Array,
    undoing: Array,
    masks: Array,
    nodes: Array,
    links: Array,
    path: Array,
    ways: Array,
    found: int,
    goal: int,
    word: int,
    length: int,
    patience: int,
) -> int:
    """To the ways `found`, add those of just this length to a goal's node. Returns their number.

    A way is its start, and then its moves from last to first. The sieve's `word` is carried back
    by the byte tables in `undoing`, and tried on the start's `masks`.
    """
    layout, depth = layouts[0], 0
    stay, word_bytes = layout.moves - 1, len(undoing) // (256 * layout.moves)
    path[0].link, path[0].allowed, path[0].word = nodes[goal].link, layout.endings, word
    while depth >= 0 and found < len(ways) and patience:
        step, patience = path[depth], patience - 1
        if step.link == _NO_LINK:
            depth -= 1
            continue
        link = links[step.link]
        parent, step.move, step.link = link.child >> MOVE_BITS, link.child & MOVE_MASK, link.earlier
        if step.move == stay:
            if nodes[parent].length == length - depth and _passes(step.word, masks[parent]):
                ways[found, 0] = parent
                for column in range(depth):
                    ways[found, 1 + column] = path[column].move
                found += 1
        elif (step.allowed >> step.move) & 1 and nodes[parent].length < length - depth:
            depth += 1
            path[depth].link, path[depth].allowed = nodes[parent].link, layout.precedes[step.move]
            path[depth].word = moved_word(undoing, word_bytes, layout.moves, step.word, step.move)
    return found
