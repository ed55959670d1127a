"""The steps of each metric, and the one order in which a search may take them."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import Cubes, Stickers
from untwist.search.cube3.symmetry import AXES, move_images

_QUARTERS = (0, 1, 3)
_UPRIGHT_AXIS = 0


class AxisStep(NamedTuple):
    """Quarter turns clockwise of an axis's two faces: U and D, R and L, or F and B."""

    axis: int
    first: int
    second: int

    @classmethod
    def of(cls, moves: list[int]) -> AxisStep:
        """From face turns on one axis."""
        amounts = [0, 0]
        for move in moves:
            amounts[move // 3 // AXES] += move % 3 + 1
        return cls(moves[0] // 3 % AXES, amounts[0] % 4, amounts[1] % 4)

    @property
    def moves(self) -> list[int]:
        faces = (self.axis, self.first), (self.axis + AXES, self.second)
        return [3 * face + amount - 1 for face, amount in faces if amount]

    @property
    def faces(self) -> set[int]:
        return {move // 3 for move in self.moves}

    @property
    def is_in_subgroup(self) -> bool:
        return self.axis == _UPRIGHT_AXIS or not (self.first % 2 or self.second % 2)

    def then(self, other: AxisStep) -> AxisStep:
        return AxisStep(self.axis, (self.first + other.first) % 4, (self.second + other.second) % 4)

    def conjugated(self, symmetry: Stickers) -> AxisStep:
        return AxisStep.of([move_images(symmetry)[move] for move in self.moves])


#: What the steps on the last axis have come to, or None at the start.
StepContext = AxisStep | None


class MetricSteps:
    """Phase 1 takes the first `count` steps, each of length 1. Phase 2 takes those in the subgroup.

    Where only quarter turns count as one, phase 2 has some more: half turns, of length 2.
    """

    def __init__(self, metric: str) -> None:
        is_axial, is_quarters = metric in ("atm", "aqtm"), metric in ("qtm", "aqtm")
        pairs = [pair for pair in product(range(4), repeat=2) if any(pair)]
        pairs = [pair for pair in pairs if is_axial or not all(pair)]
        units = [pair for pair in pairs if not is_quarters or set(pair) <= set(_QUARTERS)]
        units.sort(key=lambda pair: (not all(pair), not pair[0]))
        self.steps = [AxisStep(axis, *pair) for axis in range(AXES) for pair in units]
        self.count = len(self.steps)
        self._words = self._shortest_words()
        every = (AxisStep(axis, *pair) for axis in range(AXES) for pair in pairs)
        self.steps += [s for s in every if s not in self.steps and _needs_own_step(s)]
        self.lengths = [len(self._words[step]) for step in self.steps]
        self.in_phase2 = [n for n, step in enumerate(self.steps) if step.is_in_subgroup]
        self.contexts: list[StepContext] = [None, *self._words]
        # Where any step of a face or an axis undoes into another, they all lead the same way.
        size = 1 if is_quarters else 15 if is_axial else 3
        self.groups = [number // size for number in range(self.count)]

    def _shortest_words(self) -> dict[AxisStep, tuple[AxisStep, ...]]:
        """For each turning of an axis, the one way to do it that is searched.

        It turns no face only to turn it back, as `F B, F B'` would for `F2`: on five faces, that
        face may be the one that cannot turn.
        """
        words: dict[AxisStep, tuple[AxisStep, ...]] = {step: (step,) for step in self.steps}
        for _ in range(3):
            for (done, word), step in product(list(words.items()), self.steps):
                whole = done.then(step)
                if step.axis == done.axis and done.faces | step.faces == whole.faces:
                    words.setdefault(whole, (*word, step))
        return words

    def after(self, context: StepContext, step: AxisStep) -> StepContext:
        """None if the step may not be taken here."""
        if context is None or context.axis != step.axis:
            return step
        whole = context.then(step)
        return whole if self._words.get(whole) == self._words[context] + self._words[step] else None

    def cubes(self) -> Cubes:
        """What each step does to a solved cube."""
        turns = np.vstack([coordinates.move_cubes(), coordinates.solved()])
        first, second = np.array([[*step.moves, -1][:2] for step in self.steps]).T
        return coordinates.composed(turns[first], turns[second])


def _needs_own_step(step: AxisStep) -> bool:
    return step.is_in_subgroup and step.axis != _UPRIGHT_AXIS


steps_of = cache(MetricSteps)
