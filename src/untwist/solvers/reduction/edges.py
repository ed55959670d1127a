"""Pairing the edges of a cube whose centres are solved, one cut at a time.

A wide move parts four edges at its own cut, and joins their halves in another way. It does nothing
to the other cuts, and face turns do nothing to any. So each cut is a puzzle of its own: to sort a
permutation of 24 with cycles of four, while face turns choose which four.

A beam searches it with the steps of `pairing_steps`, and prefers states with few halves astray.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, writes
from untwist.engine.monitor import Monitor
from untwist.search.beam import BARRED, Indices, States, Terrain, levels
from untwist.solvers.reduction.edge_steps import CLOSED, STEP, moves_of, steps_for
from untwist.solvers.reduction.finish import skeleton_of
from untwist.solvers.reduction.moves import LayerMoves
from untwist.solvers.reduction.orbits import BORDERS, homes

_MOST_LEVELS = 80
#: Scores: for each half that is astray, and each block that must still be turned back.
_ASTRAY, _TURNED_BLOCK = 4, 3
_ENDINGS, _HASH_FACTOR = 1 << 19, 1_000_003

STATE = np.dtype(
    [
        # For each border: where the inner half is that its outer half belongs with.
        ("partners", np.uint8, BORDERS),
        ("axis", np.uint8),
        # The quarter turns of the block at each end of that axis, two bits each.
        ("turned", np.uint8),
    ]
)


def paired(layers: LayerMoves, state: bytes, width: int, monitor: Monitor) -> Moves:
    """Moves that leave a 3x3x3 that can be solved. No column of wings may be odd."""
    moves: list[int] = []
    depths = range(layers.size // 2, 1, -1)
    for done, depth in enumerate(depths):
        report = partial(monitor.step, "searching", "Pairing the edges", done, len(depths))
        cut = _Cut(layers, depth, monitor)
        ever_wider = (cut.ways(state, width << n, report) for n in count())
        way = next(way for ways in ever_wider for way in ways)
        state = layers.after(state, way)
        moves += way
    return moves


class _Cut(Terrain):
    def __init__(self, layers: LayerMoves, depth: int, monitor: Monitor) -> None:
        self.layers = layers
        self.depth = depth
        self.is_middle = 2 * depth == layers.size
        self.steps, self.steps_by_length = steps_for(self.is_middle)
        self.kernel = score_pairing.load(monitor).on(self.steps, _endings(self.is_middle))

    def ways(self, state: bytes, width: int, report: Callable[[], None]) -> Iterator[Moves]:
        outer, inner = homes(state)[self.depth - 1 : self.depth + 1]
        root = np.array([(inner.argsort()[outer], CLOSED, 0)], STATE)
        for level in islice(levels(self, root, width), _MOST_LEVELS):
            report()
            is_paired = (level.states["partners"] == np.arange(BORDERS)).all(axis=1)
            for row in np.flatnonzero(is_paired & (level.states["axis"] == CLOSED)).tolist():
                moves = list(self._moves(level.way_to(row)[1]))
                # Half of the ways to pair an even cube leave two edges swapped.
                if not self.is_middle or skeleton_of(self.layers.after(state, moves)):
                    yield moves

    def _moves(self, numbers: list[int]) -> Iterator[int]:
        """What a step's number means depends on the axis that is open."""
        state = np.array([(np.arange(BORDERS), CLOSED, 0)], STATE)
        for number in numbers:
            yield from moves_of(self.steps[state["axis"][0], number], self.layers, self.depth)
            state = self.after(state, np.array([number]))

    def scores(self, states: States) -> NDArray[np.int32]:
        scores = np.empty((len(states), self.steps.shape[1]), np.int32)
        self.kernel.on(states, scores)(self.is_middle)
        return scores

    def after(self, states: States, steps: Indices) -> States:
        records, rows = self.steps[states["axis"], steps], np.arange(len(states))
        partners = states["partners"][rows[:, None], records["outer_sources"]]
        after = np.empty_like(states)
        after["partners"] = records["inner_targets"][rows[:, None], partners]
        after["turned"] = records["turned"][rows, states["turned"]]
        after["axis"] = np.where(after["turned"], records["axis"], CLOSED)
        return after

    def keys(self, states: States) -> NDArray[np.int64]:
        return _keys(states)


def _keys(states: States) -> NDArray[np.int64]:
    weights = np.cumprod(np.full(BORDERS, _HASH_FACTOR))[::-1]
    keys: NDArray[np.int64] = states["partners"] @ weights + 4 * states["turned"] + states["axis"]
    return keys


@cache
def _endings(is_middle: bool) -> NDArray[np.int64]:
    """A hash table of the states that one step finishes, which look no better than many others."""
    steps = steps_for(is_middle).records[:CLOSED].ravel()
    steps = steps[steps["length"] > 0]
    states = np.zeros(len(steps), STATE)
    states["partners"], states["axis"] = steps["joins"], steps["axis"]
    states["turned"] = steps["turned"].argmin(axis=1)
    keys, table = _keys(states), np.zeros(_ENDINGS, np.int64)
    table[(keys >> 8) & (_ENDINGS - 1)] = keys
    return table


@inline
def _leads_to_an_ending(state: Record, step: Record, endings: Array) -> bool:
    key = 0
    for border in range(BORDERS):
        key += signed(step.inner_targets[state.partners[step.outer_sources[border]]])
        key *= _HASH_FACTOR
    key += 4 * signed(step.turned[state.turned]) + signed(step.axis)
    return signed(endings[(key >> 8) & (_ENDINGS - 1)]) == key


@kernel(reads(STEP, 2), reads(np.int64), reads(STATE), writes(np.int32, 2))
def score_pairing(
    steps: Array, endings: Array, states: Array, scores: Array, is_middle: int
) -> int:
    for row in range(len(states)):
        state = states[row]
        for number in range(steps.shape[1]):
            step = steps[state.axis, number]
            if step.length == 0:
                scores[row, number] = BARRED
                continue
            astray, turned = 0, signed(step.turned[state.turned])
            for border in range(BORDERS):
                astray += state.partners[border] != step.joins[border]
            astray >>= is_middle  # there each half shows on two borders
            blocks = signed((turned & 3) > 0) + signed(turned > 3)
            score = _ASTRAY * astray + _TURNED_BLOCK * blocks
            if astray <= 4 and _leads_to_an_ending(state, step, endings):
                score = 1
            scores[row, number] = score
    return 0
