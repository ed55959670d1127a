"""Finding short words that keep what the stages so far have done."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Monitor
from untwist.geometry.permutations import cycles
from untwist.solvers.stages.cosets import SALTS
from untwist.solvers.stages.loops import ways_out
from untwist.solvers.stages.points import Partition, Places, Points, are_split
from untwist.solvers.stages.table import Table
from untwist.solvers.stages.words import APART, Alphabet, Words

Numbers = NDArray[np.int64]
#: A word is given up at this length, and a table that needs one cannot be made.
LONGEST_WORD = 50_000
#: A word that moves every piece that is left counts as so much longer, as fewer stages can use it.
_COST_OF_SPREAD = 0.5
#: For each word that a pool holds: how many are tried, of each kind.
_WAYS_OUT, _LOOPS, _RELATIVES = 60, 4, 4
_ROUNDS, _HIGHEST_POWER, _USUAL_LENGTH = 3, 64, 16


@dataclass(frozen=True)
class Pool:
    """Words, best first, and where each takes each point."""

    words: Words
    images: Places

    @staticmethod
    def chained(parts: list[Pool]) -> Pool:
        images = np.vstack([part.images for part in parts])
        return Pool(Words.chained([part.words for part in parts]), images)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, chosen: NDArray[Any]) -> Pool:
        return Pool(self.words[chosen], self.images[chosen])

    def covering(self, colours: Partition, count: int) -> NDArray[np.bool_]:
        """For each point, the first few words that take it to another colour's place."""
        compact = colours.astype(np.uint16)
        is_moved = compact[self.images] != compact
        return np.asarray((is_moved & (is_moved.cumsum(0, np.int32) <= count)).any(axis=1))

    def keeping(self, classes: Partition) -> Pool:
        compact = classes.astype(np.uint16)
        return self[(compact[self.images] == compact).all(axis=1)]


