"""Breadth-first search that keeps every state, for counting them and for making move tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import prefetch
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, writes
from untwist.engine.monitor import Monitor
from untwist.engine.vectors import WIDTH, load_at, store_at
from untwist.search.bloom import LOW_HALF
from untwist.search.general.shuffles import (
    RECIPE,
    Shuffles,
    are_equal,
    digest,
    finished,
    make_move,
)

_SLOTS_PER_STATE = 1.5
_MOVES_AT_ONCE = 500_000


@inline
def _home(slots: Array, hashed: int) -> int:
    return ((hashed & LOW_HALF) * len(slots)) >> 32


@inline
def _number_of(
    recipe: Record, states: Array, slots: Array, hashed: int, at: int, count: int
) -> int:
    """The state's number, which is `count` if it is new. A slot holds half a hash and a number."""
    width = recipe.vectors * WIDTH
    slot = _home(slots, hashed)
    while slots[slot]:
        number = signed(slots[slot] & LOW_HALF) - 1
        if slots[slot] >> 32 == hashed >> 32 and are_equal(
            recipe, states, at, states, number * width
        ):
            return number
        slot = slot + 1 if slot + 1 < len(slots) else 0
    slots[slot] = (hashed & ~LOW_HALF) | (count + 1)
    for offset in range(0, width, WIDTH):
        store_at(states, count * width + offset, load_at(states, at + offset))
    return count


@kernel
def expand(
    recipes: Annotated[Array, reads(RECIPE)],
    picks: Annotated[Array, reads(np.uint8)],
    states: Annotated[Array, writes(np.uint8)],
    slots: Annotated[Array, writes(np.int64)],
    neighbours: Annotated[Array, writes(np.uint32, 2)],
    hashes: Annotated[Array, writes(np.int64)],
    start: int,
    stop: int,
    count: int,
) -> int:
    """Add the neighbours of states `start` to `stop`. Return the new count, or -1 if full.

    The end of `states` is scratch room for one state's neighbours.
    """
    recipe, moves = recipes[0], len(hashes)
    width = recipe.vectors * WIDTH
    capacity = len(states) // width - moves
    if not count:
        _number_of(recipe, states, slots, finished(digest(recipe, states, 0), 0), 0, 0)
        count = 1
    for number in range(start, stop):
        for move in range(moves):
            total, _ = make_move(
                recipe, picks, move, states, number * width, (capacity + move) * width
            )
            hashes[move] = finished(total, 0)
        for move in range(moves):
            prefetch(slots, _home(slots, hashes[move]))
        for move in range(moves):
            found = _number_of(
                recipe, states, slots, hashes[move], (capacity + move) * width, count
            )
            count += found == count
            if count == capacity:
                return -1
            if len(neighbours):
                neighbours[number, move] = found
    return count


def bytes_per_state(shuffles: Shuffles) -> float:
    return shuffles.width + 8 * _SLOTS_PER_STATE


class BreadthFirstSearch:
    """The states that can be reached from one, numbered in order of distance."""

    def __init__(
        self, shuffles: Shuffles, moves: int, start: NDArray[Any], capacity: int, with_table: bool
    ) -> None:
        self.shuffles = shuffles
        self.states = np.zeros((capacity + 1 + moves, shuffles.width), np.uint8)
        self.states[0, : len(start)] = start
        self.slots = np.zeros(int(capacity * _SLOTS_PER_STATE) + 4, np.int64)
        #: By state, then move.
        self.neighbours = np.zeros((capacity * with_table, moves), np.uint32)
        self.count = 0

    def levels(self, monitor: Monitor) -> Iterator[int]:
        """How many states lie at each distance from 1 on. Raises MemoryError past the capacity."""
        moves = self.neighbours.shape[1]
        arrays = self.states.ravel(), self.slots, self.neighbours, np.zeros(moves, np.int64)
        add_neighbours = expand.load(monitor).on(*self.shuffles, *arrays)
        done, end = 0, 1
        while True:
            while done < end:
                monitor.check()
                stop = min(
                    end, done + max(1, _MOVES_AT_ONCE * WIDTH // self.shuffles.width // moves)
                )
                self.count, done = add_neighbours(done, stop, self.count), stop
                if self.count < 0:
                    raise MemoryError
            if self.count == end:
                return
            yield self.count - end
            end = self.count
