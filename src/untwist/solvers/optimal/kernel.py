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
    RUNS,
    STACK,
    TABLES,
    WITHIN_BASE,
)
from untwist.solvers.optimal.runs import ALL_AXES, streaks_after

FRONT, BACK = 0, 1
FINISHED = -1
_FRONT_MARKS = ALL_AXES | (ALL_AXES << DIRECTIONS)
_SIXTEEN_BITS = 0xFFFF
#: Up to this depth, one root has too few nodes to fill a batch.
_SHALLOW = 12
#: A mark above all the others.
_TOO_FAR = 1 << (2 * DIRECTIONS)
#: The probe of the back on a move's own axis.
_OWN_AXIS = AXES - 1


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
    return (marks >> (AXES * side)) & ALL_AXES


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
        node.streaks = 0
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
    """For each code, sixteen bits of the marks that it earns in the first direction."""
    packed = 0
    for code in range(WITHIN_BASE):
        distance = base + WITHIN_BASE - code
        is_exact, is_one_short = distance >= to_go, distance >= to_go - 1
        marks = is_exact | (is_one_short << DIRECTIONS)
        packed |= (_TOO_FAR if distance > to_go else marks) << (16 * code)
    return packed


@inline
def _prune(
    tables: Record, entries: Array, stack: Record, count: int, to_go: int, probe: int
) -> int:
    """Read the located entries, and keep the branches that could still be solved in time."""
    first_direction, axes = AXES if probe < AXES else 0, tables.probe_axis[probe % AXES]
    marks_by_code = _marks_by_code(tables.subtables[to_go].base, to_go)
    for index in range(count):
        earned = marks_by_code >> (16 * _code_at(entries, stack.entries[index]))
        direction = first_direction + axes[stack.branches[index] & MOVE_MASK]
        stack.marks[index] |= (earned & _SIXTEEN_BITS) << direction
    kept, all_barred = 0, ALL_AXES << first_direction
    for index in range(count):
        marks = stack.marks[index]
        stack.branches[unsigned(kept)] = stack.branches[index]
        stack.marks[unsigned(kept)] = marks
        kept += ((marks & all_barred) != all_barred) & (marks < _TOO_FAR)
    return kept


@inline
def _first_marks(tables: Record, stack: Record, count: int) -> None:
    """What is known of a branch's own axis, with no probe.

    The back's distance on it does not change, so the parent's mark serves. And it is as good as
    barred if no canonical sequence turns it again.
    """
    parents = stack.nodes[stack.height - 1]
    for index in range(count):
        parent = parents[stack.branches[index] >> MOVE_BITS]
        move = stack.branches[index] & MOVE_MASK
        axis = 1 << tables.probe_axis[_OWN_AXIS, move]
        is_spent = (tables.cubie.after[move] & ~tables.moves_left[unsigned(axis)]) == 0
        stack.marks[index] = (axis << AXES) & ((parent.marks >> DIRECTIONS) | -signed(is_spent))


@inline
def _survivors(lookups: Lookups, stack: Record, count: int, to_go: int) -> int:
    """Probe the back first: a move changes its distances at random, and the front's by one."""
    tables, subtable = lookups.tables, lookups.tables.subtables[to_go]
    farthest = subtable.base + WITHIN_BASE
    inherits = stack.height > 1 and to_go <= farthest
    inherits &= tables.subtables[to_go + 1].first_entry == subtable.first_entry
    _first_marks(tables, stack, count)
    # One move before a table can prune, the back is probed for the marks that it hands down.
    for probe in range(DIRECTIONS if to_go <= farthest else AXES if to_go == farthest + 1 else 0):
        if not (inherits and probe == _OWN_AXIS):
            _locate(lookups, stack, count, to_go, probe)
            count = _prune(tables, lookups.entries, stack, count, to_go, probe)
    return count


@inline
def _make_children(tables: Record, runs: Record, stack: Record, count: int) -> None:
    parents, children = stack.nodes[stack.height - 1], stack.nodes[stack.height]
    is_early = stack.height <= runs.last_level
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        node, child = parents[stack.branches[index] >> MOVE_BITS], children[index]
        for side in range(2):
            store(child.directions[AXES * side], _child(tables, node, move, side, unsigned(0)))
        subgroups = runs.subgroups[move] * (is_early & (node.side == 0))
        child.streaks = streaks_after(node.streaks, subgroups)
        outside = runs.moves_outside[unsigned((child.streaks >> runs.shift) & ALL_AXES)]
        child.allowed[FRONT] = tables.cubie.after[move] & outside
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
def _begin_roots(roots: Array, start: int, stop: int, stack: Record) -> None:
    for number in range(start, stop):
        root, node = roots[number], stack.nodes[0, number - start]
        store(node.directions[0], load(root.cubes[FRONT]))
        store(node.directions[AXES], load(root.cubes[BACK]))
        node.allowed[FRONT] = root.allowed
        node.allowed[BACK] = ALL_MOVES
        node.parent = number
        node.streaks = root.streaks
        node.marks = 0
        node.side = 0
    push(stack, stop - start)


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
    runs: Annotated[Array, reads(RUNS)],
    next_root: Annotated[Array, writes(np.int64)],
    answers: Annotated[Array, writes(ANSWER)],
    stacks: Annotated[Array, writes(STACK)],
    depth: int,
    budget: int,
) -> int:
    """Look `depth` moves beyond the roots. Return how many answers were written, or FINISHED."""
    tables = all_tables[0]
    stack, lookups = stacks[0], Lookups(tables, classes, entries, cosets)
    found, roots_at_once = 0, 1 if depth > _SHALLOW else BATCH // 4
    while budget > 0 and not found:
        if not stack.height:
            start = shared_add(next_root, 0, roots_at_once)
            if start >= len(roots):
                return FINISHED
            _begin_roots(roots, start, min(start + roots_at_once, len(roots)), stack)
        elif is_top_spent(stack):
            stack.height -= 1
        else:
            count = _expand_batch(tables, stack)
            budget -= count + 1
            if stack.height == depth:
                found = _write_answers(tables, stack, count, answers)
            else:
                count = _survivors(lookups, stack, count, depth - stack.height)
                _make_children(tables, runs[0], stack, count)
                push(stack, count)
    return found