class Breeder:
    def __init__(
        self, points: Points, alphabet: Alphabet, generators: Words, size: int, monitor: Monitor
    ) -> None:
        """`size` is how many words a pool holds."""
        self.points, self.alphabet, self.size, self.monitor = points, alphabet, size, monitor
        self.generators = generators
        self.random = np.random.default_rng(0)
        self.orbits = points.colours

    def pool_of(self, words: Words) -> Pool:
        words = words[(words.lengths > 0) & (words.lengths <= LONGEST_WORD)]
        return Pool(words, self.alphabet.played(words, self.monitor))

    def first_pools(self, classes: Partition) -> tuple[Pool, Pool]:
        """The generators; and those with some words that move few pieces, to breed from."""
        self.orbits, colours = classes, self.points.colours
        seeds = self.pool_of(self.generators)
        parts = [self._short(self.generators, 2 * self.size) for _ in range(6)]
        walks = self._joined(self.generators, self._cut_short(parts))
        stock = Pool.chained([seeds, self.pool_of(walks), self._powers(walks)])
        for _ in range(_ROUNDS):
            stock = self._best(stock, classes, colours)
            stock = Pool.chained([stock, self._relatives(stock, classes)])
        return seeds, Pool.chained([seeds, self._best(stock, classes, colours)])

    def next_pool(self, stock: Pool, table: Table, classes: Partition, colours: Partition) -> Pool:
        """From words that keep the earlier stages, those that keep this one too."""
        pool, more = Pool.chained([stock.keeping(classes), self._loops(table)]), stock
        for _ in range(_ROUNDS):
            pool = Pool.chained([pool, self._relatives(more, classes)])
            more = pool = self._best(pool[self._are_prime(pool.words, classes)], classes, colours)
        return pool

    def _joined(self, words: Words, parts: list[Any]) -> Words:
        return self.alphabet.joined(words, parts, self.monitor)

    def _count(self, words: Words, usual: int) -> int:
        """Fewer where the words are long."""
        return max(64, min(usual, int(usual * _USUAL_LENGTH / words.lengths.mean())))

    def _short(self, words: Words, count: int) -> Numbers:
        """Some of the words, at random and either way round. Short ones come up most."""
        _, groups, sizes = np.unique(words.lengths, return_inverse=True, return_counts=True)
        weights = 1 / (sizes[groups] ** 0.5 * words.lengths.astype(float) ** 2)
        chosen = 1 + self.random.choice(len(words), count, p=weights / weights.sum())
        return np.asarray(chosen * self.random.choice((-1, 1), count))

    def _cut_short(self, parts: list[Numbers]) -> list[Numbers]:
        """So that each row keeps from one part to all of them."""
        kept = self.random.integers(len(parts), size=len(parts[0]))
        return [part * (number <= kept) for number, part in enumerate(parts)]

    def _loops(self, table: Table) -> Pool:
        """Schreier's generators: a few words out from the goal, and the table's way back."""
        out, places = ways_out(table, self.points, _WAYS_OUT * self.size, self.random, self.monitor)
        some = slice(self._count(table.words, _LOOPS * self.size))
        back = table.descend(np.ascontiguousarray(places[some]), self.monitor, are_whole=False)
        return self.pool_of(self._joined(table.words, [out[some], back]))

    def _relatives(self, pool: Pool, classes: Partition) -> Pool:
        """Conjugates and commutators, by any moves. Those that keep the classes are returned."""
        if not pool:
            return pool
        count = self._count(pool.words, _RELATIVES * self.size)
        library = Words.chained([self.generators, pool.words])
        words = len(self.generators) + 1 + self.random.integers(len(pool), size=count)
        words[: count // 3] = abs(self._short(self.generators, count // 3))
        words *= self.random.choice((-1, 1), count)
        near, far = self._cut_short([self._short(self.generators, count) for _ in range(2)])
        if self.generators is self.alphabet.singles:  # a word's own first move costs nothing
            is_shifted = (words > 0) & (self.random.random(count) < 0.4)
            near = np.where(is_shifted, -1 - library.moves[library.starts[abs(words) - 1]], near)
        undone = -words * (self.random.random(count) < 0.25)
        found = self._joined(library, [far, near, words, -near, -far, undone])
        # Most disturb what is settled, and a few of its points show that.
        settled = np.flatnonzero(np.bincount(classes)[classes] == 1)
        settled = settled[np.unique(self.points.slots[settled], return_index=True)[1]]
        found = found[(self.alphabet.played(found, self.monitor, settled) == settled).all(axis=1)]
        return self.pool_of(found).keeping(classes)

    def _powers(self, walks: Words) -> Pool:
        """A power leaves alone every cycle whose length divides it."""
        some = self.pool_of(walks[np.arange(min(len(walks), self.size // 8))])
        parts = []
        for number, image in enumerate(some.images.tolist(), 1):
            sizes = np.array([len(cycle) for cycle in cycles(image)])
            powers = np.arange(2, _HIGHEST_POWER)
            moved = (powers[:, None] % sizes > 0) @ sizes
            best = powers[np.argmin(np.where(moved, moved**2 * powers, np.inf))]
            parts.append(number * (np.arange(_HIGHEST_POWER) < best))
        return self.pool_of(self._joined(some.words, [np.array(parts)])) if parts else some

    def _best(self, pool: Pool, classes: Partition, colours: Partition) -> Pool:
        """The shortest; and for each set of orbits, words that move few pieces of only those."""
        homes = np.flatnonzero(are_split(classes, colours))
        images, lengths = pool.images[:, homes], pool.words.lengths
        # Words that differ only in what is settled are one.
        order = lengths.argsort(kind="stable")
        kept = order[np.unique((images @ SALTS[homes].astype(float))[order], return_index=True)[1]]
        kept = kept[(images[kept] != homes).any(axis=1)]
        is_moved, lengths = images[kept] != homes, lengths[kept]
        weights = 1 / self.points.orientations[homes]
        pieces = is_moved @ weights

        niches = np.zeros(len(kept), np.int64)
        for orbit in np.unique(self.orbits[homes]):
            niches += is_moved[:, self.orbits[homes] == orbit].any(axis=1) * int(SALTS[orbit])
        order = np.lexsort((pieces**2 * lengths, niches))
        ranks = np.arange(len(order)) - niches[order].searchsorted(niches[order])
        is_sparse = np.isin(
            np.arange(len(kept)), order[ranks.argsort(kind="stable")[: self.size // 3]]
        )

        order = (lengths * (1 + _COST_OF_SPREAD * pieces / weights.sum())).argsort(kind="stable")
        is_short = np.arange(len(order)) < self.size - is_sparse.sum()
        pool = pool[kept[order]]
        return pool[
            is_short | is_sparse[order] | pool.covering(self.points.colours, self.size // 100)
        ]

    def _are_prime(self, words: Words, classes: Partition) -> NDArray[np.bool_]:
        """A word that can begin or end with a move that keeps the classes adds nothing to it."""
        if self.generators is not self.alphabet.singles or not len(words):
            return np.ones(len(words), bool)
        is_free = (classes[self.alphabet.images] == classes).all(axis=1)
        is_blocked, is_split = self.alphabet.merges == APART, np.zeros(len(words), bool)
        for ends, step in ((words.starts[:-1], 1), (words.starts[1:] - 1, -1)):
            moves = [words.moves[ends + step * np.minimum(n, words.lengths - 1)] for n in range(3)]
            for depth, move in enumerate(moves):
                is_hidden = np.any([is_blocked[move, outer] for outer in moves[:depth]], axis=0)
                is_split |= is_free[move] & ~is_hidden
        return np.asarray(~is_split | (words.lengths == 1))
