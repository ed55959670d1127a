"""Listing a puzzle's solutions, shortest first and each once."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NoReturn, Unpack

import numpy as np

from untwist.api.answers import no_solution
from untwist.api.options import Options
from untwist.api.pipeline import Attempt, Pipeline
from untwist.api.request import Source, request_for
from untwist.core.move_set import Moves
from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.errors import Interrupted, NoSolutionError, StopReason
from untwist.notation.solution import Solution
from untwist.search.task import Start
from untwist.search.tracker import Budget, Outcome, Tracker

# In a tiny puzzle, every longer solution may pass through the goal on its way.
_MOST_LEFT_OUT = 20_000
_MOST_ORDERS = 256


def solutions(
    cube: Source,
    *,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
    **options: Unpack[Options],
) -> Iterator[Solution]:
    """Solutions one at a time, shortest first, up to `max_length` if that is given.

    It takes the options of `solve`. Solutions that differ only in the order of commuting moves
    count as one, and one that reaches the goal before its end is left out. Running out of time,
    or being cancelled, raises NoSolutionError, so that a short list is never taken for the whole.
    """
    request = request_for(**options)
    attempt = Pipeline(request).read(cube)
    attempt.solver.check(attempt.start)
    return listed(attempt, request.budget(Monitor(progress, cancel)))


def listed(attempt: Attempt, budget: Budget, only_shortest: bool = False) -> Iterator[Solution]:
    tracker = Tracker(budget)
    shortest: Solution | None = None
    length = 0
    budget.monitor.standing = lambda: (shortest, tracker.lower_bound)
    with tracker.stopping():
        for length, found in enumerate(attempt.solver.solutions(attempt.start, tracker)):
            tracker.lower_bound = length if shortest is None else shortest.lower_bound
            has_any = False
            for moves in _distinct(found, attempt.start, tracker):
                solution = attempt.replayed(Outcome(moves, tracker.lower_bound))
                assert solution is not None
                shortest, has_any = solution if shortest is None else shortest, True
                with tracker.paused():
                    yield solution
            # Whatever follows the empty solution has been through the goal already.
            is_enough = has_any and (only_shortest or not length)
            if tracker.stopped or is_enough or length == budget.max_length:
                break
    if tracker.stopped:
        _cut_short(attempt, tracker, shortest, length)


def _distinct(found: Iterator[Moves], start: Start, tracker: Tracker) -> Iterator[Moves]:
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
    reached = {0: np.array(start.namings)}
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


def _cut_short(
    attempt: Attempt, tracker: Tracker, shortest: Solution | None, length: int
) -> NoReturn:
    if shortest is not None:
        if tracker.stopped == "interrupted":
            raise Interrupted(None, shortest.lower_bound)
        reason: StopReason = "cancelled" if tracker.stopped == "cancelled" else "time"
        message = f"the list was cut short; it is complete only below {length} moves"
        raise NoSolutionError(message, reason, shortest, shortest.lower_bound)
    with tracker.overtime() as overtime:
        found = attempt.solver.any_solution(attempt.start, overtime) if length else Outcome(None, 0)
    best = attempt.replayed(found)
    if tracker.stopped == "interrupted":
        raise Interrupted(best, length)
    raise no_solution(best, Outcome(None, length, tracker.stopped), tracker.budget.max_length)
