"""The solver of the method `reduction`: a shortest solution if one is near, and else the stages."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator, Sequence

from untwist.advice import advice
from untwist.core.move_set import Moves
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.io.reader import Reading
from untwist.limits import MAX_PUZZLE_CUBE_SIZE
from untwist.search.general import general_search
from untwist.search.task import CubeGoal, Start, Task
from untwist.search.tracker import Budget, Outcome, PhaseLength, Tracker
from untwist.solvers.reduction.moves import (
    LARGEST_WITHOUT_SLICES,
    layer_moves,
    state_of,
)
from untwist.solvers.reduction.nearby import DEEPEST, NearbySearch
from untwist.solvers.reduction.route import (
    REDUCTIONS,
    get_ready,
    phases,
    rotations_to,
    route,
    to_the_goal,
)
from untwist.solvers.reduction.stages import HASTY
from untwist.solvers.solver import Solver
from untwist.solvers.two_phase.tables import FAST, SMALL

log = logging.getLogger("untwist")

_SECONDS_BEFORE_NOTE = 0.3
#: Nodes for a shortest solution: within the general search's reach, and beyond it.
_NODES_WITHIN_REACH, _NODES_BEYOND = 30_000_000, 20_000
#: Under a time limit the stages run again and again, each time with more effort.
_EFFORTS = (HASTY, 1 / 4, 1, 2, 4, 8, 16, 32, 64)
#: A `max_length` this close to the general search's reach asks for that search, however long.
_NEARLY_WITHIN_REACH = 3
#: Up to this size a hasty solution takes under a second. A larger cube's gets this overtime.
_SOLVED_IN_A_MOMENT, _SECONDS_FOR_A_FIRST = 20, 1.2


class Reducer(Solver):
    uses_stored_tables = True

    def __init__(self, task: Task, is_default: bool) -> None:
        assert isinstance(task.goal, CubeGoal)
        self.task = task
        self.layers = layer_moves(task.goal.puzzle.size)
        self.goal = None if task.goal.cube is None else state_of(task.goal.cube.facelets)
        #: If so, whatever the general search can solve must still get a shortest solution.
        self.is_default = is_default

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        assert isinstance(start.state, Reading)
        position = state_of(start.state.facelets)
        tracker.numbering = self.layers
        with tracker.stopping():
            self._search_nearby(start, position, tracker)
        outcome = self._in_one_phase(tracker.outcome())
        efforts = _efforts(tracker.budget)
        if _is_open(outcome, tracker.budget) and (deepest := self._deepest_owed(tracker)):
            outcome = self._searched(start, deepest, tracker)
            if outcome.stopped == "time" and self.layers.size in REDUCTIONS:
                efforts = [1]  # there will be only one try, and the usual one is quick
        if outcome.stopped == "interrupted" and outcome.moves is None:
            return self._after_ctrl_c(position, tracker)
        if not _is_open(outcome, tracker.budget):
            return outcome
        tracker.stopped = None
        return self._reduced(position, efforts, tracker)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        self.task.puzzle.check_searchable()
        return general_search.solutions_by_length(start, tracker)

    def _reach(self, budget: Budget) -> int:
        """Up to this length the general search would find a shortest solution, so one is owed."""
        if not self.is_default or self.layers.size > MAX_PUZZLE_CUBE_SIZE:
            return 0
        namings = 1 if self.goal or self.layers.size % 2 else 24
        return general_search.reach(self.task, namings, budget)

    def _deepest_owed(self, tracker: Tracker) -> int:
        """How far the general search must go, if the search nearby has left that in doubt."""
        most, usual = (
            tracker.budget.max_length,
            self._reach(tracker.budget._replace(time_limit=None)),
        )
        if usual and most is not None and most <= usual + _NEARLY_WITHIN_REACH:
            return most
        return self._reach(tracker.budget) if tracker.lower_bound <= usual else 0

    def _search_nearby(self, start: Start, position: bytes, tracker: Tracker) -> None:
        search = NearbySearch(self.layers, position, self.goal, self.task.move_set.metric)
        tracker.lower_bound = search.bound
        most, reach = tracker.budget.max_length, self._reach(tracker.budget)
        # The search turns only one half of an even cube, so it may reach a goal held another way.
        turnings = {} if self.goal is None else rotations_to(self.layers, self.goal)
        is_noted = False
        while tracker.lower_bound <= (DEEPEST if most is None else min(most, DEEPEST)):
            nodes = _NODES_WITHIN_REACH if tracker.lower_bound <= reach else _NODES_BEYOND
            if (
                not is_noted
                and tracker.lower_bound <= reach
                and tracker.elapsed > _SECONDS_BEFORE_NOTE
            ):
                quicker = advice("; {method} does not wait for it", method="reduction")
                log.info("A shortest solution may be near" + quicker + ".")
                is_noted = True
            turned_over = []
            for moves in search.ways(tracker.lower_bound, nodes, tracker):
                if self.task.goal.is_reached(start, self.layers.written(moves)):
                    tracker.best = moves
                    return
                if turnings and (turning := turnings.get(self.layers.after(position, moves))):
                    turned_over.append(self.layers.cancelled([*moves, *turning]))
            if turned_over:
                tracker.best = min(turned_over, key=len)
                return
            if search.is_cut_short:
                return
            tracker.lower_bound += 1

    def _searched(self, start: Start, deepest: int, tracker: Tracker) -> Outcome:
        known, budget = tracker.lower_bound, tracker.budget
        tracker.budget, tracker.numbering = budget._replace(max_length=deepest), None
        outcome = general_search.shortest(start, tracker)
        tracker.budget, tracker.numbering = budget, self.layers
        tracker.lower_bound = max(known, outcome.lower_bound)
        return outcome._replace(lower_bound=tracker.lower_bound)

    def _in_one_phase(self, outcome: Outcome) -> Outcome:
        if self.is_default or outcome.moves is None:
            return outcome
        if self.goal is not None:
            return outcome._replace(phases=(to_the_goal(len(outcome.moves)),))
        phase = PhaseLength("Shortest way", len(outcome.moves), "the cube is solved")
        return outcome._replace(phases=(phase,))

    def _reduced(self, position: bytes, efforts: Sequence[float], tracker: Tracker) -> Outcome:
        self._count_slices_as_moves(tracker)
        most, named, shortest = tracker.budget.max_length, list[PhaseLength](), math.inf
        with tracker.stopping():
            for effort in efforts:
                if tracker.best is not None and not tracker.carry_on():
                    break
                with tracker.paused():
                    get_ready(self.layers, effort, tracker.monitor, tracker.budget.threads)
                monitor = (
                    self._first_try(tracker) if tracker.best is None else tracker.set_up_monitor()
                )
                found = route(self.layers, position, self.goal, effort, monitor)
                if (
                    cost := self.task.move_set.cost_of(self.layers.written(found.moves))
                ) < shortest:
                    named = phases(self.layers, position, found, self.goal is not None, monitor)
                    shortest = cost
                    tracker.best, tracker.lower_bound = found.moves, min(tracker.lower_bound, cost)
                if most is not None and not most < shortest <= most * _within_hope(effort):
                    break
        if tracker.stopped == "cancelled" and not tracker.monitor.cancelled:
            tracker.stopped = "time"
        return tracker.outcome()._replace(phases=tuple(named))

    def _first_try(self, tracker: Tracker) -> Monitor:
        """The first solution is finished even if time runs out, unless that would take long."""
        if self.layers.size <= _SOLVED_IN_A_MOMENT:
            return tracker.monitor
        return tracker.overtime(_SECONDS_FOR_A_FIRST).set_up_monitor()

    def _after_ctrl_c(self, position: bytes, tracker: Tracker) -> Outcome:
        """A hasty solution, if no table must be built for it. A second Ctrl-C ends that too."""
        if any(map(store.is_installed, (SMALL, FAST))):
            self._count_slices_as_moves(tracker)
            with tracker.stopping():
                monitor = self._first_try(tracker)
                tracker.best = route(self.layers, position, self.goal, HASTY, monitor, False).moves
        return tracker.outcome()

    def _count_slices_as_moves(self, tracker: Tracker) -> None:
        if self.layers.size > LARGEST_WITHOUT_SLICES:  # one slice does the work of two wide moves
            tracker.lower_bound = (tracker.lower_bound + 1) // 2


def _is_open(outcome: Outcome, budget: Budget) -> bool:
    """Whether a solution is still wanted, and may still exist."""
    is_ruled_out = budget.max_length is not None and outcome.lower_bound > budget.max_length
    return outcome.moves is None and outcome.stopped in (None, "time") and not is_ruled_out


def _efforts(budget: Budget) -> Sequence[float]:
    if budget.time_limit is not None:
        return _EFFORTS
    return [1] if budget.max_length is None else [1, 2, 4, 8]


def _within_hope(effort: float) -> float:
    """More than the usual effort never shortens a solution by more than this factor."""
    return 1.2 if effort >= 1 else math.inf
