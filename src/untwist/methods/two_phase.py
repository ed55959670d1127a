"""`two-phase`: a short solution of the 3x3x3, quickly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from untwist.cube.pieces import random_pieces
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.forking import late_import
from untwist.methods.method import Method, Solver, unless_whole_cube3
from untwist.methods.registry import method_named
from untwist.puzzle.costs import Moves
from untwist.puzzle.task import Start
from untwist.search.cube3.two_phase import phase_search
from untwist.search.cube3.two_phase.near_table import NEAR
from untwist.search.cube3.two_phase.phase_search import Aim
from untwist.search.cube3.two_phase.phase_tables import FAST, SMALL
from untwist.search.watch import Budget, Outcome, Watch

if TYPE_CHECKING:
    from untwist.search.bulk import BulkSearch


class TwoPhaseSolver(Solver):
    is_quick = uses_stored_tables = True

    def __init__(self, only_first_use_tables: bool = False) -> None:
        self.is_small = only_first_use_tables

    def solve(self, start: Start, watch: Watch) -> Outcome:
        with watch.paused():
            search = phase_search.load(watch.monitor, watch.budget.threads, small=self.is_small)
        return search.solve(start.pieces, watch)

    def solve_all(self, starts: Sequence[Start], budget: Budget) -> Iterator[Outcome]:
        if budget.threads != 1 or budget.time_limit is not None:
            return super().solve_all(starts, budget)
        search = phase_search.load(budget.monitor, small=self.is_small)
        return search.solve_together([start.pieces for start in starts], Watch(budget))

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        return two_phase_in_bulk(solved, phase_search.aim_for(budget), budget)

    def solutions(self, start: Start, watch: Watch) -> Iterator[Iterator[Moves]]:
        return method_named("optimal").solver(start.task).solutions(start, watch)

    def any_solution(self, start: Start) -> Moves | None:
        return phase_search.load(Monitor()).any_solution(start.pieces)


def two_phase_in_bulk(solved: Start, aim: Aim, budget: Budget) -> BulkSearch | None:
    """None under a time limit, as a kernel has no clock."""
    if budget.time_limit is not None:
        return None
    module = late_import("untwist.search.cube3.two_phase.phase_bulk")
    bulk: BulkSearch = module.PhaseBulk(solved.pieces, aim, budget)
    return bulk


def _prepare(monitor: Monitor, threads: int) -> None:
    search = phase_search.load(monitor, threads)
    store.touch(search.kernel.arrays, monitor)
    search.solve(random_pieces(Random(0)), Watch(Budget(Monitor(), max_length=22, threads=1)))


METHOD = Method(unless_whole_cube3, lambda _: TwoPhaseSolver(), (SMALL, NEAR, FAST), _prepare)
