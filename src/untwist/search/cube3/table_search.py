"""Shortest solutions for a few pieces of a 3x3x3, from a table that is made in a moment.

A few coordinates together index a table of distances, which is filled breadth first from the goal.
The search is IDA*, on all its starts and paths at once. The table may stop at a `radius`: beyond
it every canonical sequence is tried, so that the search meets the table half way.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.forking import cached_property
from untwist.search.cube3.coordinates import Coordinate, Numbers, as_cubes
from untwist.search.cube3.positions import EVERY_MOVE, SOLVED, Positions, pieces_in_slots, played

NO_RADIUS = 99
_MOST_JOINED = 1 << 14


class TableSearch(ABC):
    #: Of the shortest paths from a cube, the cheapest are kept. There is a cost for each move.
    costs: Sequence[int] = (0,) * len(EVERY_MOVE.moves)
    #: Whether only the nearest cubes get paths. Otherwise all do that are at most a move past the
    #: radius, if there are any.
    is_nearest_only = False

    def __init__(self, moves: Moves, radius: int) -> None:
        self.moves, self.radius = moves, radius

    @abstractmethod
    def move_tables(self) -> list[Numbers]:
        """One for each coordinate, indexed by value and then by move."""

    @abstractmethod
    def coordinates(self, cubes: Sequence[Positions]) -> list[Numbers]:
        """Indexed by coordinate, then cube."""

    def goals(self) -> Sequence[Positions]:
        return [SOLVED]

    def is_met(self, cube: Positions) -> bool:
        return not self.distances[self._indices([cube])[0]]

    def shortest_paths(
        self, cubes: Sequence[Positions], most: int
    ) -> list[tuple[int, Moves, Positions]]:
        """At most so many from each cube: its number, the moves, and where they lead."""
        starts = self._indices(cubes)
        lengths = self.distances[starts].astype(np.intp)
        origins = np.flatnonzero((lengths == lengths.min()) | (not self.is_nearest_only))
        while not (found := self._paths(origins, starts[origins], lengths[origins], most)):
            lengths += 1
        return [(origin, moves, played(moves, cubes[origin])) for origin, moves in found]

    @cached_property
    def distances(self) -> NDArray[np.uint8]:
        """One more than the radius for an index that is farther, or that no cube has."""
        table = np.full(prod(map(len, self._tables)), self.radius + 1, np.uint8)
        table[self._indices(self.goals())] = 0
        for distance in range(self.radius):
            if not len(level := np.flatnonzero(table == distance)):
                break
            for part in np.array_split(level, len(level) // 4096 + 1):
                children = self._children(part).ravel()
                table[children[table[children] > distance]] = distance + 1
        return table

    def _paths(
        self, origins: Numbers, states: Numbers, left: Numbers, most: int
    ) -> list[tuple[int, Moves]]:
        """From each state, paths of just so many moves as it has left."""
        numbers, ends = np.array(self.moves), set(left.tolist())
        costs = np.array(self.costs)[numbers]
        last, paths = np.full(len(states), -1), np.zeros((len(states), max(ends)), np.intp)
        found: list[tuple[int, Moves]] = []
        for depth in range(max(ends) + 1):
            if depth in ends:
                done = paths[left == 0, :depth]
                found += zip(origins[left == 0].tolist(), numbers[done].tolist(), strict=True)
            if depth == max(ends) or not len(states):
                break
            children = self._children(states)
            is_on_time = self.distances[children] < left[:, None]
            rows, last = np.nonzero(is_on_time & self._may_follow[last])
            # Only within the radius is each path sure to arrive, so only there may some be dropped.
            if len(rows) > most and max(ends) - depth <= self.radius + 1:
                spent = costs[paths[rows, :depth]].sum(axis=1) + costs[last]
                kept = _cheapest_of_each(origins[rows], spent, most)
                rows, last = rows[kept], last[kept]
            states, left, origins = children[rows, last], left[rows] - 1, origins[rows]
            paths = paths[rows]
            paths[:, depth] = last
        return found

    @cached_property
    def _tables(self) -> list[Numbers]:
        return [table.astype(np.intp) for table in self.move_tables()]

    @cached_property
    def _steps(self) -> list[Numbers]:
        """The move tables, with small neighbours joined, each scaled to its place in an index."""
        tables: list[Numbers] = []
        for table in self._tables:
            if tables and len(tables[-1]) * len(table) <= _MOST_JOINED:
                table = (tables.pop()[:, None] * len(table) + table).reshape(-1, table.shape[1])
            tables.append(table)
        return [table * prod(map(len, tables[n + 1 :])) for n, table in enumerate(tables)]

    @cached_property
    def _may_follow(self) -> NDArray[np.bool_]:
        """By the last move, with a last row for the start."""
        rows = EVERY_MOVE.may_follow[np.ix_(self.moves, self.moves)]
        return np.vstack([rows, np.ones(len(self.moves), bool)])

    def _indices(self, cubes: Sequence[Positions]) -> Numbers:
        sizes = [len(table) for table in self._tables]
        return np.asarray(np.ravel_multi_index(self.coordinates(cubes), sizes))

    def _children(self, states: Numbers) -> Numbers:
        values = np.unravel_index(states, [len(table) for table in self._steps])
        children = self._steps[0].take(values[0], axis=0)
        for table, row in zip(self._steps[1:], values[1:], strict=True):
            children += table.take(row, axis=0)
        return children


def _cheapest_of_each(groups: Numbers, costs: Numbers, most: int) -> Numbers:
    order = np.lexsort((costs, groups))
    ordered = groups[order]
    ranks = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return np.asarray(order[ranks < most])


class CoordinateSearch(TableSearch):
    """In face turns, to the cubes whose coordinates are all those of the solved one."""

    is_nearest_only = True

    def __init__(self, moves: Moves, parts: Sequence[Coordinate], radius: int = NO_RADIUS) -> None:
        super().__init__(moves, radius)
        self.parts = parts

    def move_tables(self) -> list[Numbers]:
        return [part.move_table(self.moves) for part in self.parts]

    def coordinates(self, cubes: Sequence[Positions]) -> list[Numbers]:
        pieces = as_cubes(list(map(pieces_in_slots, cubes)))
        return [part.of(pieces) for part in self.parts]
