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
from untwist.cube.cube import Cube
from untwist.cube.definition import CubeDefinition, cube_definition
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.scheme import UNKNOWN, relabel, scheme_of
from untwist.errors import InputError
from untwist.io.json_documents import json_value
from untwist.io.reader import MOVES, Reading, about_the_goal, reading_of
from untwist.io.stickers import layouts
from untwist.io.stickers.symbols import FEWEST_SYMBOLS, scan
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, THREE
from untwist.notation.niss import NISS, refuse_plain_brackets
from untwist.notation.other_puzzles import implied_notation, note_implied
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
    if isinstance(source, Path):
        source = request.chosen_puzzle.only_state(source)
    puzzle = request.puzzle or _puzzle_named_by(source)
    if isinstance(source, PuzzleText):
        source = source.text
    if puzzle is None:  # a state's own size names it
        assert not isinstance(source, State)
        reading = reading_of(source, request.layout, request.read_as)
        return Given(cube_definition(reading.cube.size), reading, reading.read_as)
    definition = puzzle.definition
    if isinstance(definition, CubeDefinition) and not isinstance(source, State):
        reading = reading_of(source, request.layout, request.read_as, definition.size)
        return Given(definition, reading, reading.read_as)
    return Given(definition, *_state_of(source, puzzle, request.read_as))


def _puzzle_named_by(source: Source | PuzzleText) -> Puzzle | None:
    if isinstance(source, str):
        if (implied := implied_notation(source)) is None:
            return None
        note_implied(source, implied)
        return Puzzle.load(implied.name)
    if isinstance(source, PuzzleText):
        return Puzzle.load(source.puzzle)
    if isinstance(source, State):
        return source.puzzle
    if not isinstance(source, Alg) or source.notation is THREE:
        return None
    if source.notation.exact:
        raise InputError("these moves are for a puzzle from a file: pass that as `puzzle`")
    return Puzzle.load(source.notation.name)


def _state_of(source: Source, puzzle: Puzzle, read_as: str | None) -> tuple[State, str]:
    if isinstance(source, State):
        if source.puzzle != puzzle:
            raise InputError(f"this state is of the puzzle {source.puzzle.name}, not {puzzle.name}")
        return source, "a state"
    if isinstance(source, str) and source.lstrip().startswith("{"):
        return puzzle.state(json_value(source)), "a state"
    if not isinstance(source, str | Alg) or (read_as == "state" and isinstance(source, str)):
        raise InputError(f"a state of the {puzzle.name} is a KPuzzle pattern or a .scr file")
    if read_as == NISS:
        raise InputError(f"NISS is read for the 3x3x3, not the {puzzle.name}")
    return puzzle.solved.apply(source), MOVES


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
        return PatternGoal(puzzle, _state_of(goal, Puzzle(puzzle), "state")[0].labels)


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
    stickers = layouts.arrange(listed.symbols, layout, 3)
    scheme = scheme_of(stickers) if UNKNOWN not in stickers[4::9] else None
    scheme = scheme or {symbol: face for face in FACES for symbol in (face, face.lower())}
    if strays := set(stickers) - set(scheme) - {UNKNOWN}:
        raise InputError(
            f"the goal's {min(strays)[:20]!r} is no face letter, and no centre shows it"
        )
    partial = PatternGoal(puzzle, *mask_of_facelets(relabel(stickers, scheme)))
    partial.stickers = stickers
    return partial


def goal_in_colours(holds: tuple[str, ...]) -> Goal:
    """Each is the goal held in one way, in face letters that stand for the cube's own colours."""
    cube = Cube.from_stickers(holds[0])
    puzzle = cube_definition(cube.size)
    if UNKNOWN in holds[0]:
        goal = PatternGoal(puzzle, *mask_of_facelets(holds[0]))
        goal.keeps_colours = True
        return goal
    return _solved_goal(puzzle) if cube.is_solved() else ColouredGoal(puzzle, holds)
