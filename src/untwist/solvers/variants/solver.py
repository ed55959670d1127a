"""Solving for a goal that has variants, with the solver of the plain goal."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NoReturn

from untwist.core.move_set import Moves
from untwist.cube.goal_sides import GoalSides
from untwist.errors import UnsolvableError
from untwist.forking import late_import
from untwist.search.bulk import BulkSearch
from untwist.search.general.solvability import Namings
from untwist.search.task import Start, Task
from untwist.search.tracker import OVERTIME, Budget, Outcome, Tracker
from untwist.search.variants import (
    VariedGoal,
    numbers_before,
    rotated_move_set,
)
from untwist.solvers.general import GeneralProver
from untwist.solvers.solver import Solver
from untwist.solvers.variants.bundles import Bundle, Bundler

#: The lengths that take a second or two, in each metric. No case of OLL needs more in `htm`.
_BRIEF = {"htm": 12, "qtm": 14, "atm": 8, "aqtm": 9}


class VariedSolver(Solver):
    def __init__(
        self, plain: Task, sides: GoalSides, has_free_turns: bool, method: str | None
    ) -> None:
        self.goal = VariedGoal(plain, sides, has_free_turns)
        self.bundler = Bundler(self.goal, method)
        solver = self.bundler.route(plain.move_set, self.goal.target)[1]
        self.is_quick, self.uses_stored_tables = solver.is_quick, solver.uses_stored_tables
        self.promises_shortest = solver.promises_shortest
        self.builds_optimal_table = solver.builds_optimal_table

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        bundles = self.bundler.bundles(start)
        with tracker.stopping():
            deepest = _deepest_together(bundles, tracker.budget)
            if deepest >= 0:
                with tracker.stopping():
                    self._deepen_together(start, deepest, tracker)
                takes_any = tracker.budget.max_length is None and tracker.stopped != "cancelled"
                if tracker.best is None and takes_any:
                    tracker.best = self.any_solution(start, overtime := tracker.overtime())
                    tracker.stop_with(overtime)
            is_settled = tracker.best is not None or deepest == tracker.budget.max_length
            if not (is_settled or tracker.stopped):
                self._solve_in_turn(bundles, start, tracker)
        return tracker.outcome()

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        bundles = self.bundler.bundles(start)
        lengths = {
            n: bundle.solver.solutions(bundle.start, tracker) for n, bundle in enumerate(bundles)
        }
        unreachable: set[int] = set()

        def of_next_length(number: int) -> Iterator[Moves]:
            try:
                if (found := next(lengths[number], None)) is None:
                    del lengths[number]
                for moves in found or ():
                    yield from bundles[number].as_held(moves, start.task.move_set)
            except UnsolvableError:
                del lengths[number]
                unreachable.add(number)
                if len(unreachable) == len(bundles):
                    _refuse(start)

        while lengths:
            numbers = (number for number in list(lengths) if not tracker.stopped)
            yield chain.from_iterable(map(of_next_length, numbers))

    def check(self, start: Start) -> None:
        for bundle in self.bundler.bundles(start):
            with suppress(UnsolvableError):
                bundle.solver.check(bundle.start)
                return
        _refuse(start)

    def any_solution(self, start: Start, tracker: Tracker) -> Moves | None:
        for bundle in self.bundler.bundles(start):
            if (moves := bundle.solver.any_solution(bundle.start, tracker)) is not None:
                tracker.offer(next(bundle.as_held(moves, start.task.move_set)))
            if not tracker.carry_on():
                break
        return tracker.best

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        plain = self.goal.plain
        if self.goal.has_free_turns or plain.moves_centres:
            return None
        searches = []
        for orientation in self.goal.sides:
            task, solver = self.bundler.route(
                rotated_move_set(plain.move_set, orientation), self.goal.target
            )
            search = solver.in_bulk(Start(task, solved.state, solved.read_as), budget)
            if search is None:
                return None
            searches.append(
                (search, orientation.sources(3), numbers_before(plain.move_set, orientation))
            )
        bulk: BulkSearch = late_import("untwist.solvers.variants.bulk").HeldBulk(searches)
        return bulk

    def _deepen_together(self, start: Start, deepest: float, tracker: Tracker) -> None:
        """A variant that needs more moves than another is far dearer, so none may run ahead."""
        for length, found in enumerate(self.solutions(start, tracker)):
            tracker.lower_bound = length
            tracker.best = next(found, None)
            if tracker.best is not None or not tracker.carry_on():
                return
            tracker.lower_bound = length + 1
            if length == deepest:
                return

    def _solve_in_turn(self, bundles: list[Bundle], start: Start, tracker: Tracker) -> None:
        move_set, bounds, least = start.task.move_set, [], None
        longest = tracker.budget.max_length
        for number, bundle in enumerate(bundles):
            try:
                with tracker.share(1 / (len(bundles) - number), is_whole=len(bundles) == 1) as own:
                    own.budget = own.budget._replace(max_length=longest)
                    outcome = bundle.solver.solve(bundle.start, own)
            except UnsolvableError:
                continue
            bounds.append(outcome.lower_bound)
            tracker.stopped = outcome.stopped or tracker.stopped
            if outcome.moves is not None:
                numbering = outcome.numbering or move_set
                moves = next(bundle.as_held(outcome.moves, numbering))
                cost = move_set.cost_of(self.goal.counted(numbering.written(moves)))
                if least is None or cost < least:
                    least, tracker.best, tracker.numbering = cost, moves, numbering
                if cost == least == outcome.lower_bound:  # so less is as cheap to search for
                    longest = cost - 1
            is_late = tracker.seconds_left < -OVERTIME
            if least == 0 or is_late or outcome.stopped in ("cancelled", "interrupted"):
                bounds += [0] * (len(bundles) - number - 1)
                break
        if not bounds:
            _refuse(start)
        tracker.lower_bound = max(tracker.lower_bound, min(bounds))


def _deepest_together(bundles: list[Bundle], budget: Budget) -> float:
    """Up to what length they are searched side by side; -1 for not at all."""
    solvers = [bundle.solver for bundle in bundles]
    if len(solvers) == 1 or not all(
        s.promises_shortest or isinstance(s, GeneralProver) for s in solvers
    ):
        return -1
    if budget.max_length is not None:
        return budget.max_length
    if budget.is_limited or all(solver.promises_shortest for solver in solvers):
        return math.inf
    return _BRIEF[bundles[0].start.task.move_set.metric]


def _refuse(start: Start) -> NoReturn:
    """In the user's own names for the moves."""
    raise Namings(start).refusal() from None
