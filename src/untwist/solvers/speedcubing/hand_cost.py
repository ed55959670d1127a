"""The *hand cost*: roughly how long moves take someone right-handed, in tenths of a turn of R.

Each move has a cost of its own. Besides, the right hand turns with the right face and has three
*grips*: the thumb below, in front or on top. Turning past either end needs a regrip.
"""

from __future__ import annotations

from functools import lru_cache, reduce

from untwist.core.move_set import Moves
from untwist.notation.moves import Move
from untwist.search.cube3.positions import EVERY_MOVE

_QUARTER_TURNS = {"R": 10, "U": 10, "L": 11, "M": 12, "Rw": 13, "D": 14, "F": 15, "x": 10, "y": 20}
_ANY_OTHER = 26
_REGRIP = 20
_GRIPS = range(3)
#: What F costs besides, by grip: the lower the thumb, the nearer the fingers are to the front.
_REACH_FOR_FRONT = (0, 5, 15)

#: The least cost so far that ends in each grip.
Grips = tuple[int, ...]
#: A hand rests with its thumb in front.
AT_REST: Grips = (5, 0, 5)


def _own_cost(move: Move) -> int:
    """A half turn costs one and a half quarter turns, and F2 needs the whole hand."""
    quarter = _QUARTER_TURNS.get(move.face, _ANY_OTHER)
    return quarter if move.amount != 2 else 2 * quarter if move.face == "F" else 3 * quarter // 2


MOVE_COSTS = tuple(map(_own_cost, EVERY_MOVE.moves))


def _cost_between(before: int, number: int, after: int) -> int:
    face, amount = EVERY_MOVE.moves[number]
    wrist_turns = (0,) if face not in ("R", "Rw") else (2, -2) if amount == 2 else (amount,)
    cost = MOVE_COSTS[number] + _REACH_FOR_FRONT[after] * (face == "F")
    if after - before in wrist_turns:
        return cost
    # A turn that cannot end in this grip needs a regrip afterwards, and perhaps before.
    fits = any(after - turn in _GRIPS or before + turn in _GRIPS for turn in wrist_turns)
    return cost + _REGRIP * (1 if fits else 2)


_COSTS_INTO = [
    [[_cost_between(before, move, after) for before in _GRIPS] for after in _GRIPS]
    for move in range(len(EVERY_MOVE.moves))
]


@lru_cache(maxsize=1 << 16)
def grips_after(grips: Grips, move: int) -> Grips:
    below, in_front, on_top = grips
    return tuple([min(below + a, in_front + b, on_top + c) for a, b, c in _COSTS_INTO[move]])


def hand_cost(moves: Moves) -> int:
    return min(reduce(grips_after, moves, AT_REST))
