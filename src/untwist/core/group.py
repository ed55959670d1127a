"""A permutation group as a chain of stabilisers, by the random Schreier-Sims method.

Level i holds the elements that fix the base points before it, with one such element for each
place that its own base point can be taken to. Every element is then one product of those, which
gives the group's size, uniform random elements, and a test of what can be reached.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import inf, prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Labels, Permutation
from untwist.forking import cached_property

# An incomplete chain lets a random element through at most half of the time.
_SIFTS_IN_A_ROW = 64
_MOST_TRIES, _TRIES_BETWEEN_CHECKS = 100_000, 64


class Undecided(Exception):
    """Identical pieces left too many cases to try, or the allowance ran out."""


class Allowance(NamedTuple):
    #: Called every few milliseconds of work. It may raise.
    check: Callable[[], object] = lambda: None
    memory: float = inf

    def tries(self) -> Iterator[None]:
        for number in range(_MOST_TRIES):
            if number % _TRIES_BETWEEN_CHECKS == 0:
                self.check()
            yield
        raise Undecided


UNBOUNDED = Allowance()


class _Level:
    def __init__(self, point: int, identity: Permutation) -> None:
        self.point = point
        #: For each point that can be brought here: an element that brings it, and its inverse.
        self.reach = {point: (identity, identity)}
        self.generators: list[tuple[Permutation, list[int]]] = []

    def add(self, generator: Permutation, as_list: list[int]) -> None:
        self.generators.append((generator, as_list))
        newest = self.generators[-1:]
        waiting = [(point, newest) for point in self.reach if as_list[point] not in self.reach]
        for point, generators in waiting:
            for permutation, images in generators:
                if images[point] not in self.reach:
                    element = permutation[self.reach[point][0]]
                    self.reach[images[point]] = element, element.argsort().astype(np.int16)
                    waiting.append((images[point], self.generators))


class Group:
    def __init__(self, generators: Sequence[Permutation], allowance: Allowance = UNBOUNDED) -> None:
        self.identity = np.arange(len(generators[0]), dtype=np.int16)
        self.levels: list[_Level] = []
        self._freedoms: dict[bytes, list[int]] = {}
        compact = [generator.astype(np.int16) for generator in generators]
        #: For each level, the points that the generators which stop there move.
        self._moved: list[NDArray[np.bool_]] = []
        for generator in compact:
            self._absorb(generator, allowance)
        elements, in_a_row = random_products(compact), 0
        while in_a_row < _SIFTS_IN_A_ROW:
            in_a_row = 0 if self._absorb(next(elements), allowance) else in_a_row + 1

    def _memory(self) -> int:
        """Roughly: two arrays for each place reached, and a list for each generator."""
        places, points = sum(len(level.reach) for level in self.levels), len(self.identity)
        return places * (4 * points + 400) + len(self.levels[0].generators) * 48 * points

    def _absorb(self, element: Permutation, allowance: Allowance) -> bool:
        """Whether the element was new."""
        allowance.check()
        depth = 0
        for level in self.levels:
            found = level.reach.get(element.item(level.point))
            if found is None:
                break
            element, depth = found[1].take(element), depth + 1
        else:
            moved = np.flatnonzero(element != self.identity)
            if not len(moved):
                return False
            self.levels.append(_Level(int(moved[0]), self.identity))
            self._moved.append(np.zeros(len(element), np.bool_))
        self._moved[depth] |= element != self.identity
        as_list = element.tolist()
        for level in self.levels[: depth + 1]:
            level.add(element, as_list)
        if self._memory() > allowance.memory:
            raise Undecided
        return True

    @property
    def order(self) -> int:
        return prod(len(level.reach) for level in self.levels)

    def random_element(self, random: Random) -> Permutation:
        element = self.identity
        for level in self.levels:
            element = element[level.reach[random.choice(list(level.reach))][0]]
        return element

    def state_count(self, labels: Labels, allowance: Allowance = UNBOUNDED) -> int:
        """How many states can be reached from this one. Raises Undecided."""
        return self.order // prod(self._freedom(labels, allowance))

    def connects(
        self, state: Labels, goal: Labels, allowance: Allowance = UNBOUNDED
    ) -> bool | None:
        """Whether some element turns the state into the goal; None if that stays undecided."""
        try:
            return self.element_between(state, goal, allowance) is not None
        except Undecided:
            return None

    def element_between(
        self, state: Labels, goal: Labels, allowance: Allowance = UNBOUNDED
    ) -> Permutation | None:
        """One that turns the state into the goal, if there is one. Raises Undecided."""
        return self._match(state, goal, 0, self._freedom(goal, allowance), allowance.tries())

    def contains(self, elements: Permutation) -> NDArray[np.bool_]:
        """For each row."""
        for level in self.levels:
            inverses = np.tile(self.identity, (len(self.identity), 1))
            inverses[list(level.reach)] = [inverse for _, inverse in level.reach.values()]
            elements = inverses[elements[:, level.point, None], elements]
        return np.asarray((elements == self.identity).all(axis=1))

    @cached_property
    def _settled(self) -> list[Permutation]:
        """For each level, and the end: the points that nothing from there on can move."""
        moved_from_there = list(accumulate(reversed(self._moved), np.logical_or))[::-1]
        return [*(np.flatnonzero(~flags) for flags in moved_from_there), self.identity]

    def _freedom(self, labels: Labels, allowance: Allowance) -> list[int]:
        """For each level, how many places its point has among the elements that keep the labels."""
        if (known := self._freedoms.get(labels.tobytes())) is not None:
            return known
        freedom, tries = [1] * len(self.levels), allowance.tries()
        keepers: list[list[int]] = []
        for depth, level in reversed(list(enumerate(self.levels))):
            places = {level.point}
            for point, (element, _) in level.reach.items():
                if point not in places and labels[point] == labels[level.point]:
                    rest = self._match(labels[element], labels, depth + 1, freedom, tries)
                    if rest is not None:
                        keepers.append(element[rest].tolist())
                        places = _orbit(level.point, keepers)
            freedom[depth] = len(places)
        if len(self._freedoms) > 100:
            self._freedoms.clear()
        self._freedoms[labels.tobytes()] = freedom
        return freedom

    def _match(
        self, state: Labels, goal: Labels, depth: int, freedom: list[int], tries: Iterator[None]
    ) -> Permutation | None:
        """An element of level `depth` that turns the state into the goal, by backtracking."""
        stack = [(depth, self.identity)]
        while stack:
            next(tries)
            depth, element = stack.pop()
            shown, settled = state.take(element), self._settled[depth]
            if shown.take(settled).tobytes() != goal.take(settled).tobytes():
                continue
            if depth == len(self.levels):
                return element
            level, labels = self.levels[depth], shown.tolist()
            options = [
                e
                for point, (e, _) in level.reach.items()
                if labels[point] == goal.item(level.point)
            ]
            # If one option works then `freedom` of them do, so that many but one can go untried.
            tried = options[: max(0, len(options) - freedom[depth] + 1)]
            stack += [(depth + 1, element.take(option)) for option in tried]
        return None


def _orbit(start: int, generators: list[list[int]]) -> set[int]:
    seen, newest = {start}, {start}
    while newest:
        newest = {images[point] for images in generators for point in newest} - seen
        seen |= newest
    return seen


def random_products(generators: list[Permutation]) -> Iterator[Permutation]:
    """Product replacement with an accumulator. It is seeded, so a chain is always the same."""
    random = Random(0)
    pool = generators * (1 + 10 // len(generators)) + generators[:1]
    total, steps = pool[0], 0
    while True:
        a, b = random.sample(range(len(pool)), 2)
        pool[a] = pool[a].take(pool[b]) if random.getrandbits(1) else pool[b].take(pool[a])
        total, steps = total.take(pool[a]), steps + 1
        if steps > 20 * len(pool) and steps % 3 == 0:
            yield total
