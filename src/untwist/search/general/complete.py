"""The distance of every state, for puzzles that are small enough.

Each pattern of the puzzle is explored alone, which numbers its values and gives its move table.
A state's index is those numbers in mixed radix, so a move on an index is only table reads. Some
indices belong to no state, as when two patterns share a parity; they are never reached.

`cube3.table_search` does the like in NumPy, for methods that must start without a kernel. These
kernels fill the 2x2x2's table about 5 times as fast on one thread, and can use every thread.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Labels
from untwist.engine.monitor import Meter, Monitor, ProgressKind
from untwist.forking import cached_property
from untwist.search import pruning
from untwist.search.general.breadth_first import BreadthFirstSearch, expand
from untwist.search.general.shuffles import shuffles_for
from untwist.search.general.space import Pattern as Pattern
from untwist.search.general.space import Projection, Space
from untwist.search.pruning import UNKNOWN, fill_distances, paired_move_tables

_LARGEST_MOVE_TABLE = 5_000_000
_MOST_COLUMNS, _MOST_ROWS = 65_535, 1 << 27
# Patterns are tied to each other, so their bounds overstate a table's size, but not beyond this.
_SLACK = 20_000


class _Coordinate:
    """Patterns that are numbered together."""

    def __init__(self, space: Space, patterns: list[Pattern], bound: int, monitor: Monitor) -> None:
        self.projection = Projection(patterns, space.move_set, space.goal)
        permutations, start = self.projection.permutations, self.projection.bytes_of(space.goal)
        found = BreadthFirstSearch(
            shuffles_for(permutations), len(permutations), start, bound, True
        )
        self.size = 1 + sum(found.levels(monitor))
        self.move_table = found.neighbours[: self.size].copy()
        self.states = found.states[: self.size, : len(start)].copy()

    @cached_property
    def _numbers(self) -> dict[bytes, int]:
        content, width = self.states.tobytes(), self.states.shape[1]
        return {content[n * width : (n + 1) * width]: n for n in range(self.size)}

    def number(self, state: Labels) -> int | None:
        return self._numbers.get(self.projection.bytes_of(state).tobytes())


def _most_values(space: Space, memory: int) -> int:
    """Each value has its state twice, a slot in a hash table and a row of moves."""
    moves = len(space.move_set.moves)
    return min(_LARGEST_MOVE_TABLE // moves, memory // (2 * len(space.goal) + 44 + 8 * moves))


def patterns_to_number(space: Space, most_entries: int, memory: int) -> list[Pattern] | None:
    """None where it is plain without exploring that no table will fit."""
    most_values = _most_values(space, memory)
    patterns = [
        part
        for pattern in space.patterns
        for part in ([pattern] if pattern.bound <= most_values else space.split(pattern))
    ]
    bounds = [pattern.bound for pattern in patterns]
    if (
        not patterns
        or max(bounds) > most_values
        or prod(bounds) > min(most_entries, memory) * _SLACK
    ):
        return None
    return patterns


def load_kernels(monitor: Monitor) -> None:
    expand.load(monitor)
    pruning.sweep.load(monitor)


def _coordinates(
    space: Space, patterns: list[Pattern], most_values: int, monitor: Monitor
) -> list[_Coordinate]:
    coordinates = [_Coordinate(space, [pattern], pattern.bound, monitor) for pattern in patterns]
    # Exploring small coordinates together leaves out the combinations that cannot occur.
    while True:
        coordinates.sort(key=lambda coordinate: coordinate.size)
        bound = prod(coordinate.size for coordinate in coordinates[:2])
        if len(coordinates) == 1 or bound > min(_MOST_COLUMNS, most_values):
            return coordinates
        both = coordinates[0].projection.patterns + coordinates[1].projection.patterns
        coordinates[:2] = [_Coordinate(space, both, bound, monitor)]


class CompleteTable:
    def __init__(self, coordinates: list[_Coordinate]) -> None:
        """The largest coordinate that fits becomes the columns, and the others the rows."""
        fitting = [coordinate for coordinate in coordinates if coordinate.size <= _MOST_COLUMNS][
            -1:
        ]
        self.coordinates = [
            coordinate for coordinate in coordinates if coordinate not in fitting
        ] + fitting
        self.columns = fitting[0].size if fitting else 1
        self.distances = np.zeros(0, np.uint8)

    @property
    def entries(self) -> int:
        return prod(coordinate.size for coordinate in self.coordinates)

    @property
    def memory(self) -> int:
        return self.entries + 12 * self.entries // self.columns * len(
            self.coordinates[0].move_table[0]
        )

    def fill(
        self, threads: int, monitor: Monitor, kind: ProgressKind, max_depth: int | None = None
    ) -> bool:
        """False if some state is too far for a byte."""
        moves = self.coordinates[0].move_table.shape[1]
        rows = columns = np.zeros((1, moves), np.uint32)
        for coordinate in self.coordinates:
            if coordinate is self.coordinates[-1] and self.columns > 1:
                columns = coordinate.move_table
            else:
                rows = (rows[:, None] * coordinate.size + coordinate.move_table).reshape(-1, moves)
        move_tables = paired_move_tables(rows, columns)
        meter = Meter(monitor, kind, "Measuring every state")
        distances = np.empty(move_tables.shape, np.uint8)
        meter.part(100)
        is_whole = fill_distances(distances, move_tables, threads, meter, max_depth)
        self.distances = distances.ravel()
        return is_whole

    @cached_property
    def farthest(self) -> int:
        return int((self.distances + np.uint8(1)).max()) - 1  # which takes UNKNOWN round to 0

    def counts(self) -> list[int]:
        counts: list[int] = []
        parts = np.array_split(self.distances, 1 + len(self.distances) // (1 << 18))
        while count := sum(int(np.count_nonzero(part == len(counts))) for part in parts):
            counts.append(count)
        return counts

    def shortest(self, state: Labels) -> Sequence[int] | None:
        """None if the state cannot be reached."""
        numbers = [number for c in self.coordinates if (number := c.number(state)) is not None]
        if len(numbers) < len(self.coordinates):
            return None
        moves, distance = [], self._distances(numbers)
        if distance == UNKNOWN:
            return None
        for _ in range(distance):
            options = [
                coordinate.move_table[n]
                for coordinate, n in zip(self.coordinates, numbers, strict=True)
            ]
            moves.append(int(self._distances(options).argmin()))
            numbers = [option.item(moves[-1]) for option in options]
        return moves

    def _distances(self, numbers: Sequence[int | NDArray[np.uint32]]) -> NDArray[np.uint8]:
        return self.distances[
            np.ravel_multi_index(tuple(numbers), [c.size for c in self.coordinates])
        ]


def empty_table(
    space: Space, patterns: list[Pattern], most_entries: int, memory: int, monitor: Monitor
) -> CompleteTable | None:
    """None if a full one would not fit."""
    table = CompleteTable(_coordinates(space, patterns, _most_values(space, memory), monitor))
    fits = table.entries <= min(most_entries, _MOST_ROWS * table.columns) and table.memory <= memory
    return table if fits else None
