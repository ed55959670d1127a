"""A stand-in for the `kociemba` package: write `from untwist import kociemba`."""

from __future__ import annotations

from typing import SupportsIndex

from untwist.api.solving import solve as _solve
from untwist.errors import NoSolutionError, TableError, whole_number
from untwist.io.reader import about_the_goal, cube_from_list
from untwist.notation.cubes import FACES
from untwist.solvers.two_phase.records import GODS_NUMBER

__all__ = ["solve"]


def solve(cubestring: str, patternstring: str | None = None, max_depth: SupportsIndex = 24) -> str:
    """Moves that solve the cube, or that turn it into the pattern, separated by spaces.

    Both are 54 stickers in URFDLB order. Every failure is a ValueError that says what is wrong.
    """
    most = whole_number(max_depth, "max_depth")
    cube = cube_from_list(cubestring, FACES)
    with about_the_goal():
        goal = cube_from_list(patternstring, FACES) if patternstring else None
    try:
        solution = _solve(cube, goal=goal) if most >= GODS_NUMBER else None
        if solution is None or len(solution) > most:
            solution = _solve(cube, goal=goal, max_length=most)
    except (NoSolutionError, TableError) as error:
        raise ValueError(str(error)) from error
    return str(solution)
