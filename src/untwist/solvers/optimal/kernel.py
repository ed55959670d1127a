"""The depth-first search of one iteration.

The branches of a batch are probed one direction at a time: all their entries are located and
prefetched, and only then read, and only the survivors go on to the next. Few become nodes.
"""

from __future__ import annotations

from typing import Annotated, NamedTuple

import numpy as np

from untwist.engine.intrinsics import count_ones, prefetch, shared_add
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.vectors import Vector, bit_plane, differences, load, store, word
from untwist.search.batches import (
    MOVE_BITS,
    MOVE_MASK,
    is_top_spent,
    list_branches,
    push,
    take_batch,
)
from untwist.search.cube3.cubie import (
    CORNER_WORD,
    FIRST_CORNER,
    compose,
    on_axis,
    orientations,
    perm_coordinate,
)
from untwist.search.cube3.face_turns import ALL_MOVES, NO_MOVE
from untwist.search.cube3.symmetry import AXES, DIRECTIONS, UD_SYMMETRIES
from untwist.solvers.optimal.records import (
    ANSWER,
    BATCH,
    COLUMNS,
    ENTRIES_PER_WORD,
    LAYER_MASKS,
    ROOT,
    STACK,
    TABLES,
    WITHIN_BASE,
)

FRONT, BACK = 0, 1
FINISHED = -1
_ALL_AXES = (1 << AXES) - 1
_FRONT_MARKS = _ALL_AXES | (_ALL_AXES << DIRECTIONS)
_SIXTEEN_BITS = 0xFFFF


class Lookups(NamedTuple):
    tables: Record
    classes: Array
    entries: Array
    #: The corners' label, by their permutation; or, where that is enough, by each one's layer.
    cosets: Array


@inline
def _coordinates(lookups: Lookups, subtable: Record, cube: Vector) -> int:
    """Sixteen bits each for the flip and the slice, and then the corners' place in `classes`."""
    flip, twist, slice_ = orientations(lookups.tables.cubie, cube)
    if len(lookups.cosets) == LAYER_MASKS:
        corners = (bit_plane(cube, 2) >> FIRST_CORNER) & (LAYER_MASKS - 1)
    else:
        corners = perm_coordinate(lookups.tables.cubie, word(cube, CORNER_WORD))
    place = subtable.first_class + lookups.cosets[unsigned(corners)] * subtable.coset_stride + twist
    prefetch(lookups.classes, place)
    packed: int = flip | (slice_ << 16) | (place << 32)
    return packed


@inline
def _entry_of(lookups: Lookups, subtable: Record, coordinates: int) -> int:
    flip, slice_ = coordinates & _SIXTEEN_BITS, (coordinates >> 16) & _SIXTEEN_BITS
    tables, found = lookups.tables, lookups.classes[unsigned(coordinates >> 32)]
    symmetry = found % UD_SYMMETRIES
    column = signed(tables.slice_column[symmetry, slice_] ^ tables.flip_image[symmetry, flip])
    entry: int = subtable.first_entry + found // UD_SYMMETRIES * COLUMNS + column
    return entry


