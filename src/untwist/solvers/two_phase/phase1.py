"""Phase 1 in the kernel: from the roots to the cubes that lie in the subgroup."""

from __future__ import annotations

from untwist.engine.intrinsics import prefetch
from untwist.engine.kernels import Record, inline, signed, unsigned
from untwist.engine.vectors import load, shuffle, store, word
from untwist.search.batches import MOVE_BITS, MOVE_MASK, list_branches, push, take_batch
from untwist.search.cube3.coordinates import FLIPS, TWISTS
from untwist.search.cube3.cubie import (
    CORNER_WORD,
    EDGE_WORD,
    SLICE_WORD,
    compose,
    orientations,
    pack,
    perm_coordinate,
)
from untwist.search.cube3.extended_pruning import DISTANCE_SHIFT, SIX_BITS, promising_moves
from untwist.search.cube3.face_turns import ALL_MOVES, NO_MOVE
from untwist.search.cube3.symmetry import DIRECTIONS
from untwist.solvers.two_phase.near_table import entry_rank, is_stored, prefetch_bitmap
from untwist.solvers.two_phase.records import BATCH, SLICE_TWIST_START, TWIST_FLIP_START, Lookups
from untwist.solvers.two_phase.sym_coordinates import TWIST_BITS, phase1_entry

# Leaving the subgroup and coming back takes five moves, so shorter detours only reorder moves.
_SHORTEST_DETOUR = 5
_PRE_MOVES_AT_ONCE = 2 * BATCH // DIRECTIONS


@inline
def _unconjugated(tables: Record, moves: int, symmetry: int) -> int:
    """An entry in a reduced table is for a conjugate of the cube, and so are its moves."""
    back = tables.moves_back[symmetry]
    first, second, third = moves & SIX_BITS, (moves >> 6) & SIX_BITS, (moves >> 12) & SIX_BITS
    return signed(back[0, first] | back[1, second] | back[2, third])


@inline
def _phase1_moves(lookups: Lookups, node: Record, to_go: int) -> int:
    tables, phase1 = lookups.tables, lookups.phase1
    entry = signed(phase1[node.entry])
    moves = promising_moves(tables.moves_of_faces, entry, to_go)
    if lookups.is_reduced:
        moves = _unconjugated(tables, moves, node.symmetry)
    else:
        with_flip = signed(phase1[node.slice * FLIPS + node.flip])
        with_twist = signed(phase1[SLICE_TWIST_START + node.slice * TWISTS + node.twist])
        moves &= promising_moves(tables.moves_of_faces, with_flip, to_go)
        moves &= promising_moves(tables.moves_of_faces, with_twist, to_go)
        entry = max(entry, max(with_flip, with_twist))
    distance = entry >> DISTANCE_SHIFT
    is_idle_detour = (distance < to_go) & (distance + to_go < _SHORTEST_DETOUR)
    return 0 if is_idle_detour else moves


@inline
def push_phase1(lookups: Lookups, stack: Record, count: int) -> None:
    """Make the nodes just written the top level, and start loading their entries."""
    nodes = stack.nodes1[stack.phase1.height]
    push(stack.phase1, count)
    for index in range(count):
        node = nodes[index]
        flip_slice = node.slice * FLIPS + node.flip
        if lookups.is_reduced:
            node.entry, node.symmetry = phase1_entry(lookups.classes, flip_slice, node.twist)
        else:
            node.entry = TWIST_FLIP_START + node.twist * FLIPS + node.flip
            prefetch(lookups.phase1, flip_slice)
            prefetch(lookups.phase1, SLICE_TWIST_START + node.slice * TWISTS + node.twist)
        if lookups.is_near:
            prefetch_bitmap(lookups.near, node.entry)
        else:
            prefetch(lookups.phase1, node.entry)
    for index in range(count if lookups.is_near else 0):
        nodes[index].entry = entry_rank(lookups.near, nodes[index].entry)
        prefetch(lookups.phase1, nodes[index].entry)


@inline
def keep_branches_inward(lookups: Lookups, stack: Record, count: int) -> int:
    """Beyond the near table there are no entries, so every move is tried. Few come within it."""
    tables, nodes = lookups.tables, stack.nodes1[stack.phase1.height - 1]
    for index in range(count):
        node, move = nodes[stack.branches[index] >> MOVE_BITS], stack.branches[index] & MOVE_MASK
        flip_slice = tables.slice_move[node.slice, move] * FLIPS + tables.flip_move[node.flip, move]
        prefetch(lookups.classes.flip_slice_class, flip_slice)
        stack.entries[index] = (flip_slice << TWIST_BITS) | tables.twist_move[node.twist, move]
    for index in range(count):
        flip_slice, twist = divmod(stack.entries[index], 1 << TWIST_BITS)
        stack.entries[index] = phase1_entry(lookups.classes, flip_slice, unsigned(twist))[0]
        prefetch_bitmap(lookups.near, stack.entries[index])
    kept = 0
    for index in range(count):
        stack.branches[unsigned(kept)] = stack.branches[index]
        kept += is_stored(lookups.near, stack.entries[index])
    return kept


