"""Solvers for a robot. Each makes candidates in face turns, and keeps the cheapest to carry out."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from untwist.core.costs import Moves
from untwist.errors import InputError
from untwist.notation.solution import total_cost
from untwist.search.general import general_search
from untwist.search.task import CubeGoal, Start, Task
from untwist.search.watch import Outcome, Watch
from untwist.solvers.any_metric import search
from untwist.solvers.any_metric.search import Priced, Quest
from untwist.solvers.any_metric.tariffs import Tariff
from untwist.solvers.robot.pose_graph import pose_graph
from untwist.solvers.robot.steering import (
    USUAL_PRICE,
    policy_for,
    robot_tariff,
    unsteered_plan,
)
from untwist.solvers.solver import Solver

_NO_LIMIT = 1 << 30
# The tariff's price is only near the true cost, so the runners-up are tried too: at the end, up to
# this many moves of them, and under a time limit, for this share of the time.
_MOVES_TRIED, _SHARE_OF_TIME = 200, 0.1
#: So many seconds of a robot's set-up, or of finding actions, are not held to the time limit.
_GRACE = 0.3
#: A 2x2x2's solutions are tried up to this many moves past the shortest, and usually this many.
_LONGER_2X2X2, _TRIED_2X2X2 = 3, 40


class _RobotSolver(Solver):
    def __init__(self, task: Task) -> None:
        """It refuses a robot that cannot solve every cube."""
        robot = task.costs.robot
        assert robot is not None
        assert isinstance(task.goal, CubeGoal)
        size = task.goal.puzzle.size
        self.costs, self.graph = task.costs, pose_graph(robot.machine, size, robot.held)
        try:
            self.policy = policy_for(self.graph, size)
        except InputError as error:
            raise InputError(f"{robot.name}: {error}") from None

    def solutions(self, start: Start, watch: Watch) -> Iterator[Iterator[Moves]]:
        raise InputError("a robot gets one solution, the cheapest found, and not a list")

    def try_out(self, moves: Moves, watch: Watch, spare: float = _GRACE) -> None:
        """A huge robot's cheapest actions are slow to find. They get only the `spare` seconds."""
        graph, turns = self.graph, self.costs.written(moves)
        has_time = len(turns) * graph.seconds <= spare
        actions = None if has_time else graph.by_habit(turns, self.policy.ways)
        actions = actions or graph.cheapest(turns)
        if actions is not None and total_cost(actions) < cost_so_far(watch):
            watch.best, watch.actions = moves, actions

    def outcome(self, watch: Watch) -> Outcome:
        """If the best solution's actions were found by habit, there may now be time for better."""
        is_by_habit = len(watch.best or ()) * self.graph.seconds > _GRACE
        if watch.best and is_by_habit and watch.stopped in (None, "time"):
            with watch.stopping():
                self.try_out(watch.best, watch, 2 * _GRACE + watch.seconds_left)
        return watch.outcome()


def cost_so_far(watch: Watch) -> float:
    return math.inf if watch.actions is None else total_cost(watch.actions)


class SteeredSolver(_RobotSolver):
    uses_stored_tables = True

    def solve(self, start: Start, watch: Watch) -> Outcome:
        with watch.paused(at_most=_GRACE):
            tariff = robot_tariff(self.graph)
        with watch.paused():
            search.load(tariff.metric, watch.monitor, watch.budget.threads)
        self._start_with_any(start, tariff, watch)
        quest, budget = Quest(tariff, start.pieces, _NO_LIMIT, watch), watch.budget
        untried: list[Priced] = []
        cheapest, seconds_trying = _NO_LIMIT, 0.0

        def is_enough() -> bool:
            nonlocal cheapest, seconds_trying
            untried.extend(quest.new_solutions())
            untried.sort(reverse=True)
            while untried and is_worth_trying_now(untried[-1]):
                before, cheapest = watch.elapsed, min(cheapest, untried[-1].cost)
                self.try_out(untried.pop().moves, watch)
                seconds_trying += watch.elapsed - before
            if quest.round == 0:
                return False
            if budget.max_length is not None:
                return cost_so_far(watch) <= budget.max_length
            return budget.time_limit is None and quest.visited > search.USUAL_EFFORT

        def is_worth_trying_now(candidate: Priced) -> bool:
            if candidate.cost < cheapest and not watch.carry_on():
                return True
            if budget.time_limit is None:
                return candidate.cost < cheapest
            is_close = candidate.cost < cheapest + USUAL_PRICE
            return is_close and seconds_trying < _SHARE_OF_TIME * watch.elapsed

        quest.run(is_enough)
        if watch.stopped is None:
            self._try_runners_up(untried, watch)
        return self.outcome(watch)

    def _start_with_any(self, start: Start, tariff: Tariff, watch: Watch) -> None:
        """However soon the time runs out, a robot is better off with an answer."""
        unsteered = tariff._replace(plan=unsteered_plan(tariff.metric))
        quest = search.first_found(unsteered, start.pieces, _NO_LIMIT)
        if quest.watch.stopped:
            raise KeyboardInterrupt
        self.try_out(min(quest.found).moves, watch)

    def _try_runners_up(self, untried: list[Priced], watch: Watch) -> None:
        spent = 0
        with watch.stopping():
            while untried and spent < _MOVES_TRIED and watch.carry_on():
                spent += len(untried[-1].moves)
                self.try_out(untried.pop().moves, watch)


class PocketSolver(_RobotSolver):
    """For the 2x2x2, whose short solutions are so few that they can be listed."""

    def solve(self, start: Start, watch: Watch) -> Outcome:
        budget = watch.budget
        with watch.stopping():
            unlimited = Watch(budget._replace(max_length=None, time_limit=None))
            shortest = general_search.shortest(start, unlimited)
            watch.stopped = shortest.stopped
            if shortest.moves is not None:
                self.try_out(shortest.moves, watch)
                self._try_others(start, len(shortest.moves), watch)
        return self.outcome(watch)

    def _try_others(self, start: Start, shortest: int, watch: Watch) -> None:
        budget = watch.budget
        listing = Watch(budget._replace(monitor=watch.set_up_monitor(), max_length=None, threads=1))
        by_length = general_search.solutions_by_length(start, listing)
        wanted = islice(by_length, shortest, shortest + _LONGER_2X2X2 + 1 if shortest else 0)
        others = (moves for of_length in wanted for moves in of_length)
        for moves in islice(others, None if budget.is_limited else _TRIED_2X2X2):
            is_met = budget.max_length is not None and cost_so_far(watch) <= budget.max_length
            if is_met or not watch.carry_on():
                return
            self.try_out(moves, watch)
            watch.tell()
