"""A stand-in for the `kociemba` package: write `from untwist import kociemba`."""

from __future__ import annotations

from numbers import Integral

from untwist.api.solving import solve as _solve
from untwist.errors import InputError, NoSolutionError, TableError
from untwist.notation.cubes import FACES
from untwist.reading.reader import about_the_goal, cube_from_list
from untwist.search.cube3.two_phase.phase_records import GODS_NUMBER

__all__ = ["solve"]


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """Moves that solve the cube, or that turn it into the pattern, separated by spaces.

    Both are 54 stickers in URFDLB order. Every failure is a ValueError that says what is wrong.
    """
    if not isinstance(max_depth, Integral):
        raise InputError(f"max_depth is a whole number, not {max_depth!r}")
    cube = cube_from_list(cubestring, FACES)
    with about_the_goal():
        goal = cube_from_list(patternstring, FACES) if patternstring else None
    try:
        solution = _solve(cube, goal=goal) if max_depth >= GODS_NUMBER else None
        if solution is None or len(solution) > max_depth:
            solution = _solve(cube, goal=goal, max_length=max_depth)
    except (NoSolutionError, TableError) as error:
        raise ValueError(str(error)) from error
    return str(solution)
