"""The moves of each metric, and the automaton that admits only their canonical sequences."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import Cubes, Stickers
from untwist.search.cube3.symmetry import AXES, move_images

_QUARTERS = (0, 1, 3)
_UD_AXIS = 0


class AxialMove(NamedTuple):
    """Quarter turns clockwise of an axis's two faces: U and D, R and L, or F and B."""

    axis: int
    first: int
    second: int

    @classmethod
    def of(cls, turns: list[int]) -> AxialMove:
        """From face turns on one axis."""
        amounts = [0, 0]
        for turn in turns:
            amounts[turn // 3 // AXES] += turn % 3 + 1
        return cls(turns[0] // 3 % AXES, amounts[0] % 4, amounts[1] % 4)

    @property
    def turns(self) -> list[int]:
        faces = (self.axis, self.first), (self.axis + AXES, self.second)
        return [3 * face + amount - 1 for face, amount in faces if amount]

    @property
    def faces(self) -> set[int]:
        return {turn // 3 for turn in self.turns}

    @property
    def is_in_subgroup(self) -> bool:
        return self.axis == _UD_AXIS or not (self.first % 2 or self.second % 2)

    def then(self, other: AxialMove) -> AxialMove:
        return AxialMove(
            self.axis, (self.first + other.first) % 4, (self.second + other.second) % 4
        )

    def conjugated(self, symmetry: Stickers) -> AxialMove:
        return AxialMove.of([move_images(symmetry)[turn] for turn in self.turns])


#: What the moves on the last axis have come to, or None at the start.
LastAxis = AxialMove | None


class MetricMoves:
    """Phase 1 takes the first `count` moves, each of length 1. Phase 2 takes those in the subgroup.

    Where only quarter turns count as one, phase 2 has some more: half turns, of length 2.
    """

    def __init__(self, metric: str) -> None:
        is_axial, is_quarters = metric in ("atm", "aqtm"), metric in ("qtm", "aqtm")
        pairs = [pair for pair in product(range(4), repeat=2) if any(pair)]
        pairs = [pair for pair in pairs if is_axial or not all(pair)]
        units = [pair for pair in pairs if not is_quarters or set(pair) <= set(_QUARTERS)]
        units.sort(key=lambda pair: (not all(pair), not pair[0]))
        self.moves = [AxialMove(axis, *pair) for axis in range(AXES) for pair in units]
        self.count = len(self.moves)
        self._words = self._shortest_words()
        every = (AxialMove(axis, *pair) for axis in range(AXES) for pair in pairs)
        self.moves += [s for s in every if s not in self.moves and _needs_own_move(s)]
        self.lengths = [len(self._words[move]) for move in self.moves]
        self.in_phase2 = [n for n, move in enumerate(self.moves) if move.is_in_subgroup]
        self.states: list[LastAxis] = [None, *self._words]
        # Where any move of a face or an axis undoes into another, they all lead the same way.
        size = 1 if is_quarters else 15 if is_axial else 3
        self.groups = [number // size for number in range(self.count)]

    def _shortest_words(self) -> dict[AxialMove, tuple[AxialMove, ...]]:
        """For each turning of an axis, the one way to do it that is searched.

        It turns no face only to turn it back, as `F B, F B'` would for `F2`: on five faces, that
        face may be the one that cannot turn.
        """
        words: dict[AxialMove, tuple[AxialMove, ...]] = {move: (move,) for move in self.moves}
        for _ in range(3):
            for (done, word), move in product(list(words.items()), self.moves):
                whole = done.then(move)
                if move.axis == done.axis and done.faces | move.faces == whole.faces:
                    words.setdefault(whole, (*word, move))
        return words

    def after(self, state: LastAxis, move: AxialMove) -> LastAxis:
        """None if the move may not be taken here."""
        if state is None or state.axis != move.axis:
            return move
        whole = state.then(move)
        return whole if self._words.get(whole) == self._words[state] + self._words[move] else None

    def cubes(self) -> Cubes:
        """What each move does to a solved cube."""
        turns = np.vstack([coordinates.move_cubes(), coordinates.solved()])
        first, second = np.array([[*move.turns, -1][:2] for move in self.moves]).T
        return coordinates.composed(turns[first], turns[second])


def _needs_own_move(move: AxialMove) -> bool:
    return move.is_in_subgroup and move.axis != _UD_AXIS


moves_of = cache(MetricMoves)
