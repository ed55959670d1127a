"""Filling a pruning table by breadth-first search, over a pair of coordinates.

One coordinate is the row and the other the column. A move takes a whole row to one other row, so
the work stays in the cache. Where the rows are symmetry classes, the columns are also conjugated by
the symmetry that leads to the class's representative.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import trailing_zeros
from untwist.engine.kernels import Array, inline, kernel, reads, unsigned, writes
from untwist.engine.monitor import Meter
from untwist.engine.vectors import WIDTH, differences, filled, load_at
from untwist.engine.workers import in_slices

UNKNOWN = 255
#: The most symmetries that a table can be reduced by.
SYMMETRIES = 16
ENTRIES_AT_ONCE = 1 << 20


class MoveTables(NamedTuple):
    #: By row, then move: 16 times the next row, plus a symmetry.
    next_rows: NDArray[np.uint32]
    #: By move, symmetry, then column.
    next_columns: NDArray[np.uint16]
    #: For each symmetry: the rows that it leaves alone, and what it does to the columns.
    stabilised: list[tuple[NDArray[Any], NDArray[Any]]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.next_rows), self.next_columns.shape[2]


def paired_move_tables(row_moves: NDArray[Any], column_moves: NDArray[Any]) -> MoveTables:
    columns = np.ascontiguousarray(column_moves.T[:, None, :], np.uint16)
    return MoveTables(row_moves.astype(np.uint32) * SYMMETRIES, columns, [])


@inline
def _list_columns(row: Array, wanted: int, pending: Array) -> int:
    count, whole = 0, len(row) - len(row) % WIDTH
    for first in range(0, whole, WIDTH):
        found = differences(load_at(row, first), filled(wanted)) ^ ((1 << WIDTH) - 1)
        while found:
            pending[unsigned(count)] = first + trailing_zeros(found)
            found &= found - 1
            count += 1
    for column in range(whole, len(row)):
        pending[unsigned(count)] = column
        count += row[unsigned(column)] == wanted
    return count


@inline
def _look_back(
    own: Array, other: Array, columns: Array, pending: Array, count: int, depth: int
) -> int:
    """Settle the pending entries that have a neighbour at `depth`, and keep the rest pending."""
    left = 0
    for index in range(count):
        column = pending[index]
        is_near = other[columns[column]] == depth
        own[column] = depth + 1 if is_near else UNKNOWN
        pending[unsigned(left)] = column
        left += not is_near
    return left


@inline
def _reach_forward(other: Array, columns: Array, pending: Array, count: int, distance: int) -> int:
    found = 0
    for index in range(count):
        column = columns[pending[index]]
        found += other[column] == UNKNOWN
        other[column] = min(other[column], distance)
    return found


@kernel
def sweep(
    distances: Annotated[Array, writes(np.uint8, 2)],
    next_rows: Annotated[Array, reads(np.uint32, 2)],
    next_columns: Annotated[Array, reads(np.uint16, 3)],
    pending: Annotated[Array, writes(np.uint16)],
    start: int,
    stop: int,
    depth: int,
    cost: int,
    is_backward: int,
) -> int:
    """Find entries `cost` beyond `depth`: from those there, or backward from those unknown."""
    found = 0
    for row in range(start, stop):
        own = distances[row]
        count = _list_columns(own, UNKNOWN if is_backward else depth, pending)
        for move in range(next_rows.shape[1] if count else 0):
            other = distances[next_rows[row, move] // SYMMETRIES]
            columns = next_columns[move, next_rows[row, move] % SYMMETRIES]
            if is_backward:
                left = _look_back(own, other, columns, pending, count, depth)
                found += count - left
                count = left
            else:
                found += _reach_forward(other, columns, pending, count, depth + cost)
    return found


def fill_distances(
    distances: NDArray[np.uint8],
    pair: MoveTables,
    threads: int,
    meter: Meter,
    max_depth: int | None = None,
    goals: Sequence[int] | NDArray[np.intp] = (0,),
) -> bool:
    """The moves from each entry to a goal, counted row by row. False if a byte cannot hold them."""
    sweep_rows = sweep.load(meter.monitor).on(distances, *pair[:2])
    rows, columns = pair.shape
    distances.fill(UNKNOWN)
    distances.put(goals, 0)
    depth, known, found = 0, len(goals), len(goals)

    def work(start: int, stop: int) -> int:
        pending = np.empty(columns + 1, np.uint16)
        return sweep_rows.on(pending)(start, stop, depth, 1, is_backward)

    def advance(_: float) -> None:
        meter.advance(min(1, (depth / 40 + 0.6 * known / distances.size)))

    while depth != max_depth:
        if depth + 1 == UNKNOWN:
            return False
        is_backward = found > (distances.size - known) // 2
        found = sum(in_slices(work, rows, ENTRIES_AT_ONCE // columns, threads, advance))
        if not found:
            break
        if not is_backward:
            _even_out(distances, pair)
        depth, known = depth + 1, known + found
    return True


def fill_costs(
    distances: NDArray[np.uint8],
    by_cost: Mapping[int, MoveTables],
    threads: int,
    meter: Meter,
    most: int,
) -> None:
    """As `fill_distances` up to `most`, with move tables for the moves of each cost."""
    rows, columns = distances.shape
    distances.fill(UNKNOWN)
    distances[0, 0] = 0

    def work(pair: MoveTables, depth: int, cost: int, start: int, stop: int) -> int:
        pending = np.empty(columns + 1, np.uint16)
        sweep_rows = sweep.load(meter.monitor).on(distances, *pair[:2], pending)
        return sweep_rows(start, stop, depth, cost, False)

    for depth in range(1, most + 1):
        for cost, pair in by_cost.items():
            if cost <= depth:
                some = partial(work, pair, depth - cost, cost)
                in_slices(
                    some, rows, ENTRIES_AT_ONCE // columns, threads, lambda _: meter.monitor.check()
                )
        _even_out(distances, pair)
        meter.advance(depth / most)


def _even_out(distances: NDArray[np.uint8], pair: MoveTables) -> None:
    """In a symmetric row one cube has several entries, and going forward may reach only one."""
    for symmetric, image in pair.stabilised:
        same = distances[symmetric]
        distances[symmetric] = np.minimum(same, same.take(image, axis=1))
