"""The hot loops of `centres`. A state is a row with a mask for each orbit of centres."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from untwist.engine.intrinsics import count_ones
from untwist.engine.kernels import Array, inline, kernel, reads, signed, writes
from untwist.search.beam import REQUEST, child_of, parent_of, step_of
from untwist.solvers.reduction.centre_tables import rank, turned

#: States are scored so many at a time, so that each byte table is used often while it is at hand.
BLOCK = 64
#: States that differ only by face turns would flood a beam, so they share this many keys.
_KEYS_FOR_FACE_TURNS = 64


@inline
def _add_mismatches(
    own: Array, other: Array, is_turned: int, totals: Array, bits: int, mismatch: int
) -> None:
    for row in range(BLOCK):
        beside = signed(other[row])
        if is_turned:
            beside = ((beside << 1) & 0xEEEEEE) | ((beside >> 3) & 0x111111)
        totals[row] += mismatch * count_ones((own[row] ^ beside) & bits)


@kernel
def score_centres(
    byte_tables: Annotated[Array, reads(np.int32, 3)],
    effects: Annotated[Array, reads(np.int32, 2)],  # by step, the byte table of each orbit
    ranks: Annotated[Array, reads(np.int32, 2)],
    heuristics: Annotated[Array, reads(np.uint8, 2)],
    kinds: Annotated[Array, reads(np.int32)],
    neighbours: Annotated[Array, reads(np.int32, 2)],
    counted: Annotated[Array, reads(np.int64)],
    masks: Annotated[Array, writes(np.int32, 2)],
    totals: Annotated[Array, writes(np.int32)],
    states: Annotated[Array, reads(np.int32, 2)],
    requests: Annotated[Array, reads(REQUEST)],
    children: Annotated[Array, writes(np.int64)],
) -> int:
    """`counted` has the bits in which neighbours can mismatch, and the score of each mismatch."""
    request, listed = requests[0], 0
    bits, mismatch, worst = counted[0], counted[1], request.worst
    for first in range(request.first, request.stop, BLOCK):
        rows, block = min(BLOCK, request.stop - first), states[first:]
        for step in range(request.first_step, request.stop_step):
            for row in range(BLOCK):
                totals[row] = 0
            for orbit in range(len(kinds)):
                table, heuristic = byte_tables[effects[step, orbit]], heuristics[kinds[orbit]]
                for row in range(rows):
                    masks[orbit, row] = mask = turned(table, signed(block[row, orbit]))
                    totals[row] += heuristic[rank(ranks, mask)]
            for pair in neighbours:
                _add_mismatches(masks[pair[0]], masks[pair[1]], pair[2], totals, bits, mismatch)
            for row in range(rows):
                if totals[row] < worst:
                    children[listed] = child_of(first + row, step, signed(totals[row]))
                    listed += 1
    return listed


@inline
def _stirred(number: int) -> int:
    return (number ^ (number >> 29)) * 0x2545F4914F6CDD1D + 1


@inline
def _key(state: Array) -> int:
    up_to_face_turns = exact = 0
    for face in range(6):
        every_turn = 0
        for quarters in range(4):
            seen = face
            for mask in state:
                four = (signed(mask) >> (4 * face)) & 15
                seen = seen * 1_000_003 + (((four * 17) >> quarters) & 15)
            every_turn += _stirred(_stirred(seen))
        up_to_face_turns, exact = _stirred(up_to_face_turns + every_turn), _stirred(exact + seen)
    return up_to_face_turns + (exact >> 32) % _KEYS_FOR_FACE_TURNS


@kernel
def make_centres(
    byte_tables: Annotated[Array, reads(np.int32, 3)],
    effects: Annotated[Array, reads(np.int32, 2)],  # by step, the byte table of each orbit
    states: Annotated[Array, reads(np.int32, 2)],
    made: Annotated[Array, writes(np.int32, 2)],
    keys: Annotated[Array, writes(np.int64)],
    children: Annotated[Array, reads(np.int64)],
) -> int:
    for index in range(len(children)):
        state, effect = states[parent_of(children[index])], effects[step_of(children[index])]
        for orbit in range(len(state)):
            made[index, orbit] = turned(byte_tables[effect[orbit]], signed(state[orbit]))
        keys[index] = _key(made[index])
    return 0
