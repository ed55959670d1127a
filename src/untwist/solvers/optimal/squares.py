"""A shortest solution of each of the 663,552 cubes that half turns alone can solve.

These cubes lie in the subgroup on every axis, so the searches' tables take them for solved. But
they are few enough to solve all at once. A solution is half turns, then a *loop* that leaves the
group and comes back, then half turns. Two openings that leave the group, and differ only by a
member of it, make a loop: out by one, and back by the other. So the loops come from sorting short
openings, and the rest from a breadth-first search that adds half turns at both ends.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from untwist.core.move_set import Moves
from untwist.cube.pieces import TURNED
from untwist.engine import store
from untwist.engine.monitor import Meter, Monitor
from untwist.engine.table_file import Sections, TableSpec
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import (
    CORNER_SLOTS,
    EDGE_SLOTS,
    Cubes,
    Numbers,
    as_number,
    conjugated,
    inverted,
)
from untwist.search.cube3.face_turns import MOVE_COUNT, sequences_from
from untwist.search.cube3.symmetry import all_symmetries, inverse_move, move_images

_HALF_TURNS = range(1, MOVE_COUNT, 3)
#: The corners and the edges are independent of each other.
_CORNER_STATES, _EDGE_STATES = 96, 6912
# This makes every solution of up to 12 moves a shortest one. Only 24 cubes are left with 13, and
# the tests search those to show that they need so many.
_LONGEST_LOOP, _LONGEST = 11, 13
#: A solution is one number, with a digit for each move plus 1, the first move lowest.
_BASE = MOVE_COUNT + 1
#: For each slot: which of the sets that half turns mix its own piece belongs to.
_HOME_SETS = np.array([0, 1] * 4 + [2] * 4 + [0, 1, 0, 1, 1, 0, 1, 0], np.uint8)


def _outline(cubes: Cubes) -> Numbers:
    """What making half turns first cannot change: each slot's set of pieces, and its turn."""
    turns, pieces = np.divmod(cubes, TURNED)
    edges = 3 * turns[:, EDGE_SLOTS] + _HOME_SETS[pieces[:, EDGE_SLOTS]]
    corners = 2 * turns[:, CORNER_SLOTS] + _HOME_SETS[CORNER_SLOTS][pieces[:, CORNER_SLOTS]]
    return as_number(np.hstack([edges, corners]), 6)


def _corners(cubes: Cubes) -> Numbers:
    return as_number(cubes[:, CORNER_SLOTS], TURNED)


def _edges(cubes: Cubes) -> Numbers:
    return as_number(cubes[:, EDGE_SLOTS], TURNED)


def _numbers(table: Sections, cubes: Cubes) -> Numbers:
    """For cubes with the solved one's outline. One in six is in the group, and the rest get -1."""
    corners = table["corners"].searchsorted(_corners(cubes)).clip(max=_CORNER_STATES - 1)
    edges = table["edges"].searchsorted(_edges(cubes)).clip(max=_EDGE_STATES - 1)
    is_member = table["corners"][corners] == _corners(cubes)
    is_member &= table["edges"][edges] == _edges(cubes)
    return np.where(is_member, corners * _EDGE_STATES + edges, -1)


def _loops(table: Sections) -> Iterator[tuple[Numbers, Numbers]]:
    """For each length from 2: the cubes that a loop of that length solves, and such a loop.

    Only loops that begin with U are made. The symmetries give the rest.
    """
    quarter_turns = [move for move in range(MOVE_COUNT) if move not in _HALF_TURNS]
    outs, backs = sequences_from(quarter_turns[:1]), sequences_from(quarter_turns)
    undone = np.array([inverse_move(move) for move in range(MOVE_COUNT)])
    for length in range(2, _LONGEST_LOOP + 1):
        if length % 2 == 0:
            back_moves, back_cubes = next(backs)
        if length % 2 or length == 2:
            out_moves, out_cubes = next(outs)
        out, back = _equal_pairs(_outline(out_cubes), _outline(back_cubes))
        cubes = coordinates.composed(back_cubes[back], inverted(out_cubes)[out])
        numbers, firsts = np.unique(_numbers(table, cubes), return_index=True)
        firsts = firsts[numbers >= 0]
        moves = np.hstack([out_moves[out[firsts]], undone[back_moves[back[firsts], ::-1]]])
        cubes, symmetries = cubes[firsts], all_symmetries()
        yield (
            np.concatenate([_numbers(table, conjugated(cubes, each)) for each in symmetries]),
            np.concatenate([_packed(np.array([*move_images(each)])[moves]) for each in symmetries]),
        )


