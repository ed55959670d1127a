"""Reading a complete table for an array of cubes.

The table numbers the values of each factor. To get from pieces to that number without making the
labels in between, a value has a *key*: the sum of its labels times random weights. Each slot adds
a term that depends only on the piece that is there, so the terms are worked out beforehand.
The points that belong to no factor count as one more, whose only value is the goal's.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Definition, Labels
from untwist.cube.pieces import TURNED
from untwist.engine.kernels import Array, Call, inline, kernel, reads, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.search.bulk import (
    FIRST_CENTRE,
    FIRST_CORNER,
    FIRST_EDGE,
    NOTHING,
    PIECES,
    UNDECIDED,
    BulkSearch,
    Findings,
    Pieces,
)
from untwist.search.general.complete import CompleteTable
from untwist.search.general.pruning import pruning_for
from untwist.search.general.space import Pattern, Space, space_for
from untwist.search.pruning import UNKNOWN
from untwist.search.task import Start
from untwist.search.tracker import Budget, Tracker

_CODES = 3 * TURNED
_FIRST_SLOTS = {"EDGES": FIRST_EDGE, "CORNERS": FIRST_CORNER, "CENTERS": FIRST_CENTRE}
_KEY_BITS = 62
_KEY_MASK = (1 << _KEY_BITS) - 1

#: How one factor's key is summed, under one relabelling. Slots that add nothing are left out.
_SUM = np.dtype(
    [("first", "i8"), ("count", "i8"), ("slots", "u1", PIECES), ("terms", "i8", (PIECES, _CODES))],
    align=True,
)
#: The values of all factors, in the order of their keys. `part` adds to an index of the table.
_VALUE = np.dtype([("key", "i8"), ("part", "i8")])


@inline
def _find(values: Array, starts: Array, key: int) -> int:
    """`starts` says where to begin, by the key's top bits. -1 if no value has it."""
    place: int = starts[unsigned(((key >> 32) * len(starts)) >> (_KEY_BITS - 32))]
    while values[place].key < key:
        place += 1
    return place if values[place].key == key else -1


@inline
def _index(sums: Array, values: Array, starts: Array, cube: Array, places: Array) -> int:
    """The cube's index in the table, or -1. Each factor's value is left in `places`."""
    index = 0
    for factor in range(len(sums)):
        own, key = sums[factor], sums[factor].first
        for term in range(own.count):
            key += own.terms[term, cube[own.slots[term]]]
        place = _find(values, starts, key & _KEY_MASK) if factor else -(key != 0)
        if place < 0:
            return -1
        places[factor] = place
        index += values[unsigned(place)].part if factor else 0
    return index


@inline
def _move_closer(values: Array, moved: Array, distances: Array, places: Array, to_go: int) -> int:
    for move in range(moved.shape[1]):
        index = 0
        for factor in range(1, len(places)):
            index += values[moved[places[factor], move]].part
        if distances[unsigned(index)] < to_go:
            for factor in range(1, len(places)):
                places[factor] = moved[places[factor], move]
            return move
    return NOTHING


@kernel
def look_up(
    sums: Annotated[Array, reads(_SUM, 2)],
    values: Annotated[Array, reads(_VALUE)],
    starts: Annotated[Array, reads(np.uint32)],
    moved: Annotated[Array, reads(np.uint32, 2)],
    distances: Annotated[Array, reads(np.uint8)],
    places: Annotated[Array, writes(np.uint32)],
    cubes: Annotated[Array, reads(np.uint8, 2)],
    moves: Annotated[Array, writes(np.int8, 2)],
    lengths: Annotated[Array, writes(np.int32)],
    most: int,
) -> int:
    for row in range(len(cubes)):
        least, best_naming = UNKNOWN, 0
        for relabelling in range(len(sums)):
            index = _index(sums[relabelling], values, starts, cubes[row], places)
            if index >= 0 and distances[unsigned(index)] < least:
                least, best_naming = distances[unsigned(index)], relabelling
        lengths[row] = UNDECIDED if least == UNKNOWN else least if least <= most else NOTHING
        if moves.shape[1] and lengths[row] > 0:
            _index(sums[best_naming], values, starts, cubes[row], places)
            for made in range(least):
                moves[row, made] = _move_closer(values, moved, distances, places, least - made)
    return 0


def _labels_by_piece(puzzle: Definition, relabellings: Labels) -> tuple[Labels, NDArray[np.intp]]:
    """Each point's label, by relabelling and by the piece in its slot. And each point's slot.

    A relabelling of the solved puzzle says what each sticker is renamed to, wherever it may be.
    """
    homes, slots = [], []
    for orbit in puzzle.orbits:
        n = orbit.orientations
        slot, position = np.divmod(np.arange(orbit.size * n), n)
        turn, piece = np.divmod(np.arange(_CODES)[:, None], TURNED)
        homes.append(orbit.first_point + piece % orbit.size * n + (position - turn) % n)
        slots.append(_FIRST_SLOTS[orbit.name] + slot)
    return relabellings[:, np.hstack(homes)], np.concatenate(slots)


