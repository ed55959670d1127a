"""Phase 1 in the kernel: from the roots to the cubes that lie in the subgroup."""

from __future__ import annotations

from untwist.cube.pieces import TURNED
from untwist.engine.intrinsics import prefetch
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
from untwist.engine.vectors import load, masked, shuffle, store
from untwist.search.batches import MOVE_BITS, MOVE_MASK, gather, list_branches, push, take_batch
from untwist.search.cube3.cubie import compose, orientations
from untwist.search.cube3.extended_pruning import DISTANCE_SHIFT, SIX_BITS, promising_moves
from untwist.search.cube3.face_turns import ALL_MOVES, NO_MOVE
from untwist.search.cube3.symmetry import DIRECTIONS
from untwist.solvers.two_phase.near_table import entry_rank, word_and_bit
from untwist.solvers.two_phase.records import (
    BATCH1,
    LONGEST_TAIL,
    NEAR_RADIUS,
    TAILS_AT_ONCE,
    Lookups,
)
from untwist.solvers.two_phase.sym_coordinates import TWIST_BITS, phase1_entry
from untwist.solvers.two_phase.tails import bucket_of, key_of, move_at

#: An entry with that distance, which any move may shorten.
_BEYOND_BORDER = ((NEAR_RADIUS + 3) << DISTANCE_SHIFT) - 1
_TWIST_MASK = (1 << TWIST_BITS) - 1
_PRE_MOVES_AT_ONCE = BATCH1 // 2


@inline
def _unconjugated(tables: Record, moves: int, symmetry: int) -> int:
    """An entry in a reduced table is for a conjugate of the cube, and so are its moves."""
    back = tables.moves_back[symmetry]
    first, second, third = moves & SIX_BITS, (moves >> 6) & SIX_BITS, (moves >> 12) & SIX_BITS
    return signed(back[0, first] | back[1, second] | back[2, third])


@inline
def _locate(lookups: Lookups, stack: Record, count: int) -> None:
    """From keys to the entries' places in the whole table. Their symmetries go in `words`."""
    for index in range(count):
        flip_slice, twist = stack.entries[index] >> TWIST_BITS, stack.entries[index] & _TWIST_MASK
        stack.entries[index], stack.words[index] = phase1_entry(lookups.classes, flip_slice, twist)


@inline
def _read_bitmap(near: Record, stack: Record, count: int) -> None:
    """Each entry's word of the near table's bitmap goes in `words`."""
    for index in range(count):
        stack.words[index] = word_and_bit(stack.entries[index])[0]
    gather(near.bitmap, stack.words, stack.words, count)


@inline
def _read_border(border: Array, stack: Record, count: int) -> None:
    """Make up entries for nodes that have more moves to go than the near table knows of."""
    for index in range(count):
        stack.words[index] = stack.entries[index] >> 3
    gather(border, stack.words, stack.words, count)
    for index in range(count):
        is_within = (stack.words[index] >> (stack.entries[index] & 7)) & 1
        stack.entries[index] = 0 if is_within else _BEYOND_BORDER


@inline
def push_phase1(lookups: Lookups, stack: Record, count: int, to_go: int) -> None:
    """Make the nodes just written the top level, and read their entries."""
    nodes = stack.nodes1[stack.phase1.height]
    push(stack.phase1, count)
    for index in range(count):
        stack.entries[index] = key_of(nodes[index].flip, nodes[index].twist, nodes[index].slice)
        prefetch(lookups.classes.flip_slice_class, stack.entries[index] >> TWIST_BITS)
    _locate(lookups, stack, count)
    for index in range(count):
        nodes[index].symmetry = stack.words[index]
    if lookups.is_near and to_go > NEAR_RADIUS:
        _read_border(lookups.border, stack, count)
    else:
        if lookups.is_near:
            _read_bitmap(lookups.near, stack, count)
            for index in range(count):
                stack.entries[index] = entry_rank(lookups.near, stack.entries[index])
        gather(lookups.phase1, stack.entries, stack.entries, count)
    for index in range(count):
        nodes[index].entry = stack.entries[index]


@inline
def push_last_level(tables: Record, stack: Record, count: int, to_go: int) -> None:
    """The same for nodes that a tail must finish, whose entries are buckets of tails."""
    nodes = stack.nodes1[stack.phase1.height]
    push(stack.phase1, count)
    for index in range(count):
        node = nodes[index]
        node.entry = bucket_of(key_of(node.flip, node.twist, node.slice), to_go)
        stack.entries[index] = node.entry
        prefetch(tables.bucket_starts, node.entry)
    gather(tables.bucket_starts, stack.entries, stack.entries, count)
    for index in range(count):  # only to bring each bucket into the cache
        stack.words[index] = tables.tails[stack.entries[index]].key


@inline
def keep_branches_inward(lookups: Lookups, stack: Record, count: int) -> int:
    """Beyond the near table there are no entries, so every move is tried. Few come within it."""
    tables, nodes = lookups.tables, stack.nodes1[stack.phase1.height - 1]
    for index in range(count):
        node, move = nodes[stack.branches[index] >> MOVE_BITS], stack.branches[index] & MOVE_MASK
        flip, slice_ = tables.flip_move[node.flip, move], tables.slice_move[node.slice, move]
        stack.entries[index] = key_of(flip, tables.twist_move[node.twist, move], slice_)
        prefetch(lookups.classes.flip_slice_class, stack.entries[index] >> TWIST_BITS)
    _locate(lookups, stack, count)
    _read_bitmap(lookups.near, stack, count)
    kept = 0
    for index in range(count):
        stack.branches[unsigned(kept)] = stack.branches[index]
        kept += (stack.words[index] >> word_and_bit(stack.entries[index])[1]) & 1
    return kept


