"""A goal and a set of moves, reduced to the points that matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.errors import InputError
from untwist.puzzle.costs import Generators
from untwist.puzzle.definition import Labels, Permutation

_EXACTLY_COUNTED = 6
_MOST_KINDS_OF_ENDING = 20_000


class Aspect(NamedTuple):
    """Part of a state that moves change without regard to the rest: some points, relabelled."""

    points: Permutation
    orientations: int
    #: Labels are divided by one and taken modulo the other, unless that is 0.
    divisor: int
    modulus: int
    #: It takes no more values than this.
    bound: int

    def labels(self, state: Labels) -> Labels:
        labels = state[self.points] // self.divisor
        return labels % self.modulus if self.modulus else labels


class Projection:
    """Aspects side by side, as bytes, with the moves on those bytes."""

    def __init__(self, aspects: list[Aspect], generators: Generators, goal: Labels) -> None:
        self.aspects = aspects
        self.alphabets = [np.unique(aspect.labels(goal)) for aspect in aspects]
        if max(map(len, self.alphabets), default=0) > 256:
            raise InputError("a search allows at most 256 pieces times orientations in one orbit")
        parts, offset = [np.zeros((len(generators.moves), 0), np.intp)], 0
        for aspect in aspects:
            sources = generators.permutations[:, aspect.points]
            parts.append(offset + aspect.points.searchsorted(sources))
            offset += len(aspect.points)
        self.permutations = np.hstack(parts)

    def bytes_of(self, state: Labels) -> NDArray[np.uint8]:
        pairs = zip(self.aspects, self.alphabets, strict=True)
        parts = [alphabet.searchsorted(aspect.labels(state)) for aspect, alphabet in pairs]
        return np.concatenate([np.zeros(0, np.intp), *parts]).astype(np.uint8)


class Space:
    def __init__(self, generators: Generators, goal: Labels) -> None:
        self.generators = generators
        self.goal = goal

    @cached_property
    def aspects(self) -> list[Aspect]:
        """One for each set of slots among which pieces travel, unless it always looks the same."""
        found = []
        for orbit in self.generators.definition.orbits:
            n = orbit.orientations
            sources = (
                self.generators.permutations[:, orbit.points][:, ::n] - orbit.first_point
            ) // n
            for slots in _components(sources):
                points = (orbit.first_point + slots[:, None] * n + np.arange(n)).ravel()
                moves = (self.generators.permutations[:, points] != points).any()
                if moves and len(set(self.goal[points].tolist())) > 1:
                    found.append(Aspect(points, n, 1, 0, self._bound(self.goal[points], n)))
        return found

    def split(self, aspect: Aspect) -> list[Aspect]:
        """Where its pieces are, and how they are turned."""
        n = aspect.orientations
        halves = [aspect._replace(divisor=n), aspect._replace(modulus=n)]
        return [half._replace(bound=self._bound(half.labels(self.goal), n)) for half in halves]

    @staticmethod
    def _bound(labels: Labels, n: int) -> int:
        slots = [frozenset(slot) for slot in labels.reshape(-1, n).tolist()]
        alike = prod(map(factorial, Counter(slots).values()))
        return factorial(len(slots)) // alike * prod(map(len, slots))

    def sequences(self, length: int) -> float:
        """About how many move sequences of this length a walk visits."""
        counts = self._sequence_counts
        if length < len(counts) or not counts[-1]:
            return counts[min(length, len(counts) - 1)]
        growth = (counts[-1] / counts[-3]) ** 0.5 if len(counts) > 2 else counts[-1]
        return float(counts[-1] * growth ** min(length - len(counts) + 1, 80))

    @cached_property
    def _sequence_counts(self) -> list[float]:
        generators = self.generators
        # Sequences are counted by what decides their future: the banned faces and the last run.
        endings = Counter({(0, -1, 0): 1})
        counts = [1.0]
        while (
            len(counts) <= _EXACTLY_COUNTED
            and len(endings) * len(generators.moves) < _MOST_KINDS_OF_ENDING
        ):
            following: Counter[tuple[int, int, int]] = Counter()
            for (banned, last, in_a_row), count in endings.items():
                for move, (face, most) in enumerate(
                    zip(generators.faces, generators.most_in_a_row, strict=True)
                ):
                    if move == last or not banned >> face & 1:
                        run = in_a_row + 1 if move == last else 1
                        key = (move, run) if run < most else (-1, 0)
                        following[generators.banned_after(banned, face), *key] += count
            endings = following
            counts.append(endings.total())
        return counts


def _components(sources: Permutation) -> Iterator[Permutation]:
    leaders = np.arange(sources.shape[1])
    while ((lowered := np.minimum(leaders, leaders[sources].min(axis=0))) != leaders).any():
        leaders = lowered
    return (np.flatnonzero(leaders == leader) for leader in sorted(set(leaders.tolist())))
