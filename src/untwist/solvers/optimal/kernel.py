"""The optimal search's kernel.

Each step takes a batch of nodes and lists their moves. The candidates then pass through the views
one at a time: all their entries are located and prefetched, and only then read, and only the
survivors go on to the next view. Few become nodes.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from untwist.engine.intrinsics import count_ones, prefetch, shared_add
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.vectors import Vector, bit_plane, differences, load, store, word
from untwist.search.cube3.cube_kernels import (
    CORNER_WORD,
    MOVE_BITS,
    MOVE_MASK,
    compose,
    list_moves,
    on_axis,
    ordering,
    orientations,
)
from untwist.search.cube3.cube_layout import FIRST_CORNER
from untwist.search.cube3.face_turns import ALL_MOVES, NO_MOVE
from untwist.search.cube3.symmetry import AXES, UPRIGHT, VIEWS
from untwist.solvers.optimal.records import (
    ANSWER,
    BATCH,
    COLUMNS,
    ENTRIES_PER_WORD,
    LAYER_MASKS,
    NEAREST,
    ROOT,
    TABLES,
    WORKSPACE,
)

FRONT, BACK = 0, 1
FINISHED = -1
_ALL_AXES = (1 << AXES) - 1
_FRONT_MARKS = _ALL_AXES | (_ALL_AXES << VIEWS)
_SIXTEEN_BITS = 0xFFFF


class Lookups(NamedTuple):
    tables: Record
    classes: Array
    entries: Array
    #: The corners' label, by their ordering; or, where that is enough, by each one's layer.
    cosets: Array


@inline
def _coordinates(known: Lookups, band: Record, cube: Vector) -> int:
    """Sixteen bits each for the flip and the slice, and then the corners' place in `classes`."""
    flip, twist, slice_ = orientations(known.tables.basics, cube)
    if len(known.cosets) == LAYER_MASKS:
        corners = (bit_plane(cube, 2) >> FIRST_CORNER) & (LAYER_MASKS - 1)
    else:
        corners = ordering(known.tables.basics, word(cube, CORNER_WORD))
    place = band.first_class + known.cosets[unsigned(corners)] * band.coset_stride + twist
    prefetch(known.classes, place)
    packed: int = flip | (slice_ << 16) | (place << 32)
    return packed


@inline
def _entry_of(known: Lookups, band: Record, coordinates: int) -> int:
    flip, slice_ = coordinates & _SIXTEEN_BITS, (coordinates >> 16) & _SIXTEEN_BITS
    tables, found = known.tables, known.classes[unsigned(coordinates >> 32)]
    symmetry = found % UPRIGHT
    column = signed(tables.slice_column[symmetry, slice_] ^ tables.flip_image[symmetry, flip])
    entry: int = band.first_entry + found // UPRIGHT * COLUMNS + column
    return entry


