"""From what a user gives to a puzzle, a state and a task."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from untwist.api.request import Request, Source
from untwist.core.definition import Definition
from untwist.core.move_set import MoveList, MoveSet, move_set_for, on_robot
from untwist.core.puzzle import Puzzle, State
from untwist.core.surface import UNKNOWN, relabel
from untwist.cube.cube import Cube
from untwist.cube.definition import CubeDefinition
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.surface import cube_surface
from untwist.errors import InputError
from untwist.io import states
from untwist.io.reader import MOVES, about_the_goal, reading_of
from untwist.io.states import Given
from untwist.io.stickers import layouts
from untwist.io.stickers.symbols import scan
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, THREE
from untwist.notation.niss import refuse_plain_brackets
from untwist.search.masks import mask_of_facelets, named_mask
from untwist.search.task import CubeGoal, Goal, HalfTurnGoal, PatternGoal, Task


class PuzzleText(NamedTuple):
    """A row of a file, and the built-in puzzle that the file names for it."""

    text: str
    puzzle: str


def read_given(source: Source | PuzzleText, request: Request) -> Given:
    puzzle = request.puzzle
    if isinstance(source, Path):
        source = request.chosen_puzzle.only_state(source)
    elif isinstance(source, PuzzleText):
        puzzle, source = puzzle or Puzzle.load(source.puzzle), source.text
    given = states.given(source, puzzle, request.layout, request.read_as)
    if not (request.inverse or request.goal_name in ("eo", "dr", "htr")):
        return given
    # This is fewest moves, where brackets often mean the inverse.
    notation = given.state.definition.notation
    is_in_doubt = request.read_as is None and given.read_as == MOVES
    if notation is THREE and is_in_doubt and isinstance(source, str):
        refuse_plain_brackets(source)
    if not request.inverse:
        return given
    if notation is not THREE:
        raise InputError(f"inverse is for the built-in 3x3x3, not the {notation.name}")
    if (cube := given.state.as_cube()) is None:
        raise InputError("a pattern with identical pieces has no inverse")
    return given._replace(state=reading_of(cube.inverse()))


def task_for(request: Request, puzzle: Definition, side: str | None = None) -> Task:
    move_set = allowed_moves(request, puzzle, request.moves)
    goal = _goal(puzzle, request.goal, request.layout)
    return Task(puzzle, goal, move_set, side, request.algorithms)


def allowed_moves(request: Request, puzzle: Definition, moves: MoveList | None) -> MoveSet:
    """The usual moves in another order are still the usual move set, and share its tables."""
    move_set = usual = move_set_for(puzzle, None, request.metric)
    if moves is not None:
        move_set = move_set_for(puzzle, moves, request.metric)
        move_set = usual if set(move_set.generators) == set(usual.generators) else move_set
    return move_set if request.robot is None else on_robot(move_set, request.robot)


def is_partial(goal: object) -> bool:
    """Whether it is the name of a goal, or stickers with `?`."""
    return isinstance(goal, str) and (goal.lower() in NAMED_GOALS or UNKNOWN in goal)


def _goal(puzzle: Definition, goal: str | Cube | Alg | State | None, layout: str | None) -> Goal:
    if goal is None:
        return solved_goal(puzzle)
    if isinstance(goal, str) and is_partial(goal):
        return _partial_goal(goal, puzzle, layout)
    with about_the_goal():
        if isinstance(puzzle, CubeDefinition) and not isinstance(goal, State):
            wanted = reading_of(goal, layout, "state", None if puzzle.size == 3 else puzzle.size)
            if wanted.cube.size != puzzle.size:
                raise InputError(f"it is a {wanted.cube.notation.name}, but the cube is a 3x3x3")
            return CubeGoal(puzzle, wanted)
        state = states.given(goal, State(puzzle, puzzle.solved).puzzle, layout, "state").state
    assert isinstance(state, State)
    return PatternGoal(puzzle, state.labels, stickers=state.stickers if state.symbols else ())


@lru_cache(maxsize=32)
def solved_goal(puzzle: Definition) -> Goal:
    if isinstance(puzzle, CubeDefinition):
        return CubeGoal(puzzle, None)
    return PatternGoal(puzzle, puzzle.solved)


def _partial_goal(goal: str, puzzle: Definition, layout: str | None) -> PatternGoal:
    if puzzle.notation is not THREE:
        raise InputError(f"named goals and ? are for the built-in 3x3x3, not the {puzzle.name}")
    if goal.lower() in NAMED_GOALS:
        kind = HalfTurnGoal if NAMED_GOALS[goal.lower()].is_half_turn_group else PatternGoal
        return kind(puzzle, *named_mask(goal.lower()))
    listed = scan(goal)
    if listed.size != 3:
        raise InputError(f"the goal has {len(listed.symbols)} stickers, but a 3x3x3 has 54")
    layout = listed.layout or layouts.checked_layout(layout or FACES)
    stickers = layouts.arrange(listed.symbols, layout, cube_surface(3))
    scheme = cube_surface(3).scheme_of(stickers) if UNKNOWN not in stickers[4::9] else None
    scheme = scheme or {symbol: face for face in FACES for symbol in (face, face.lower())}
    if strays := set(stickers) - set(scheme) - {UNKNOWN}:
        raise InputError(
            f"the goal's {min(strays)[:20]!r} is no face letter, and no centre shows it"
        )
    return PatternGoal(puzzle, *mask_of_facelets(relabel(stickers, scheme)), stickers)
