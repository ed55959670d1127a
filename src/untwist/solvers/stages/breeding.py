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
from untwist.solvers.stages.points import Partition, Places, Points
from untwist.solvers.stages.table import Table
from untwist.solvers.stages.words import APART, Alphabet, Words

Numbers = NDArray[np.int64]
#: A word is given up at this length, and a table that needs one cannot be made.
LONGEST_WORD = 50_000
#: In moves: what a word that disturbs every piece is thought to cost the later stages.
SPREAD_COST = 6.0
_MOVES_IN_A_ROUND = 16


@dataclass(frozen=True)
class Pool:
    """Words, best first, and where each takes each point."""

    words: Words
    images: Places

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, chosen: NDArray[Any]) -> Pool:
        return Pool(self.words[chosen], self.images[chosen])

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

    def first_pool(self, classes: Partition) -> tuple[Pool, Pool]:
        """The generators; and besides them, words that move few pieces, to breed from later."""
        self.orbits = classes
        seeds = self.pool_of(self.generators)
        parts = [self._short(self.generators, 2 * self.size) for _ in range(6)]
        walks = self._joined(self.generators, self._cut_short(parts))
        family = self._best([seeds, self.pool_of(walks), self._powers(walks)], classes, False)
        for _ in range(2):
            family = self._best([family, self._relatives(family, classes)], classes, False)
        return seeds, family

    def next_pool(self, pool: Pool, table: Table, classes: Partition) -> Pool:
        """From words that keep the earlier stages, those that keep this one too."""
        loops = self._loops(table).keeping(classes)
        found = self._best([pool.keeping(classes), loops, self._relatives(pool, classes)], classes)
        for _ in range(ROUNDS):
            found = self._best([found, self._relatives(found, classes)], classes)
        return found

    def _joined(self, words: Words, parts: list[Any]) -> Words:
        return self.alphabet.joined(words, parts, self.monitor)

    def _count(self, words: Words, usual: int) -> int:
        """Fewer where the words are long."""
        return max(64, min(usual, int(usual * _MOVES_IN_A_ROUND / words.lengths.mean())))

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
        """Schreier's generators: a few words out from the goal, and the table's shorter way back."""
        out, places = ways_out(table, self.points, WAYS * self.size, self.random, self.monitor)
        some = slice(self._count(table.words, LOOPS * self.size))
        back = table.descend(np.ascontiguousarray(places[some]), self.monitor, are_whole=False)
        return self.pool_of(self._joined(table.words, [out[some], back]))

    def _relatives(self, pool: Pool, classes: Partition) -> Pool:
        """Conjugates and commutators, by any moves. Those that keep the classes are returned."""
        if not pool:
            return pool
        count = self._count(pool.words, RELATIVES * self.size)
        library = Words.chained([self.generators, pool.words])
        words = len(self.generators) + 1 + self.random.integers(len(pool), size=count)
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

    def _best(self, pools: list[Pool], classes: Partition, only_prime: bool = True) -> Pool:
        """The shortest; and for each set of orbits, words that move few pieces of only those."""
        pool = Pool(Words.chained([p.words for p in pools]), np.vstack([p.images for p in pools]))
        colours, lengths = self.points.colours, pool.words.lengths
        is_open = np.bincount(classes, colours == np.arange(len(colours)))[classes] > 1
        homes = np.flatnonzero(is_open)
        images = pool.images[:, homes]
        is_moved = images != homes
        # Words that differ only in what is settled are one.
        keys = images.astype(np.int64) @ (SALTS[homes].astype(np.int64) * SALTS[homes + 1])
        order = np.lexsort((lengths, keys))
        kept = order[np.append(True, np.diff(keys[order]) != 0)[: len(order)]]
        if only_prime:
            kept = kept[self._are_prime(pool.words[kept], classes)]
        kept = kept[is_moved[kept].any(axis=1)]
        is_moved, lengths = is_moved[kept], lengths[kept]
        weights = (1 / self.points.orientations[homes]).astype(np.float32)
        pieces = is_moved @ weights
        costs = lengths * (1 + SPREAD * pieces / max(1, weights.sum()))
        touched = np.zeros(len(kept), np.int64)
        for orbit in np.unique(self.orbits[homes]):
            touched += is_moved[:, self.orbits[homes] == orbit].any(axis=1) * int(SALTS[orbit])
        order = np.lexsort((pieces.astype(float) ** 2 * lengths, touched))
        in_niche = np.arange(len(order)) - touched[order].searchsorted(touched[order])
        sparse = order[in_niche.argsort(kind="stable")[: self.size // 3]]
        is_chosen = np.zeros(len(kept), bool)
        is_chosen[sparse] = is_chosen[costs.argsort(kind="stable")[: self.size - len(sparse)]] = (
            True
        )
        chosen = np.flatnonzero(is_chosen)
        return pool[kept[chosen[costs[chosen].argsort(kind="stable")]]]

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


_HIGHEST_POWER = 64
SPREAD, ROUNDS, LOOPS, RELATIVES, WAYS = 0.5, 2, 4, 4, 80