def _equal_pairs(firsts: Numbers, seconds: Numbers) -> tuple[Numbers, Numbers]:
    """The places in each array of every two values that are equal."""
    order = seconds.argsort(kind="stable")
    starts, ends = (seconds[order].searchsorted(firsts, side) for side in ("left", "right"))
    own = np.repeat(np.arange(len(firsts)), ends - starts)
    return own, order[np.arange(len(own)) + (ends - (ends - starts).cumsum())[own]]


def _packed(moves: Numbers) -> Numbers:
    return as_number(moves + 1, _BASE)


def _neighbours(table: Sections) -> list[Numbers]:
    """For each half turn made after a cube, and then for each made before: the cube it leads to."""
    parts = []
    for name, id_ in (("corners", _corners), ("edges", _edges)):
        cubes = coordinates.reachable(id_, _HALF_TURNS)
        cubes = cubes[id_(cubes).argsort()]
        table[name][:] = id_(cubes)
        after = coordinates.turned(cubes, _HALF_TURNS)
        before = inverted(coordinates.turned(inverted(cubes), _HALF_TURNS))
        parts.append(table[name].searchsorted(id_(np.vstack([after, before]))).astype(np.int32))
    pairs = zip(*(np.split(part, 2 * len(_HALF_TURNS)) for part in parts), strict=True)
    return [(corners[:, None] * _EDGE_STATES + edges).ravel() for corners, edges in pairs]


def _fill(table: Sections, _threads: int, meter: Meter) -> None:
    meter.part(100)
    neighbours, loops, solutions = _neighbours(table), _loops(table), table["solutions"]
    level = _numbers(table, coordinates.solved())
    is_known = np.isin(np.arange(len(solutions)), level)
    for length in range(1, _LONGEST + 1):
        meter.advance(length / _LONGEST)
        known, was_known = solutions[level], is_known.copy()
        firsts = [known * _BASE + move + 1 for move in _HALF_TURNS]
        lasts = [known + (move + 1) * _BASE ** (length - 1) for move in _HALF_TURNS]
        ways = [(to[level], way) for to, way in zip(neighbours, firsts + lasts, strict=True)]
        if 2 <= length <= _LONGEST_LOOP:
            ways.append(next(loops))
        for numbers, way in ways:
            is_new = ~is_known[numbers]
            solutions[numbers[is_new]], is_known[numbers] = way[is_new], True
        level = np.flatnonzero(is_known & ~was_known)
    assert is_known.all()


SQUARES = TableSpec(
    name="optimal-squares",
    version=1,
    purpose="cubes that half turns can solve; built on first use",
    sections={
        "corners": (np.dtype(np.int64), _CORNER_STATES),
        "edges": (np.dtype(np.int64), _EDGE_STATES),
        "solutions": (np.dtype(np.int64), _CORNER_STATES * _EDGE_STATES),
    },
    fill=_fill,
    working_memory=450_000_000,
)


def square_solution(pieces: bytes, monitor: Monitor) -> Moves | None:
    """None for a cube outside the group. Most are seen to be without the table."""
    cube = coordinates.as_cubes([pieces])
    if max(pieces) >= TURNED or _outline(cube) != _outline(coordinates.solved()):
        return None
    table = store.ensure(SQUARES, monitor, read_through=True)
    (number,) = _numbers(table, cube)
    if number < 0:
        return None
    digits = table["solutions"][number] // _BASE ** np.arange(_LONGEST, dtype=np.int64) % _BASE
    return [digit - 1 for digit in digits.tolist() if digit]
