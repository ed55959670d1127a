"""The kernel's reading of the near table, which holds only what lies near each phase's goal.

A search is nearly always on its way in, so most of its nodes are among the one state in sixteen
that is within eight moves of the subgroup. Only those have hints, one after another. To find them,
a *directory* has a bit for every state, and counts the bits that came before.
"""

from __future__ import annotations

from untwist.engine.intrinsics import count_ones, prefetch
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
from untwist.search.cube3.coordinates import TWISTS
from untwist.search.cube3.symmetry import UPRIGHT
from untwist.solvers.two_phase.records import (
    NEAR_PHASE2,
    STATES_IN_WORD,
    WORDS_IN_BLOCK,
)


@inline
def reduced_entry(classes: Record, flip_slice: int, twist: int) -> tuple[int, int]:
    """The entry in a table that is reduced by symmetry, and the symmetry that leads to it."""
    found = classes.flip_slice_class[unsigned(flip_slice)]
    symmetry = found % UPRIGHT
    return found // UPRIGHT * TWISTS + classes.twist_image[symmetry, twist], symmetry


@inline
def _word_and_bit(entry: int) -> tuple[int, int]:
    word = signed(unsigned(entry) // unsigned(STATES_IN_WORD))
    return word, entry - word * STATES_IN_WORD


@inline
def prefetch_directory(near: Record, entry: int) -> None:
    prefetch(near.directory, _word_and_bit(entry)[0])


@inline
def is_listed(near: Record, entry: int) -> int:
    word, bit = _word_and_bit(entry)
    return (signed(near.directory[unsigned(word)]) >> bit) & 1


@inline
def hint_number(near: Record, entry: int) -> int:
    """0 for a state that is not listed, whose hint says only that it is beyond them all."""
    word, bit = _word_and_bit(entry)
    bits = signed(near.directory[unsigned(word)])
    before_word = (bits >> STATES_IN_WORD) & ((1 << (64 - STATES_IN_WORD)) - 1)
    before = near.block_starts[unsigned(word // WORDS_IN_BLOCK)] + before_word
    number: int = (before + count_ones(bits & ((1 << bit) - 1))) * ((bits >> bit) & 1)
    return number


@inline
def least_phase2(bits: Array, entry: int) -> int:
    """For phase 2 the bit is all there is."""
    return 0 if (bits[unsigned(entry >> 3)] >> (entry & 7)) & 1 else NEAR_PHASE2 + 1
