"""Edge pairing on a cube whose centres are solved, one depth of wide move at a time.

A wide move parts four edges between two of their orbits, and joins the halves in another way. It
parts no other orbits, and face turns part none. So each depth is a puzzle of its own: to sort a
permutation of 24 with cycles of four, while face turns choose which four.

A beam searches it with the steps of `edge_steps`, and prefers states with few unpaired halves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, writes
from untwist.engine.monitor import Monitor
from untwist.search.beam import REQUEST, Beam, SearchSpace, child_of, parent_of, score_of, step_of
from untwist.solvers.reduction.edge_steps import CLOSED, STEP, moves_of, steps_for
from untwist.solvers.reduction.finish import as_cube3
from untwist.solvers.reduction.moves import LayerMoves
from untwist.solvers.reduction.orbits import SLOTS, homes

_LONGEST_PATH = 80
#: Scores: for each unpaired half, and each block that must still be turned back.
_UNPAIRED, _TURNED_BLOCK = 4, 3
_ENDINGS, _HASH_FACTOR = 1 << 19, 1_000_003

STATE = np.dtype(
    [
        # For each slot: where the inner half is that its outer half belongs with.
        ("partners", np.uint8, SLOTS),
        ("axis", np.uint8),
        # The quarter turns of the block at each end of that axis, two bits each.
        ("turned", np.uint8),
    ]
)


def paired_edges(move_set: LayerMoves, state: bytes, width: int, monitor: Monitor) -> Moves:
    """Moves that leave a 3x3x3 that can be solved. No orbit of wings may be odd."""
    moves: list[int] = []
    depths = range(move_set.size // 2, 1, -1)
    for done, depth in enumerate(depths):
        report = partial(monitor.step, "searching", "Pairing the edges", done, len(depths))
        ever_wider = (
            _pairings(move_set, state, depth, width << n, report, monitor) for n in count()
        )
        # Half of the ways to pair the middle of an even cube leave PLL parity.
        pairing = next(
            each
            for pairings in ever_wider
            for each in pairings
            if 2 * depth < move_set.size or as_cube3(move_set.after(state, each))
        )
        state = move_set.after(state, pairing)
        moves += pairing
    return moves


def _pairings(
    move_set: LayerMoves,
    state: bytes,
    depth: int,
    width: int,
    report: Callable[[], None],
    monitor: Monitor,
) -> Iterator[Moves]:
    """Moves that pair the two orbits that wide moves of this depth part, shortest first."""
    outer, inner = homes(state)[depth - 1 : depth + 1]
    if (outer == inner).all():
        yield []
    is_middle = 2 * depth == move_set.size
    steps, by_length = steps_for(is_middle)
    score = score_pairings.load(monitor).on(steps, _endings(is_middle), np.array([is_middle]))
    space = SearchSpace(by_length, score, make_pairings.load(monitor).on(steps))
    start = np.array([(inner.argsort()[outer], CLOSED, 0)], STATE)
    beam = Beam(space, start, np.zeros(1, int), width, _LONGEST_PATH)
    for children in beam.levels(monitor):
        report()
        for child in (child for child in children.tolist() if not score_of(child)):
            # What a step's number means depends on the axis that is open.
            path = (steps[beam.states[node]["axis"], step] for node, step in beam.path(child))
            yield [move for step in path for move in moves_of(step, move_set, depth)]


@cache
def _endings(is_middle: bool) -> NDArray[np.int64]:
    """A hash table of the states that one step finishes, which look no better than many others."""
    steps = steps_for(is_middle).records[:CLOSED].ravel()
    steps = steps[steps["length"] > 0]
    weights = np.cumprod(np.full(SLOTS, _HASH_FACTOR))[::-1]
    keys = steps["joins"] @ weights + 4 * steps["turned"].argmin(axis=1) + steps["axis"]
    table = np.zeros(_ENDINGS, np.int64)
    table[(keys >> 8) & (_ENDINGS - 1)] = keys
    return table


@inline
def _key_after(state: Record, step: Record) -> int:
    key, turned = 0, signed(step.turned[state.turned])
    for slot in range(SLOTS):
        key += signed(step.inner_targets[state.partners[step.outer_sources[slot]]])
        key *= _HASH_FACTOR
    return key + 4 * turned + (signed(step.axis) if turned else CLOSED)


@kernel
def score_pairings(
    steps: Annotated[Array, reads(STEP, 2)],
    endings: Annotated[Array, reads(np.int64)],
    is_middle: Annotated[Array, reads(np.bool_)],
    states: Annotated[Array, reads(STATE)],
    requests: Annotated[Array, reads(REQUEST)],
    children: Annotated[Array, writes(np.int64)],
) -> int:
    request, listed = requests[0], 0
    # In the middle of an even cube, each half shows in two slots.
    shift, worst = signed(is_middle[0]), request.worst
    for node in range(request.first, request.stop):
        state = states[node]
        for number in range(request.first_step, request.stop_step):
            step = steps[state.axis, number]
            if step.length == 0:
                break
            unpaired, turned = 0, signed(step.turned[state.turned])
            for slot in range(SLOTS):
                unpaired += state.partners[slot] != step.joins[slot]
            unpaired >>= shift
            blocks = signed((turned & 3) > 0) + signed(turned > 3)
            score = _UNPAIRED * unpaired + _TURNED_BLOCK * blocks
            if unpaired <= 4:
                key = _key_after(state, step)
                score = 1 if endings[(key >> 8) & (_ENDINGS - 1)] == key else score
            children[listed] = child_of(node, number, score)
            listed += score < worst
    return listed


@kernel
def make_pairings(
    steps: Annotated[Array, reads(STEP, 2)],
    states: Annotated[Array, reads(STATE)],
    made: Annotated[Array, writes(STATE)],
    keys: Annotated[Array, writes(np.int64)],
    children: Annotated[Array, reads(np.int64)],
) -> int:
    for index in range(len(children)):
        state, after = states[parent_of(children[index])], made[index]
        step = steps[state.axis, step_of(children[index])]
        for slot in range(SLOTS):
            after.partners[slot] = step.inner_targets[state.partners[step.outer_sources[slot]]]
        after.turned = step.turned[state.turned]
        after.axis = step.axis if after.turned else CLOSED
        keys[index] = _key_after(state, step)
    return 0
