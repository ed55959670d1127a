"""Making the directory and the hints that `near_states` reads, for any set of steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, kernel, reads, signed, writes
from untwist.engine.monitor import Meter
from untwist.engine.workers import in_slices
from untwist.search.cube3.coordinates import Cubes
from untwist.search.pruning import ENTRIES_AT_ONCE, SYMMETRIES, UNKNOWN, fill_distances
from untwist.solvers.two_phase.records import STATES_IN_WORD, WORDS_IN_BLOCK
from untwist.solvers.two_phase.reduced_grids import phase1_grid


@kernel(
    reads(np.uint8, 2),
    reads(np.uint32, 2),
    reads(np.uint16, 3),
    reads(np.int64),
    reads(np.int64),
    writes(np.uint32, 2),
    writes(np.uint16),
    writes(np.int64),
)
def write_listed_hints(
    distances: Array,
    next_rows: Array,
    next_columns: Array,
    closer_bits: Array,
    row_starts: Array,
    hints: Array,
    listed: Array,
    made: Array,
    distance_shift: int,
    start: int,
    stop: int,
) -> int:
    """A hint has a row of one or two words, the low one first."""
    for row in range(start, stop):
        own, count = distances[row], 0
        for column in range(len(own)):
            listed[count] = column
            count += own[column] != UNKNOWN
        for index in range(count):
            made[index] = signed(own[listed[index]]) << distance_shift
        for step in range(len(closer_bits)):
            other = distances[next_rows[row, step] // SYMMETRIES]
            columns = next_columns[step, next_rows[row, step] % SYMMETRIES]
            for index in range(count):
                before, after = own[listed[index]], other[columns[listed[index]]]
                made[index] |= (signed(after != before) << step) | (after < before) * closer_bits[
                    step
                ]
        for word in range(hints.shape[1]):
            for index in range(count):
                hints[row_starts[row] + index, word] = made[index] >> (32 * word)
    return 0


def _fill_directory(lookups: Any, distances: NDArray[np.uint8], meter: Meter) -> None:
    words, states = lookups["directory"], distances.ravel()
    for start in range(0, len(words), 1 << 16):
        some = words[start : start + (1 << 16)]
        is_listed = states[start * STATES_IN_WORD :][: len(some) * STATES_IN_WORD] != UNKNOWN
        is_listed.resize(len(some), STATES_IN_WORD, refcheck=False)
        bits = np.zeros((len(some), 64), np.bool_)
        bits[:, :STATES_IN_WORD] = is_listed
        some[:] = np.packbits(bits, bitorder="little").view(np.uint64)
        meter.advance(0)
    blocks = words.reshape(-1, WORDS_IN_BLOCK)
    counts = np.bitwise_count(blocks)
    totals = counts.sum(axis=1, dtype=np.uint32)
    lookups["block_starts"] = 1 + totals.cumsum() - totals
    blocks |= (counts.cumsum(axis=1, dtype=np.uint16) - counts).astype(np.uint64) << STATES_IN_WORD


def fill_listed_hints(
    lookups: Any,
    hints: NDArray[np.uint32],
    steps: Cubes,
    groups: Sequence[int],
    radius: int,
    threads: int,
    meter: Meter,
) -> None:
    """This is 70% of the meter. Steps of one *group* share the bit that says they lead closer."""
    lookups["is_present"] = 1
    grid = phase1_grid(lookups["classes"], steps)
    rows, columns = grid.shape
    distances = np.empty(grid.shape, np.uint8)
    meter.part(35)
    fill_distances(distances, grid, threads, meter, radius)
    meter.part(35)
    _fill_directory(lookups, distances, meter)

    counts = [int(np.count_nonzero(row != UNKNOWN)) for row in distances]
    row_starts = np.cumsum([1, *counts], dtype=np.int64)
    assert row_starts[-1] == len(hints), row_starts[-1] - 1
    shift = len(steps) + max(groups) + 1
    # What is not listed may be as little as one step beyond, and any step may lead closer.
    beyond = ((radius + 2) << shift) - 1
    hints[0] = [beyond % (1 << 32), beyond >> 32][: hints.shape[1]]
    closer_bits = 1 << (len(steps) + np.array(groups, np.int64))
    write = write_listed_hints.load(meter.monitor)
    write = write.on(distances, *grid[:2], closer_bits, row_starts, hints)

    def work(start: int, stop: int) -> int:
        room = np.empty(columns + 1, np.uint16), np.empty(columns, np.int64)
        return write.on(*room)(shift, start, stop)

    in_slices(work, rows, ENTRIES_AT_ONCE // columns, threads, meter.advance)
