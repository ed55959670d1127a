"""Breadth-first search over a grid of two coordinates.

A move takes a whole row to one other row, so the work stays in the cache. Where the rows are
symmetry classes, the columns are also seen through the symmetry that leads to the class.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.jit import Array, kernel, reads, writes
from untwist.engine.monitor import Meter
from untwist.engine.workers import in_slices
from untwist.search.cube3.coordinates import Numbers
from untwist.search.cube3.hints import CLOSER_SHIFT, DISTANCE_SHIFT
from untwist.search.cube3.symmetry import UPRIGHT, Classes

UNKNOWN = 255
_ENTRIES_AT_ONCE = 1 << 20


class Grid(NamedTuple):
    #: By row, then move: 16 times the next row, plus a symmetry.
    next_rows: NDArray[np.uint32]
    #: By move, symmetry, then column.
    next_columns: NDArray[np.uint16]
    #: For each symmetry: the rows that it leaves alone, and what it does to the columns.
    stabilised: list[tuple[Numbers, Numbers]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.next_rows), self.next_columns.shape[2]


def plain_grid(row_moves: Numbers, column_moves: Numbers) -> Grid:
    columns = np.ascontiguousarray(column_moves.T[:, None, :], np.uint16)
    return Grid(row_moves.astype(np.uint32) * UPRIGHT, columns, [])


def reduced_grid(
    classes: Classes, member_moves: Numbers, column_moves: Numbers, images: Numbers
) -> Grid:
    columns = np.ascontiguousarray(images[:, column_moves.T].swapaxes(0, 1))
    stabilised = [(np.flatnonzero(classes.stabilisers[:, s]), images[s]) for s in range(1, UPRIGHT)]
    return Grid(np.ascontiguousarray(classes.lookup[member_moves]), columns, stabilised)


@kernel(
    writes(np.uint8, 2),
    reads(np.uint32, 2),
    reads(np.uint16, 3),
    writes(np.uint16),
    int,
    int,
    int,
    int,
)
def _sweep(
    distances: Array,
    next_rows: Array,
    next_columns: Array,
    listed: Array,
    start: int,
    stop: int,
    depth: int,
    is_backward: int,
) -> int:
    """Find the entries at `depth + 1`: from those at `depth`, or backward from those unknown."""
    wanted = UNKNOWN if is_backward else depth
    found = 0
    for row in range(start, stop):
        own = distances[row]
        count = 0
        for column in range(len(own)):
            count += own[column] == wanted
        if not count:
            continue
        count = 0
        for column in range(len(own)):
            listed[count] = column
            count += own[column] == wanted
        for move in range(next_rows.shape[1]):
            other = distances[next_rows[row, move] // UPRIGHT]
            columns = next_columns[move, next_rows[row, move] % UPRIGHT]
            if is_backward:
                left = 0
                for index in range(count):
                    column = listed[index]
                    is_near = other[columns[column]] == depth
                    own[column] = depth + 1 if is_near else UNKNOWN
                    listed[left] = column
                    left += not is_near
                found += count - left
                count = left
            else:
                for index in range(count):
                    column = columns[listed[index]]
                    found += other[column] == UNKNOWN
                    other[column] = min(other[column], depth + 1)
    return found


@kernel(
    reads(np.uint8, 2),
    reads(np.uint32, 2),
    reads(np.uint16, 3),
    reads(np.int64),
    writes(np.uint32, 2),
    writes(np.uint8),
    int,
    int,
)
def _write_entries(
    distances: Array,
    next_rows: Array,
    next_columns: Array,
    faces: Array,
    entries: Array,
    near: Array,
    start: int,
    stop: int,
) -> int:
    for row in range(start, stop):
        own = distances[row]
        result = entries[row]
        for column in range(len(own)):
            result[column] = own[column] << DISTANCE_SHIFT
        for move in range(next_rows.shape[1]):
            other = distances[next_rows[row, move] // UPRIGHT]
            columns = next_columns[move, next_rows[row, move] % UPRIGHT]
            # The reads have a loop to themselves, so that the next one is vectorised.
            for column in range(len(own)):
                near[column] = other[columns[column]]
            changes = np.uint32(1 << move)
            nears = np.uint32(changes | 1 << CLOSER_SHIFT + faces[move])
            for column in range(len(own)):
                flags = nears if near[column] < own[column] else changes
                result[column] |= flags if near[column] != own[column] else np.uint32(0)
    return 0


def fill_distances(
    distances: NDArray[np.uint8],
    grid: Grid,
    threads: int,
    meter: Meter,
    max_depth: int | None = None,
) -> bool:
    """The moves from each entry to the one at row 0, column 0. False if a byte cannot hold them."""
    sweep = _sweep.load(meter.monitor)
    rows, columns = grid.shape
    distances.fill(UNKNOWN)
    distances[0, 0] = 0
    depth, known, found = 0, 1, 1

    def work(start: int, stop: int) -> int:
        listed = np.empty(columns + 1, np.uint16)
        return sweep(distances, *grid[:2], listed, start, stop, depth, is_backward)

    def advance(_: float) -> None:
        meter.advance(min(1, (depth / 40 + 0.6 * known / distances.size)))

    while depth != max_depth:
        if depth + 1 == UNKNOWN:
            return False
        is_backward = found > (distances.size - known) // 6
        found = sum(in_slices(work, rows, _ENTRIES_AT_ONCE // columns, threads, advance))
        if not found:
            break
        # In a symmetric row one cube has several entries, and going forward may reach only one.
        for symmetric, image in [] if is_backward else grid.stabilised:
            same = distances[symmetric]
            distances[symmetric] = np.minimum(same, same.take(image, axis=1))
        depth, known = depth + 1, known + found
    return True


def fill_entries(
    entries: NDArray[np.uint32],
    grid: Grid,
    moves: Sequence[int],
    threads: int,
    meter: Meter,
    share: float,
) -> None:
    """Distances with the moves that change them; see `entries`."""
    faces = np.array(moves, np.int64) // 3
    rows, columns = grid.shape
    distances = np.empty(grid.shape, np.uint8)
    meter.part(share / 2)
    fill_distances(distances, grid, threads, meter)
    meter.part(share / 2)
    write = _write_entries.load(meter.monitor)

    def work(start: int, stop: int) -> int:
        near = np.empty(columns, np.uint8)
        return write(distances, *grid[:2], faces, entries.reshape(grid.shape), near, start, stop)

    in_slices(work, rows, _ENTRIES_AT_ONCE // columns, threads, meter.advance)
