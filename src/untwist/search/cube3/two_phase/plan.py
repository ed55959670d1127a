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
from untwist.search.cube3.two_phase.phase_records import (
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
        first, end = _PRE_MOVE_STARTS[pre_length : pre_length + 2]
        whole = _Share(moves, moves + _USEFUL_PHASE2, pre_length, moves - pre_length)._replace(
            views=(1 << VIEWS) - 1, first_pre_move=first, end_pre_move=end
        )
        for share in _divided(whole) if moves >= _DIVIDED_ROUND else [whole]:
            # The first view with no pre-moves covers everything, so it is never skipped.
            yield share._replace(least_limit=0) if share.views & 1 and not pre_length else share
    for depth in range(moves - _USUAL_PHASE2):
        yield _Share(moves, depth=depth, longest_phase2=moves - depth)


def _divided(whole: _Share) -> Iterator[_Share]:
    if whole.pre_length:
        count = whole.end_pre_move - whole.first_pre_move
        cuts = [whole.first_pre_move + count * part // 4 for part in range(5)]
        parts = [whole._replace(first_pre_move=a, end_pre_move=b) for a, b in pairwise(cuts)]
    elif whole.round == _DIVIDED_ROUND:
        parts = [whole._replace(first_moves=turns_of(face)) for face in FACES]
    else:
        parts = [whole._replace(first_moves=1 << move) for move in range(MOVE_COUNT)]
    return (part._replace(views=1 << view) for part in parts for view in range(VIEWS))
