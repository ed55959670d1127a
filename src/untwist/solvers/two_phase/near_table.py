"""The near table: a partial pruning table, of only the states near the end of phase 1.

A search is nearly always on its way in, so most of its nodes are among the one state in sixteen
that is within eight moves of the subgroup. Only those have entries, stored one after another. A
bitmap has a bit for every state, and an entry's number is its bit's rank: how many are set before.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import count_ones, prefetch
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Meter
from untwist.engine.workers import in_slices
from untwist.search.cube3.coordinates import TWISTS, Cubes
from untwist.search.pruning import ENTRIES_AT_ONCE, SYMMETRIES, UNKNOWN, fill_distances
from untwist.solvers.two_phase.sym_coordinates import (
    CLASS_LOOKUPS,
    FLIP_SLICE_CLASSES,
    phase1_move_tables,
)

#: The rest of a bitmap's word counts the bits since the start of its block.
STATES_IN_WORD, WORDS_IN_BLOCK = 52, 64
_BLOCKS = -(-FLIP_SLICE_CLASSES * TWISTS // (STATES_IN_WORD * WORDS_IN_BLOCK))
NEAR_LOOKUPS = np.dtype(
    [
        ("is_present", "u8"),
        ("classes", CLASS_LOOKUPS),
        ("bitmap", "u8", _BLOCKS * WORDS_IN_BLOCK),
        ("block_starts", "u4", _BLOCKS),
    ],
    align=True,
)


@inline
def word_and_bit(entry: int) -> tuple[int, int]:
    word = signed(unsigned(entry) // unsigned(STATES_IN_WORD))
    return word, entry - word * STATES_IN_WORD


@inline
def prefetch_bitmap(near: Record, entry: int) -> None:
    prefetch(near.bitmap, word_and_bit(entry)[0])


@inline
def entry_rank(near: Record, entry: int) -> int:
    """0 for a state that is not stored, whose entry says only that it is beyond them all."""
    word, bit = word_and_bit(entry)
    bits = signed(near.bitmap[unsigned(word)])
    before_word = (bits >> STATES_IN_WORD) & ((1 << (64 - STATES_IN_WORD)) - 1)
    before = near.block_starts[unsigned(word // WORDS_IN_BLOCK)] + before_word
    number: int = (before + count_ones(bits & ((1 << bit) - 1))) * ((bits >> bit) & 1)
    return number


@kernel
def write_near_entries(
    distances: Annotated[Array, reads(np.uint8, 2)],
    next_rows: Annotated[Array, reads(np.uint32, 2)],
    next_columns: Annotated[Array, reads(np.uint16, 3)],
    closer_bits: Annotated[Array, reads(np.int64)],
    row_starts: Annotated[Array, reads(np.int64)],
    entries: Annotated[Array, writes(np.uint32, 2)],
    stored: Annotated[Array, writes(np.uint16)],
    made: Annotated[Array, writes(np.int64)],
    distance_shift: int,
    start: int,
    stop: int,
) -> int:
    """Extended entries, each a row of one or two words with the low one first."""
    for row in range(start, stop):
        own, count = distances[row], 0
        for column in range(len(own)):
            stored[count] = column
            count += own[column] != UNKNOWN
        for index in range(count):
            made[index] = signed(own[stored[index]]) << distance_shift
        for move in range(len(closer_bits)):
            other = distances[next_rows[row, move] // SYMMETRIES]
            columns = next_columns[move, next_rows[row, move] % SYMMETRIES]
            for index in range(count):
                before, after = own[stored[index]], other[columns[stored[index]]]
                is_changed, is_closer = signed(after != before), after < before
                made[index] |= (is_changed << move) | is_closer * closer_bits[move]
        for word in range(entries.shape[1]):
            for index in range(count):
                entries[row_starts[row] + index, word] = made[index] >> (32 * word)
    return 0


def _fill_bitmap(lookups: Any, distances: NDArray[np.uint8], meter: Meter) -> None:
    words, states = lookups["bitmap"], distances.ravel()
    for start in range(0, len(words), 1 << 16):
        some = words[start : start + (1 << 16)]
        is_stored = states[start * STATES_IN_WORD :][: len(some) * STATES_IN_WORD] != UNKNOWN
        is_stored.resize(len(some), STATES_IN_WORD, refcheck=False)
        bits = np.zeros((len(some), 64), np.bool_)
        bits[:, :STATES_IN_WORD] = is_stored
        some[:] = np.packbits(bits, bitorder="little").view(np.uint64)
        meter.advance(0)
    blocks = words.reshape(-1, WORDS_IN_BLOCK)
    counts = np.bitwise_count(blocks)
    totals = counts.sum(axis=1, dtype=np.uint32)
    lookups["block_starts"] = 1 + totals.cumsum() - totals
    blocks |= (counts.cumsum(axis=1, dtype=np.uint16) - counts).astype(np.uint64) << STATES_IN_WORD


def _take_border(states: NDArray[np.uint8], radius: int, border: NDArray[np.uint8]) -> None:
    for start in range(0, len(states), ENTRIES_AT_ONCE):
        some = states[start : start + ENTRIES_AT_ONCE]
        bits = np.packbits(some != UNKNOWN, bitorder="little")
        border[start // 8 :][: len(bits)] = bits
        some |= (some > radius) * np.uint8(UNKNOWN)


def fill_near_table(
    lookups: Any,
    entries: NDArray[np.uint32],
    moves: Cubes,
    groups: Sequence[int],
    radius: int,
    threads: int,
    meter: Meter,
    percent: float,
    border: NDArray[np.uint8] | None = None,
) -> None:
    """Moves of one *group* share the bit that says they lead closer.

    A `border` gets a bit for each state, which is set up to one move beyond the radius.
    """
    lookups["is_present"] = 1
    pair = phase1_move_tables(lookups["classes"], moves)
    rows, columns = pair.shape
    distances = np.empty(pair.shape, np.uint8)
    meter.part(percent / 2)
    fill_distances(distances, pair, threads, meter, radius + (border is not None))
    meter.part(percent / 2)
    if border is not None:
        _take_border(distances.ravel(), radius, border)
    _fill_bitmap(lookups, distances, meter)

    counts = [int(np.count_nonzero(row != UNKNOWN)) for row in distances]
    row_starts = np.cumsum([1, *counts], dtype=np.int64)
    assert row_starts[-1] == len(entries), row_starts[-1] - 1
    shift = len(moves) + max(groups) + 1
    # What is not stored may be as little as one move beyond, and any move may lead closer.
    beyond = ((radius + 2) << shift) - 1
    entries[0] = [beyond % (1 << 32), beyond >> 32][: entries.shape[1]]
    closer_bits = 1 << (len(moves) + np.array(groups, np.int64))
    write = write_near_entries.load(meter.monitor)
    write = write.on(distances, *pair[:2], closer_bits, row_starts, entries)

    def work(start: int, stop: int) -> int:
        room = np.empty(columns + 1, np.uint16), np.empty(columns, np.int64)
        return write.on(*room)(shift, start, stop)

    in_slices(work, rows, ENTRIES_AT_ONCE // columns, threads, meter.advance)
