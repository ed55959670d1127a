"""Solvers for a robot. Each makes candidates in face turns, and keeps the cheapest to carry out."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from untwist.core.move_set import Moves
from untwist.errors import InputError, errors_at
from untwist.notation.solution import total_cost
from untwist.search.general import general_search
from untwist.search.task import CubeGoal, Start, Task
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.any_metric import search
from untwist.solvers.any_metric.cost_model import CostModel
from untwist.solvers.any_metric.search import Candidate, MetricSearch
from untwist.solvers.robot.configurations import config_graph
from untwist.solvers.robot.cost_model import (
    USUAL_COST,
    policy_for,
    robot_cost_model,
    unguided_schedule,
)
from untwist.solvers.solver import Solver

_NO_LIMIT = 1 << 30
# The cost model is only near the true cost, so the runners-up are tried too: at the end, up to
# this many moves of them, and under a time limit, for this share of the time.
_MOVES_TRIED, _SHARE_OF_TIME = 200, 0.1
#: So many seconds of a robot's set-up, or of finding actions, are not held to the time limit.
_GRACE = 0.3
#: A 2x2x2's solutions are tried up to this many moves past the shortest, and usually this many.
_LONGER_2X2X2, _TRIED_2X2X2 = 3, 40


class _RobotSolver(Solver):
    def __init__(self, task: Task) -> None:
        """It refuses a robot that cannot solve every cube."""
        robot = task.move_set.robot
        assert robot is not None
        assert isinstance(task.goal, CubeGoal)
        size = task.goal.puzzle.size
        self.move_set, self.graph = task.move_set, config_graph(robot.machine, size, robot.held)
        with errors_at(robot.name):
            self.policy = policy_for(self.graph, size)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        raise InputError("a robot gets one solution, the cheapest found, and not a list")

    def try_out(self, moves: Moves, tracker: Tracker, spare: float = _GRACE) -> None:
        """A huge robot's cheapest actions are slow to find. They get only the `spare` seconds."""
        graph, turns = self.graph, self.move_set.written(moves)
        has_time = len(turns) * graph.seconds <= spare
        actions = None if has_time else graph.by_habit(turns, self.policy.paths)
        actions = actions or graph.cheapest(turns)
        if actions is not None and total_cost(actions) < cost_so_far(tracker):
            tracker.best, tracker.actions = moves, actions

    def outcome(self, tracker: Tracker) -> Outcome:
        """If the best solution's actions were found by habit, there may now be time for better."""
        is_by_habit = len(tracker.best or ()) * self.graph.seconds > _GRACE
        if tracker.best and is_by_habit and tracker.stopped in (None, "time"):
            with tracker.stopping():
                self.try_out(tracker.best, tracker, 2 * _GRACE + tracker.seconds_left)
        return tracker.outcome()


def cost_so_far(tracker: Tracker) -> float:
    return math.inf if tracker.actions is None else total_cost(tracker.actions)


class GuidedSolver(_RobotSolver):
    uses_stored_tables = True

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        with tracker.paused(at_most=_GRACE):
            cost_model = robot_cost_model(self.graph)
        with tracker.paused():
            search.load(cost_model.metric, tracker.monitor, tracker.budget.threads)
        self._start_with_any(start, cost_model, tracker)
        running, budget = MetricSearch(cost_model, start.pieces, _NO_LIMIT, tracker), tracker.budget
        untried: list[Candidate] = []
        cheapest, seconds_trying = _NO_LIMIT, 0.0

        def is_enough() -> bool:
            nonlocal cheapest, seconds_trying
            untried.extend(running.new_solutions())
            untried.sort(reverse=True)
            while untried and is_worth_trying_now(untried[-1]):
                before, cheapest = tracker.elapsed, min(cheapest, untried[-1].cost)
                self.try_out(untried.pop().moves, tracker)
                seconds_trying += tracker.elapsed - before
            if running.iteration == 0:
                return False
            if budget.max_length is not None:
                return cost_so_far(tracker) <= budget.max_length
            return budget.time_limit is None and running.visited > search.USUAL_EFFORT

        def is_worth_trying_now(candidate: Candidate) -> bool:
            if candidate.cost < cheapest and not tracker.carry_on():
                return True
            if budget.time_limit is None:
                return candidate.cost < cheapest
            is_close = candidate.cost < cheapest + USUAL_COST
            return is_close and seconds_trying < _SHARE_OF_TIME * tracker.elapsed

        running.run(is_enough)
        if tracker.stopped is None:
            self._try_runners_up(untried, tracker)
        return self.outcome(tracker)

    def _start_with_any(self, start: Start, cost_model: CostModel, tracker: Tracker) -> None:
        """However soon the time runs out, a robot is better off with an answer."""
        unguided = cost_model._replace(schedule=unguided_schedule(cost_model.metric))
        running = search.first_found(unguided, start.pieces, _NO_LIMIT)
        if running.tracker.stopped:
            raise KeyboardInterrupt
        self.try_out(min(running.found).moves, tracker)

    def _try_runners_up(self, untried: list[Candidate], tracker: Tracker) -> None:
        spent = 0
        with tracker.stopping():
            while untried and spent < _MOVES_TRIED and tracker.carry_on():
                spent += len(untried[-1].moves)
                self.try_out(untried.pop().moves, tracker)


class PocketSolver(_RobotSolver):
    """For the 2x2x2, whose short solutions are so few that they can be listed."""

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        budget = tracker.budget
        with tracker.stopping():
            unlimited = Tracker(budget._replace(max_length=None, time_limit=None))
            shortest = general_search.shortest(start, unlimited)
            tracker.stopped = shortest.stopped
            if shortest.moves is not None:
                self.try_out(shortest.moves, tracker)
                self._try_others(start, len(shortest.moves), tracker)
        return self.outcome(tracker)

    def _try_others(self, start: Start, shortest: int, tracker: Tracker) -> None:
        budget = tracker.budget
        listing = Tracker(
            budget._replace(monitor=tracker.set_up_monitor(), max_length=None, threads=1)
        )
        by_length = general_search.solutions_by_length(start, listing)
        wanted = islice(by_length, shortest, shortest + _LONGER_2X2X2 + 1 if shortest else 0)
        others = (moves for of_length in wanted for moves in of_length)
        for moves in islice(others, None if budget.is_limited else _TRIED_2X2X2):
            is_met = budget.max_length is not None and cost_so_far(tracker) <= budget.max_length
            if is_met or not tracker.carry_on():
                return
            self.try_out(moves, tracker)
            tracker.tell()