@inline
def _code_at(entries: Array, entry: int) -> int:
    bits = signed(entries[unsigned(entry // ENTRIES_PER_WORD)]) >> (entry % ENTRIES_PER_WORD)
    return (bits & 1) | ((bits >> (ENTRIES_PER_WORD - 1)) & 2)


@inline
def _barred_axes(marks: int, side: int) -> int:
    """Those on which this side's probes were exact. The other side may not turn them next."""
    return (marks >> (AXES * side)) & _ALL_AXES


@inline
def _choose_side(tables: Record, node: Record) -> int:
    """Bring the side with fewer moves to the front, fill in its directions, return the moves."""
    front, back = load(node.directions[0]), load(node.directions[AXES])
    moves = signed(node.allowed[FRONT] & tables.moves_left[_barred_axes(node.marks, BACK)])
    back_moves = signed(node.allowed[BACK] & tables.moves_left[_barred_axes(node.marks, FRONT)])
    if count_ones(back_moves) < count_ones(moves):
        moves = back_moves
        front, back = back, front
        node.allowed[FRONT], node.allowed[BACK] = node.allowed[BACK], node.allowed[FRONT]
        node.marks = ((node.marks & _FRONT_MARKS) << AXES) | ((node.marks >> AXES) & _FRONT_MARKS)
        node.side ^= 1
    for axis in range(AXES):
        store(node.directions[axis], on_axis(tables.cubie, front, axis))
        store(node.directions[AXES + axis], on_axis(tables.cubie, back, axis))
    return moves


@inline
def _child(tables: Record, node: Record, move: int, side: int, axis: int) -> Vector:
    """A move is made after the front, so its inverse is made before the back."""
    turn = load(tables.axis_moves[side, axis, move])
    if side == FRONT:
        return compose(tables.cubie, load(node.directions[axis]), turn)
    return compose(tables.cubie, turn, load(node.directions[AXES + axis]))


@inline
def _locate(lookups: Lookups, stack: Record, count: int, to_go: int, probe: int) -> None:
    """Three short loops rather than one long one, so that many of their cache misses overlap."""
    tables = lookups.tables
    nodes, subtable = stack.nodes[stack.height - 1], tables.subtables[to_go]
    side, axes = BACK if probe < AXES else FRONT, tables.probe_axis[probe % AXES]
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        cube = _child(tables, nodes[stack.branches[index] >> MOVE_BITS], move, side, axes[move])
        stack.entries[index] = _coordinates(lookups, subtable, cube)
    for index in range(count):
        stack.entries[index] = _entry_of(lookups, subtable, stack.entries[index])
    for index in range(count):
        prefetch(lookups.entries, stack.entries[index] // ENTRIES_PER_WORD)
    stack.probes += count


@inline
def _marks_by_code(base: int, to_go: int) -> int:
    """For each code, a byte of the marks that it earns in the first direction."""
    packed = 0
    for code in range(WITHIN_BASE):
        distance = base + WITHIN_BASE - code
        is_exact, is_one_short = distance >= to_go, distance >= to_go - 1
        packed |= (is_exact | (is_one_short << DIRECTIONS)) << (8 * code)
    return packed


@inline
def _prune(
    tables: Record, entries: Array, stack: Record, count: int, to_go: int, probe: int
) -> int:
    """Read the located entries, and keep the branches that could still be solved in time."""
    first_direction, axes = AXES if probe < AXES else 0, tables.probe_axis[probe % AXES]
    base = tables.subtables[to_go].base
    least_code = min(WITHIN_BASE, base + WITHIN_BASE - to_go)
    marks_by_code = _marks_by_code(base, to_go)
    for index in range(count):
        code = _code_at(entries, stack.entries[index])
        direction = first_direction + axes[stack.branches[index] & MOVE_MASK]
        # Too far is marked as exact on every axis, which leaves no move either.
        too_far = _ALL_AXES * (code < least_code)
        earned = (marks_by_code >> (8 * code)) & 255
        stack.marks[index] |= (earned << direction) | too_far
    kept = 0
    for index in range(count):
        marks = signed(stack.marks[index])
        stack.branches[unsigned(kept)] = stack.branches[index]
        stack.marks[unsigned(kept)] = marks
        kept += (_barred_axes(marks, FRONT) != _ALL_AXES) & (_barred_axes(marks, BACK) != _ALL_AXES)
    return kept


@inline
def _survivors(lookups: Lookups, stack: Record, count: int, to_go: int) -> int:
    """Probe the back first: a move changes its distances at random, and the front's by one."""
    tables, subtable = lookups.tables, lookups.tables.subtables[to_go]
    # On the move's own axis the back's distance does not change, so the parent's mark serves.
    inherits = stack.height > 1 and to_go < subtable.base + WITHIN_BASE
    inherits &= tables.subtables[to_go + 1].first_entry == subtable.first_entry
    for index in range(count):
        parent = stack.nodes[stack.height - 1, stack.branches[index] >> MOVE_BITS]
        own_direction = AXES + tables.probe_axis[AXES - 1, stack.branches[index] & MOVE_MASK]
        stack.marks[index] = (parent.marks >> DIRECTIONS) & (1 << own_direction)
    for probe in range(DIRECTIONS if to_go <= subtable.base + WITHIN_BASE else 0):
        if not (inherits and probe == AXES - 1):
            _locate(lookups, stack, count, to_go, probe)
            count = _prune(tables, lookups.entries, stack, count, to_go, probe)
    return count


@inline
def _make_children(tables: Record, stack: Record, count: int) -> None:
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        node = stack.nodes[stack.height - 1, stack.branches[index] >> MOVE_BITS]
        child = stack.nodes[stack.height, index]
        for side in range(2):
            store(child.directions[AXES * side], _child(tables, node, move, side, unsigned(0)))
        child.allowed[FRONT] = tables.cubie.after[move]
        child.allowed[BACK] = node.allowed[BACK]
        child.parent = stack.branches[index] >> MOVE_BITS
        child.marks = stack.marks[index]
        child.move = move
        child.side = node.side


@inline
def _write_answers(tables: Record, stack: Record, count: int, answers: Array) -> int:
    """Make the last moves, and write down those that solve the cube."""
    found = 0
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        node = stack.nodes[stack.height - 1, stack.branches[index] >> MOVE_BITS]
        cube = compose(tables.cubie, load(node.directions[0]), load(tables.cubie.moves[move]))
        if not differences(cube, load(tables.cubie.moves[NO_MOVE])):
            answer = answers[found]
            found += 1
            for level in range(stack.height - 1, -1, -1):
                answer.moves[level] = move
                answer.sides[level] = node.side
                answer.root = node.parent
                move = node.move
                if level:
                    node = stack.nodes[level - 1, node.parent]
    return found


@inline
def _begin_root(root: Record, number: int, stack: Record) -> None:
    node = stack.nodes[0, 0]
    store(node.directions[0], load(root.cubes[FRONT]))
    store(node.directions[AXES], load(root.cubes[BACK]))
    node.allowed[FRONT] = root.allowed
    node.allowed[BACK] = ALL_MOVES
    node.parent = number
    node.marks = 0
    node.side = 0


@inline
def _expand_batch(tables: Record, stack: Record) -> int:
    """Take a batch off the top level, and list the moves that its nodes have left."""
    level, (start, stop) = stack.height - 1, take_batch(stack, BATCH)
    for index in range(start, stop):
        stack.masks[index - start] = _choose_side(tables, stack.nodes[level, index])
    return list_branches(stack.branches, stack.masks, start, stop)


@kernel
def search(
    all_tables: Annotated[Array, reads(TABLES)],
    classes: Annotated[Array, reads(np.uint32)],
    entries: Annotated[Array, reads(np.uint64)],
    cosets: Annotated[Array, reads(np.uint8)],
    roots: Annotated[Array, reads(ROOT)],
    next_root: Annotated[Array, writes(np.int64)],
    answers: Annotated[Array, writes(ANSWER)],
    stacks: Annotated[Array, writes(STACK)],
    depth: int,
    budget: int,
) -> int:
    """Look `depth` moves beyond the roots. Return how many answers were written, or FINISHED."""
    tables = all_tables[0]
    stack, lookups = stacks[0], Lookups(tables, classes, entries, cosets)
    found = 0
    while budget > 0 and not found:
        if not stack.height:
            number = shared_add(next_root, 0, 1)
            if number >= len(roots):
                return FINISHED
            _begin_root(roots[number], number, stack)
            push(stack, 1)
        elif is_top_spent(stack):
            stack.height -= 1
        else:
            count = _expand_batch(tables, stack)
            budget -= count + 1
            if stack.height == depth:
                found = _write_answers(tables, stack, count, answers)
            else:
                count = _survivors(lookups, stack, count, depth - stack.height)
                _make_children(tables, stack, count)
                push(stack, count)
    return found
