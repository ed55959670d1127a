"""Breadth-first search from both ends over one aspect of a 3x3x3, with NumPy alone.

The aspect is a number for each cube, its *id*. The goal's end is the same for every cube, so it is
searched once and kept.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from untwist.forking import cached_property
from untwist.puzzle.costs import Moves
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import Cubes, Numbers, as_cubes, solved


class Paths(NamedTuple):
    cubes: Cubes
    #: A row for each cube: the number of the cube that it came from, and then the moves.
    moves: Numbers

    def pick(self, which: Numbers) -> Paths:
        return Paths(self.cubes[which], self.moves[which])


def paths_from(cubes: Cubes) -> Paths:
    return Paths(cubes, np.arange(len(cubes), dtype=np.uint8)[:, None])


@dataclass(frozen=True)
class TwoEndedSearch:
    moves: Moves
    id: Callable[[Cubes], Numbers]
    #: How far the search from the goal goes.
    radius: int

    def is_met(self, cube: bytes) -> bool:
        return bool(self.id(as_cubes([cube]))[0] == self.id(solved())[0])

    def shortest_ways(self, cubes: Sequence[bytes], most: int) -> list[tuple[int, Moves, bytes]]:
        """From whichever of the cubes are nearest: its number, the moves, and where they lead."""
        for paths, ids in self.levels(paths_from(as_cubes(cubes))):  # noqa: B007
            distances = self._distances(ids)
            if distances.min() <= self.radius:
                break
        left = distances.min()
        paths = paths.pick(np.flatnonzero(distances == left)[:most])
        for distance in reversed(range(left)):
            paths = self._children(paths)
            paths = paths.pick(self._distances(self.id(paths.cubes)) == distance)
            firsts = np.unique(np.ascontiguousarray(paths.cubes).view("V20"), return_index=True)[1]
            paths = paths.pick(firsts[:most])
        ways = zip(paths.moves.tolist(), paths.cubes, strict=True)
        return [(origin, moves, cube.tobytes()) for (origin, *moves), cube in ways]

    def levels(self, paths: Paths) -> Iterator[tuple[Paths, Numbers]]:
        """Breadth first: a path to each new id, and those ids."""
        ids = before = self.id(paths.cubes)
        while len(ids):
            yield paths, ids
            paths = self._children(paths)
            # Every move can be undone, so only the last two levels can come up again.
            seen, before = np.concatenate([before, ids]), ids
            ids, firsts = np.unique(self.id(paths.cubes), return_index=True)
            is_new = ~_positions(np.sort(seen), ids)[1]
            paths, ids = paths.pick(firsts[is_new]), ids[is_new]

    def _children(self, paths: Paths) -> Paths:
        cubes = coordinates.turned(paths.cubes, self.moves)
        last = np.repeat(np.array(self.moves, np.uint8), len(paths.cubes))
        return Paths(cubes, np.column_stack([np.tile(paths.moves, (len(self.moves), 1)), last]))

    @cached_property
    def _near_goal(self) -> tuple[Numbers, Numbers]:
        """The ids within the radius in ascending order, and their distances."""
        found = [ids for _, ids in islice(self.levels(paths_from(solved())), self.radius + 1)]
        ids, distances = np.concatenate(found), np.repeat(range(len(found)), list(map(len, found)))
        order = ids.argsort()
        return ids[order], distances[order]

    def _distances(self, ids: Numbers) -> Numbers:
        """One more than the radius, for ids beyond it."""
        known, distances = self._near_goal
        places, is_known = _positions(known, ids)
        return np.where(is_known, distances[places], self.radius + 1)


def _positions(ascending: Numbers, ids: Numbers) -> tuple[Numbers, Numbers]:
    places = ascending.searchsorted(ids).clip(max=len(ascending) - 1)
    return places, ascending[places] == ids
