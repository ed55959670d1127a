"""The kernel's steps in phase 1, from a view's root to the cubes that lie in the subgroup."""

from __future__ import annotations

from untwist.engine.intrinsics import prefetch
from untwist.engine.kernels import Record, inline, signed, unsigned
from untwist.engine.vectors import load, shuffle, store, word
from untwist.search.cube3.coordinates import FLIPS, TWISTS
from untwist.search.cube3.cube_kernels import (
    CORNER_WORD,
    EDGE_WORD,
    MOVE_BITS,
    MOVE_MASK,
    SLICE_WORD,
    compose,
    list_moves,
    ordering,
    orientations,
    pack,
)
from untwist.search.cube3.extended_pruning import DISTANCE_SHIFT, SIX_BITS, promising
from untwist.search.cube3.face_turns import ALL_MOVES, NO_MOVE
from untwist.search.cube3.symmetry import VIEWS
from untwist.solvers.two_phase.near_states import (
    hint_number,
    is_listed,
    prefetch_directory,
    reduced_entry,
)
from untwist.solvers.two_phase.records import (
    BATCH,
    SLICE_TWIST_START,
    TWIST_BITS,
    TWIST_FLIP_START,
    Known,
)

# Leaving the subgroup and coming back takes five moves, so shorter detours only reorder moves.
_SHORTEST_DETOUR = 5
_PRE_MOVES_AT_ONCE = 2 * BATCH // VIEWS


@inline
def _without_symmetry(tables: Record, moves: int, symmetry: int) -> int:
    """A hint in a reduced table is for the cube as seen through a symmetry, as are its moves."""
    back = tables.moves_back[symmetry]
    first, second, third = moves & SIX_BITS, (moves >> 6) & SIX_BITS, (moves >> 12) & SIX_BITS
    return signed(back[0, first] | back[1, second] | back[2, third])


@inline
def _phase1_moves(known: Known, node: Record, to_go: int) -> int:
    tables, phase1 = known.tables, known.phase1
    hint = signed(phase1[node.entry])
    moves = promising(tables.moves_of_faces, hint, to_go)
    if known.is_reduced:
        moves = _without_symmetry(tables, moves, node.symmetry)
    else:
        with_flip = signed(phase1[node.slice * FLIPS + node.flip])
        with_twist = signed(phase1[SLICE_TWIST_START + node.slice * TWISTS + node.twist])
        moves &= promising(tables.moves_of_faces, with_flip, to_go)
        moves &= promising(tables.moves_of_faces, with_twist, to_go)
        hint = max(hint, max(with_flip, with_twist))
    distance = hint >> DISTANCE_SHIFT
    is_idle_detour = (distance < to_go) & (distance + to_go < _SHORTEST_DETOUR)
    return 0 if is_idle_detour else moves


@inline
def push_phase1(known: Known, space: Record, count: int) -> None:
    """Make the nodes just written the top level, and start loading their hints."""
    nodes, span = space.nodes[space.height], space.spans[space.height]
    span.start, span.end = 0, count
    space.height += 1
    for index in range(count):
        node = nodes[index]
        flip_slice = node.slice * FLIPS + node.flip
        if known.is_reduced:
            node.entry, node.symmetry = reduced_entry(known.classes, flip_slice, node.twist)
        else:
            node.entry = TWIST_FLIP_START + node.twist * FLIPS + node.flip
            prefetch(known.phase1, flip_slice)
            prefetch(known.phase1, SLICE_TWIST_START + node.slice * TWISTS + node.twist)
        if known.is_near:
            prefetch_directory(known.near, node.entry)
        else:
            prefetch(known.phase1, node.entry)
    for index in range(count if known.is_near else 0):
        nodes[index].entry = hint_number(known.near, nodes[index].entry)
        prefetch(known.phase1, nodes[index].entry)