@inline
def _nearness(entries: Array, entry: int) -> int:
    bits = signed(entries[unsigned(entry // ENTRIES_PER_WORD)]) >> (entry % ENTRIES_PER_WORD)
    return (bits & 1) | ((bits >> (ENTRIES_PER_WORD - 1)) & 2)


@inline
def _tight_axes(marks: int, side: int) -> int:
    return (marks >> (AXES * side)) & _ALL_AXES


@inline
def _choose_side(tables: Record, node: Record) -> int:
    """Bring the side with fewer moves to the front, fill in the views, and return those moves."""
    front, back = load(node.views[0]), load(node.views[AXES])
    moves = signed(node.allowed[FRONT] & tables.moves_left[_tight_axes(node.marks, BACK)])
    back_moves = signed(node.allowed[BACK] & tables.moves_left[_tight_axes(node.marks, FRONT)])
    if count_ones(back_moves) < count_ones(moves):
        moves = back_moves
        front, back = back, front
        node.allowed[FRONT], node.allowed[BACK] = node.allowed[BACK], node.allowed[FRONT]
        node.marks = ((node.marks & _FRONT_MARKS) << AXES) | ((node.marks >> AXES) & _FRONT_MARKS)
        node.side ^= 1
    for axis in range(AXES):
        store(node.views[axis], on_axis(tables.basics, front, axis))
        store(node.views[AXES + axis], on_axis(tables.basics, back, axis))
    return moves


@inline
def _child_view(tables: Record, node: Record, move: int, side: int, axis: int) -> Vector:
    """A move is made after the front, so its inverse is made before the back."""
    turn = load(tables.view_moves[side, axis, move])
    if side == FRONT:
        return compose(tables.basics, load(node.views[axis]), turn)
    return compose(tables.basics, turn, load(node.views[AXES + axis]))


@inline
def _locate(known: Lookups, space: Record, count: int, to_go: int, probe: int) -> None:
    """Three short loops rather than one long one, so that many of their cache misses overlap."""
    tables = known.tables
    nodes, band = space.nodes[space.height - 1], tables.bands[to_go]
    side, axes = BACK if probe < AXES else FRONT, tables.view_axis[probe % AXES]
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        cube = _child_view(tables, nodes[space.steps[index] >> MOVE_BITS], move, side, axes[move])
        space.entries[index] = _coordinates(known, band, cube)
    for index in range(count):
        space.entries[index] = _entry_of(known, band, space.entries[index])
    for index in range(count):
        prefetch(known.entries, space.entries[index] // ENTRIES_PER_WORD)
    space.probes += count


@inline
def _marks_by_nearness(base: int, to_go: int) -> int:
    """For each nearness, a byte of the marks that it earns in the first view."""
    packed = 0
    for nearness in range(NEAREST):
        distance = base + NEAREST - nearness
        is_tight, is_nearly_tight = distance >= to_go, distance >= to_go - 1
        packed |= (is_tight | (is_nearly_tight << VIEWS)) << (8 * nearness)
    return packed


@inline
def _sift(tables: Record, entries: Array, space: Record, count: int, to_go: int, probe: int) -> int:
    """Read the located entries, and keep the candidates that could still be solved in time."""
    first_view, axes = AXES if probe < AXES else 0, tables.view_axis[probe % AXES]
    base = tables.bands[to_go].base
    least_nearness = min(NEAREST, base + NEAREST - to_go)
    marks_by_nearness = _marks_by_nearness(base, to_go)
    for index in range(count):
        nearness = _nearness(entries, space.entries[index])
        view = first_view + axes[space.steps[index] & MOVE_MASK]
        # Too far is marked as tight on every axis, which leaves no move either.
        too_far = _ALL_AXES * (nearness < least_nearness)
        earned = (marks_by_nearness >> (8 * nearness)) & 255
        space.marks[index] |= (earned << view) | too_far
    kept = 0
    for index in range(count):
        marks = signed(space.marks[index])
        space.steps[unsigned(kept)] = space.steps[index]
        space.marks[unsigned(kept)] = marks
        kept += (_tight_axes(marks, FRONT) != _ALL_AXES) & (_tight_axes(marks, BACK) != _ALL_AXES)
    return kept


@inline
def _survivors(known: Lookups, space: Record, count: int, to_go: int) -> int:
    """Probe the back first: a move changes its distances at random, and the front's by one."""
    tables, band = known.tables, known.tables.bands[to_go]
    # On the move's own axis the back's distance does not change, so the parent's mark serves.
    inherits = space.height > 1 and to_go < band.base + NEAREST
    inherits &= tables.bands[to_go + 1].first_entry == band.first_entry
    for index in range(count):
        parent = space.nodes[space.height - 1, space.steps[index] >> MOVE_BITS]
        own_view = AXES + tables.view_axis[AXES - 1, space.steps[index] & MOVE_MASK]
        space.marks[index] = (parent.marks >> VIEWS) & (1 << own_view)
    for probe in range(VIEWS if to_go <= band.base + NEAREST else 0):
        if not (inherits and probe == AXES - 1):
            _locate(known, space, count, to_go, probe)
            count = _sift(tables, known.entries, space, count, to_go, probe)
    return count


@inline
def _make_children(tables: Record, space: Record, count: int) -> None:
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        node = space.nodes[space.height - 1, space.steps[index] >> MOVE_BITS]
        child = space.nodes[space.height, index]
        for side in range(2):
            store(child.views[AXES * side], _child_view(tables, node, move, side, unsigned(0)))
        child.allowed[FRONT] = tables.basics.after[move]
        child.allowed[BACK] = node.allowed[BACK]
        child.parent = space.steps[index] >> MOVE_BITS
        child.marks = space.marks[index]
        child.move = move
        child.side = node.side


@inline
def _write_answers(tables: Record, space: Record, count: int, answers: Array) -> int:
    """Make the last moves, and write down those that solve the cube."""
    found = 0
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        node = space.nodes[space.height - 1, space.steps[index] >> MOVE_BITS]
        cube = compose(tables.basics, load(node.views[0]), load(tables.basics.moves[move]))
        if not differences(cube, load(tables.basics.moves[NO_MOVE])):
            answer = answers[found]
            found += 1
            for level in range(space.height - 1, -1, -1):
                answer.moves[level] = move
                answer.sides[level] = node.side
                answer.root = node.parent
                move = node.move
                if level:
                    node = space.nodes[level - 1, node.parent]
    return found


@inline
def _begin_root(root: Record, number: int, space: Record) -> None:
    node = space.nodes[0, 0]
    store(node.views[0], load(root.cubes[FRONT]))
    store(node.views[AXES], load(root.cubes[BACK]))
    node.allowed[FRONT] = root.allowed
    node.allowed[BACK] = ALL_MOVES
    node.parent = number
    node.marks = 0
    node.side = 0


@inline
def _list_steps(tables: Record, space: Record) -> int:
    """Take a batch off the top level, and list the moves that its nodes have left."""
    level = space.height - 1
    start = space.starts[level]
    stop = space.starts[level] = min(start + BATCH, space.ends[level])
    for index in range(start, stop):
        space.masks[index - start] = _choose_side(tables, space.nodes[level, index])
    return list_moves(space.steps, space.masks, start, stop)


@inline
def _push(space: Record, count: int) -> None:
    """Make the nodes just written the top level."""
    space.starts[space.height] = 0
    space.ends[space.height] = count
    space.height += 1


@kernel(
    reads(TABLES),
    reads(np.uint32),
    reads(np.uint64),
    reads(np.uint8),
    reads(ROOT),
    writes(np.int64),
    writes(ANSWER),
    writes(WORKSPACE),
)
def search(
    all_tables: Array,
    classes: Array,
    entries: Array,
    cosets: Array,
    roots: Array,
    next_root: Array,
    answers: Array,
    spaces: Array,
    depth: int,
    budget: int,
) -> int:
    """Look `depth` moves beyond the roots. Return how many answers were written, or FINISHED."""
    tables = all_tables[0]
    space, known = spaces[0], Lookups(tables, classes, entries, cosets)
    found = 0
    while budget > 0 and not found:
        if not space.height:
            number = shared_add(next_root, 0, 1)
            if number >= len(roots):
                return FINISHED
            _begin_root(roots[number], number, space)
            _push(space, 1)
        elif space.starts[space.height - 1] == space.ends[space.height - 1]:
            space.height -= 1
        else:
            count = _list_steps(tables, space)
            budget -= count + 1
            if space.height == depth:
                found = _write_answers(tables, space, count, answers)
            else:
                count = _survivors(known, space, count, depth - space.height)
                _make_children(tables, space, count)
                _push(space, count)
    return found


@kernel(reads(TABLES), reads(np.uint32), reads(np.uint64), reads(np.uint8), reads(np.uint8))
def estimate(
    all_tables: Array, classes: Array, entries: Array, cosets: Array, cube: Array, to_go: int
) -> int:
    """The least distance that the search would read for this cube, with `to_go` moves left."""
    known, band = Lookups(all_tables[0], classes, entries, cosets), all_tables[0].bands[to_go]
    nearness = _nearness(entries, _entry_of(known, band, _coordinates(known, band, load(cube))))
    distance: int = 0 if nearness == NEAREST else band.base + NEAREST - nearness
    return distance
