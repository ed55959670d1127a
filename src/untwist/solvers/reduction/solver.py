"""The solver of the method `reduction`: a shortest solution if one is near, and else the stages."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from untwist.core.move_set import Moves
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.limits import MAX_PUZZLE_CUBE_SIZE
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
from untwist.solvers.shortest_if_near import A_FEW_SECONDS, ShortestIfNear
from untwist.solvers.two_phase.tables import COMMON, FAST, NEAR

#: A cube that may be within this many moves is worth a few seconds. A random 4x4x4 is further.
_NEAR = 11
#: Nodes for the search nearby: up to that length, and beyond it.
_NODES_IF_NEAR, _NODES_IF_FAR = 30_000_000, 20_000
#: No reduction is as short as this, so such a `max_length` asks for a search, however long.
_TOO_SHORT_TO_REDUCE = 14
#: Under a time limit the stages run again and again, each time at a larger scale.
_SCALES = (HASTY, 1 / 4, 1, 2, 4, 8, 16, 32, 64)
#: Up to this size a hasty solution takes under a second. A larger cube's gets this overtime.
_SOLVED_IN_A_MOMENT, _SECONDS_FOR_A_FIRST = 20, 1.2


class Reducer(ShortestIfNear):
    uses_stored_tables = short_uses_limits = True
    proof_nodes = A_FEW_SECONDS / 4  # the search nearby has had the rest

    def __init__(self, task: Task, is_default: bool) -> None:
        assert isinstance(task.goal, CubeGoal)
        self.task = task
        self.layers = layer_moves(task.goal.puzzle.size)
        self.goal = None if task.goal.cube is None else state_of(task.goal.cube.facelets)
        #: The method by name looks only briefly for a shortest solution, and always has phases.
        self.is_default = is_default
        self.may_prove = is_default and self.layers.size <= MAX_PUZZLE_CUBE_SIZE

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        tracker.numbering, most = self.layers, tracker.budget.max_length
        with tracker.stopping():
            self._search_nearby(start, _state(start), tracker)
        is_ruled_out = most is not None and tracker.lower_bound > most
        if tracker.best is not None or is_ruled_out or tracker.stopped == "cancelled":
            return self._in_one_phase(tracker.outcome())
        is_in_doubt = tracker.lower_bound <= _NEAR or self.asks_for_proof(tracker.budget)
        if self.may_prove and is_in_doubt and not tracker.stopped:
            return super().solve(start, tracker)
        return self.short(start, tracker)

    def asks_for_proof(self, budget: Budget) -> bool:
        return budget.max_length is not None and budget.max_length <= _TOO_SHORT_TO_REDUCE

    def first_nodes(self, start: Start) -> float:
        return self.proof_nodes

    def short(self, start: Start, tracker: Tracker) -> Outcome:
        if self.layers.size > LARGEST_WITHOUT_SLICES:  # one slice does the work of two wide moves
            tracker.lower_bound = (tracker.lower_bound + 1) // 2
        if tracker.stopped == "interrupted":
            return self._after_ctrl_c(_state(start), tracker)
        scales = _scales(tracker.budget)
        was_near = self.may_prove and tracker.lower_bound <= _NEAR
        if tracker.stopped == "time" and was_near and self.layers.size in REDUCTIONS:
            scales = [1]  # there will be only one try, and the usual one is quick
        tracker.stopped = None
        return self._reduced(_state(start), scales, tracker)

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        self.task.puzzle.check_searchable()
        return super().solutions(start, tracker)

    def _search_nearby(self, start: Start, state: bytes, tracker: Tracker) -> None:
        search = NearbySearch(self.layers, state, self.goal, self.task.move_set.metric)
        tracker.lower_bound = search.bound
        most = tracker.budget.max_length
        # The search turns only one half of an even cube, so it may reach a goal held another way.
        rotations = {} if self.goal is None else rotations_to(self.layers, self.goal)
        while tracker.lower_bound <= (DEEPEST if most is None else min(most, DEEPEST)):
            is_near = self.may_prove and tracker.lower_bound <= _NEAR
            nodes = _NODES_IF_NEAR if is_near else _NODES_IF_FAR
            rotated = []
            for moves in search.paths(tracker.lower_bound, nodes, tracker):
                if self.task.goal.is_reached(start, self.layers.written(moves)):
                    tracker.best = moves
                    return
                if rotations and (rotation := rotations.get(self.layers.after(state, moves))):
                    rotated.append(self.layers.cancelled([*moves, *rotation]))
            if rotated:
                tracker.best = min(rotated, key=len)
                return
            if search.is_cut_short:
                return
            tracker.lower_bound += 1

    def _in_one_phase(self, outcome: Outcome) -> Outcome:
        if self.is_default or outcome.moves is None:
            return outcome
        if self.goal is not None:
            return outcome._replace(phases=(to_the_goal(len(outcome.moves)),))
        phase = PhaseLength("Shortest way", len(outcome.moves), "the cube is solved")
        return outcome._replace(phases=(phase,))

    def _reduced(self, state: bytes, scales: Sequence[float], tracker: Tracker) -> Outcome:
        most, named, shortest = tracker.budget.max_length, list[PhaseLength](), math.inf
        with tracker.stopping():
            for scale in scales:
                if tracker.best is not None and not tracker.carry_on():
                    break
                with tracker.paused():
                    get_ready(self.layers, scale, tracker.monitor, tracker.budget.threads)
                is_first = tracker.best is None
                monitor = self._first_try(tracker) if is_first else tracker.set_up_monitor()
                found = route(self.layers, state, self.goal, scale, monitor)
                cost = self.task.move_set.cost_of(self.layers.written(found.moves))
                if cost < shortest:
                    named = phases(self.layers, state, found, self.goal is not None, monitor)
                    shortest = cost
                    tracker.best, tracker.lower_bound = found.moves, min(tracker.lower_bound, cost)
                if most is not None and not most < shortest <= most * _within_hope(scale):
                    break
        if tracker.stopped == "cancelled" and not tracker.monitor.cancelled:
            tracker.stopped = "time"
        return tracker.outcome()._replace(phases=tuple(named))

    def _first_try(self, tracker: Tracker) -> Monitor:
        """The first solution is finished even if time runs out, unless that would take long."""
        if self.layers.size <= _SOLVED_IN_A_MOMENT:
            return tracker.monitor
        with tracker.overtime(_SECONDS_FOR_A_FIRST) as overtime:
            return overtime.set_up_monitor()

    def _after_ctrl_c(self, state: bytes, tracker: Tracker) -> Outcome:
        """A hasty solution, if no table must be built for it. A second Ctrl-C ends that too."""
        if store.is_installed(COMMON) and any(map(store.is_installed, (NEAR, FAST))):
            with tracker.stopping():
                monitor = self._first_try(tracker)
                tracker.best = route(self.layers, state, self.goal, HASTY, monitor, False).moves
        return tracker.outcome()


def _state(start: Start) -> bytes:
    return state_of(start.reading.facelets)


def _scales(budget: Budget) -> Sequence[float]:
    if budget.time_limit is not None:
        return _SCALES
    return [1] if budget.max_length is None else [1, 2, 4, 8]


def _within_hope(scale: float) -> float:
    """More than the usual scale never shortens a solution by more than this factor."""
    return 1.2 if scale >= 1 else math.inf
