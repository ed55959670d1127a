"""Building all the stages' tables, from the first to the last.

Some thousands of random states go through each table as it is made. They are then random elements
of the next stage's group, and how often two share a coset tells how many cosets there are.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from untwist.core.group import random_products
from untwist.engine.monitor import Meter, Monitor
from untwist.errors import InputError
from untwist.solvers.stages.breeding import LONGEST_WORD, Breeder, Pool
from untwist.solvers.stages.cosets import Keys, Tracked, all_cosets, numbers_of, perfect_hash
from untwist.solvers.stages.plan import log_size, planned
from untwist.solvers.stages.points import Partition, Places, Points, orbits_within, partition_by
from untwist.solvers.stages.table import UNKNOWN, Table, with_inverses
from untwist.solvers.stages.words import Alphabet, Words

#: A class that cannot be split may have so many times the usual cosets.
_OVERSIZE = 7
_MOST_PLANNED, _GENERATING, _MOST_REPAIRS = 200, 40, 200
CROSS, STOP, LAST, SHARE = 3, 30, 3, 25
ACTIVE, LEAST = 1, 0.1


class Scale(NamedTuple):
    #: For each stage, about.
    cosets: int
    words: int


class Chain(NamedTuple):
    tables: list[Table]
    #: Whether some identical pieces were too many for one stage, and so are told apart.
    parts_colours: bool


def built(
    points: Points, alphabet: Alphabet, generators: Words, scale: Scale, threads: int, meter: Meter
) -> Chain:
    if not len(generators):
        return Chain([], False)
    return _Builder(points, alphabet, generators, scale, threads, meter).chain()


class _Builder:
    def __init__(
        self,
        points: Points,
        alphabet: Alphabet,
        generators: Words,
        scale: Scale,
        threads: int,
        meter: Meter,
    ) -> None:
        self.points, self.alphabet, self.generators = points, alphabet, generators
        self.scale, self.threads, self.meter, self.monitor = scale, threads, meter, meter.monitor
        self.random = np.random.default_rng(0)
        self.tables: list[Table] = []
        moves = alphabet.played(generators, self.monitor)
        self.plan = planned(points, moves[:_MOST_PLANNED], self.monitor)
        self.breeder = Breeder(points, alphabet, generators, 3 * scale.words, self.monitor)
        wanted = int(6 * scale.cosets**0.5)
        self.originals = np.array(list(islice(random_products(list(moves)), wanted)))
        self.samples = self.originals.copy()

    def chain(self) -> Chain:
        colours, classes = self.points.colours, self._orbits()
        bits = log_size(self.points, classes) - log_size(self.points, colours)
        self.usual = self.scale.cosets * min(0.5, max(LEAST, SHARE / max(1, bits)))
        usable, pool = self.breeder.first_pool(classes)
        self.meter.part(100)
        while (classes != self.points.colours).any():
            self.meter.advance(len(set(classes)) / len(set(self.points.colours)))
            tracked, cosets, keys = self._next_stage(classes, usable)
            table = self._table(tracked, cosets, keys, classes, usable)
            del cosets, keys
            self.tables.append(table)
            table.descend(self.samples, self.monitor, is_shortest=False)
            if ((classes := self._orbits()) != self.points.colours).any():
                if len(self.tables) == 1:
                    pool = Pool(
                        Words.chained([usable.words, pool.words]),
                        np.vstack([usable.images, pool.images]),
                    )
                usable = pool = self.breeder.next_pool(pool, table, classes)
        parts_colours, self.points.colours = self.points.colours is not colours, colours
        return Chain(self.tables, parts_colours)

    def _orbits(self) -> Partition:
        """What is known of every state that has come this far."""
        return orbits_within(self.samples[:_GENERATING], self.points.colours)

    def _next_stage(self, classes: Partition, pool: Pool) -> tuple[Tracked, Places, Keys]:
        most = self.scale.cosets
        while True:
            tracked, estimate = self._chosen(classes, pool, most)
            if tracked is None:
                self._part_a_colour(classes)
            elif found := all_cosets(tracked, self.samples, 2 * estimate + 1000, self.monitor):
                return tracked, *found
            else:
                most = min(most, estimate) // 2

    def _estimate(self, tracked: Tracked) -> float:
        """How many cosets there are, as in the birthday problem."""
        counts = np.unique(tracked.keys(self.samples[:, tracked.homes]), return_counts=True)[1]
        pairs, alike = len(self.samples) * (len(self.samples) - 1), counts @ (counts - 1)
        return float(pairs / alike) if alike else np.inf

    def _chosen(self, classes: Partition, pool: Pool, most: int) -> tuple[Tracked | None, int]:
        """As many more of the plan's classes as fit in a table, and their cosets."""
        homes = np.flatnonzero(np.isin(classes, classes[classes != self.points.colours]))
        tracked = Tracked.of(homes, self.points.colours[homes])
        if (size := self._estimate(tracked)) <= min(most, LAST * self.usual):
            
            return self._without_implied(tracked), int(size)
        tracked, size = Tracked.of(np.arange(0), np.arange(0)), 1.0
        weights = 0.3 ** (pool.words.lengths / pool.words.lengths.min(initial=LONGEST_WORD) ** 0.7)
        for target in self.plan:
            target = partition_by(classes * len(classes) + target)
            before, is_whole = (tracked, size), True
            for more in self._in_order(target, classes, pool, weights):
                larger = self._estimate(tracked.plus(more))
                if larger > (min(most, self.usual) if size > 1 else most):
                    is_whole = False
                    if size > self.usual / STOP:
                        break
                elif larger > size:
                    tracked, size = tracked.plus(more), larger
            if size > 1 and not is_whole:
                tracked, size = before if before[1] > self.usual / CROSS else (tracked, size)
                break
            classes = target if is_whole else classes
        return (tracked if size > 1 else None), int(size)

    def _without_implied(self, whole: Tracked) -> Tracked:
        tracked, size = Tracked.of(np.arange(0), np.arange(0)), 1.0
        for salt in dict.fromkeys(whole.salts.tolist()):
            more = tracked.plus(Tracked(*(each[whole.salts == salt] for each in whole)))
            if (larger := self._estimate(more)) > size:
                tracked, size = more, larger
        return tracked

    def _in_order(
        self, target: Partition, classes: Partition, pool: Pool, weights: np.ndarray
    ) -> Iterator[Tracked]:
        """The target's new classes. Each time, the one that leaves most short words usable."""
        sizes = np.bincount(target, minlength=len(target))
        new = [c for c in np.unique(target) if sizes[c] < (classes == classes[c]).sum()]
        is_astray = (target.astype(np.uint16)[pool.images] != target).T
        keeps = np.array([~is_astray[target == c].any(axis=0) for c in new])
        while new:
            best = int(np.lexsort((sizes[new], -(keeps @ weights).round(9)))[0])
            homes = np.flatnonzero(target == new.pop(best))
            yield Tracked.of(homes, target[homes])
            weights, keeps = weights * keeps[best], np.delete(keeps, best, axis=0)

    def _part_a_colour(self, classes: Partition) -> None:
        """Tell half of some identical pieces from the rest, or else one of them."""
        colours = self.points.colours.copy()
        sizes = np.bincount(colours, minlength=len(colours))
        leader = min(np.unique(colours[colours != classes]), key=lambda colour: -sizes[colour])
        if sizes[leader] == 1:
            raise InputError("there is too little memory for this puzzle's stages")
        half = np.flatnonzero(colours == leader)[sizes[leader] // 2 :]
        colours[half] = half[0]
        self.points.colours = colours
        self.plan.append(colours)

    def _table(
        self, tracked: Tracked, cosets: Places, keys: Keys, classes: Partition, pool: Pool
    ) -> Table:
        pilots, size = perfect_hash(keys, self.monitor)
        numbers, by_number = (
            numbers_of(keys, pilots, size),
            np.zeros((size, cosets.shape[1]), np.uint16),
        )
        by_number[numbers] = cosets
        within = np.flatnonzero(np.isin(classes, classes[tracked.homes]))
        pool = pool[(pool.images[:, within] != within).any(axis=1)]
        words = pool.words[np.arange(min(len(pool), int(ACTIVE * self.scale.words)))]
        spare, distances = self._spare_words(pool), np.empty(size, np.uint16)
        if not len(words):
            words = next(each for each in spare if each).words
        for _ in range(_MOST_REPAIRS):
            table = Table(
                tracked, pilots, distances, *with_inverses(words, self.alphabet, self.monitor)
            )
            if not len(table.fill(by_number, numbers, self.threads, self.monitor)):
                return table
            # Add words that lead out of what these reach.
            reached = by_number[numbers[distances[numbers] != UNKNOWN]]
            for others in islice(spare, _MOST_REPAIRS):
                some = reached[self.random.integers(len(reached), size=(len(others), 16))]
                places = others.images[np.arange(len(others))[:, None, None], some]
                found = table.distances_of(places.reshape(-1, cosets.shape[1])) == UNKNOWN
                if (leads_out := found.reshape(-1, 16).any(axis=1)).any():
                    new = others.words[leads_out]
                    words = Words.chained([words, new[new.lengths.argsort(kind="stable")[:100]]])
                    spare = _chained(others, spare)
                    break
            else:
                break
        raise InputError(f"this puzzle needs sequences of over {LONGEST_WORD:,} moves")

    def _spare_words(self, pool: Pool) -> Iterator[Pool]:
        """The rest of the pool, and then long words that are sure to generate the stage's group.

        Those are Schreier's generators for all the stages so far: the way to a random state, a few
        moves, and the way back.
        """
        yield pool
        for number in count():
            states = self.originals[self.random.integers(len(self.originals), size=64)]
            there = self._solved(states.copy(), number)
            moves = 1 + self.random.integers(
                len(self.generators), size=(len(states), 1 + number % 4)
            )
            walks = self.alphabet.joined(self.generators, [moves], self.monitor)
            rows = np.arange(1, len(states) + 1)
            out = self.alphabet.joined(
                Words.chained([there, walks]), [-rows, len(rows) + rows], self.monitor
            )
            back = self._solved(self.alphabet.played(out, self.monitor), number)
            yield self.breeder.pool_of(
                self.alphabet.joined(
                    Words.chained([out, back]), [rows, len(rows) + rows], self.monitor
                )
            )

    def _solved(self, states: Places, seed: int) -> Words:
        before = Words.of([], np.zeros(len(states)))
        return solved_greedily(self.tables, states, before, self.alphabet, self.monitor, seed)


def _chained(first: Pool, rest: Iterator[Pool]) -> Iterator[Pool]:
    yield first
    yield from rest


def solved_greedily(
    tables: Sequence[Table],
    states: Places,
    before: Words,
    alphabet: Alphabet,
    monitor: Monitor,
    seed: int = 0,
) -> Words:
    """Follow each table down, in place. Each state's way is added to its word."""
    rows, words = np.arange(1, len(states) + 1), before
    for table in tables:
        paths = table.descend(states, monitor, seed)
        used, numbers = np.unique(np.append(0, paths), return_inverse=True)
        later = np.where(paths, len(words) + numbers[1:].reshape(paths.shape), 0)
        words = alphabet.joined(
            Words.chained([words, table.words[used[1:] - 1]]), [rows, later], monitor
        )
    return words
