"""One walk, and each thread's part in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.search.driver import Moves
from untwist.search.general.shuffles import Shuffles
from untwist.search.general.walk import NODE, ROOM, WALK

FILLING = -1


class Filter(NamedTuple):
    words: NDArray[np.int64]
    #: The greatest depth that it knows, or FILLING.
    radius: int


@dataclass
class Walk:
    kernel: Callable[..., int]
    shuffles: Shuffles
    rules: NDArray[Any]
    starts: NDArray[np.uint8]
    goal: NDArray[np.uint8]
    filter: Filter
    depth: int
    split: int
    #: Nodes that a thread makes before it returns to Python.
    budget: int
    #: Told how many nodes each slice made.
    count: Callable[[int], None]
    next_ticket: NDArray[np.int64] = field(default_factory=lambda: np.zeros(1, np.int64))

    @property
    def batch(self) -> int:
        return max(1, ROOM * 3 // 4 // len(self.rules))


class Walker:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        levels, starts = walk.depth + 1, walk.starts
        self.place = np.zeros(1, WALK)
        own = self.place[0]
        own["depth"], own["split"], own["batch"] = walk.depth, walk.split, walk.batch
        own["radius"], own["height"], own["ticket"] = walk.filter.radius, 1, -1
        own["ends"][0] = len(starts)
        self.nodes = np.empty((levels, ROOM), NODE)
        self.nodes[0, : len(starts)] = [(0, slot, 0, 0, 0) for slot in range(len(starts))]
        self.states = np.empty(levels * ROOM * starts.shape[1], np.uint8)
        self.states[: starts.size] = starts.ravel()
        self.answers = np.empty((ROOM, levels), np.uint16)

    def step(self) -> list[Moves] | None:
        walk = self.walk
        shared = *walk.shuffles, walk.rules, walk.goal.ravel(), walk.filter.words, walk.next_ticket
        found = walk.kernel(*shared, self.place, self.nodes, self.states, self.answers, walk.budget)
        walk.count(int(self.place["visited"][0]))
        self.place["visited"] = 0
        return None if found < 0 else self.answers[:found, 1:].tolist()
