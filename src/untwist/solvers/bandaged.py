"""A bandaged puzzle: a shortest solution if one is near, and else one by stages."""

from __future__ import annotations

from untwist.core.shapes import BandagedMoveSet
from untwist.search.general.bandaged import meet_in_the_middle
from untwist.search.general.solvability import refusal
from untwist.search.task import Start
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.default import stages_solver
from untwist.solvers.solver import Solver

#: A search from both ends fills this much memory in a second or two.
_NEAR_MEMORY = 80_000_000


class BandagedSolver(Solver):
    def __init__(self, is_proving: bool) -> None:
        self.promises_shortest = is_proving

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        move_set, budget = start.task.move_set, tracker.budget
        assert isinstance(move_set, BandagedMoveSet)
        memory, seconds = budget.memory, tracker.seconds_left
        if not self.promises_shortest:
            memory, seconds = min(memory, _NEAR_MEMORY), seconds / 2
        with tracker.part(seconds, budget.max_length, shares_bound=True) as part:
            with part.stopping():
                if not meet_in_the_middle(
                    move_set, start.relabellings[0], start.targets, memory, part
                ):
                    raise refusal(start)
            if part.stopped == "time" and not self.promises_shortest:
                part.stopped = None
        tracker.best, tracker.lower_bound = part.best, part.lower_bound
        is_ruled_out = budget.max_length is not None and part.lower_bound > budget.max_length
        if tracker.best is not None or tracker.stopped or is_ruled_out:
            return tracker.outcome()
        outcome = stages_solver().solve(start, tracker)
        return outcome._replace(
            stopped=outcome.stopped or ("effort" if self.promises_shortest else None)
        )
