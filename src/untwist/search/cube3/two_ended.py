"""Breadth-first search from both ends over one aspect of a 3x3x3, with NumPy alone.

The aspect is a few small coordinates, and together their values make a cube's *id*. The goal's end
is the same for every cube, so it is searched once and kept.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from untwist.core.move_set import Moves
from untwist.forking import cached_property
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import Coordinate, Cubes, Numbers, as_cubes

# Paths that differ only in the order of commuting moves are found out at the end, so more are kept.
_SPARE = 3


class Paths(NamedTuple):
    #: A row for each coordinate, and a column for each path.
    values: Numbers
    #: The number of the cube that a path came from, and then a digit for each of its moves.
    trails: Numbers


class TwoEndedSearch:
    def __init__(self, moves: Moves, parts: Sequence[Coordinate], radius: int) -> None:
        self.moves = moves
        self.parts = parts
        #: How far the search from the goal goes.
        self.radius = radius

    def is_met(self, cube: bytes) -> bool:
        return not any(part.of(as_cubes([cube]))[0] for part in self.parts)

    def shortest_ways(self, cubes: Sequence[bytes], most: int) -> list[tuple[int, Moves, bytes]]:
        """From whichever of the cubes are nearest: its number, the moves, and where they lead."""
        starts = as_cubes(cubes)
        for spent, paths in enumerate(self.levels(starts)):  # noqa: B007
            nearness = self._nearness[self._ids(paths.values)]
            if nearest := int(nearness.max()):
                break
        kept = np.flatnonzero(nearness == nearest)[: _SPARE * most]
        paths = Paths(paths.values[:, kept], paths.trails[kept])
        for wanted in range(nearest + 1, self.radius + 2):
            values = self._moved(paths.values)
            kept = np.flatnonzero(self._nearness[self._ids(values)] == wanted)
            paths = self._picked(paths, values, kept[: _SPARE * most])
        return self._followed(starts, paths.trails, spent + self.radius + 1 - nearest)[:most]

    def levels(self, cubes: Cubes) -> Iterator[Paths]:
        """Breadth first: a path to each new id."""
        paths = Paths(np.array([part.of(cubes) for part in self.parts]), np.arange(len(cubes)))
        ids = before = self._ids(paths.values)
        while len(ids):
            yield paths
            values = self._moved(paths.values)
            # Every move can be undone, so only the last two levels can come up again.
            seen, before = np.sort(np.concatenate([before, ids])), ids
            ids, firsts = np.unique(self._ids(values), return_index=True)
            is_new = seen.take(seen.searchsorted(ids), mode="clip") != ids
            paths, ids = self._picked(paths, values, firsts[is_new]), ids[is_new]

    def _followed(
        self, cubes: Cubes, trails: Numbers, length: int
    ) -> list[tuple[int, Moves, bytes]]:
        """One way to each cube that the trails lead to."""
        origins, *digits = np.unravel_index(trails, (len(cubes), *[len(self.moves)] * length))
        moves = np.take(self.moves, np.array(digits, np.intp).reshape(length, len(trails)))
        ends = cubes[origins]
        for step in moves:
            ends = coordinates.composed(ends, coordinates.move_cubes()[step])
        ways = zip(origins.tolist(), moves.T.tolist(), map(np.ndarray.tobytes, ends), strict=True)
        return list({way[2]: way for way in ways}.values())

    @cached_property
    def _move_tables(self) -> list[Numbers]:
        return [part.move_table(self.moves).astype(np.int32) for part in self.parts]

    def _moved(self, values: Numbers) -> Numbers:
        """Each column after each move."""
        tables = zip(self._move_tables, values, strict=True)
        return np.array([table.take(row, axis=0).ravel() for table, row in tables])

    def _picked(self, parents: Paths, moved: Numbers, kept: Numbers) -> Paths:
        parent, move = np.divmod(kept, len(self.moves))
        return Paths(moved[:, kept], parents.trails[parent] * len(self.moves) + move)

    def _ids(self, values: Numbers) -> Numbers:
        ids = values[0]
        for table, row in zip(self._move_tables[1:], values[1:], strict=True):
            ids = ids * len(table) + row
        return np.asarray(ids)

    @cached_property
    def _nearness(self) -> Numbers:
        """By id: 1 at the radius, one more for each move nearer the goal, and 0 beyond."""
        sizes = [len(table) for table in self._move_tables]
        nearness = np.zeros(prod(sizes), np.uint8)
        nearness[0] = self.radius + 1
        for level in range(self.radius, 0, -1):
            values = np.unravel_index(np.flatnonzero(nearness == level + 1), sizes)
            ids = self._ids(self._moved(np.array(values)))
            nearness[ids[nearness.take(ids) == 0]] = level
        return nearness
