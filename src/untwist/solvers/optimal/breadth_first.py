"""Breadth-first search that fills a two-bit pruning table, with no memory beside the table.

A *block* is the 2048 flips of one row and slice. A move takes a block to one other block, so each
block gathers its new entries from its 18 neighbours and is written by one thread alone.

The two newest distances are held as codes 1 and 2 in turn. Writing a new distance first turns
the entries that have its code, which are two moves nearer, into 3.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import prefetch, trailing_zeros
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Meter
from untwist.engine.vectors import bit_plane, load
from untwist.engine.workers import in_slices
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import FLIPS, SLICES
from untwist.search.cube3.face_turns import MOVE_COUNT
from untwist.search.cube3.symmetry import UD_SYMMETRIES, flip_slice_images
from untwist.solvers.optimal.records import ENTRIES_PER_WORD

_BLOCK_WORDS = FLIPS // ENTRIES_PER_WORD
_LOW_HALF = (1 << ENTRIES_PER_WORD) - 1
_WORDS_PER_LINE = 8
_ROWS_AT_ONCE = 2

#: By move and symmetry: the neighbouring block's slice, and which flip each of its flips is here.
_BLOCK_MOVES = np.dtype(
    [
        ("slice", "u2", (MOVE_COUNT, UD_SYMMETRIES, SLICES)),
        ("offset", "u2", (MOVE_COUNT, UD_SYMMETRIES, SLICES)),
        ("flip_back", "u2", (MOVE_COUNT, UD_SYMMETRIES, FLIPS)),
    ]
)


@inline
def _half_of(code: int) -> int:
    """Where in a word the bits of code 1, or of 2, begin."""
    return ENTRIES_PER_WORD * (code - 1)


@inline
def _having(word: int, code: int) -> int:
    """A bit for each of the word's entries with this code, which is 1 or 2."""
    has_one_bit = word ^ (word >> ENTRIES_PER_WORD)
    return has_one_bit & (word >> _half_of(code)) & _LOW_HALF


@inline
def _gather(words: Array, code: int, flip_back: Array, offset: int, hits: Array) -> None:
    for pair in range(_BLOCK_WORDS // 2):
        bits = _having(words[2 * pair], code)
        bits |= _having(words[2 * pair + 1], code) << ENTRIES_PER_WORD
        while bits:
            flip = 2 * ENTRIES_PER_WORD * pair + trailing_zeros(bits)
            hits[flip_back[unsigned(flip ^ offset)]] = 1
            bits &= bits - 1


@inline
def _record(words: Array, code: int, hits: Array) -> bool:
    """Write the hits into a block's unknown entries, and say whether there were any."""
    any_new = 0
    for index in range(_BLOCK_WORDS):
        word = words[index]
        older = _having(word, code)
        known = word | (word >> ENTRIES_PER_WORD)
        new = bit_plane(load(hits[ENTRIES_PER_WORD * index :]), 0) & ~known
        any_new |= new
        words[index] = word | older | (older << ENTRIES_PER_WORD) | (new << _half_of(code))
    for flip in range(FLIPS):
        hits[flip] = 0
    return any_new != 0


@inline
def _neighbour(block_moves: Record, next_rows: Array, row: int, slice_: int, move: int) -> int:
    found = next_rows[row, move]
    return signed(
        found // UD_SYMMETRIES * SLICES + block_moves.slice[move, found % UD_SYMMETRIES, slice_]
    )


@inline
def _prefetch_block(blocks: Array, block: int) -> None:
    for word in range(0, _BLOCK_WORDS, _WORDS_PER_LINE):
        prefetch(blocks, block * _BLOCK_WORDS + word)


@kernel
def spread(
    blocks: Annotated[Array, writes(np.int64, 2)],
    is_live: Annotated[Array, writes(np.bool_, 2)],
    all_block_moves: Annotated[Array, reads(_BLOCK_MOVES)],
    next_rows: Annotated[Array, reads(np.uint32, 2)],
    hits: Annotated[Array, writes(np.uint8)],
    code: int,
    start: int,
    stop: int,
) -> int:
    """`is_live[code, block]` says whether a block has entries with that code."""
    block_moves, source = all_block_moves[0], 3 - code
    for row in range(start, stop):
        for slice_ in range(SLICES):
            is_touched = is_live[code, row * SLICES + slice_]
            for move in range(MOVE_COUNT):
                coming = _neighbour(block_moves, next_rows, row, (slice_ + 1) % SLICES, move)
                if is_live[source, coming]:
                    _prefetch_block(blocks, coming)
                block = _neighbour(block_moves, next_rows, row, slice_, move)
                if is_live[source, block]:
                    symmetry = next_rows[row, move] % UD_SYMMETRIES
                    offset = signed(block_moves.offset[move, symmetry, slice_])
                    _gather(
                        blocks[block], source, block_moves.flip_back[move, symmetry], offset, hits
                    )
                    is_touched = True
            if is_touched:
                block = row * SLICES + slice_
                is_live[code, block] = _record(blocks[block], code, hits)
    return 0


def _block_moves() -> NDArray[np.void]:
    images, moves = flip_slice_images(), range(MOVE_COUNT)
    slices, flips = coordinates.SLICE.move_table(moves).T, coordinates.FLIP.move_table(moves).T
    block_moves = np.zeros(1, _BLOCK_MOVES)
    block_moves["slice"] = images.slices[:, slices].swapaxes(0, 1)
    block_moves["offset"] = images.offsets[:, slices].swapaxes(0, 1)
    block_moves["flip_back"] = images.flips[:, flips].swapaxes(0, 1).argsort(axis=2)
    return block_moves


def fill_subtable(
    words: NDArray[np.uint64],
    next_rows: NDArray[np.uint32],
    base: int,
    threads: int,
    meter: Meter,
    percent: float,
) -> None:
    blocks = words.view(np.int64).reshape(-1, _BLOCK_WORDS)
    is_live = np.zeros((3, len(blocks)), np.bool_)
    code = 1 + base % 2
    blocks[0, 0] = 1 << _half_of(code)
    is_live[code, 0] = True
    spread_rows = spread.load(meter.monitor).on(blocks, is_live, _block_moves(), next_rows)

    def work(start: int, stop: int) -> int:
        return spread_rows.on(np.zeros(FLIPS, np.uint8))(code, start, stop)

    # Each distance takes some three times as long as the one before.
    weights = 3.0 ** np.arange(base + 2)
    for weight in weights / weights.sum():
        code = 3 - code
        meter.part(percent * weight)
        in_slices(work, len(next_rows), _ROWS_AT_ONCE, threads, meter.advance)
