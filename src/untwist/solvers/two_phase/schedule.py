"""The order in which the search tries things, as a list of *shares* that threads claim in turn.

*Round* n holds the shares whose pre-moves and first phase make n moves together. Once the rounds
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
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, turns_of
from untwist.search.cube3.symmetry import VIEWS
from untwist.solvers.two_phase.records import (
    GODS_NUMBER,
    MOST_PRE_MOVES,
    NO_ROUND,
    PRE_MOVE_COUNTS,
    SHARE,
)

# Longer second phases cost more than they find, and are tried only when a proof needs them.
_USUAL_PHASE2 = 12
# Few cubes have a first phase shorter than this, so more pre-moves would be wasted.
_SHORTEST_PHASE1 = 8
# From this round on, shares are large enough to be worth dividing among threads.
_DIVIDED_ROUND = 12
# Extra views and pre-moves only pay while a second phase this long is allowed.
_USEFUL_PHASE2 = 3
_PRE_MOVE_STARTS = (0, *accumulate(PRE_MOVE_COUNTS))


class _Share(NamedTuple):
    round: int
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
    return _as_array([share for moves in range(GODS_NUMBER + 1) for share in _round(moves)])


def listing_plan(length: int) -> NDArray[Any]:
    """Finds every solution of up to `length` moves."""
    return _as_array([_Share(length, depth=d, longest_phase2=length) for d in range(length + 1)])


def _as_array(shares: list[_Share]) -> NDArray[Any]:
    plan = np.array([*shares, _Share(NO_ROUND)], SHARE)
    plan.flags.writeable = False
    return plan


def _round(moves: int) -> Iterator[_Share]:
    for pre_length in range(min(MOST_PRE_MOVES, max(0, moves - _SHORTEST_PHASE1)) + 1):
        depth = moves - pre_length
        each_view = [1 << view for view in range(VIEWS)]
        for part in _parts(moves, pre_length):
            for views in each_view if moves >= _DIVIDED_ROUND else [sum(each_view)]:
                # The first view with no pre-moves covers everything, so it is never skipped.
                least_limit = 0 if views & 1 and not pre_length else moves + _USEFUL_PHASE2
                yield _Share(moves, least_limit, pre_length, depth, _USUAL_PHASE2, views, *part)
    for depth in range(moves - _USUAL_PHASE2):
        yield _Share(moves, depth=depth, longest_phase2=moves - depth)


def _parts(moves: int, pre_length: int) -> list[tuple[int, int, int]]:
    """Each is a range of pre-move sequences, and the moves that phase 1 may start with."""
    first, end = _PRE_MOVE_STARTS[pre_length : pre_length + 2]
    if moves < _DIVIDED_ROUND:
        return [(first, end, ALL_MOVES)]
    if pre_length:
        cuts = [first + (end - first) * quarter // 4 for quarter in range(5)]
        return [(start, stop, ALL_MOVES) for start, stop in pairwise(cuts)]
    if moves == _DIVIDED_ROUND:
        return [(first, end, turns_of(face)) for face in FACES]
    return [(first, end, 1 << move) for move in range(MOVE_COUNT)]
