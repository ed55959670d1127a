"""Building the near table, which `near_states` describes and reads."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, kernel, reads, writes
from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.engine.workers import in_slices
from untwist.search.cube3.coordinates import ORDERINGS
from untwist.search.cube3.face_turns import MOVE_COUNT
from untwist.search.cube3.hints import CLOSER_SHIFT, DISTANCE_SHIFT
from untwist.search.cube3.two_phase.phase_records import (
    CORNER_CLASSES,
    NEAR_LOOKUPS,
    NEAR_PHASE1,
    NEAR_PHASE2,
    STATES_IN_WORD,
    WORDS_IN_BLOCK,
)
from untwist.search.cube3.two_phase.reduced_grids import phase1_grid, phase2_grid
from untwist.search.grids import ENTRIES_AT_ONCE, SYMMETRIES, UNKNOWN, Grid, fill_distances

#: How many entries are within reach. A symmetric cube has several.
_LISTED = 8_802_059
#: It may be as little as one move beyond, and any move may lead closer.
_HINT_BEYOND = ((NEAR_PHASE1 + 2) << DISTANCE_SHIFT) - 1


@kernel(
    reads(np.uint8, 2),
    reads(np.uint32, 2),
    reads(np.uint16, 3),
    reads(np.int64),
    writes(np.uint32),
    writes(np.uint16),
)
def write_listed_hints(
    distances: Array,
    next_rows: Array,
    next_columns: Array,
    row_starts: Array,
    hints: Array,
    listed: Array,
    start: int,
    stop: int,
) -> int:
    for row in range(start, stop):
        own, result, count = distances[row], hints[row_starts[row] :], 0
        for column in range(len(own)):
            listed[count] = column
            count += own[column] != UNKNOWN
        for index in range(count):
            result[index] = own[listed[index]] << DISTANCE_SHIFT
        for move in range(MOVE_COUNT):
            other = distances[next_rows[row, move] // SYMMETRIES]
            columns = next_columns[move, next_rows[row, move] % SYMMETRIES]
            for index in range(count):
                before, after = own[listed[index]], other[columns[listed[index]]]
                is_changed, is_closer = after != before, after < before
                result[index] |= (is_changed << move) | (is_closer << (CLOSER_SHIFT + move // 3))
    return 0


def _distances_within(
    radius: int, grid: Grid, threads: int, meter: Meter, share: float
) -> NDArray[np.uint8]:
    distances = np.empty(grid.shape, np.uint8)
    meter.part(share)
    fill_distances(distances, grid, threads, meter, radius)
    return distances


def _fill_directory(lookups: Any, distances: NDArray[np.uint8], meter: Meter) -> None:
    words, states = lookups["directory"], distances.ravel()
    for start in range(0, len(words), 1 << 16):
        some = words[start : start + (1 << 16)]
        is_listed = states[start * STATES_IN_WORD :][: len(some) * STATES_IN_WORD] != UNKNOWN
        bits = np.zeros((len(some), 64), np.bool_)
        is_listed.resize(len(some), STATES_IN_WORD, refcheck=False)
        bits[:, :STATES_IN_WORD] = is_listed
        some[:] = np.packbits(bits, bitorder="little").view(np.uint64)
        meter.advance(0)
    blocks = words.reshape(-1, WORDS_IN_BLOCK)
    counts = np.bitwise_count(blocks)
    totals = counts.sum(axis=1, dtype=np.uint32)
    lookups["block_starts"] = 1 + totals.cumsum() - totals
    blocks |= (counts.cumsum(axis=1, dtype=np.uint64) - counts) << STATES_IN_WORD


def _fill_phase1(lookups: Any, hints: NDArray[np.uint32], threads: int, meter: Meter) -> None:
    grid = phase1_grid(lookups["classes"])
    distances = _distances_within(NEAR_PHASE1, grid, threads, meter, 35)
    meter.part(35)
    _fill_directory(lookups, distances, meter)
    rows, columns = grid.shape
    counts = [int(np.count_nonzero(row != UNKNOWN)) for row in distances]
    row_starts = np.cumsum([1, *counts], dtype=np.int64)
    assert row_starts[-1] == len(hints)
    hints[0] = _HINT_BEYOND
    write = write_listed_hints.load(meter.monitor).on(distances, *grid[:2], row_starts, hints)

    def work(start: int, stop: int) -> int:
        return write.on(np.empty(columns + 1, np.uint16))(start, stop)

    in_slices(work, rows, ENTRIES_AT_ONCE // columns, threads, meter.advance)


def _fill(sections: Sections, threads: int, meter: Meter) -> None:
    lookups = sections["lookups"][0]
    lookups["is_present"] = 1
    _fill_phase1(lookups, sections["phase1"], threads, meter)
    grid = phase2_grid(lookups["classes"])
    distances = _distances_within(NEAR_PHASE2, grid, threads, meter, 30)
    for bits, row in zip(sections["phase2"].reshape(len(distances), -1), distances, strict=True):
        bits[:] = np.packbits(row != UNKNOWN, bitorder="little")


NEAR = TableSpec(
    name="two-phase-near",
    version=1,
    purpose="adds to two-phase, and is built with it",
    sections={
        "lookups": (NEAR_LOOKUPS, 1),
        "phase1": (np.dtype(np.uint32), 1 + _LISTED),
        "phase2": (np.dtype(np.uint8), CORNER_CLASSES * ORDERINGS // 8),
    },
    fill=_fill,
    working_memory=250_000_000,
)
