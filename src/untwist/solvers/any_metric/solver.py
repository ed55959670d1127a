"""The two-phase solver for the other metrics, and for five faces."""

from __future__ import annotations

from collections.abc import Iterator

from untwist.core.move_set import Moves
from untwist.cube.pieces import TURNED, is_odd
from untwist.notation.moves import AXIAL_METRICS
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.general import general_search
from untwist.search.task import CubeGoal, Start, Task
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.any_metric import search
from untwist.solvers.any_metric.cost_model import LONGEST, metric_cost_model
from untwist.solvers.any_metric.search import MetricSearch
from untwist.solvers.any_metric.tables import SIZES
from untwist.solvers.shortest_if_near import ShortestIfNear
from untwist.solvers.solver import Solver

#: The general search takes a few milliseconds for this many moves, which may spare a table.
_WITHOUT_TABLES = {"htm": 8, "qtm": 9, "atm": 6, "aqtm": 7}


class MetricSolver(Solver):
    uses_stored_tables = True

    def __init__(self, task: Task, is_proving: bool = False, least_nodes: int = 0) -> None:
        self.task, self.metric = task, task.move_set.metric
        self.faces = "".join(sorted(generator.face for generator in task.move_set.generators))
        self.promises_shortest = is_proving
        #: It looks this far for a shorter solution, even once `max_length` is met.
        self.least_nodes = least_nodes

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        """Opposite faces come in one order, whichever search the installed tables lead to."""
        outcome, turns = self._searched(start, tracker), face_turn_set()
        if outcome.moves is None:
            return outcome
        moves = turns.numbers_of((outcome.numbering or self.task.move_set).written(outcome.moves))
        return outcome._replace(moves=turns.in_standard_order(moves), numbering=turns)

    def _searched(self, start: Start, tracker: Tracker) -> Outcome:
        if not search.has_table(self.metric):
            most = min(_WITHOUT_TABLES[self.metric], _most(tracker.budget))
            near = Tracker(tracker.budget._replace(max_length=most, time_limit=None))
            outcome = general_search.shortest(start, near)
            if outcome.moves is not None or outcome.stopped or most == tracker.budget.max_length:
                return outcome
        tracker.numbering = face_turn_set()
        self._offer_the_scramble_undone(start, tracker)
        self._improve(start, tracker)
        if tracker.best is None:
            tracker.best = self._any_face_turns(start)
        return tracker.outcome()

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        return general_search.solutions_by_length(start, tracker)

    def _cost(self, moves: Moves | None) -> int:
        if moves is None:
            return LONGEST + 1
        return self.task.move_set.cost_of(face_turn_set().written(moves))

    def _offer_the_scramble_undone(self, start: Start, tracker: Tracker) -> None:
        assert isinstance(self.task.goal, CubeGoal)
        scramble = start.reading.scramble
        if scramble and self.task.goal.cube is None and {m.face for m in scramble} <= {*self.faces}:
            undone = face_turn_set().numbers_of(scramble.simplify().inverse())
            tracker.best = undone if self._cost(undone) <= LONGEST else None

    def _improve(self, start: Start, tracker: Tracker) -> None:
        budget, cost_model = tracker.budget, metric_cost_model(self.metric, self.faces)
        cost = self._cost(tracker.best)
        limit = min(_most(budget), cost - 1)
        is_odd_cube = is_odd([code % TURNED for code in start.pieces[:12]])
        limit -= (limit - is_odd_cube) % cost_model.granularity
        running = MetricSearch(cost_model, start.pieces, limit, tracker)

        def is_enough() -> bool:
            nonlocal cost
            # This is read first, so that all that was found below it is at hand.
            searched = min(running.iteration, limit + 1)
            for _, moves in running.new_solutions():
                if (own := self._cost(moves)) < cost:
                    cost, tracker.best = own, moves
            tracker.lower_bound = min(cost, searched + (limit - searched) % cost_model.granularity)
            if self.promises_shortest or searched <= SIZES[self.metric].radius:
                return False
            if budget.time_limit is not None:
                return budget.max_length is not None and cost <= budget.max_length
            nodes = search.USUAL_EFFORT if budget.max_length is None else self.least_nodes
            return cost <= _most(budget) and running.visited >= nodes

        running.run(is_enough)

    def _any_face_turns(self, start: Start) -> Moves | None:
        """For a search that ends with nothing."""
        cost_model = metric_cost_model(self.metric, self.faces)
        running = search.first_found(cost_model, start.pieces, LONGEST)
        return min((moves for _, moves in running.found), key=self._cost, default=None)


class DefaultMetricSolver(ShortestIfNear):
    """Two-phase goes first, as it is quick and shows whether the cube is near."""

    uses_stored_tables = short_uses_limits = True

    def __init__(self, task: Task) -> None:
        may_be_near = task.move_set.metric not in AXIAL_METRICS
        self.two_phase = MetricSolver(task, least_nodes=search.USUAL_EFFORT * may_be_near)
        self.prover = MetricSolver(task, is_proving=True)

    def first_nodes(self, start: Start) -> float:
        return 0

    def shortest(self, start: Start, tracker: Tracker) -> Outcome:
        return self.prover.solve(start, tracker)

    def short(self, start: Start, tracker: Tracker) -> Outcome:
        return self.two_phase.solve(start, tracker)


def _most(budget: Budget) -> int:
    return LONGEST if budget.max_length is None else min(budget.max_length, LONGEST)
