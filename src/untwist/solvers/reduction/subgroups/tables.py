"""The stored tables of a list of stages: what they hold, and how they are filled.

Each stage has four sections. `words` has each listed coordinate's words in order, and `numbers` the
number that each move makes of each. `byte_tables` moves the other coordinates. `distances` has
four bits for each entry of each pruning table. A stage's own moves are followed by `NO_MOVE`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.search.pruning import fill_distances, paired_move_tables
from untwist.search.stages import NO_MOVE
from untwist.solvers.reduction.subgroups import kernels
from untwist.solvers.reduction.subgroups.coordinates import (
    LISTED,
    Coordinate,
    Words,
    closure,
    moved,
)
from untwist.solvers.reduction.subgroups.pairing_ranks import symmetry_tables
from untwist.solvers.reduction.subgroups.stage import PruningTable, SubgroupStage

_WORDS_AT_ONCE = 1 << 15
_WORKING_MEMORY = 400 * 10**6


class StageTables(NamedTuple):
    stage: SubgroupStage
    words: Words
    numbers: NDArray[np.int32]
    byte_tables: Words
    distances: NDArray[np.uint8]

    @classmethod
    def within(cls, sections: Sections, stage: SubgroupStage) -> StageTables:
        return cls(stage, *(sections[f"{stage.name}: {name}"] for name in _SECTIONS))

    def part(self, section: str, owner: Coordinate | PruningTable) -> NDArray[Any]:
        array: NDArray[Any] = getattr(self, section)
        return array[parts(self.stage, section)[owner]]

    def values(self, coordinate: Coordinate, words: Words) -> Words:
        """What a node holds for these words."""
        if coordinate.kind != LISTED:
            return words
        known = self.part("words", coordinate)
        numbers = known.searchsorted(words)
        if (known.take(numbers, mode="clip") != words).any():
            raise ValueError(f"a cube is not ready for the stage {self.stage.name!r}")
        return numbers


_SECTIONS = {"words": np.int64, "numbers": np.int32, "byte_tables": np.int64, "distances": np.uint8}


def _lengths(stage: SubgroupStage, section: str) -> Iterator[tuple[Coordinate | PruningTable, int]]:
    moves = len(stage.moves) + 1
    if section == "distances":
        yield from ((table, (table.entries + 1) // 2) for table in stage.pruning_tables)
    for each in stage.coordinates:
        if each.kind == LISTED and section in ("words", "numbers"):
            yield each, each.count * (moves if section == "numbers" else 1)
        elif each.kind != LISTED and section == "byte_tables":
            yield each, each.bytes * 256 * moves


def parts(stage: SubgroupStage, section: str) -> dict[Coordinate | PruningTable, slice]:
    """How a section is shared out."""
    result, start = {}, 0
    for owner, length in _lengths(stage, section):
        result[owner] = slice(start, start + length)
        start += length
    return result


def table_spec(name: str, version: int, purpose: str, stages: Sequence[SubgroupStage]) -> TableSpec:
    """Raise the version whenever a stage's moves, coordinates or pruning tables change."""
    sections: dict[str, tuple[np.dtype[Any], int]] = {
        f"{stage.name}: {section}": (np.dtype(kind), sum(dict(_lengths(stage, section)).values()))
        for stage in stages
        for section, kind in _SECTIONS.items()
    }
    return TableSpec(name, version, purpose, sections, partial(_fill, stages), _WORKING_MEMORY)


def _fill(stages: Sequence[SubgroupStage], sections: Sections, threads: int, meter: Meter) -> None:
    entries = sum(table.entries for stage in stages for table in stage.pruning_tables)
    for stage in stages:
        tables = StageTables.within(sections, stage)
        for coordinate in stage.coordinates:
            meter.part(0)
            _fill_moves(tables, coordinate)
        for table in stage.pruning_tables:
            meter.part(100 * table.entries / entries)
            if table.coordinates[0].kind == LISTED:
                _fill_listed(tables, table, threads, meter)
            else:
                _fill_unlisted(tables, table, meter)


def _fill_moves(tables: StageTables, coordinate: Coordinate) -> None:
    stage = tables.stage
    byte_tables = coordinate.byte_tables(stage.size, (*stage.moves, NO_MOVE))
    if coordinate.kind == LISTED:
        words = tables.part("words", coordinate)
        words[:] = closure(coordinate.goals(stage.size), byte_tables)
        tables.part("numbers", coordinate)[:] = words.searchsorted(moved(words, byte_tables)).flat
    else:
        tables.part("byte_tables", coordinate)[:] = byte_tables.flat


def _combined(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """The moves of two listed coordinates taken as one."""
    both: NDArray[Any] = first[:, None] * len(second) + second
    return both.reshape(-1, first.shape[1])


def _fill_listed(tables: StageTables, table: PruningTable, threads: int, meter: Meter) -> None:
    coordinates = table.coordinates
    rows, *others = (tables.part("numbers", c).reshape(c.count, -1)[:, :-1] for c in coordinates)
    columns = reduce(_combined, others, np.zeros((1, rows.shape[1]), np.int32))
    goals = np.ix_(*(tables.values(c, c.goals(tables.stage.size)) for c in coordinates))
    entries = np.ravel_multi_index(goals, [each.count for each in coordinates]).ravel()
    distances = np.empty((len(rows), prod(map(len, others))), np.uint8)
    move_tables = paired_move_tables(rows, columns)
    fill_distances(distances, move_tables, threads, meter, table.farthest - 1, entries)
    flat, pairs = distances.ravel(), tables.part("distances", table)
    np.minimum(flat, table.farthest, out=flat)
    np.left_shift(flat[1::2], 4, out=pairs[: len(flat) // 2])
    pairs |= flat[::2]


def _fill_unlisted(tables: StageTables, table: PruningTable, meter: Meter) -> None:
    """Breadth first, with a list of the words that were found last."""
    (coordinate,), stage, unknown = table.coordinates, tables.stage, table.farthest
    distances = tables.part("distances", table)
    distances.fill(unknown | (unknown << 4))
    scratch = np.zeros(1, kernels.SCRATCH)
    found = np.empty(_WORDS_AT_ONCE * len(stage.moves), np.int64)
    frontier, known = [coordinate.goals(stage.size)], 0
    for distance in range(unknown):
        moves = stage.moves if distance else (NO_MOVE,)
        byte_tables = coordinate.byte_tables(stage.size, moves).ravel()
        arrays = symmetry_tables(coordinate, stage.size), byte_tables, scratch, distances
        spread = kernels.spread.load(meter.monitor).on(*arrays)
        earlier, frontier = frontier, []
        for words in earlier:
            for start in range(0, len(words), _WORDS_AT_ONCE):
                step = spread.on(words[start : start + _WORDS_AT_ONCE], found)
                count = step(coordinate.kind, len(moves), distance, unknown)
                if distance + 1 < unknown:
                    frontier.append(found[:count].copy())
                known += count
                meter.advance(min(1, 2.5 * known / table.entries))  # about 40% are ever found
