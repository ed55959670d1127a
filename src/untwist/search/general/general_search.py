"""Shortest solutions of any task, by the cheapest means that will do."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from itertools import count, takewhile

from untwist.core.move_set import Moves
from untwist.engine import workers
from untwist.errors import NoSolutionError
from untwist.search.general.kernel import DEEPEST
from untwist.search.general.pruning import Pruning, pruning_for
from untwist.search.general.solvability import Relabellings, refusal
from untwist.search.general.space import space_for
from untwist.search.task import Start
from untwist.search.tracker import Budget, Outcome, Tracker

log = logging.getLogger("untwist")

# Effort is counted in nodes of a state that fits two vectors, some 40 ns each.
_NODES_A_SECOND = 2.5e7
_WORTH_SETTLING = 2e7
_WORTH_A_NOTE = 2e8
#: A search with no limit of its own does not begin a length that would take more than this.
USUAL_EFFORT = 2e9


def shortest(start: Start, tracker: Tracker) -> Outcome:
    relabellings = Relabellings(start)
    with tracker.stopping():
        tracker.best = relabellings.space.within_two_moves(relabellings.states)
        if tracker.best is None:
            _search(relabellings, tracker)
    return tracker.outcome() if tracker.best is None else Outcome(tracker.best, len(tracker.best))


def solutions_by_length(start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
    relabellings = Relabellings(start)
    relabellings.drop_misfits()
    relabellings.settle_if_cheap(tracker)
    pruning = pruning_for(relabellings.space, tracker.budget.memory)
    for length in _lengths(relabellings, tracker):
        yield _of_length(pruning, relabellings, length, tracker)


class OneLength:
    """For another search to hand over a length of a start that it knows can be solved."""

    def __init__(self, start: Start, tracker: Tracker) -> None:
        self._start, self._tracker = start, tracker

    def effort(self, length: int) -> float:
        return self._pruning().effort_with_filling(length, len(self._start.relabellings))

    def solutions(self, length: int) -> Iterator[Moves]:
        return self._pruning().solutions(Relabellings(self._start).states, length, self._tracker)

    def _pruning(self) -> Pruning:
        task = self._start.task
        return pruning_for(space_for(task.move_set, task.goal.target), self._tracker.budget.memory)


def reach(start: Start, nodes: float, budget: Budget) -> int:
    """The greatest length, up to `max_length`, that so many nodes search. It is -1 with none."""
    if not nodes:
        return -1
    task, starts = start.task, len(start.relabellings)
    pruning = pruning_for(space_for(task.move_set, task.goal.target), budget.memory)
    if (key := (nodes, starts)) not in pruning.reaches:
        is_too_far = (n for n in range(DEEPEST) if pruning.effort_afresh(n + 1, starts) > nodes)
        pruning.reaches[key] = next(is_too_far, DEEPEST)
    return min(pruning.reaches[key], DEEPEST if budget.max_length is None else budget.max_length)


def _search(relabellings: Relabellings, tracker: Tracker) -> None:
    relabellings.drop_misfits()
    pruning = pruning_for(relabellings.space, tracker.budget.memory)
    if pruning.table is None:
        relabellings.settle_if_cheap(tracker)
    if table := pruning.complete_table(tracker):
        for state in relabellings.states:
            tracker.offer(table.shortest(state))
        if tracker.best is None:
            raise refusal(relabellings.start)
        return
    first = pruning.least_length(relabellings.states, tracker)
    for length in _lengths(relabellings, tracker, first):
        tracker.lower_bound = length
        tracker.best = next(_of_length(pruning, relabellings, length, tracker), None)
        if tracker.best is not None or not tracker.carry_on():
            return
    tracker.lower_bound += 1


def _lengths(relabellings: Relabellings, tracker: Tracker, first: int = 0) -> Iterator[int]:
    most = tracker.budget.max_length
    lengths = count(first) if most is None else range(min(first, most), most + 1)
    return takewhile(relabellings.space.sequences, lengths)


def _of_length(
    pruning: Pruning, relabellings: Relabellings, length: int, tracker: Tracker
) -> Iterator[Moves]:
    """Every solution of this length, from any of the relabellings."""
    if not length:
        yield from [[]] * bool((relabellings.states == relabellings.space.goal).all(axis=1).any())
        return
    if length > DEEPEST or pruning.effort(length, len(relabellings.states)) > _WORTH_SETTLING:
        relabellings.settle(tracker)
    if length > DEEPEST:
        message = f"a search goes no deeper than {DEEPEST} moves, and found nothing more"
        raise NoSolutionError(message, "length", None, length)
    effort = pruning.effort(length, len(relabellings.states))
    if effort > USUAL_EFFORT and not tracker.budget.is_limited:
        tracker.stopped = "effort"
        return
    if effort > _WORTH_A_NOTE:
        seconds = effort / _NODES_A_SECOND / workers.thread_count(tracker.budget.threads)
        message = "No more solutions below %d moves. That length may take %s."
        log.info(message, length, _roughly(seconds))
    yield from pruning.solutions(relabellings.states, length, tracker)


def _roughly(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