@inline
def make_roots(tables: Record, unit: Record, stack: Record) -> int:
    """Level 0: each direction after each of the next few pre-move sequences."""
    cubie, first = tables.cubie, stack.next_pre_move
    stack.next_pre_move = min(first + _PRE_MOVES_AT_ONCE, unit.end_pre_move)
    count = 0
    for sequence in range(first, stack.next_pre_move):
        pre_moves, before = tables.pre_moves[sequence], load(cubie.moves[NO_MOVE])
        for place in range(unit.pre_length):
            before = compose(cubie, before, load(cubie.moves[move_at(pre_moves, place)]))
        for direction in range(DIRECTIONS):
            if ((unit.directions & stack.distinct_directions) >> direction) & 1:
                cube = compose(cubie, before, load(stack.directions[direction]))
                root = stack.nodes1[0, count]
                store(root.cube, masked(cube, TURNED - 1))
                root.flip, root.twist, root.slice = orientations(cubie, cube)
                root.parent = pre_moves
                root.move = NO_MOVE
                root.direction = direction
                root.twin = signed(move_at(pre_moves, 0)) + 1 if unit.pre_length else NO_MOVE
                count += 1
    return count


@inline
def list_phase1_branches(lookups: Lookups, unit: Record, stack: Record) -> int:
    """Take a batch off the top level, and list the moves worth making from it."""
    level, (start, stop) = stack.phase1.height - 1, take_batch(stack.phase1, BATCH1)
    tables, allowed = lookups.tables, unit.first_moves if level == 0 else ALL_MOVES
    for index in range(start, stop):
        node = stack.nodes1[level, index]
        moves = promising_moves(tables.moves_of_faces, signed(node.entry), unit.depth - level)
        moves = _unconjugated(tables, moves, node.symmetry)
        stack.masks[index - start] = moves & allowed & tables.cubie.after[node.move]
    return list_branches(stack.branches, stack.masks, start, stop)


@inline
def make_phase1_children(tables: Record, stack: Record, count: int) -> None:
    parents, children = stack.nodes1[stack.phase1.height - 1], stack.nodes1[stack.phase1.height]
    for index in range(count):
        parent, move = stack.branches[index] >> MOVE_BITS, stack.branches[index] & MOVE_MASK
        node, child = parents[parent], children[index]
        child.flip = tables.flip_move[node.flip, move]
        child.slice = tables.slice_move[node.slice, move]
        child.twist = tables.twist_move[node.twist, move]
        store(child.cube, shuffle(load(node.cube), load(tables.cubie.moves[move])))
        child.parent = parent
        child.move = move
        child.twin = node.twin


@inline
def list_tails(tables: Record, stack: Record) -> int:
    """Take some nodes off the last level. List each of their tails, and the node that it is for."""
    level, count = stack.phase1.height - 1, 0
    index, end = signed(stack.phase1.starts[level]), stack.phase1.ends[level]
    while index < end and count < TAILS_AT_ONCE:
        node = stack.nodes1[level, unsigned(index)]
        key = key_of(node.flip, node.twist, node.slice)
        firsts = tables.cubie.after[node.move] | (1 << NO_MOVE)
        for place in range(tables.bucket_starts[node.entry], tables.bucket_starts[node.entry + 1]):
            tail = tables.tails[unsigned(place)]
            stack.entries[unsigned(count)], stack.branches[unsigned(count)] = tail.moves, index
            count += (tail.key == key) & (firsts >> signed(move_at(tail.moves, 0)))
        index += 1
    stack.phase1.starts[level] = index
    return count


@inline
def make_endings(tables: Record, unit: Record, stack: Record, count: int) -> int:
    """Play the listed tails, which gives the roots of phase 2. Return how many there are.

    Phase 1 is the same with its last move reversed, or its first pre-move, and either change is a
    half turn of the cube that it ends in. So each tail stands for up to four cubes.
    """
    turns, nodes, made = tables.cubie.moves, stack.nodes1[stack.phase1.height - 1], 0
    last_place, can_reverse = max(0, min(unit.depth, LONGEST_TAIL) - 1), min(unit.depth, 1)
    for index in range(count):
        parent, tail = stack.branches[index], stack.entries[index]
        cube, last = load(nodes[parent].cube), move_at(tail, last_place)
        for place in range(LONGEST_TAIL):
            cube = shuffle(cube, load(turns[move_at(tail, place)]))
        twin = load(turns[nodes[parent].twin])
        for variant in range((1 + can_reverse) << (unit.pre_length > 0)):
            is_reversed, is_twin = variant & can_reverse, variant >> can_reverse
            own = shuffle(cube, load(turns[last + unsigned(1)])) if is_reversed else cube
            ending = stack.nodes2[0, unsigned(made)]
            store(ending.cube, shuffle(twin, own) if is_twin else own)
            ending.parent = parent
            ending.move = signed(last) + 2 * is_reversed
            ending.is_twin = is_twin
            ending.tail = tail
            made += 1
    return made
