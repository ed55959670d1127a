"""Solving for a goal that has variants, with the solver of the plain goal."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NoReturn

from untwist.core.move_set import Moves
from untwist.cube.named_goals import GoalSides
from untwist.errors import UnsolvableError
from untwist.search.bulk import BulkSearch
from untwist.search.general.solvability import refusal
from untwist.search.task import Start, Task
from untwist.search.tracker import OVERTIME, Budget, Outcome, Tracker
from untwist.search.variants import (
    VariedGoal,
    numbers_before,
    rotated_move_set,
)
from untwist.solvers.default import GeneralSolver
from untwist.solvers.shortest_if_near import ShortestIfNear
from untwist.solvers.solver import cost_of
from untwist.solvers.variants.bulk import BestOfOrientations
from untwist.solvers.variants.plain_starts import PlainStarts

#: Picks one of a solver's searches.
_Search = Callable[[Any], Callable[[Start, Tracker], Outcome]]


class VariedSolver(ShortestIfNear):
    """A proof takes the variants side by side, and any other search takes them in turn."""

    def __init__(
        self, plain: Task, sides: GoalSides, has_free_turns: bool, method: str | None
    ) -> None:
        self.goal = VariedGoal(plain, sides, has_free_turns)
        self.plain_starts = PlainStarts(self.goal, method)
        self.plain = solver = self.plain_starts.task_and_solver(plain.move_set, self.goal.target)[1]
        self.is_quick, self.uses_stored_tables = solver.is_quick, solver.uses_stored_tables
        self.promises_shortest = solver.promises_shortest
        self.builds_optimal_table = solver.builds_optimal_table
        if isinstance(solver, ShortestIfNear):
            self.short_uses_limits, self.proof_nodes = solver.short_uses_limits, solver.proof_nodes

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        may_prove = self.promises_shortest or isinstance(self.plain, ShortestIfNear)
        if may_prove and len(self.plain_starts.of(start)) > 1:
            return super().solve(start, tracker)
        return self._in_turn(lambda solver: solver.solve, start, tracker)

    def asks_for_proof(self, budget: Budget) -> bool:
        return not isinstance(self.plain, ShortestIfNear) or super().asks_for_proof(budget)

    def first_nodes(self, start: Start) -> float:
        return max(
            solver.first_nodes(plain_start) if isinstance(solver, ShortestIfNear) else 0
            for plain_start, solver, _ in self.plain_starts.of(start)
        )

    def shortest(self, start: Start, tracker: Tracker) -> Outcome:
        """A variant that needs more moves than another is far dearer, so none may run ahead."""
        with tracker.stopping():
            for length, found in enumerate(self.solutions(start, tracker)):
                tracker.best = next(found, None)
                if tracker.best is not None or not tracker.carry_on():
                    break
                tracker.lower_bound = length + 1
                if length == tracker.budget.max_length:
                    break
        return tracker.outcome()

    def short(self, start: Start, tracker: Tracker) -> Outcome:
        if self.short_uses_limits:
            return self._in_turn(lambda solver: solver.short, start, tracker)
        return super().short(start, tracker)

    def any_solution(self, start: Start, tracker: Tracker) -> Outcome:
        found = self._in_turn(lambda solver: solver.any_solution, start, tracker)
        return found._replace(lower_bound=0)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        plains = self.plain_starts.of(start)
        lengths = {n: each.solver.solutions(each.start, tracker) for n, each in enumerate(plains)}
        unreachable: set[int] = set()

        def of_next_length(number: int) -> Iterator[Moves]:
            try:
                if (found := next(lengths[number], None)) is None:
                    del lengths[number]
                for moves in found or ():
                    yield from plains[number].as_held(moves, start.task.move_set)
            except UnsolvableError:
                del lengths[number]
                unreachable.add(number)
                if len(unreachable) == len(plains):
                    _refuse(start)

        while lengths:
            numbers = (number for number in list(lengths) if not tracker.stopped)
            yield chain.from_iterable(map(of_next_length, numbers))

    def check(self, start: Start) -> None:
        for plain in self.plain_starts.of(start):
            with suppress(UnsolvableError):
                plain.solver.check(plain.start)
                return
        _refuse(start)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        plain = self.goal.plain
        if self.goal.has_free_turns or plain.moves_centres:
            return None
        searches = []
        for orientation in self.goal.sides:
            move_set = rotated_move_set(plain.move_set, orientation)
            task, solver = self.plain_starts.task_and_solver(move_set, self.goal.target)
            search = solver.in_bulk(Start(task, solved.state, solved.read_as), budget)
            if search is None:
                return None
            numbers = numbers_before(plain.move_set, orientation)
            searches.append((search, orientation.sources(3), numbers))
        return BestOfOrientations(searches)

    def _in_turn(self, search: _Search, start: Start, tracker: Tracker) -> Outcome:
        """The best that the search finds for any variant. They share the time evenly."""
        plains, longest = self.plain_starts.of(start), tracker.budget.max_length
        bounds, least = [], math.inf
        for number, plain in enumerate(plains):
            seconds = tracker.seconds_left / (len(plains) - number)
            outcome = Outcome(None, 0)
            try:
                with tracker.stopping(), tracker.part(seconds, longest, len(plains) == 1) as part:
                    outcome = search(plain.solver)(plain.start, part)
            except UnsolvableError:
                continue
            bounds.append(outcome.lower_bound)
            tracker.stop_for(outcome.stopped)
            if outcome.moves is not None:
                numbering = outcome.numbering or start.task.move_set
                moves = next(plain.as_held(outcome.moves, numbering))
                cost = cost_of(start, Outcome(moves, 0, numbering=numbering))
                if cost < least:
                    least, tracker.best, tracker.numbering = cost, moves, numbering
                if cost == least == outcome.lower_bound:  # so less is as cheap to search for
                    longest = cost - 1
            is_late = tracker.seconds_left < -OVERTIME
            # Each variant's stages would need tables of their own, which take seconds to make.
            is_enough = least == 0 or (least < math.inf and isinstance(plain.solver, GeneralSolver))
            if is_enough or is_late or tracker.stopped in ("cancelled", "interrupted"):
                bounds += [0] * (len(plains) - number - 1)
                break
        if not bounds:
            _refuse(start)
        tracker.lower_bound = max(tracker.lower_bound, min(bounds))
        return tracker.outcome()


def _refuse(start: Start) -> NoReturn:
    """In the user's own names for the moves."""
    raise refusal(start) from None
