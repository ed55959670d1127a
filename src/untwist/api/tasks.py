"""From what a user gives to a puzzle, a state and a task."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from untwist.advice import advice
from untwist.api.request import Request, Source
from untwist.core.definition import Definition
from untwist.core.move_set import MoveSet, move_set_for, on_robot
from untwist.core.puzzle import Puzzle, State
from untwist.core.surface import UNKNOWN, Surface, relabel
from untwist.cube.cube import Cube
from untwist.cube.definition import CubeDefinition, cube_definition
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.surface import cube_surface
from untwist.errors import InputError
from untwist.io import states
from untwist.io.reader import MOVES, Reading, about_the_goal, reading_of
from untwist.io.stickers import layouts
from untwist.io.stickers.symbols import FEWEST_SYMBOLS, scan
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, THREE
from untwist.notation.niss import refuse_plain_brackets
from untwist.search.masks import mask_of_facelets, named_mask
from untwist.search.task import ColouredGoal, CubeGoal, Goal, HalfTurnGoal, PatternGoal, Task


class Given(NamedTuple):
    puzzle: Definition
    state: Reading | State
    read_as: str


class PuzzleText(NamedTuple):
    """A row of a file, and the built-in puzzle that the file names for it."""

    text: str
    puzzle: str


def read_given(source: Source | PuzzleText, request: Request) -> Given:
    given = _as_given(source, request)
    is_fewest_moves = request.inverse or request.goal_name in ("eo", "dr", "htr")
    text = source.text if isinstance(source, PuzzleText) else source
    is_in_doubt = request.read_as is None and given.read_as == MOVES
    if is_fewest_moves and is_in_doubt and isinstance(text, str) and given.puzzle.notation is THREE:
        refuse_plain_brackets(text)
    return given._replace(state=_inverse_of(given)) if request.inverse else given


def _inverse_of(given: Given) -> Reading:
    if given.puzzle.notation is not THREE:
        raise InputError(f"inverse is for the built-in 3x3x3, not the {given.puzzle.name}")
    cube = given.state.cube if isinstance(given.state, Reading) else given.state.as_cube()
    if cube is None:
        raise InputError("a pattern with identical pieces has no inverse")
    return reading_of(cube.inverse())


def _as_given(source: Source | PuzzleText, request: Request) -> Given:
    puzzle = request.puzzle
    if isinstance(source, Path):
        source = request.chosen_puzzle.only_state(source)
    elif isinstance(source, PuzzleText):
        puzzle, source = puzzle or Puzzle.load(source.puzzle), source.text
    state, read_as = states.given(source, puzzle, request.layout, request.read_as)
    if isinstance(state, State):
        return Given(state.definition, state, read_as)
    return Given(cube_definition(state.cube.size), state, read_as)


def task_for(puzzle: Definition, request: Request, side: str | None) -> Task:
    move_set = usual = move_set_for(puzzle, None, request.metric)
    if request.moves is not None:
        move_set = move_set_for(puzzle, request.moves, request.metric)
    is_usual = move_set is usual or set(move_set.generators) == set(usual.generators)
    move_set = for_request(usual if is_usual else move_set, request)
    return Task(puzzle, goal_for(puzzle, request), move_set, side, request.algorithms)


def for_request(move_set: MoveSet, request: Request) -> MoveSet:
    return move_set if request.robot is None else on_robot(move_set, request.robot)


def is_partial(goal: object) -> bool:
    """Whether it is the name of a goal, or stickers with `?`."""
    return isinstance(goal, str) and (goal.lower() in NAMED_GOALS or UNKNOWN in goal)


def check_goal_text(goal: object) -> None:
    if isinstance(goal, str) and len(goal) < FEWEST_SYMBOLS and not is_partial(goal):
        raise InputError(
            f"there is no goal {goal!r}: give a state's stickers, or one of "
            f"{', '.join(NAMED_GOALS)}" + advice(". Moves are given with {goal_moves}")
        )


def goal_for(puzzle: Definition, request: Request) -> Goal:
    goal = request.goal
    if goal is None:
        return _solved_goal(puzzle)
    if isinstance(goal, str) and is_partial(goal):
        return _partial_goal(goal, puzzle, request.layout)
    with about_the_goal():
        if isinstance(puzzle, CubeDefinition) and not isinstance(goal, State):
            return CubeGoal(puzzle, _goal_cube(goal, puzzle.size, request.layout))
        owner = State(puzzle, puzzle.solved).puzzle
        state = states.given(goal, owner, request.layout, "state").state
    assert isinstance(state, State)
    pattern = PatternGoal(puzzle, state.labels)
    pattern.stickers = state.stickers if state.symbols else ()
    return pattern


@lru_cache(maxsize=32)
def _solved_goal(puzzle: Definition) -> Goal:
    if isinstance(puzzle, CubeDefinition):
        return CubeGoal(puzzle, None)
    return PatternGoal(puzzle, puzzle.solved)


def _goal_cube(goal: str | Cube | Alg, size: int, layout: str | None) -> Reading:
    cube = reading_of(goal, layout, "state", None if size == 3 else size)
    if cube.cube.size != size:
        raise InputError(f"it is a {cube.cube.notation.name}, but the cube is a 3x3x3")
    return cube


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
    partial = PatternGoal(puzzle, *mask_of_facelets(relabel(stickers, scheme)))
    partial.stickers = stickers
    return partial


def goal_in_colours(surface: Surface, holds: tuple[str, ...]) -> Goal:
    """Each is the goal held in one way, in letters that stand for the state's own colours."""
    puzzle, first = surface.definition, holds[0]
    if isinstance(puzzle, CubeDefinition) and UNKNOWN not in first:
        is_solved = Cube.of(first, puzzle.size).is_solved()
        return _solved_goal(puzzle) if is_solved else ColouredGoal(puzzle, holds)
    if UNKNOWN in first:
        goal = PatternGoal(puzzle, *mask_of_facelets(first))
    else:
        goal = PatternGoal(puzzle, puzzle.labels_of(first))
    goal.keeps_colours = True
    return goal
