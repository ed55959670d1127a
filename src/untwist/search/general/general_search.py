"""Shortest solutions in a space, with what was learnt there kept for the next request."""

from __future__ import annotations

import logging
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count, takewhile
from math import exp

import numpy as np
from numpy.typing import NDArray

from untwist.engine import workers
from untwist.engine.cache import free_memory
from untwist.errors import NoSolutionError
from untwist.puzzle.costs import Generators
from untwist.puzzle.definition import Labels
from untwist.search.driver import Moves, hunt
from untwist.search.general.complete import CompleteTable, complete_table
from untwist.search.general.shuffles import shuffles_for
from untwist.search.general.space import Projection, Space
from untwist.search.general.walk import DEEPEST, RULE, walk_on
from untwist.search.general.walker import FILLING, Filter, Walk, Walker
from untwist.search.outcome import Limits, Outcome, Watch

log = logging.getLogger("untwist")

# Work is counted in nodes of a state that fits two vectors, some 40 ns each.
_NODES_A_SECOND = 2.5e7
_WORTH_A_NOTE = 2e8
#: A search with no limit of its own does not begin a length that would take more than this.
USUAL_EFFORT = 2e9
_SLICE = 200_000
_NODES_BEFORE_SHARING = 2000
_SMALL_TABLE = 16_000_000
_USUAL_BITS = 16
# A node let through in error has children that may be too. Near 1 each, those never die out.
_MOST_FALSE_CHILDREN = 0.4
_LARGEST_FILTER = 1 << 33
_MOST_KEPT = 8
#: The lower bound for a state that no moves solve.
UNREACHABLE = 1 << 30


_NO_FILTER = Filter(np.zeros(1, np.int64), 0)