@inline
def keep_steps_inward(known: Known, space: Record, count: int) -> int:
    """Beyond the near table there are no hints, so every move is tried. Few come within it."""
    tables, nodes = known.tables, space.nodes[space.height - 1]
    for index in range(count):
        node, move = nodes[space.steps[index] >> MOVE_BITS], space.steps[index] & MOVE_MASK
        flip_slice = tables.slice_move[node.slice, move] * FLIPS + tables.flip_move[node.flip, move]
        prefetch(known.classes.flip_slice_class, flip_slice)
        space.entries[index] = (flip_slice << TWIST_BITS) | tables.twist_move[node.twist, move]
    for index in range(count):
        flip_slice, twist = divmod(space.entries[index], 1 << TWIST_BITS)
        space.entries[index] = reduced_entry(known.classes, flip_slice, unsigned(twist))[0]
        prefetch_directory(known.near, space.entries[index])
    kept = 0
    for index in range(count):
        space.steps[unsigned(kept)] = space.steps[index]
        kept += is_listed(known.near, space.entries[index])
    return kept


@inline
def make_roots(tables: Record, share: Record, space: Record) -> int:
    """Level 0: each view after each of the next few pre-move sequences."""
    first = space.next_pre_move
    space.next_pre_move = min(first + _PRE_MOVES_AT_ONCE, share.end_pre_move)
    count = 0
    for sequence in range(first, space.next_pre_move):
        pre_move = tables.pre_moves[sequence]
        for view in range(VIEWS):
            if ((share.views & space.distinct_views) >> view) & 1:
                cube = compose(tables.basics, load(pre_move.cube), load(space.views[view]))
                root = space.nodes[0, count]
                store(root.cube, cube)
                root.flip, root.twist, root.slice = orientations(tables.basics, cube)
                root.parent = sequence
                root.move = NO_MOVE
                root.viewpoint = view
                root.twin = pre_move.moves[0] + 1 if share.pre_length else NO_MOVE
                count += 1
    return count


@inline
def list_phase1_steps(known: Known, share: Record, space: Record) -> int:
    """Take a batch off the top level, and list the moves worth making from it."""
    level = space.height - 1
    span = space.spans[level]
    start = span.start
    span.start = min(start + BATCH, span.end)
    allowed = share.first_moves if level == 0 else ALL_MOVES
    for index in range(start, span.start):
        node = space.nodes[level, index]
        moves = _phase1_moves(known, node, share.depth - level)
        moves &= allowed & known.tables.basics.after[node.move]
        if share.depth == 0 and (node.flip | node.twist | node.slice) == 0:
            moves = 1 << NO_MOVE
        space.masks[index - start] = moves
    return list_moves(space.steps, space.masks, start, span.start)


@inline
def make_phase1_children(known: Known, space: Record, count: int) -> None:
    tables, level = known.tables, space.height
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        node = space.nodes[level - 1, space.steps[index] >> MOVE_BITS]
        child = space.nodes[level, index]
        flip = tables.flip_move[node.flip, move]
        slice_ = tables.slice_move[node.slice, move]
        prefetch(known.classes.flip_slice_class, (slice_ * FLIPS + flip) * known.is_reduced)
        child.flip = flip
        child.slice = slice_
        child.twist = tables.twist_move[node.twist, move]
        store(child.cube, shuffle(load(node.cube), load(tables.basics.moves[move])))
        child.parent = space.steps[index] >> MOVE_BITS
        child.move = move
        child.twin = node.twin


@inline
def make_endings(tables: Record, share: Record, space: Record, count: int, to_go: int) -> int:
    """Make the last move of phase 1, and keep the cubes whose corners are near enough to solved.

    Reversing the first pre-move changes nothing in phase 1, so each ending stands for two cubes.
    """
    basics = tables.basics
    endings = space.subgroup_nodes[0]
    made = 0
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        node = space.nodes[space.height - 1, space.steps[index] >> MOVE_BITS]
        cube = shuffle(load(node.cube), load(basics.moves[move]))
        for is_twin in range(2 if share.pre_length else 1):
            ending = endings[made]
            corners = ordering(basics, word(cube, CORNER_WORD))
            slice_ = basics.tail_rank[pack(word(cube, SLICE_WORD)) & 4095]
            ending.corners = corners
            ending.slice = slice_
            ending.edges = ordering(basics, word(cube, EDGE_WORD))
            ending.parent = space.steps[index] >> MOVE_BITS
            ending.move = move
            ending.is_twin = is_twin
            ending.is_near = tables.corner_slice_distance[slice_, corners] <= to_go
            made += 1
            cube = shuffle(load(basics.moves[node.twin]), cube)
    kept = 0
    for index in range(made):
        space.steps[unsigned(kept)] = index
        kept += endings[index].is_near
    for index in range(kept):
        endings[index] = endings[space.steps[index]]
    return kept
