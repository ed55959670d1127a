"""The order in which the search tries things, as a list of tasks that threads claim in turn.

Stage n holds the tasks whose pre-moves and first phase make n moves together. Once the stages
below n are done, no solution shorter than n has been missed.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.notation.cubes import FACES
from untwist.search.cube3.move_set import ALL_MOVES, HALF_TURN_METRIC, MOVE_COUNT
from untwist.search.cube3.symmetry import VIEWS
from untwist.search.cube3.two_phase.phase_records import (
    GODS_NUMBER,
    MOST_PRE_MOVES,
    NO_STAGE,
    PRE_MOVE_COUNTS,
    TASK,
)

# Longer second phases cost more than they find, and are tried only when a proof needs them.
_USUAL_PHASE2 = 12
# Few cubes have a first phase shorter than this, so more pre-moves would be wasted.
_SHORTEST_PHASE1 = 8
# From this stage on, tasks are large enough to be worth dividing among threads.
_DIVIDED_STAGE = 12
# Extra views and pre-moves only pay while a second phase this long is allowed.
_USEFUL_PHASE2 = 3
_PRE_MOVE_STARTS = (0, *accumulate(PRE_MOVE_COUNTS))


class _Task(NamedTuple):
    stage: int
    least_limit: int = 0
    pre_length: int = 0
    depth: int = 0
    longest_phase2: int = _USUAL_PHASE2
    views: int = 1
    first_pre_move: int = 0
    end_pre_move: int = 1
    first_moves: int = ALL_MOVES


@cache
def solving_plan() -> NDArray[Any]:
    return _as_array([task for stage in range(GODS_NUMBER + 1) for task in _stage(stage)])


def listing_plan(length: int) -> NDArray[Any]:
    """Finds every solution of up to `length` moves."""
    return _as_array([_Task(length, depth=d, longest_phase2=length) for d in range(length + 1)])


def _as_array(tasks: list[_Task]) -> NDArray[Any]:
    plan = np.array([*tasks, _Task(NO_STAGE)], TASK)
    plan.flags.writeable = False
    return plan


def _stage(stage: int) -> Iterator[_Task]:
    for pre_length in range(min(MOST_PRE_MOVES, max(0, stage - _SHORTEST_PHASE1)) + 1):
        first, end = _PRE_MOVE_STARTS[pre_length : pre_length + 2]
        whole = _Task(stage, stage + _USEFUL_PHASE2, pre_length, stage - pre_length)._replace(
            views=(1 << VIEWS) - 1, first_pre_move=first, end_pre_move=end
        )
        for task in _divided(whole) if stage >= _DIVIDED_STAGE else [whole]:
            # The first view with no pre-moves covers everything, so it is never skipped.
            yield task._replace(least_limit=0) if task.views & 1 and not pre_length else task
    for depth in range(stage - _USUAL_PHASE2):
        yield _Task(stage, depth=depth, longest_phase2=stage - depth)


def _divided(whole: _Task) -> Iterator[_Task]:
    if whole.pre_length:
        count = whole.end_pre_move - whole.first_pre_move
        cuts = [whole.first_pre_move + count * part // 4 for part in range(5)]
        parts = [whole._replace(first_pre_move=a, end_pre_move=b) for a, b in pairwise(cuts)]
    elif whole.stage == _DIVIDED_STAGE:
        parts = [whole._replace(first_moves=HALF_TURN_METRIC.of_face(face)) for face in FACES]
    else:
        parts = [whole._replace(first_moves=1 << move) for move in range(MOVE_COUNT)]
    return (part._replace(views=1 << view) for part in parts for view in range(VIEWS))
