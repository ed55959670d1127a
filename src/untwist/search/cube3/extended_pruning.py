"""Extended pruning tables, as in rob-twophase: an entry also says which moves are worth making.

An entry is 32 bits: which moves change the distance, for which faces that change is a move closer,
and the distance itself. One read then gives a node's children, with none to discard.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, inline, kernel, reads, writes
from untwist.engine.monitor import Meter
from untwist.engine.workers import in_slices
from untwist.search.cube3.face_turns import MOVE_COUNT
from untwist.search.pruning import ENTRIES_AT_ONCE, SYMMETRIES, MoveTables, fill_distances

CLOSER_SHIFT = MOVE_COUNT
DISTANCE_SHIFT = CLOSER_SHIFT + 6
SIX_BITS, _ANY_MOVE = 63, -1


@inline
def promising_moves(moves_of_faces: Array, entry: int, to_go: int) -> int:
    """The moves after which this entry's distance still fits."""
    slack = to_go - (entry >> DISTANCE_SHIFT)
    closer = entry & moves_of_faces[(entry >> CLOSER_SHIFT) & SIX_BITS]
    farther = entry ^ closer
    with_slack = ~farther if slack == 1 else _ANY_MOVE
    moves = closer if slack == 0 else with_slack
    return 0 if slack < 0 else moves


@kernel
def write_entries(
    distances: Annotated[Array, reads(np.uint8, 2)],
    next_rows: Annotated[Array, reads(np.uint32, 2)],
    next_columns: Annotated[Array, reads(np.uint16, 3)],
    entries: Annotated[Array, writes(np.uint32, 2)],
    near: Annotated[Array, writes(np.uint8)],
    start: int,
    stop: int,
) -> int:
    """For whole rows. The near table's kernel gives the same entries, but takes 4 times as long."""
    for row in range(start, stop):
        own = distances[row]
        result = entries[row]
        for column in range(len(own)):
            result[column] = own[column] << DISTANCE_SHIFT
        for move in range(next_rows.shape[1]):
            other = distances[next_rows[row, move] // SYMMETRIES]
            columns = next_columns[move, next_rows[row, move] % SYMMETRIES]
            # The reads have a loop to themselves, so that the next one is vectorised.
            for column in range(len(own)):
                near[column] = other[columns[column]]
            changes = np.uint32(1 << move)
            nears = np.uint32(changes | (1 << (CLOSER_SHIFT + move // 3)))
            for column in range(len(own)):
                flags = nears if near[column] < own[column] else changes
                result[column] |= flags if near[column] != own[column] else np.uint32(0)
    return 0


def fill_extended(
    entries: NDArray[np.uint32], pair: MoveTables, threads: int, meter: Meter
) -> None:
    rows, columns = pair.shape
    distances = np.empty(pair.shape, np.uint8)
    meter.part(50)
    fill_distances(distances, pair, threads, meter)
    meter.part(50)
    write = write_entries.load(meter.monitor).on(distances, *pair[:2], entries.reshape(pair.shape))

    def work(start: int, stop: int) -> int:
        return write.on(np.empty(columns, np.uint8))(start, stop)

    in_slices(work, rows, ENTRIES_AT_ONCE // columns, threads, meter.advance)
