"""The one path from text to answer: read, make a task, choose a method, solve, replay."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from untwist.api.answers import concluded, replayed
from untwist.api.goal_colours import goal_as_held
from untwist.api.request import Request, Source
from untwist.api.sides import side_as_held, varied_solver
from untwist.api.tasks import (
    PuzzleText,
    check_goal_text,
    for_request,
    goal_in_colours,
    is_partial,
    read_given,
    task_for,
)
from untwist.core.definition import Definition
from untwist.core.move_set import move_set_for
from untwist.core.puzzle import State
from untwist.core.surface import Surface
from untwist.cube.cube import Cube
from untwist.draw.colours import RGB
from untwist.engine.monitor import Standing
from untwist.errors import UnsolvableError
from untwist.io.reader import Reading, about_the_goal, reading_of
from untwist.limits import MAX_CUBE_SIZE
from untwist.notation.alg import Alg
from untwist.notation.solution import Solution
from untwist.search.task import Start, Task
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.choose import solver_for
from untwist.solvers.solver import Solver

if TYPE_CHECKING:
    from untwist.solvers.variants.solver import VariedSolver


class Attempt(NamedTuple):
    """A state that has been read, and the solver that will take it."""

    start: Start
    solver: Solver

    def solve(self, budget: Budget) -> Solution:
        tracker = Tracker(budget)
        budget.monitor.standing = self._standing(tracker)
        try:
            return self.concluded(self.solver.solve(self.start, tracker), budget)
        finally:
            budget.monitor.standing = None

    def _standing(self, tracker: Tracker) -> Standing:
        """A big cube's solution takes seconds to replay, so each is replayed only once."""
        last: tuple[Outcome, Solution | None] | None = None

        def standing() -> tuple[Solution | None, int]:
            nonlocal last
            if last is None or last[0] != tracker.outcome():
                last = tracker.outcome(), self.replayed(tracker.outcome())
            return last[1], tracker.lower_bound

        return standing

    def replayed(self, outcome: Outcome) -> Solution | None:
        return replayed(self.start, self.solver, outcome)

    def concluded(self, outcome: Outcome, budget: Budget) -> Solution:
        return concluded(self.start, self.solver, outcome, budget)


class Pipeline:
    """Serves one request for any number of states, and makes each puzzle's task only once."""

    def __init__(self, request: Request) -> None:
        check_goal_text(request.goal)
        self.request = request
        self._routes: dict[tuple[Definition, str | None], tuple[Task, Solver]] = {}
        self._routes_to_colours: dict[tuple[Task, tuple[str, ...]], tuple[Task, Solver]] = {}
        self._varied_solvers: dict[tuple[Task, str | None], VariedSolver] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline, (self.request,)

    def read(self, source: Source | PuzzleText) -> Attempt:
        puzzle, state, read_as = read_given(source, self.request)
        side = side_as_held(self.request.side, state)
        task, solver = self._route(puzzle, None if self.request.goal_name else side)
        if task.goal.stickers and puzzle.surface and puzzle.surface.has_colours(task.goal.stickers):
            task, solver = self._route_to_colours(task, puzzle.surface, state) or (task, solver)
        start = Start(task, state, read_as, self.request.inverse)
        if puzzle.spare_faces and self._needs_spare_faces(start):
            faces = (*puzzle.usual_faces, *puzzle.spare_faces)
            move_set = for_request(move_set_for(puzzle, faces, self.request.metric), self.request)
            task = task._replace(move_set=move_set)
            start, solver = Start(task, state, read_as), solver_for(task, self.request.method)
        if self.request.auf or side != task.side:
            return self._varied(start, side)
        return Attempt(start, solver)

    def check(self) -> None:
        """Refuse a bad goal, method or moves once, rather than for each state of a batch."""
        request = self.request
        if request.robot is not None and request.puzzle is None:
            Pipeline(request._replace(goal=None)).read(Cube())
        if request.puzzle is not None or is_partial(request.goal) or request.algorithms is not None:
            # A colour may be one that the solved cube lacks.
            side = "D" if request.side in RGB else request.side
            pipeline = self if side == request.side else Pipeline(request._replace(side=side))
            attempt = pipeline.read(request.chosen_puzzle.solved)
            with suppress(UnsolvableError):
                attempt.solver.check(attempt.start)
        elif request.moves is not None:
            # The cubes may be of any size, and an odd one this large has every move.
            Alg(request.moves, puzzle=Cube(MAX_CUBE_SIZE - 1))
        elif isinstance(request.goal, str | Cube):
            with about_the_goal():
                reading_of(request.goal, request.layout, "state")

    def _route(self, puzzle: Definition, side: str | None) -> tuple[Task, Solver]:
        if (puzzle, side) not in self._routes:
            task = task_for(puzzle, self.request, side)
            self._routes[puzzle, side] = task, solver_for(task, self.request.method)
        return self._routes[puzzle, side]

    def _route_to_colours(
        self, task: Task, surface: Surface, state: Reading | State
    ) -> tuple[Task, Solver] | None:
        if isinstance(state, State) and (cube := state.as_cube()):
            state = reading_of(cube)
        if isinstance(state, Reading):
            shown = state.cube.stickers, state.facelets
        elif letters := surface.definition.facelets_of(state.labels):
            shown = state.stickers, letters
        else:
            return None
        if not (
            holds := goal_as_held(surface, task.goal.stickers, *shown, task.move_set.generators)
        ):
            return None
        if (key := (task, holds)) not in self._routes_to_colours:
            task = task._replace(goal=goal_in_colours(surface, holds))
            self._routes_to_colours[key] = task, solver_for(task, self.request.method)
        return self._routes_to_colours[key]

    def _varied(self, plain: Start, side: str | None) -> Attempt:
        if (key := (plain.task, side)) not in self._varied_solvers:
            self._varied_solvers[key] = varied_solver(plain.task, self.request, side)
        solver = self._varied_solvers[key]
        return Attempt(solver.goal.start(plain), solver)

    def _needs_spare_faces(self, start: Start) -> bool:
        if self.request.moves is not None or self.request.goal is None:
            return False
        goal, move_set = start.task.goal, start.task.move_set
        return not any(move_set.group().connects(each, goal.target) for each in start.namings)