@inline
def make_roots(tables: Record, unit: Record, stack: Record) -> int:
    """Level 0: each direction after each of the next few pre-move sequences."""
    first = stack.next_pre_move
    stack.next_pre_move = min(first + _PRE_MOVES_AT_ONCE, unit.end_pre_move)
    count = 0
    for sequence in range(first, stack.next_pre_move):
        pre_move = tables.pre_moves[sequence]
        for direction in range(DIRECTIONS):
            if ((unit.directions & stack.distinct_directions) >> direction) & 1:
                cube = compose(tables.cubie, load(pre_move.cube), load(stack.directions[direction]))
                root = stack.nodes1[0, count]
                store(root.cube, cube)
                root.flip, root.twist, root.slice = orientations(tables.cubie, cube)
                root.parent = sequence
                root.move = NO_MOVE
                root.direction = direction
                root.twin = pre_move.moves[0] + 1 if unit.pre_length else NO_MOVE
                count += 1
    return count


@inline
def list_phase1_branches(lookups: Lookups, unit: Record, stack: Record) -> int:
    """Take a batch off the top level, and list the moves worth making from it."""
    level, (start, stop) = stack.phase1.height - 1, take_batch(stack.phase1, BATCH)
    allowed = unit.first_moves if level == 0 else ALL_MOVES
    for index in range(start, stop):
        node = stack.nodes1[level, index]
        moves = _phase1_moves(lookups, node, unit.depth - level)
        moves &= allowed & lookups.tables.cubie.after[node.move]
        if unit.depth == 0 and (node.flip | node.twist | node.slice) == 0:
            moves = 1 << NO_MOVE
        stack.masks[index - start] = moves
    return list_branches(stack.branches, stack.masks, start, stop)


@inline
def make_phase1_children(lookups: Lookups, stack: Record, count: int) -> None:
    tables, level = lookups.tables, stack.phase1.height
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        node = stack.nodes1[level - 1, stack.branches[index] >> MOVE_BITS]
        child = stack.nodes1[level, index]
        flip = tables.flip_move[node.flip, move]
        slice_ = tables.slice_move[node.slice, move]
        prefetch(lookups.classes.flip_slice_class, (slice_ * FLIPS + flip) * lookups.is_reduced)
        child.flip = flip
        child.slice = slice_
        child.twist = tables.twist_move[node.twist, move]
        store(child.cube, shuffle(load(node.cube), load(tables.cubie.moves[move])))
        child.parent = stack.branches[index] >> MOVE_BITS
        child.move = move
        child.twin = node.twin


@inline
def make_endings(tables: Record, unit: Record, stack: Record, count: int, to_go: int) -> int:
    """Make the last move of phase 1, and keep the cubes whose corners are near enough to solved.

    Reversing the first pre-move changes nothing in phase 1, so each ending stands for two cubes.
    """
    cubie = tables.cubie
    endings = stack.nodes2[0]
    made = 0
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        node = stack.nodes1[stack.phase1.height - 1, stack.branches[index] >> MOVE_BITS]
        cube = shuffle(load(node.cube), load(cubie.moves[move]))
        for is_twin in range(2 if unit.pre_length else 1):
            ending = endings[made]
            corners = perm_coordinate(cubie, word(cube, CORNER_WORD))
            slice_ = cubie.tail_rank[pack(word(cube, SLICE_WORD)) & 4095]
            ending.corners = corners
            ending.slice = slice_
            ending.edges = perm_coordinate(cubie, word(cube, EDGE_WORD))
            ending.parent = stack.branches[index] >> MOVE_BITS
            ending.move = move
            ending.is_twin = is_twin
            ending.is_near = tables.corner_slice_distance[slice_, corners] <= to_go
            made += 1
            cube = shuffle(load(cubie.moves[node.twin]), cube)
    kept = 0
    for index in range(made):
        stack.branches[unsigned(kept)] = index
        kept += endings[index].is_near
    for index in range(kept):
        endings[index] = endings[stack.branches[index]]
    return kept
