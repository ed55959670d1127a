"""Which solutions belong in a list: each one once, and none that makes a detour."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from untwist.core.move_set import Moves
from untwist.search.task import Start
from untwist.search.tracker import Tracker

# In a tiny puzzle, every longer solution may pass through the goal on its way.
_MOST_LEFT_OUT = 20_000
_MOST_ORDERS = 256


def distinct(found: Iterator[Moves], start: Start, tracker: Tracker) -> Iterator[Moves]:
    move_set, seen, left_out = start.task.move_set, set(), 0
    for moves in found:
        merged = move_set.cancelled(moves)
        is_detour = (
            len(merged) < len(moves)
            or _has_free_turns(start, moves)
            or _is_done_early(start, moves)
        )
        left_out = left_out + 1 if is_detour else 0
        if left_out > _MOST_LEFT_OUT and not tracker.budget.is_limited:
            tracker.stopped = "effort"
        if not tracker.carry_on():
            return
        if not is_detour and (standard := move_set.in_standard_order(merged)) not in seen:
            seen.add(standard)
            yield standard


def _has_free_turns(start: Start, moves: Moves) -> bool:
    """If so, it is listed without them."""
    written = start.task.move_set.written(moves)
    return len(start.task.goal.counted(written)) < len(written)


def _is_done_early(start: Start, moves: Moves) -> bool:
    """Whether the goal is reached before the end, in this order of moves or another."""
    targets, move_set = start.targets, start.task.move_set
    needs = move_set.prerequisites(moves)
    # By the set of moves made, as bits.
    reached = {0: np.array(start.relabellings)}
    for _ in moves:
        if any((states == targets).all(axis=1).any() for states in reached.values()):
            return True
        reached = {
            made | (1 << place): states[:, move_set.permutations[move]]
            for made, states in islice(reached.items(), _MOST_ORDERS)
            for place, move in enumerate(moves)
            if not (made >> place) & 1 and not needs[place] & ~made
        }
    return False
