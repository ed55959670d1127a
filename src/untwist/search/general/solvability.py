"""Which relabellings of a state the moves can take to the goal, found out no sooner than it pays.

The sure test needs the group of the moves. That takes milliseconds for a 3x3x3, but minutes and
gigabytes for the largest puzzles, where most states that can be solved at all are a few moves away.
"""

from __future__ import annotations

import time
from contextlib import suppress

import numpy as np

from untwist.core.group import UNBOUNDED, Allowance, Undecided
from untwist.core.move_set import move_set_for
from untwist.errors import UnsolvableError
from untwist.report import Problem, Report
from untwist.search.general.space import space_for
from untwist.search.task import CubeGoal, Start
from untwist.search.tracker import Tracker

_FEW_POINTS = 160
_BRIEF_SECONDS, _MOST_SECONDS = 0.2, 30


class Relabellings:
    """Those that are not yet ruled out. Raises UnsolvableError as soon as none is left."""

    def __init__(self, start: Start) -> None:
        puzzle, goal, move_set = start.task.puzzle, start.task.goal, start.task.move_set
        self.start = start
        self.space = space_for(move_set, goal.target)
        self.states = np.array(start.relabellings)
        # A real cube was read as one, and all the usual moves can then solve it.
        is_real_cube = isinstance(goal, CubeGoal) and not puzzle.spare_faces
        self.is_settled = is_real_cube and move_set is move_set_for(puzzle, None, move_set.metric)

    def drop_misfits(self) -> None:
        self._keep(self.space.has_the_goals_pieces(self.states).tolist())

    def settle_if_cheap(self, tracker: Tracker) -> None:
        """A large puzzle's group may still be small, so that is tried briefly, once."""
        if self.states.shape[1] <= _FEW_POINTS:
            self._settle(UNBOUNDED)
        elif not (self.is_settled or self.space.has_slow_group):
            self._settle_within(_BRIEF_SECONDS, tracker)
            self.space.has_slow_group = not self.is_settled

    def settle(self, tracker: Tracker) -> None:
        """What stays undecided is searched."""
        self._settle_within(_MOST_SECONDS, tracker)
        self.is_settled = True

    def _settle_within(self, seconds: float, tracker: Tracker) -> None:
        deadline = time.perf_counter() + min(seconds, tracker.seconds_left / 2)

        def check() -> None:
            tracker.monitor.step("preparing", "Finding what the moves can reach")
            if time.perf_counter() > deadline:
                raise Undecided

        with suppress(Undecided):
            self._settle(Allowance(check, tracker.budget.memory))

    def _settle(self, allowance: Allowance) -> None:
        if not self.is_settled:
            group, goal = self.space.move_set.group(allowance), self.space.goal
            answers = [group.connects(each, goal, allowance) for each in self.states]
            self._keep([answer is not False for answer in answers])
            self.is_settled = allowance is UNBOUNDED or None not in answers

    def _keep(self, flags: list[bool]) -> None:
        if not any(flags):
            raise refusal(self.start)
        self.states = self.states[flags]


def refusal(start: Start) -> UnsolvableError:
    moves = ", ".join(map(str, start.task.move_set.generators))
    message = f"no sequence of the moves {moves} leads from it to the goal"
    return UnsolvableError(Report(None, start.read_as, (Problem("unreachable", message),)))
