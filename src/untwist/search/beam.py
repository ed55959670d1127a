"""Beam search: go breadth first, but keep only the most promising states of each level.

A level holds the states that are equally many moves from the start, so a step of several moves
leads that many levels on.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

States = NDArray[Any]
Indices = NDArray[np.intp]
#: The score of a step that may not be taken.
BARRED = np.iinfo(np.int32).max
ARRIVAL = np.dtype([(name, np.int32) for name in ("score", "level", "parent", "step")])
#: So many times the width is looked at, since some states are repeats.
_SPARE = 3
_LEVELS_REMEMBERED = 8


class Terrain(ABC):
    """What a beam searches: numbered steps between states."""

    #: For each number of moves, the steps that take so many.
    steps_by_length: dict[int, slice]

    @abstractmethod
    def scores(self, states: States) -> NDArray[np.int32]:
        """For each state and each step from it, a guess at where that leads. Lower is better."""

    @abstractmethod
    def after(self, states: States, steps: Indices) -> States: ...

    @abstractmethod
    def keys(self, states: States) -> NDArray[np.int64]:
        """Equal for states of which one is enough."""


class Frontier(NamedTuple):
    #: Best first.
    states: States
    moves: int
    #: For each level so far, an ARRIVAL for each state.
    trail: tuple[NDArray[Any], ...]

    @property
    def score(self) -> int:
        """Of the best state. The roots have none."""
        return int(self.trail[-1]["score"][0])

    def way_to(self, state: int) -> tuple[int, list[int]]:
        """The root that a state came from, and the steps."""
        way, level = [], len(self.trail) - 1
        while level:
            _, level, state, step = self.trail[level][state].tolist()
            way.append(step)
        return state, way[::-1]


def levels(terrain: Terrain, roots: States, width: int) -> Iterator[Frontier]:
    """The roots, and each level after them that has states, for as long as there are new ones."""
    level = Frontier(roots, 0, (np.zeros(len(roots), ARRIVAL),))
    recent = deque([terrain.keys(roots)], _LEVELS_REMEMBERED)
    waiting: defaultdict[int, list[tuple[States, NDArray[Any]]]] = defaultdict(list)
    while True:
        yield level
        scores = terrain.scores(level.states)
        for length, steps in terrain.steps_by_length.items():
            arrivals = _best_arrivals(scores, steps, _SPARE * width)
            arrivals["level"] = len(level.trail) - 1
            children = terrain.after(level.states[arrivals["parent"]], arrivals["step"])
            waiting[level.moves + length].append((children, arrivals))
        kept = np.zeros(0, np.intp)
        while not len(kept):
            if not waiting:
                return
            moves = min(waiting)
            states, arrivals = map(np.concatenate, zip(*waiting.pop(moves), strict=True))
            order, keys = arrivals["score"].argsort(kind="stable"), terrain.keys(states)
            kept = order[_first_of_each(keys[order], np.concatenate(recent))[:width]]
        recent.append(keys[kept])
        level = Frontier(states[kept], moves, (*level.trail, arrivals[kept]))


def _best_arrivals(scores: NDArray[np.int32], steps: slice, count: int) -> NDArray[Any]:
    own = scores[:, steps].ravel()
    best = _lowest(own, count)
    arrivals = np.empty(len(best), ARRIVAL)
    arrivals["score"] = own[best]
    arrivals["parent"], arrivals["step"] = np.divmod(best, steps.stop - steps.start)
    arrivals["step"] += steps.start
    return arrivals


def _lowest(scores: NDArray[np.int32], count: int) -> Indices:
    """Ties go by place, so that every machine makes the same choice."""
    count = min(count, len(scores))
    worst = min(np.partition(scores, count - 1)[count - 1], BARRED - 1)
    good = np.flatnonzero(scores <= worst)
    return good[scores[good].argsort(kind="stable")[:count]]


def _first_of_each(keys: NDArray[np.int64], old: NDArray[np.int64]) -> Indices:
    firsts = np.unique(np.concatenate([old, keys]), return_index=True)[1] - len(old)
    return np.sort(firsts[firsts >= 0])
