"""Shortest solutions of any task, by the cheapest means that will do."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from itertools import count, takewhile

from untwist.core.costs import Moves
from untwist.engine import workers
from untwist.errors import NoSolutionError
from untwist.search.general.knowledge import Knowledge, knowledge_of
from untwist.search.general.reach import Namings
from untwist.search.general.space import space_for
from untwist.search.general.walk import DEEPEST
from untwist.search.task import Start, Task
from untwist.search.watch import Budget, Outcome, Watch

log = logging.getLogger("untwist")

# Effort is counted in nodes of a state that fits two vectors, some 40 ns each.
_NODES_A_SECOND = 2.5e7
_WORTH_SETTLING = 2e7
_WORTH_A_NOTE = 2e8
#: A search with no limit of its own does not begin a length that would take more than this.
USUAL_EFFORT = 2e9


def shortest(start: Start, watch: Watch) -> Outcome:
    namings = Namings(start)
    with watch.stopping():
        watch.best = namings.space.within_two_moves(namings.states)
        if watch.best is None:
            _search(namings, watch)
    return watch.outcome() if watch.best is None else Outcome(watch.best, len(watch.best))


def solutions_by_length(start: Start, watch: Watch) -> Iterator[Iterator[Moves]]:
    namings = Namings(start)
    namings.drop_misfits()
    namings.settle_if_cheap(watch)
    knowledge = knowledge_of(namings.space, watch.budget.memory)
    for length in _lengths(namings, watch):
        yield _of_length(knowledge, namings, length, watch)


class OneLength:
    """For another search to hand over a length of a start that it knows can be solved."""

    def __init__(self, start: Start, watch: Watch) -> None:
        self._start, self._watch = start, watch

    def effort(self, length: int) -> float:
        return self._knowledge().effort_with_filling(length, len(self._start.namings))

    def solutions(self, length: int) -> Iterator[Moves]:
        return self._knowledge().solutions(Namings(self._start).states, length, self._watch)

    def _knowledge(self) -> Knowledge:
        task = self._start.task
        return knowledge_of(space_for(task.costs, task.goal.target), self._watch.budget.memory)


def reach(task: Task, namings: int, budget: Budget) -> int:
    """The greatest length that is searched with the usual effort, or within the time limit."""
    knowledge = knowledge_of(space_for(task.costs, task.goal.target), budget.memory)
    nodes = (budget.time_limit or 0) * _NODES_A_SECOND * workers.thread_count(budget.threads)
    effort = max(USUAL_EFFORT, nodes)
    return next((n for n in range(DEEPEST) if knowledge.effort(n + 1, namings) > effort), DEEPEST)


def _search(namings: Namings, watch: Watch) -> None:
    namings.drop_misfits()
    knowledge = knowledge_of(namings.space, watch.budget.memory)
    if knowledge.table is None:
        namings.settle_if_cheap(watch)
    if table := knowledge.complete_table(watch):
        for state in namings.states:
            watch.offer(table.shortest(state))
        if watch.best is None:
            raise namings.refusal()
        return
    for length in _lengths(namings, watch):
        watch.lower_bound = length
        watch.best = next(_of_length(knowledge, namings, length, watch), None)
        if watch.best is not None or not watch.carry_on():
            return
    watch.lower_bound += 1


def _lengths(namings: Namings, watch: Watch) -> Iterator[int]:
    most = watch.budget.max_length
    return takewhile(namings.space.sequences, count() if most is None else range(most + 1))


def _of_length(
    knowledge: Knowledge, namings: Namings, length: int, watch: Watch
) -> Iterator[Moves]:
    """Every solution of this length, from any of the namings."""
    if not length:
        yield from [[]] * bool((namings.states == namings.space.goal).all(axis=1).any())
        return
    if length > DEEPEST or knowledge.effort(length, len(namings.states)) > _WORTH_SETTLING:
        namings.settle(watch)
    if length > DEEPEST:
        message = f"a search goes no deeper than {DEEPEST} moves, and found nothing more"
        raise NoSolutionError(message, "length", None, length)
    effort = knowledge.effort(length, len(namings.states))
    if effort > USUAL_EFFORT and not watch.budget.is_limited:
        watch.stopped = "effort"
        return
    if effort > _WORTH_A_NOTE:
        seconds = effort / _NODES_A_SECOND / workers.thread_count(watch.budget.threads)
        message = "No more solutions below %d moves. That length may take %s."
        log.info(message, length, _roughly(seconds))
    yield from knowledge.solutions(namings.states, length, watch)


def _roughly(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
