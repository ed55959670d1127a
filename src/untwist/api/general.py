"""Everything but the whole 3x3x3 in face turns: other puzzles, partial goals, other moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn

import numpy as np

from untwist.api.answers import conclude, refuse_wrong_answer
from untwist.api.request import Request, Source
from untwist.cube.cube import Cube
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.scheme import UNKNOWN, relabel, scheme_of
from untwist.engine.monitor import Monitor
from untwist.errors import InputError, Problem, Report, UnsolvableError
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES
from untwist.notation.solution import Solution
from untwist.puzzle.builtin.any_cube import CubeDefinition
from untwist.puzzle.costs import Generators, generators_for
from untwist.puzzle.definition import Definition, Labels
from untwist.puzzle.formats import kpuzzle
from untwist.puzzle.goals import Goal, goal_of_facelets, named_goal
from untwist.puzzle.puzzle import Puzzle, State
from untwist.reading.reader import MOVES, Reading, reading_of
from untwist.reading.states import layouts
from untwist.reading.states.symbols import scan
from untwist.search.driver import Moves
from untwist.search.general.general_search import UNREACHABLE, Solver, solver_for
from untwist.search.outcome import Outcome, Watch

_MOST_ORDERS = 256


@dataclass(frozen=True)
class PuzzleProblem:
    generators: Generators
    #: The puzzle under each naming of its faces that can be solved. Any one will do.
    starts: Sequence[Labels]
    goal: Labels
    read_as: str

    def _solver(self, request: Request) -> Solver:
        return solver_for(self.generators, self.goal, request.memory_bound)

    def solve(self, request: Request, monitor: Monitor) -> Solution:
        outcome = self._solver(request).solve(self.starts, request.limits(monitor))
        if outcome.lower_bound == UNREACHABLE:
            _refuse(self.generators, self.read_as)
        return conclude(None if outcome.moves is None else self.solution(outcome), outcome, request)

    def solution(self, outcome: Outcome) -> Solution:
        numbers, definition = outcome.moves or (), self.generators.definition
        moves = self.generators.merged(numbers)
        if not any((definition.after(start, moves) == self.goal).all() for start in self.starts):
            refuse_wrong_answer()
        return Solution.found(
            moves, definition.dialect, len(numbers), outcome.lower_bound, self.read_as
        )

    def solutions_by_length(self, request: Request, watch: Watch) -> Iterator[Iterator[Moves]]:
        solver, limits = self._solver(request), request.limits(watch.monitor)
        for length in solver.lengths(limits):
            yield solver.of_length(self.starts, length, limits, watch)

    def standard_form(self, moves: Moves) -> Moves | None:
        """None for a solution that is done before its end, in this order of moves or another."""
        faces, commuting = self.generators.faces, self.generators.commuting
        # For each move, the earlier ones that it cannot be made before.
        needs = [
            sum(1 << n for n in range(place) if not commuting[faces[move]] >> faces[moves[n]] & 1)
            for place, move in enumerate(moves)
        ]
        reached = {0: np.array(self.starts)}
        for _ in moves:
            if any((states == self.goal).all(axis=1).any() for states in reached.values()):
                return None
            reached = {
                made | 1 << place: states[:, self.generators.permutations[move]]
                for made, states in islice(reached.items(), _MOST_ORDERS)
                for place, move in enumerate(moves)
                if not made >> place & 1 and not needs[place] & ~made
            }
        return tuple(moves)

    def any_solution(self, monitor: Monitor) -> None:
        """There is no quick way to a longer one."""


def _refuse(generators: Generators, read_as: str) -> NoReturn:
    moves = ", ".join(map(str, generators.steps))
    problem = Problem("unreachable", f"no sequence of the moves {moves} leads from it to the goal")
    raise UnsolvableError(Report(None, read_as, (problem,)))


def state_of(
    source: Source | Reading, puzzle: Puzzle, request: Request, read_as: str | None
) -> tuple[State, str]:
    definition = puzzle.definition
    if isinstance(source, Path):
        return puzzle.only_state(source), "a state"
    if isinstance(source, State):
        if source.puzzle != puzzle:
            raise InputError(f"this state is of the puzzle {source.puzzle.name}, not {puzzle.name}")
        return source, "a state"
    if isinstance(definition, CubeDefinition):
        reading = (
            source
            if isinstance(source, Reading)
            else reading_of(source, request.layout, read_as, definition.size)
        )
        return State(puzzle, definition.labels_of(reading.facelets)), reading.read_as
    if isinstance(source, str) and source.lstrip().startswith("{"):
        return puzzle.state(kpuzzle.loads(source)), "a state"
    if isinstance(source, Cube | Reading) or (read_as == "state" and not isinstance(source, Alg)):
        raise InputError(f"a state of the {puzzle.name} is a KPuzzle pattern or a .scr file")
    return puzzle.solved.apply(source), MOVES


def goal_of(request: Request, puzzle: Puzzle) -> Goal | Labels | None:
    """A partial goal of the 3x3x3, or the state to reach."""
    goal = request.goal
    if goal is None or not request.has_partial_goal:
        return None if goal is None else state_of(goal, puzzle, request, "state")[0].labels
    assert isinstance(goal, str)
    if puzzle != Puzzle.load("3x3x3"):
        raise InputError(f"named goals and ? are for the built-in 3x3x3, not the {puzzle.name}")
    if goal.lower() in NAMED_GOALS:
        return named_goal(goal.lower())
    listed = scan(goal)
    if listed.size != 3:
        raise InputError(f"the goal has {len(listed.symbols)} stickers, but a 3x3x3 has 54")
    stickers = layouts.arrange(
        listed.symbols, listed.layout or layouts.checked_layout(request.layout or FACES), 3
    )
    scheme = scheme_of(stickers) if UNKNOWN not in stickers[4::9] else None
    scheme = scheme or {symbol: face for face in FACES for symbol in (face, face.lower())}
    if strays := set(stickers) - set(scheme) - {UNKNOWN}:
        raise InputError(
            f"the goal's {min(strays)[:20]!r} is no face letter, and no centre shows it"
        )
    return goal_of_facelets(relabel(stickers, scheme))


def _masked(state: Labels, mask: Labels, definition: Definition) -> Labels:
    """The state with each piece renamed as the mask renames it in the solved puzzle."""
    result = state.copy()
    for orbit in definition.orbits:
        own, solved, wanted = (
            labels[orbit.points].tolist() for labels in (state, definition.solved, mask)
        )
        renamed = dict(zip(solved, wanted, strict=True))
        if sorted(own) != sorted(solved) or [renamed[label] for label in solved] != wanted:
            raise InputError(
                f"the state and the goal are not made of the same pieces in {orbit.name}"
            )
        result[orbit.points] = [renamed[label] for label in own]
    return result


def puzzle_problem(source: Source | Reading, puzzle: Puzzle, request: Request) -> PuzzleProblem:
    if request.method not in (None, "optimal"):
        raise InputError(
            f"the method {request.method} solves only the whole 3x3x3, in face turns of any amount"
        )
    definition = puzzle.definition
    state, read_as = state_of(source, puzzle, request, request.read_as)
    goal = goal_of(request, puzzle)
    moves = request.moves
    generators = generators_for(definition, moves, request.metric)
    target = definition.solved if goal is None else goal.target if isinstance(goal, Goal) else goal
    if goal is None or definition.has_centres(target):
        starts = definition.renamings(state.labels, generators.steps)
    else:
        starts = definition.renamings(state.labels) if isinstance(goal, Goal) else [state.labels]
    if isinstance(goal, Goal):
        starts = [_masked(start, goal.mask, definition) for start in starts]
    elif orbit := next(definition.unlike_orbits(state.labels, target), None):
        if goal is None:
            raise InputError(
                f"the state's {orbit} are not the solved puzzle's; give a goal to match"
            )
        starts = [_masked(start, target, definition) for start in starts]
    reachable = [start for start in starts if generators.group.connects(start, target) is not False]
    if not reachable and moves is None and puzzle == Puzzle.load("2x2x2"):
        # Only the other three faces move the corner that U, R and F leave alone.
        generators = generators_for(definition, " ".join(FACES), request.metric)
        reachable = [start for start in starts if generators.group.connects(start, target)]
    if not reachable:
        _refuse(generators, read_as)
    return PuzzleProblem(generators, reachable, target, read_as)