class Solver:
    def __init__(self, space: Space, memory: int) -> None:
        self.space = space
        self.memory = memory
        generators = space.generators
        self.projection = Projection(space.aspects, generators, space.goal)
        self.shuffles = shuffles_for(self.projection.permutations)
        self.goal = self.shuffles.padded(self.projection.bytes_of(space.goal)[None])
        rules = zip(generators.faces, generators.most_in_a_row, strict=True)
        self.rules = np.array([(1 << f, generators.commuting[f], most) for f, most in rules], RULE)
        self.filter = _NO_FILTER
        self.searched = 0.0
        self.table: CompleteTable | None = None
        self.is_table_tried = False
        self.lock = threading.Lock()

    @cached_property
    def _node_cost(self) -> float:
        return 0.7 + 0.06 * float(self.shuffles.recipe["steps"][0])

    @contextmanager
    def _building(self, watch: Watch) -> Iterator[None]:
        while not self.lock.acquire(timeout=workers.POLL_SECONDS):
            watch.monitor.check()
        try:
            yield
        finally:
            self.lock.release()

    def complete(self, limits: Limits, watch: Watch) -> CompleteTable | None:
        if not self.is_table_tried:
            with self._building(watch), watch.paused():
                if not self.is_table_tried:
                    table = complete_table(self.space, _SMALL_TABLE, self.memory, limits.monitor)
                    if table and table.fill(workers.thread_count(limits.threads), limits.monitor):
                        self.table = table
                    self.is_table_tried = True
        return self.table

    def _largest_radius(self, length: int) -> int:
        """What the filter would have for a search of this length, once growing had paid off."""
        sequences, radius, entries = self.space.sequences, 0, 0.0
        while radius + 1 < length and sequences(radius + 1):
            entries += sequences(radius + 1)
            growth = sequences(radius + 1) / sequences(radius)
            if growth * _error_rate(8 * self.memory / entries) > _MOST_FALSE_CHILDREN:
                break
            radius += 1
        return radius

    def effort(self, length: int, starts: int) -> float:
        radius = min(self._largest_radius(length), (length + 1) // 2)
        return starts * self.space.sequences(length - radius) * self._node_cost

    def _grow(self, length: int, starts: int, limits: Limits, watch: Watch) -> None:
        sequences, radius, largest = (
            self.space.sequences,
            self.filter.radius,
            self._largest_radius(length),
        )
        while radius < largest and sequences(radius + 1) <= self.searched + starts * sequences(
            length - radius
        ):
            radius += 1
        if radius == self.filter.radius:
            return
        with self._building(watch):
            if radius <= self.filter.radius:
                return
            entries = sum(map(sequences, range(radius + 1)))
            size = min(self.memory, _LARGEST_FILTER, int(entries * _USUAL_BITS / 8) + 64)
            self.filter = _NO_FILTER
            _make_room(self, size)
            size = size if size < _SMALL_TABLE else min(size, (free_memory() or size) * 9 // 10)
            filling = Filter(np.zeros(max(1, size // 8), np.int64), FILLING)
            for _ in self._walk(self.goal, radius, filling, limits, watch, length):
                pass
            if watch.stopped is None:
                self.filter, self.searched = Filter(filling.words, radius), 0

    def _walk(
        self,
        starts: NDArray[np.uint8],
        depth: int,
        filter_: Filter,
        limits: Limits,
        watch: Watch,
        length: int,
    ) -> Iterator[Moves]:
        with watch.paused():
            kernel = walk_on.load(limits.monitor)
        sequences = self.space.sequences
        walk = Walk(
            kernel,
            self.shuffles,
            self.rules,
            starts,
            self.goal,
            filter_,
            depth,
            split=next(
                (n for n in range(depth) if sequences(n) >= _NODES_BEFORE_SHARING), depth - 1
            ),
            budget=int(_SLICE / self._node_cost),
            count=self._count_searched,
        )

        def tell() -> None:
            total = int(len(starts) * sequences(walk.split) / walk.batch) + 1
            watch.tell_depth(length, None, min(total, int(walk.next_ticket[0])), total)

        return hunt(lambda: Walker(walk), limits.threads, watch, tell)

    def _count_searched(self, nodes: int) -> None:
        self.searched += nodes

    def of_length(
        self, starts: Sequence[Labels], length: int, limits: Limits, watch: Watch
    ) -> Iterator[Moves]:
        """Every solution of this length, from any of the starts."""
        padded = self.shuffles.padded(
            np.array([self.projection.bytes_of(start) for start in starts])
        )
        if not length:
            yield from [[]] * bool((padded == self.goal).all(axis=1).any())
            return
        if length > DEEPEST:
            message = f"a search goes no deeper than {DEEPEST} moves, and found nothing more"
            raise NoSolutionError(message, "length", None, length)
        effort = self.effort(length, len(starts))
        if effort > USUAL_EFFORT and limits.time_limit is None and limits.max_length is None:
            watch.stopped = "effort"
            return
        if effort > _WORTH_A_NOTE:
            seconds = effort / _NODES_A_SECOND / workers.thread_count(limits.threads)
            log.info(
                "No more solutions below %d moves. That length may take %s.",
                length,
                _roughly(seconds),
            )
        self._grow(length, len(starts), limits, watch)
        if watch.stopped is None:
            yield from self._walk(padded, length, self.filter, limits, watch, length)

    def lengths(self, limits: Limits) -> Iterator[int]:
        lengths = count() if limits.max_length is None else range(limits.max_length + 1)
        return takewhile(self.space.sequences, lengths)

    def solve(self, starts: Sequence[Labels], limits: Limits) -> Outcome:
        watch, bound = Watch(limits), 0
        try:
            if table := self.complete(limits, watch):
                found = [moves for moves in map(table.shortest, starts) if moves is not None]
                best = min(found, key=len, default=None)
                return Outcome(best, UNREACHABLE if best is None else len(best))
            for bound in self.lengths(limits):
                moves = next(self.of_length(starts, bound, limits, watch), None)
                if moves is not None or not watch.carry_on():
                    return Outcome(moves, bound, None if moves is not None else watch.stopped)
        except KeyboardInterrupt:
            return Outcome(None, bound, "interrupted")
        return Outcome(None, bound + 1)


_solvers: OrderedDict[tuple[Generators, bytes, int], Solver] = OrderedDict()
workers.after_fork(_solvers.clear)  # a lock may be held by a thread that the child lacks


def solver_for(generators: Generators, goal: Labels, memory: int) -> Solver:
    key = generators, goal.tobytes(), memory
    solver = _solvers.pop(key, None) or Solver(Space(generators, goal), memory)
    _solvers[key] = solver
    for old in list(_solvers)[:-_MOST_KEPT]:
        _solvers.pop(old, None)
    return solver


def _make_room(growing: Solver, size: int) -> None:
    """The memory bound holds for all the filters together."""
    others = [solver for solver in list(_solvers.values()) if solver is not growing]
    while others and size + sum(solver.filter.words.nbytes for solver in others) > growing.memory:
        others.pop(0).filter = _NO_FILTER


def _error_rate(bits_per_entry: float) -> float:
    """Of a Bloom filter that sets four bits, with half as much again for keeping them in a word."""
    return 1.5 * (1 - exp(-4 / bits_per_entry)) ** 4


def _roughly(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
