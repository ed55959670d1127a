"""The order of the search, as a list of work units that threads claim in turn.

Iteration n holds the units whose pre-moves and first phase make n moves together. Once the
iterations below n are done, no solution shorter than n has been missed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import shared_add, shared_load
from untwist.engine.kernels import Array, Record, inline
from untwist.notation.cubes import FACES
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, turns_of
from untwist.search.cube3.symmetry import DIRECTIONS
from untwist.solvers.two_phase.records import (
    GODS_NUMBER,
    LIMIT,
    MOST_PRE_MOVES,
    NEXT_UNIT,
    PRE_MOVE_COUNTS,
)

# Longer second phases cost more than they find, and are tried only when a proof needs them.
_USUAL_PHASE2 = 12
# Few cubes have a first phase shorter than this, so more pre-moves would be wasted.
_SHORTEST_PHASE1 = 8
# From this iteration on, work units are large enough to be worth dividing among threads.
_DIVIDED_ITERATION = 12
# Extra directions and pre-moves only pay while a second phase this long is allowed.
_USEFUL_PHASE2 = 3
_BEYOND_ALL = (1 << 31) - 1
_PRE_MOVE_STARTS = (0, *accumulate(PRE_MOVE_COUNTS))


class WorkUnit(NamedTuple):
    """The first phases of one `depth`, in some directions, after some pre-moves."""

    iteration: int
    depth: int = 0
    #: The most moves in a whole solution.
    longest: int = 0
    #: It is skipped once the limit on the length is below this.
    least_limit: int = 0
    directions: int = 1
    pre_length: int = 0
    first_pre_move: int = 0
    end_pre_move: int = 1
    #: A bit for each move that phase 1 may start with.
    first_moves: int = -1
    #: For a robot: what is this far over the limit is still a solution.
    margin: int = 0
    #: For a robot: phase 1 may cost no more than `iteration`, by the heuristic.
    is_guided: bool = True


WORK_UNIT = np.dtype([(name, "i8") for name in WorkUnit._fields])


def as_schedule(units: Iterable[tuple[int, ...]]) -> NDArray[Any]:
    """Its last unit is beyond every limit, and so ends the search."""
    schedule = np.array([*units, WorkUnit(_BEYOND_ALL)], WORK_UNIT)
    schedule.flags.writeable = False
    return schedule


@inline
def claim_work_unit(schedule: Array, job: Record, stack: Record) -> None:
    """Take the next that is worth searching under the present limit. The last always is."""
    while True:
        stack.unit = min(shared_add(job.shared, NEXT_UNIT, 1), len(schedule) - 1)
        if schedule[stack.unit].least_limit <= max(0, shared_load(job.shared, LIMIT)):
            stack.next_pre_move = schedule[stack.unit].first_pre_move
            return


@cache
def solving_schedule() -> NDArray[Any]:
    return as_schedule(unit for moves in range(GODS_NUMBER + 1) for unit in _iteration(moves))


@cache
def listing_schedule(length: int, least_phase2: int = 0, most_pre_moves: int = 0) -> NDArray[Any]:
    """Finds every solution of up to `length` moves, if it has so long a second phase."""
    return as_schedule(
        WorkUnit(length, moves - pre_length, length, 0, 1, pre_length, *part)
        for moves in range(length - least_phase2 + 1)
        for pre_length in range(min(moves, most_pre_moves) + 1)
        for part in _parts(moves, pre_length)
    )


def _iteration(moves: int) -> Iterator[tuple[int, ...]]:
    """Plain tuples, as thousands of WorkUnits would be felt when a process starts."""
    each_direction = [1 << direction for direction in range(DIRECTIONS)]
    for pre_length in range(min(MOST_PRE_MOVES, max(0, moves - _SHORTEST_PHASE1)) + 1):
        head = moves, moves - pre_length, moves + _USUAL_PHASE2
        for part in _parts(moves, pre_length):
            tail = pre_length, *part, 0, True
            for directions in (
                each_direction if moves >= _DIVIDED_ITERATION else [sum(each_direction)]
            ):
                # The first direction with no pre-moves covers everything, so it is never skipped.
                least_limit = 0 if directions & 1 and not pre_length else moves + _USEFUL_PHASE2
                yield *head, least_limit, directions, *tail
    for depth in range(moves - _USUAL_PHASE2):
        yield WorkUnit(moves, depth, longest=moves)


def _parts(moves: int, pre_length: int) -> list[tuple[int, int, int]]:
    """Each is a range of pre-move sequences, and the moves that phase 1 may start with."""
    first, end = _PRE_MOVE_STARTS[pre_length : pre_length + 2]
    if moves < _DIVIDED_ITERATION:
        return [(first, end, ALL_MOVES)]
    if pre_length:
        cuts = [first + (end - first) * quarter // 4 for quarter in range(5)]
        return [(start, stop, ALL_MOVES) for start, stop in pairwise(cuts)]
    if moves == _DIVIDED_ITERATION:
        return [(first, end, turns_of(face)) for face in FACES]
    return [(first, end, 1 << move) for move in range(MOVE_COUNT)]
