"""Bloom filters in a kernel: sets of hashed states that may wrongly say "present", never "absent".

A state sets four bits of one word, so that a test costs one cache miss.
"""

from __future__ import annotations

from untwist.engine.kernels import inline

LOW_HALF = (1 << 32) - 1


@inline
def word_of(hashed: int, words: int) -> int:
    """Which of so many words holds the state."""
    return (((hashed >> 32) & LOW_HALF) * words) >> 32


@inline
def bits_of(hashed: int) -> int:
    bits = 0
    for shift in range(0, 24, 6):
        bits |= 1 << ((hashed >> shift) & 63)
    return bits


@inline
def holds(word: int, hashed: int) -> int:
    """1 if the word has all the state's bits, and else 0."""
    for_all = 1
    for shift in range(0, 24, 6):
        for_all &= word >> ((hashed >> shift) & 63)
    return for_all
