"""Solving for a goal that has variants, with the solver of the plain goal.

Each variant is the plain goal for the cube held another way, or with its pieces renamed. So all of
them share that goal's tables, and the general search takes them as the namings of one start.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, NoReturn

import numpy as np

from untwist.cube.goal_sides import Holding
from untwist.errors import UnsolvableError
from untwist.forking import late_import
from untwist.methods.method import Solver
from untwist.methods.optimal import GeneralProver
from untwist.methods.registry import solver_for
from untwist.puzzle.costs import Costs, Moves
from untwist.puzzle.definition import Definition, Labels
from untwist.puzzle.puzzle import Puzzle, State
from untwist.puzzle.task import CubeGoal, PatternGoal, Start, Task
from untwist.puzzle.variants import (
    Variant,
    VariedGoal,
    VariedStart,
    costs_when_held,
    numbers_before,
    permutation_of,
)
from untwist.search.bulk import BulkSearch
from untwist.search.general.reach import Namings
from untwist.search.general.walk import ROOM
from untwist.search.watch import Budget, Outcome, Watch

#: The lengths that take a moment, in each metric.
_BRIEF = {"htm": 10, "qtm": 12, "atm": 6, "aqtm": 8}


class _Bundle(NamedTuple):
    """The variants that one search takes together."""

    start: Start
    solver: Solver
    #: Which hold each of the start's namings is in.
    holds: list[Holding]

    def as_held(self, moves: Moves, costs: Costs) -> Moves:
        hold = self.holds[0]
        if len(set(self.holds)) > 1:
            task, states = self.start.task, np.array(self.start.namings)
            for move in moves:
                states = states[:, task.costs.permutations[move]]
            hold = self.holds[(states == task.goal.target).all(axis=1).argmax()]
        return [numbers_before(costs, hold)[move] for move in moves] if hold.rotation else moves


class VariedSolver(Solver):
    def __init__(
        self, plain: Task, holds: Sequence[Holding], has_free_turns: bool, method: str | None
    ) -> None:
        self.goal, self.method = VariedGoal(plain, holds, has_free_turns), method
        self._routes: dict[tuple[Costs, bytes], tuple[Task, Solver]] = {}
        solver = self._route(plain.costs, self.goal.target)[1]
        self.is_quick, self.uses_stored_tables = solver.is_quick, solver.uses_stored_tables
        self.promises_shortest = solver.promises_shortest

    def solve(self, start: Start, watch: Watch) -> Outcome:
        bundles = self._bundles(start)
        with watch.stopping():
            deepest = _deepest_together(bundles, watch.budget)
            if deepest >= 0:
                self._deepen_together(start, deepest, watch)
            is_settled = watch.best is not None or deepest == watch.budget.max_length
            if not (is_settled or watch.stopped):
                self._solve_in_turn(bundles, start, watch)
        return watch.outcome()

    def solutions(self, start: Start, watch: Watch) -> Iterator[Iterator[Moves]]:
        bundles = self._bundles(start)
        lengths = {
            n: bundle.solver.solutions(bundle.start, watch) for n, bundle in enumerate(bundles)
        }
        unreachable: set[int] = set()

        def of_next_length(number: int) -> Iterator[Moves]:
            try:
                if (found := next(lengths[number], None)) is None:
                    del lengths[number]
                for moves in found or ():
                    yield bundles[number].as_held(moves, start.task.costs)
            except UnsolvableError:
                del lengths[number]
                unreachable.add(number)
                if len(unreachable) == len(bundles):
                    _refuse(start)

        while lengths:
            numbers = (number for number in list(lengths) if not watch.stopped)
            yield chain.from_iterable(map(of_next_length, numbers))

    def check(self, start: Start) -> None:
        for bundle in self._bundles(start):
            with suppress(UnsolvableError):
                bundle.solver.check(bundle.start)
                return
        _refuse(start)

    def any_solution(self, start: Start) -> Moves | None:
        bundle = self._bundles(start)[0]
        moves = bundle.solver.any_solution(bundle.start)
        return None if moves is None else bundle.as_held(moves, start.task.costs)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        plain = self.goal.plain
        if self.goal.has_free_turns or plain.moves_centres:
            return None
        searches = []
        for hold in self.goal.holds:
            task, solver = self._route(costs_when_held(plain.costs, hold), self.goal.target)
            search = solver.in_bulk(Start(task, solved.state, solved.read_as), budget)
            if search is None:
                return None
            searches.append((search, hold.sources, numbers_before(plain.costs, hold)))
        bulk: BulkSearch = late_import("untwist.search.cube3.held_bulk").HeldBulk(searches)
        return bulk

    def _deepen_together(self, start: Start, deepest: float, watch: Watch) -> None:
        """A variant that needs more moves than another is far dearer, so none may run ahead."""
        for length, found in enumerate(self.solutions(start, watch)):
            watch.lower_bound = length
            watch.best = next(found, None)
            if watch.best is not None:
                return
            if not watch.carry_on():
                watch.best = self.any_solution(start)
                return
            watch.lower_bound = length + 1
            if length == deepest:
                return

    def _solve_in_turn(self, bundles: list[_Bundle], start: Start, watch: Watch) -> None:
        costs, bounds, least = start.task.costs, [], None
        longest = watch.budget.max_length
        for number, bundle in enumerate(bundles):
            try:
                with watch.share(1 / (len(bundles) - number), is_whole=len(bundles) == 1) as own:
                    own.budget = own.budget._replace(max_length=longest)
                    outcome = bundle.solver.solve(bundle.start, own)
            except UnsolvableError:
                continue
            bounds.append(outcome.lower_bound)
            watch.stopped = outcome.stopped or watch.stopped
            if outcome.moves is not None:
                numbering = outcome.numbering or costs
                moves = bundle.as_held(outcome.moves, numbering)
                cost = costs.cost_of(self.goal.counted(numbering.written(moves)))
                if least is None or cost < least:
                    least, watch.best, watch.numbering = cost, moves, numbering
                if cost == least == outcome.lower_bound:  # so less is as cheap to search for
                    longest = cost - 1
            if least == 0 or outcome.stopped in ("cancelled", "interrupted"):
                bounds += [0] * (len(bundles) - number - 1)
                break
        if not bounds:
            _refuse(start)
        watch.lower_bound = max(watch.lower_bound, min(bounds))

    def _bundles(self, start: Start) -> list[_Bundle]:
        assert isinstance(start, VariedStart)
        bundles: list[_Bundle] = []
        with_room: dict[Solver, _Bundle] = {}
        known = set()
        for variant in start.variants:
            task, solver, namings = self._as_plain(variant)
            if (key := (solver, variant.hold, namings.tobytes())) in known:
                continue  # a free turn that the goal does not notice
            known.add(key)
            bundle = with_room.get(solver)
            if bundle is None or len(bundle.holds) + len(namings) > ROOM:
                bundle = _Bundle(_start_of(task, variant, namings, start), solver, [])
                bundles.append(bundle)
            if type(solver) is GeneralProver:
                with_room[solver] = bundle
            bundle.start.namings.extend(namings)
            bundle.holds.extend([variant.hold] * len(namings))
        return bundles

    def _as_plain(self, variant: Variant) -> tuple[Task, Solver, Labels]:
        plain = self.goal.plain
        rotation = permutation_of(variant.hold.rotation, plain.puzzle)
        namings, target = variant.namings[:, rotation], variant.target[rotation]
        renamed = _renamed(namings, target, self.goal.target, plain.puzzle)
        if renamed is not None:
            namings, target = renamed, self.goal.target
        return *self._route(costs_when_held(plain.costs, variant.hold), target), namings

    def _route(self, costs: Costs, target: Labels) -> tuple[Task, Solver]:
        if (key := (costs, target.tobytes())) not in self._routes:
            task = self.goal.plain._replace(costs=costs)
            if target is not self.goal.target:
                task = task._replace(goal=PatternGoal(task.puzzle, target))
            self._routes[key] = task, solver_for(task, self.method)
        return self._routes[key]


def _deepest_together(bundles: list[_Bundle], budget: Budget) -> float:
    """Up to what length they are searched side by side; -1 for not at all."""
    solvers = [bundle.solver for bundle in bundles]
    if len(solvers) == 1 or not all(
        s.promises_shortest or isinstance(s, GeneralProver) for s in solvers
    ):
        return -1
    if budget.max_length is not None:
        return budget.max_length
    if all(solver.promises_shortest for solver in solvers):
        return math.inf
    return _BRIEF[bundles[0].start.task.costs.metric]


def _start_of(task: Task, variant: Variant, namings: Labels, varied: VariedStart) -> Start:
    """With no namings yet. A search that knows the 3x3x3 reads its state instead."""
    labels = namings[0] if isinstance(task.goal, CubeGoal) else _whole_state(variant, varied)
    start = Start(task, State(Puzzle(task.puzzle), labels), varied.read_as)
    start.namings = []
    return start


def _whole_state(variant: Variant, varied: VariedStart) -> Labels:
    """Of which the variant's namings are masks. The last free turn is a renaming of its pieces."""
    puzzle, rotation = varied.task.puzzle, variant.hold.rotation
    if variant.free_turns is None:
        return puzzle.after(varied.labels, rotation)
    before, after = variant.free_turns
    named = puzzle.renamings(puzzle.after(varied.labels, before + rotation))[0]
    end = puzzle.after(puzzle.solved, rotation.inverse() + after.inverse() + rotation)
    renamed = _renamed(named[None], end, puzzle.solved, puzzle)
    assert renamed is not None
    return np.asarray(renamed[0])


def _renamed(states: Labels, target: Labels, wanted: Labels, puzzle: Definition) -> Labels | None:
    """The states under the renaming of labels that makes `target` into `wanted`, if one does."""
    if (target == wanted).all():
        return states
    result = states.copy()
    for points in (orbit.points for orbit in puzzle.orbits):
        names = np.arange(1 + max(states[:, points].max(), target[points].max()))
        names[target[points]] = wanted[points]
        if (names[target[points]] != wanted[points]).any():
            return None
        result[:, points] = names[states[:, points]]
    return result


def _refuse(start: Start) -> NoReturn:
    """In the user's own names for the moves."""
    raise Namings(start).refusal() from None
