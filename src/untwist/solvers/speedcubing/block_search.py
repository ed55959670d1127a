"""Shortest ways to bring a few pieces home, such as a cross or a block.

The pieces' places make one number, which indexes a table of distances. A search walks down that
table from all its starts at once, a level at a time. A table may stop at a `radius`: beyond it,
every move is tried.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.forking import cached_property
from untwist.solvers.speedcubing.hand_cost import MOVE_COSTS
from untwist.solvers.speedcubing.hand_moves import (
    CARRIES,
    Layout,
    may_follow,
    numbered,
    played,
    stickers_of,
    turns_of,
)

Indices = NDArray[np.intp]
_NO_RADIUS = 99


def reachable(layouts: Iterable[bytes], steps: Sequence[Layout]) -> list[bytes]:
    """These, and all that the steps can make of them."""
    found = list(layouts)
    seen = set(found)
    for layout in found:
        fresh = sorted({layout.translate(step) for step in steps} - seen)
        seen.update(fresh)
        found += fresh
    return found


class _Numbering:
    """Some stickers' places as one number: each is a digit, among the places that it can reach."""

    def __init__(self, stickers: bytes, moves: Moves) -> None:
        carries = [CARRIES[move] for move in moves]
        self.stickers = stickers
        self.places = [b"".join(reachable([bytes([each])], carries)) for each in stickers]
        self.size = prod(map(len, self.places))
        #: For each number, what each move makes of it.
        self.after = np.zeros((1, len(moves)), np.intp)
        for places in self.places:
            digits = [[places.index(carry[place]) for carry in carries] for place in places]
            self.after = (self.after[:, None] * len(places) + digits).reshape(-1, len(moves))

    def number(self, layout: Layout) -> int:
        number = 0
        for sticker, places in zip(self.stickers, self.places, strict=True):
            number = number * len(places) + places.index(layout[sticker])
        return number


class BlockSearch:
    """The goal is home, or anywhere that `freedom` can take the pieces from there.

    That is some groups, played one after another. Each is given by algs that generate it.
    """

    def __init__(
        self, pieces: str, faces: str, radius: int = _NO_RADIUS, freedom: Sequence[str] = ()
    ) -> None:
        self.stickers, self.moves, self.radius = stickers_of(pieces), turns_of(faces), radius
        self.pieces, self._freedom = pieces, freedom

    @cached_property
    def _goals(self) -> set[bytes]:
        goals = [self.stickers]
        for group in self._freedom:
            goals = reachable(goals, [played(numbered(alg)) for alg in group.split(",")])
        return set(goals)

    @cached_property
    def _halves(self) -> tuple[_Numbering, _Numbering]:
        """A move table for all the pieces would be large, so there is one for each half."""
        middle = len(self.stickers) // 2
        first, second = self.stickers[:middle], self.stickers[middle:]
        return _Numbering(first, self.moves), _Numbering(second, self.moves)

    def _number(self, layout: Layout) -> int:
        first, second = self._halves
        return first.number(layout) * second.size + second.number(layout)

    def _children(self, states: Indices) -> Indices:
        first, second = self._halves
        high, low = np.divmod(states, second.size)
        children: Indices = first.after[high] * second.size + second.after[low]
        return children

    @cached_property
    def distances(self) -> NDArray[np.uint8]:
        """One more than the radius for a state that is farther, or that cannot be."""
        table = np.full(prod(half.size for half in self._halves), self.radius + 1, np.uint8)
        table[[self._number(bytes.maketrans(self.stickers, goal)) for goal in self._goals]] = 0
        for distance in range(self.radius):
            if not len(level := np.flatnonzero(table == distance)):
                break
            for part in np.array_split(level, len(level) // 4096 + 1):
                children = self._children(part).ravel()
                table[children[table[children] > distance]] = distance + 1
        return table

    @cached_property
    def _may_follow(self) -> NDArray[np.bool_]:
        """By the last move, and last of all for the first move."""
        rows = [[may_follow(last, move) for move in self.moves] for last in self.moves]
        return np.array([*rows, [True] * len(self.moves)])

    def is_met(self, layout: Layout) -> bool:
        return self.stickers.translate(layout) in self._goals

    def ways(self, layouts: Sequence[Layout], most: int) -> Iterator[tuple[int, Moves, Layout]]:
        """Each layout's easiest shortest ways. Beyond the radius, only the nearest get any."""
        starts = np.array([self._number(layout) for layout in layouts])
        distances, longest = self.distances[starts].astype(np.intp), self.radius + 1
        is_far = distances > self.radius
        while not (found := self._paths(starts, np.where(is_far, longest, distances), most)):
            longest += 1
        return ((origin, moves, played(moves, layouts[origin])) for origin, moves in found)

    def _paths(self, states: Indices, left: Indices, most: int) -> list[tuple[int, Moves]]:
        """From each state, paths of just so many moves: its number, and the moves."""
        numbers = np.array(self.moves)
        move_set = np.array(MOVE_COSTS)[numbers]
        origins, spent = np.arange(len(states)), np.zeros(len(states), np.intp)
        last, paths = np.full(len(states), -1), np.zeros((len(states), 0), np.intp)
        found: list[tuple[int, Moves]] = []
        while len(states):
            is_done = left == 0
            found += zip(origins[is_done].tolist(), paths[is_done].tolist(), strict=True)
            children = self._children(states)
            is_on_time = self.distances[children] < np.minimum(left, self.radius + 2)[:, None]
            rows, last = np.nonzero(is_on_time & self._may_follow[last])
            spent = spent[rows] + move_set[last]
            if len(rows) > most and left.max() <= self.radius + 1:  # so each of them will arrive
                kept = _cheapest_of_each(origins[rows], spent, most)
                rows, last, spent = rows[kept], last[kept], spent[kept]
            states, left, origins = children[rows, last], left[rows] - 1, origins[rows]
            paths = np.column_stack((paths[rows], numbers[last]))
        return found


def _cheapest_of_each(groups: Indices, move_set: Indices, most: int) -> Indices:
    order = np.lexsort((move_set, groups))
    ordered = groups[order]
    ranks = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    kept: Indices = order[ranks < most]
    return kept
