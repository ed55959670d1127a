"""One stage's table: for each coset, the fewest moves in which the stage's words solve it."""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.engine.workers import in_slices
from untwist.solvers.stages.cosets import SALTS, Cosets, Keys, Tracked, number_of, numbers_of, term
from untwist.solvers.stages.points import Places
from untwist.solvers.stages.words import Alphabet, Words

UNKNOWN = (1 << 16) - 1
#: Up to here a word costs its length. Longer ones are rounded, to keep the distances few.
LONGEST_EXACT = 32
_BLOCK, _PROBES_AT_ONCE, _DEAREST = 64, 1 << 22, 1024


class Lookups(NamedTuple):
    """A table inside a kernel."""

    #: By place, then word: the salt of the place that the word takes it to.
    salted: Array
    class_salts: Array
    pilots: Array
    distances: Array


@inline
def write_numbers(table: Lookups, state: Array, homes: Array, first: int, numbers: Array) -> None:
    """Of the cosets that so many words, from the first on, take the state to."""
    for index in range(len(numbers)):
        numbers[index] = 0
    for column in range(len(homes)):
        row, salt = table.salted[state[homes[column]]], table.class_salts[column]
        for index in range(len(numbers)):
            numbers[index] += term(row[unsigned(first + index)], salt)
    for index in range(len(numbers)):
        numbers[index] = number_of(numbers[index], table.pilots, len(table.distances))


@kernel
def relax(
    salted: Annotated[Array, reads(np.uint32, 2)],
    class_salts: Annotated[Array, reads(np.uint32)],
    pilots: Annotated[Array, reads(np.uint16)],
    distances: Annotated[Array, writes(np.uint16)],
    columns: Annotated[Array, reads(np.uint16)],
    cosets: Annotated[Array, reads(np.uint16, 2)],
    rows: Annotated[Array, reads(np.int64)],
    room: Annotated[Array, writes(np.int64)],
    first: int,
    stop: int,
    before: int,
    after: int,
    is_backward: int,
) -> int:
    """Give the distance `after` to unknown cosets that these words join to one at `before`."""
    table = Lookups(salted, class_salts, pilots, distances)
    for index in range(len(rows)):
        row, start = unsigned(rows[index]), first
        while start < stop and (distances[row] == UNKNOWN or not is_backward):
            numbers = room[: min(len(room), stop - start)]
            write_numbers(table, cosets[row], columns, start, numbers)
            for word in range(len(numbers)):
                distance = distances[unsigned(numbers[word])]
                if is_backward:
                    if distance == before:
                        distances[row] = after
                elif distance == UNKNOWN:
                    distances[unsigned(numbers[word])] = after
            start += len(numbers)
    return 0


@kernel
def descend(
    salted: Annotated[Array, reads(np.uint32, 2)],
    class_salts: Annotated[Array, reads(np.uint32)],
    pilots: Annotated[Array, reads(np.uint16)],
    distances: Annotated[Array, reads(np.uint16)],
    images: Annotated[Array, reads(np.uint16, 2)],
    costs: Annotated[Array, reads(np.int64)],
    homes: Annotated[Array, reads(np.uint16)],
    states: Annotated[Array, writes(np.uint16, 2)],
    lefts: Annotated[Array, reads(np.uint16)],
    paths: Annotated[Array, writes(np.int32, 2)],
    room: Annotated[Array, writes(np.int64)],
    seed: int,
    is_shortest: int,
) -> int:
    """Take each state to the goal, by a shortest path or by any. The seed chooses among them."""
    table, longest = Lookups(salted, class_salts, pilots, distances), 0
    for row in range(len(states)):
        state, left, steps, usable = states[row], signed(lefts[row]), 0, len(costs)
        while left and steps < paths.shape[1]:
            while usable and costs[usable - 1] > left:
                usable -= min(usable, 16) if costs[max(0, usable - 16)] > left else 1
            seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
            start, tried, word = (seed * usable) >> 31, 0, -1
            while word < 0 and tried < usable:
                numbers = room[: min(len(room), usable - start)]
                write_numbers(table, state, homes, start, numbers)
                for index in range(len(numbers)):
                    after = distances[unsigned(numbers[index])]
                    if after + (costs[start + index] if is_shortest else 1) <= left:
                        word, left = start + index, after
                        break
                start, tried = (start + len(numbers)) % usable, tried + len(numbers)
            if word < 0:
                break
            for point in range(len(state)):
                state[point] = images[word, state[point]]
            paths[row, steps] = word + 1
            steps += 1
        longest = max(longest, steps)
    return longest


