"""A goal and a set of moves, reduced to the points that matter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Labels, Permutation
from untwist.core.move_set import CanonicalState, Moves, MoveSet
from untwist.errors import InputError
from untwist.forking import cached_property

_EXACTLY_COUNTED = 6
_MOST_KINDS_OF_ENDING = 20_000


class Pattern(NamedTuple):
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
    """Patterns side by side, as bytes, with the moves on those bytes."""

    def __init__(self, patterns: list[Pattern], move_set: MoveSet, goal: Labels) -> None:
        self.patterns = patterns
        self.alphabets = [np.unique(pattern.labels(goal)) for pattern in patterns]
        if max(map(len, self.alphabets), default=0) > 256:
            raise InputError("a search allows at most 256 pieces times orientations in one orbit")
        parts, offset = [np.zeros((len(move_set.moves), 0), np.intp)], 0
        for pattern in patterns:
            sources = move_set.permutations[:, pattern.points]
            parts.append(offset + pattern.points.searchsorted(sources))
            offset += len(pattern.points)
        self.permutations = np.hstack(parts)

    def bytes_of(self, state: Labels) -> NDArray[np.uint8]:
        pairs = zip(self.patterns, self.alphabets, strict=True)
        parts = [alphabet.searchsorted(pattern.labels(state)) for pattern, alphabet in pairs]
        return np.concatenate([np.zeros(0, np.intp), *parts]).astype(np.uint8)

    def labels_of(self, rows: NDArray[np.uint8]) -> Labels:
        """From rows of bytes back to the patterns' labels, side by side."""
        parts = np.split(
            rows, np.cumsum([len(pattern.points) for pattern in self.patterns]), axis=1
        )
        return np.hstack(
            [alphabet[part] for alphabet, part in zip(self.alphabets, parts, strict=False)]
        )


class Space:
    def __init__(self, move_set: MoveSet, goal: Labels) -> None:
        self.move_set = move_set
        self.goal = goal
        #: A brief try at the group of the moves came to nothing.
        self.has_slow_group = False

    def within_two_moves(self, states: Labels) -> Moves | None:
        """A shortest solution of any of the states, if there is one that short."""
        if (states == self.goal).all(axis=1).any():
            return []
        last_moves = self._last_moves
        for state in states:
            if (last := last_moves.get(state.tobytes())) is not None:
                return [last]
        for state in states:
            for first, after in enumerate(state[self.move_set.permutations]):
                if (last := last_moves.get(after.tobytes())) is not None:
                    return [first, last]
        return None

    @cached_property
    def _last_moves(self) -> dict[bytes, int]:
        """For each state that is one move from the goal, the first move that takes it there."""
        before = self.goal[self.move_set.permutations.argsort(axis=1)]
        return {state.tobytes(): move for move, state in reversed(list(enumerate(before)))}

    def has_the_goals_pieces(self, states: Labels) -> NDArray[np.bool_]:
        """For each state: whether every set of points that moves mix holds what the goal's does."""
        own, wanted = (np.sort(labels + self._set_offsets) for labels in (states, self.goal))
        alike: NDArray[np.bool_] = (own == wanted).all(axis=1)
        return alike

    @cached_property
    def _set_offsets(self) -> Labels:
        return leaders_of(self.move_set.permutations).astype(np.int64) << 32

    @cached_property
    def patterns(self) -> list[Pattern]:
        """One for each set of slots among which pieces travel, unless it always looks the same."""
        found = []
        for orbit in self.move_set.definition.orbits:
            n = orbit.orientations
            sources = (self.move_set.permutations[:, orbit.points][:, ::n] - orbit.first_point) // n
            for slots in _components(sources):
                points = (orbit.first_point + slots[:, None] * n + np.arange(n)).ravel()
                moves = (self.move_set.permutations[:, points] != points).any()
                if moves and len(set(self.goal[points].tolist())) > 1:
                    found.append(Pattern(points, n, 1, 0, self._bound(self.goal[points], n)))
        return found

    @property
    def fits_in_bytes(self) -> bool:
        return all(len(np.unique(each.labels(self.goal))) <= 256 for each in self.patterns)

    def split(self, pattern: Pattern) -> list[Pattern]:
        """Where its pieces are, and how they are turned."""
        n = pattern.orientations
        halves = [pattern._replace(divisor=n), pattern._replace(modulus=n)]
        return [half._replace(bound=self._bound(half.labels(self.goal), n)) for half in halves]

    @staticmethod
    def _bound(labels: Labels, n: int) -> int:
        slots = [frozenset(slot) for slot in labels.reshape(-1, n).tolist()]
        alike = prod(map(factorial, Counter(slots).values()))
        return factorial(len(slots)) // alike * prod(map(len, slots))

    def sequences(self, length: int) -> float:
        """About how many canonical sequences of this length there are."""
        counts = self._sequence_counts
        if length < len(counts) or not counts[-1]:
            return counts[min(length, len(counts) - 1)]
        growth = (counts[-1] / counts[-3]) ** 0.5 if len(counts) > 2 else counts[-1]
        return float(counts[-1] * growth ** min(length - len(counts) + 1, 80))

    @cached_property
    def _sequence_counts(self) -> list[float]:
        moves = len(self.move_set.moves)
        # By cost, and then by the canonical state that they end in.
        endings: defaultdict[int, Counter[CanonicalState]] = defaultdict(Counter)
        endings[0][CanonicalState()] = 1
        counts = [1.0]
        for spent in range(_EXACTLY_COUNTED):
            if len(endings[spent]) * moves >= _MOST_KINDS_OF_ENDING:
                break
            for state, count in endings[spent].items():
                for _, cost, following in self.move_set.successors(state):
                    endings[spent + cost][following] += count
            counts.append(endings[spent + 1].total())
        return counts


def space_for(move_set: MoveSet, goal: Labels) -> Space:
    """The same object each time, so that what is known about it is found again."""
    return _space(move_set, goal.tobytes())


@lru_cache(maxsize=32)
def _space(move_set: MoveSet, goal: bytes) -> Space:
    return Space(move_set, np.frombuffer(goal, np.int64))


def leaders_of(sources: Permutation) -> Permutation:
    """For each place, the lowest that moves can connect it to."""
    leaders = np.arange(sources.shape[1])
    while ((lowered := np.minimum(leaders, leaders[sources].min(axis=0))) != leaders).any():
        leaders = lowered[lowered]
    return leaders


def are_among(keys: NDArray[Any], in_order: NDArray[Any]) -> NDArray[np.bool_]:
    """As `np.isin`, which would sort the known keys again."""
    return np.asarray(in_order.take(in_order.searchsorted(keys), mode="clip") == keys)


def _components(sources: Permutation) -> Iterator[Permutation]:
    leaders = leaders_of(sources)
    return (np.flatnonzero(leaders == leader) for leader in sorted(set(leaders.tolist())))