class _Keys:
    """The keys of one factor. They are counted from the goal's, which is `first`."""

    def __init__(self, patterns: list[Pattern], goal: Labels, seed: int) -> None:
        self.patterns, self.goal = patterns, self.labels(patterns, goal)
        random = np.random.default_rng(seed)
        self.weights = random.integers(1 << _KEY_BITS, size=len(self.goal))
        self.first = int(random.integers(1 << _KEY_BITS)) if seed else 0

    @staticmethod
    def labels(patterns: list[Pattern], states: Labels) -> Labels:
        return np.concatenate([pattern.labels(states.T).T for pattern in patterns], axis=-1)

    def of(self, labels: Labels) -> NDArray[np.int64]:
        keys: NDArray[np.int64] = ((labels - self.goal) @ self.weights + self.first) & _KEY_MASK
        return keys

    def sums(self, labels_by_piece: Labels, slots: NDArray[np.intp]) -> NDArray[np.void]:
        by_point = (self.labels(self.patterns, labels_by_piece) - self.goal) * self.weights
        own_slots = np.concatenate([slots[pattern.points] for pattern in self.patterns])
        terms = (by_point @ (own_slots[:, None] == np.arange(PIECES))).swapaxes(1, 2)
        used = np.flatnonzero(terms.any(axis=(0, 2)))
        sums = np.zeros(len(terms), _SUM)
        sums["first"], sums["count"], sums["slots"][:, : len(used)] = self.first, len(used), used
        sums["terms"][:, : len(used)] = terms[:, used]
        return sums


@lru_cache(maxsize=2)
def _lookups(
    space: Space, table: CompleteTable, relabellings: bytes
) -> tuple[NDArray[np.generic], ...]:
    """The kernel's first four arrays."""
    factors = [factor.projection.patterns for factor in table.coordinates]
    covered = np.concatenate([pattern.points for patterns in factors for pattern in patterns])
    rest = Pattern(np.setdiff1d(np.arange(len(space.goal)), covered), 1, 1, 0, 1)
    keys = [_Keys(patterns, space.goal, n) for n, patterns in enumerate([[rest], *factors])]
    renamed = np.frombuffer(relabellings, np.int64).reshape(-1, len(space.goal))
    by_piece = _labels_by_piece(space.move_set.definition, renamed)
    sums = np.stack([each.sums(*by_piece) for each in keys], axis=1, dtype=_SUM)

    sizes = [factor.size for factor in table.coordinates]
    values, moved = np.full(sum(sizes) + 1, _KEY_MASK + 1, _VALUE), []
    for number, (factor, own) in enumerate(zip(table.coordinates, keys[1:], strict=True)):
        first = sum(sizes[:number])
        some = values[first : first + factor.size]
        some["key"] = own.of(factor.projection.labels_of(factor.states))
        some["part"] = np.arange(factor.size) * prod(sizes[number + 1 :])
        moved.append(first + factor.move_table)
    order = values["key"].argsort()
    buckets = 4 << len(values).bit_length()
    starts = values["key"][order].searchsorted(np.arange(buckets) * ((_KEY_MASK + 1) // buckets))
    places = order.argsort().astype(np.uint32)
    return sums, values[order], starts.astype(np.uint32), places[np.vstack(moved)[order[:-1]]]


class TableBulk(BulkSearch):
    cubes_at_once = 16_384
    knows_distances = True

    def __init__(
        self,
        space: Space,
        table: CompleteTable,
        relabellings: Labels,
        most: int | None,
        monitor: Monitor,
    ) -> None:
        """`relabellings` are those of the solved cube."""
        self.longest = table.farthest if most is None else min(most, table.farthest)
        self.factors = 1 + len(table.coordinates)
        lookups = _lookups(space, table, relabellings.tobytes())
        self.kernel: Call = look_up.load(monitor).on(*lookups, table.distances)

    def steps(self, cubes: Pieces, found: Findings) -> Iterator[object]:
        yield self.kernel.on(np.empty(self.factors, np.uint32), cubes, *found)(self.longest)

    def are_at_goal(self, cubes: Pieces) -> NDArray[np.bool_]:
        found = Findings(np.empty((len(cubes), 0), np.int8), np.empty(len(cubes), np.int32))
        list(self.steps(cubes, found))
        are_home: NDArray[np.bool_] = found.lengths == 0
        return are_home


def table_in_bulk(solved: Start, budget: Budget) -> TableBulk | None:
    """None if the task is too large for a complete table."""
    goal, move_set = solved.task.goal, solved.task.move_set
    space = space_for(move_set, goal.target)
    tracker = Tracker(budget._replace(time_limit=None))
    table = pruning_for(space, budget.memory).complete_table(tracker)
    if table is None:
        return None
    return TableBulk(space, table, np.array(solved.relabellings), budget.max_length, budget.monitor)
