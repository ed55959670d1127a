"""Solving one puzzle."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from untwist.api.request import Request, Source
from untwist.api.three import CubeProblem, cube_problem
from untwist.cube.cube import Cube
from untwist.engine.monitor import Cancel, Monitor, Progress
from untwist.errors import InputError, UnsolvableError
from untwist.limits import MAX_CUBE_SIZE, MAX_PUZZLE_CUBE_SIZE
from untwist.notation.alg import Alg
from untwist.notation.cubes import THREE
from untwist.notation.solution import Solution
from untwist.puzzle.costs import MoveList
from untwist.puzzle.puzzle import Puzzle, State
from untwist.reading.reader import Reading, reading_of

if TYPE_CHECKING:
    from untwist.api.general import PuzzleProblem

Problem: TypeAlias = "CubeProblem | PuzzleProblem"


def solve(
    cube: Source,
    *,
    method: str | None = None,
    max_length: int | None = None,
    time_limit: float | None = None,
    goal: Source | None = None,
    puzzle: str | PathLike[str] | Puzzle | None = None,
    moves: MoveList | None = None,
    metric: str = "htm",
    memory: int | str | None = None,
    threads: int | None = None,
    layout: str | None = None,
    read_as: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Moves that solve the cube as it is held, or that take it to `goal`.

    By default a 3x3x3 within 8 moves of solved gets a shortest solution, and any other at most
    20 moves. `max_length` replaces that 20 with a hard bound. `time_limit` alone means: search
    for that many seconds and return the shortest found.

    Any other puzzle, a partial goal, other `moves` or quarter turns get a shortest solution.

    Raises InputError, UnsolvableError or NoSolutionError.
    """
    request = Request(
        method=method,
        max_length=max_length,
        time_limit=time_limit,
        goal=goal,
        puzzle=puzzle,
        moves=moves,
        metric=metric,
        memory=memory,
        threads=threads,
        layout=layout,
        read_as=read_as,
    )
    return problem_of(cube, request).solve(request, Monitor(progress, cancel))


def problem_of(
    source: Source, request: Request, largest_cube: int = MAX_PUZZLE_CUBE_SIZE
) -> Problem:
    if isinstance(source, Path):
        source = request.chosen_puzzle.only_state(source)
    puzzle = _named_puzzle(source, request)
    if isinstance(source, State):
        source = (request.suits_cube_solvers and source.as_cube()) or source
    if isinstance(source, State) or (puzzle is not None and puzzle.dialect is not THREE):
        return _general(source, puzzle or request.chosen_puzzle, request)
    # Where no puzzle is named, a state's own size names it.
    reading = reading_of(source, request.layout, request.read_as, None if puzzle is None else 3)
    if reading.pieces is not None and request.suits_cube_solvers:
        return cube_problem(reading, request.goal_cube)
    if reading.cube.size > largest_cube:
        raise InputError(f"cubes past size {largest_cube} cannot be searched")
    return _general(reading, Puzzle.load(reading.cube.dialect.name), request)


def _named_puzzle(source: Source, request: Request) -> Puzzle | None:
    if request.puzzle is not None:
        return request.chosen_puzzle
    if isinstance(source, State):
        return source.puzzle
    if not isinstance(source, Alg) or source.dialect is THREE:
        return None
    if source.dialect.exact:
        raise InputError("these moves are for a puzzle from a file: pass that as `puzzle`")
    return Puzzle.load(source.dialect.name)


def request_from(options: dict[str, Any]) -> Request:
    for name in options.keys() - {field.name for field in fields(Request)}:
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    return checked(Request(**options))


def checked(request: Request) -> Request:
    """Refuse a bad goal, method or moves once, rather than for each cube of a batch."""
    if request.suits_cube_solvers:
        request.goal_cube  # noqa: B018
    elif request.puzzle is not None or request.has_partial_goal:
        with suppress(UnsolvableError):
            problem_of(request.chosen_puzzle.solved, request)
    elif request.moves is not None:
        # The cubes may be of any size, and an odd one this large has every move.
        Alg(request.moves, puzzle=Cube(MAX_CUBE_SIZE - 1))
    return request


def _general(source: Source | Reading, puzzle: Puzzle, request: Request) -> PuzzleProblem:
    from untwist.api.general import puzzle_problem  # it loads Numba

    return puzzle_problem(source, puzzle, request)