@dataclass
class Table:
    tracked: Tracked
    pilots: NDArray[np.uint16]
    distances: NDArray[np.uint16]
    #: Shortest first, and with the inverse of each.
    words: Words
    #: Where each word takes each point.
    images: Places

    def __post_init__(self) -> None:
        lengths = self.words.lengths
        #: How many moves a distance of 1 stands for. Only an awkward puzzle's words need more.
        self.unit = max(1, int(np.median(lengths)) // LONGEST_EXACT)
        costs = (-(-lengths // self.unit)).clip(max=_DEAREST)
        steps = 1 << (np.frexp((costs - 1) // LONGEST_EXACT)[1] * 2).clip(max=6)
        self.costs = -(-costs // steps) * steps
        self.salted = np.ascontiguousarray(SALTS.take(self.images.T))

    @property
    def lookups(self) -> tuple[NDArray[Any], ...]:
        return self.salted, self.tracked.salts, self.pilots, self.distances

    def distances_of(self, places: Places) -> NDArray[np.uint16]:
        """`places` has a column for each tracked point. Those of no coset get any distance."""
        numbers = numbers_of(self.tracked.keys(places), self.pilots, len(self.distances))
        return self.distances[numbers]

    def descend(
        self, states: Places, monitor: Monitor, are_whole: bool = True, is_shortest: bool = True
    ) -> NDArray[np.int32]:
        """Solve the stage in place, and return each state's words, counted from 1."""
        homes = self.tracked.homes if are_whole else np.arange(states.shape[1], dtype=np.uint16)
        lefts = self.distances_of(states[:, homes])
        lefts[lefts == UNKNOWN] = 0
        paths = np.zeros(
            (len(states), int(lefts.max(initial=0)) // (self.costs[0] if is_shortest else 1)),
            np.int32,
        )
        run = descend.load(monitor).on(*self.lookups, self.images, self.costs, homes)

        def work(start: int, stop: int) -> int:
            own = states[start:stop], lefts[start:stop], paths[start:stop]
            return run.on(*own, np.empty(_BLOCK, np.int64))(start, is_shortest)

        steps = in_slices(work, len(states), 2048, 1, lambda _: monitor.check())
        return paths[:, : max(steps, default=0)]

    def fill(self, cosets: Cosets, threads: int, monitor: Monitor) -> bool:
        """Dijkstra's algorithm, a distance at a time. Return whether it reached every coset."""
        numbers = cosets.numbers
        self.distances.fill(UNKNOWN)
        self.distances[numbers[0]] = 0
        columns = np.arange(len(self.tracked.homes), dtype=np.uint16)
        run = relax.load(monitor).on(*self.lookups, columns, cosets.places)
        costs, firsts = (each.tolist() for each in np.unique(self.costs, return_index=True))
        spans = dict(zip(costs, pairwise([*firsts, len(self.costs)]), strict=True))
        levels, unknown, waiting = {0: numbers[:1]}, np.sort(numbers[1:]), list(costs)

        def relax_all(rows: Keys, cost: int, is_backward: bool) -> None:
            def work(start: int, stop: int) -> int:
                ready = run.on(rows[start:stop], np.empty(_BLOCK, np.int64))
                return ready(*spans[cost], distance - cost, distance, is_backward)

            size = _PROBES_AT_ONCE // (len(range(*spans[cost])) + _BLOCK)
            in_slices(work, len(rows), size, threads, lambda _: monitor.check())

        while len(unknown) and waiting and (distance := heapq.heappop(waiting)) < UNKNOWN:
            left = unknown
            for cost in (cost for cost in costs if distance - cost in levels):
                sources, count = levels[distance - cost], len(range(*spans[cost]))
                is_backward = len(sources) > len(left)
                if not is_backward and len(sources) * count > _BLOCK * len(left):
                    # Looking back stops at the first success, so it pays if few cosets have none.
                    relax_all(
                        some := left[:: 1 + len(left) // _BLOCK].copy(), cost, is_backward=True
                    )
                    failures = (self.distances[some] == UNKNOWN).mean()
                    is_backward = bool((failures + 0.1) * len(left) < len(sources))
                relax_all(left if is_backward else sources, cost, is_backward)
                if is_backward or len(sources) * count > len(left):
                    left = left[self.distances[left] == UNKNOWN]
            is_found = self.distances[unknown] == distance
            if is_found.any():
                levels[distance], unknown = unknown[is_found], unknown[~is_found]
                for later in {distance + cost for cost in costs}.difference(waiting):
                    heapq.heappush(waiting, later)
        return not len(unknown)


def with_inverses(words: Words, alphabet: Alphabet, monitor: Monitor) -> tuple[Words, Places]:
    """Shortest first, each effect once, and where each takes each point."""
    # Nothing is merged here, since a table needs each word to cost just what its inverse does.
    inverses = Words.of(alphabet.inverses[words.moves[::-1]], words.lengths[::-1])
    both = Words.chained([words, inverses[np.arange(len(words))[::-1]]])
    both = both[both.lengths.argsort(kind="stable")]
    images = alphabet.played(both, monitor)
    kept = np.sort(np.unique(images.view(f"V{images[0].nbytes}"), return_index=True)[1])
    return both[kept], images[kept]
