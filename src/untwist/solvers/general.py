"""The solver for any puzzle, goal and moves. It gives a shortest solution, or none."""

from __future__ import annotations

from collections.abc import Iterator

from untwist.core.move_set import Moves
from untwist.engine.monitor import Monitor
from untwist.forking import holding_off_forks
from untwist.search.bulk import BulkSearch
from untwist.search.general import general_search
from untwist.search.general.solvability import Relabellings
from untwist.search.task import Start
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.solver import Solver


class GeneralProver(Solver):
    promises_shortest = True

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        return general_search.shortest(start, tracker)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        with holding_off_forks():
            from untwist.search.general.bulk import table_in_bulk
        return table_in_bulk(solved, budget)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return general_search.solutions_by_length(start, tracker)

    def check(self, start: Start) -> None:
        relabellings = Relabellings(start)
        relabellings.drop_misfits()
        relabellings.settle_if_cheap(Tracker(Budget(Monitor())))
