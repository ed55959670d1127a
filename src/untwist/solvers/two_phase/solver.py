"""`two-phase`: a short solution of the 3x3x3, quickly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from untwist.core.move_set import Moves
from untwist.engine.monitor import Monitor
from untwist.forking import holding_off_forks
from untwist.search.task import Start
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.solver import Solver
from untwist.solvers.two_phase.search import Limits, limits_for, load_two_phase

if TYPE_CHECKING:
    from untwist.search.bulk import BulkSearch


class TwoPhaseSolver(Solver):
    is_quick = uses_stored_tables = True

    def __init__(self, prover: Callable[[], Solver], never_fast: bool = False) -> None:
        """`prover` gives the optimal solver, which alone can list solutions by length."""
        self.prover, self.never_fast = prover, never_fast

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        with tracker.paused():
            search = load_two_phase(
                tracker.monitor, tracker.budget.threads, never_fast=self.never_fast
            )
        return search.solve(start.pieces, tracker)

    def solve_all(self, starts: Sequence[Start], budget: Budget) -> Iterator[Outcome]:
        if budget.threads != 1 or budget.time_limit is not None:
            return super().solve_all(starts, budget)
        search = load_two_phase(budget.monitor, never_fast=self.never_fast)
        return search.solve_together([start.pieces for start in starts], Tracker(budget))

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        return two_phase_in_bulk(solved, limits_for(budget), budget)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return self.prover().solutions(start, tracker)

    def any_solution(self, start: Start, tracker: Tracker) -> Outcome:
        return Outcome(load_two_phase(Monitor()).any_solution(start.pieces), 0)


def two_phase_in_bulk(solved: Start, limits: Limits, budget: Budget) -> BulkSearch | None:
    """None under a time limit, as a kernel has no clock."""
    if budget.time_limit is not None:
        return None
    with holding_off_forks():
        from untwist.solvers.two_phase.bulk import TwoPhaseBulk
    return TwoPhaseBulk(solved.pieces, limits, budget)
