"""`optimal` for the whole 3x3x3 in face turns, which has pruning tables of its own."""

from __future__ import annotations

from collections.abc import Iterator

from untwist.core.move_set import Moves
from untwist.engine.monitor import Monitor
from untwist.search.bulk import BulkSearch
from untwist.search.general import general_search
from untwist.search.task import Start
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.optimal import search
from untwist.solvers.solver import Solver
from untwist.solvers.two_phase.search import load_two_phase
from untwist.solvers.two_phase.solver import two_phase_in_bulk


class Cube3Prover(Solver):
    promises_shortest = uses_stored_tables = builds_optimal_table = True

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        return search.shortest(start.pieces, general_search.OneLength(start, tracker), tracker)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        return two_phase_in_bulk(solved, search.limits_without_tables(budget), budget)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return search.solutions_by_length(
            start.pieces, general_search.OneLength(start, tracker), tracker
        )

    def any_solution(self, start: Start, tracker: Tracker) -> Outcome:
        return Outcome(load_two_phase(Monitor()).any_solution(start.pieces), 0)
