"""The hot loops of `sorting`. A state is a row with a mask for each orbit of centres."""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import count_ones
from untwist.engine.kernels import Array, inline, kernel, reads, signed, writes
from untwist.solvers.reduction.centre_tables import rank, turned

#: States are scored so many at a time, so that each turner is used often while it is at hand.
BLOCK = 64
#: The turners, and for each step which of them each orbit takes.
_STEPS = reads(np.int32, 3), reads(np.int32, 2)
#: The ranking, the tables of remoteness, each orbit's kind, and the pairs of neighbours.
_GUIDES = reads(np.int32, 2), reads(np.uint8, 2), reads(np.int32), reads(np.int32, 2)
_ROOM = writes(np.int32, 2), writes(np.int32)


@inline
def _add_seams(own: Array, other: Array, is_spun: int, totals: Array, bits: int, seam: int) -> None:
    for row in range(BLOCK):
        beside = signed(other[row])
        if is_spun:
            beside = ((beside << 1) & 0xEEEEEE) | ((beside >> 3) & 0x111111)
        totals[row] += seam * count_ones((own[row] ^ beside) & bits)


@kernel(*_STEPS, *_GUIDES, *_ROOM, reads(np.int32, 2), writes(np.int32, 2))
def score_sorting(
    turners: Array,
    effects: Array,
    ranks: Array,
    remoteness: Array,
    kinds: Array,
    neighbours: Array,
    masks: Array,
    totals: Array,
    states: Array,
    scores: Array,
    bits: int,
    seam: int,
) -> int:
    for first in range(0, len(states), BLOCK):
        rows = min(BLOCK, len(states) - first)
        for step in range(len(effects)):
            for row in range(BLOCK):
                totals[row] = 0
            for orbit in range(len(kinds)):
                turner, table = turners[effects[step, orbit]], remoteness[kinds[orbit]]
                for row in range(rows):
                    masks[orbit, row] = mask = turned(turner, signed(states[first + row, orbit]))
                    totals[row] += table[rank(ranks, mask)]
            for pair in neighbours:
                _add_seams(masks[pair[0]], masks[pair[1]], pair[2], totals, bits, seam)
            for row in range(rows):
                scores[first + row, step] = totals[row]
    return 0


@kernel(*_STEPS, writes(np.int32, 2), reads(np.intp))
def turn_masks(turners: Array, effects: Array, states: Array, steps: Array) -> int:
    for row in range(len(states)):
        effect, state = effects[steps[row]], states[row]
        for orbit in range(len(state)):
            state[orbit] = turned(turners[effect[orbit]], signed(state[orbit]))
    return 0


@inline
def _stirred(number: int) -> int:
    return (number ^ (number >> 29)) * 0x2545F4914F6CDD1D + 1


@kernel(reads(np.int32, 2), writes(np.int64))
def key_masks(states: Array, keys: Array, spins_kept: int) -> int:
    """States that differ only in how their faces are spun would flood a beam. They share keys."""
    for row in range(len(states)):
        unspun = exact = 0
        for face in range(6):
            every_spin = 0
            for spin in range(4):
                seen = face
                for mask in states[row]:
                    four = (signed(mask) >> (4 * face)) & 15
                    seen = seen * 1_000_003 + (((four * 17) >> spin) & 15)
                every_spin += _stirred(_stirred(seen))
            unspun, exact = _stirred(unspun + every_spin), _stirred(exact + seen)
        keys[row] = unspun + (exact >> 32) % spins_kept
    return 0
