"""Solving one puzzle."""

from __future__ import annotations

from os import PathLike
from typing import SupportsFloat, SupportsIndex

from untwist.api.pipeline import Pipeline
from untwist.api.request import Source, request_for
from untwist.core.move_set import MoveList
from untwist.core.puzzle import Puzzle
from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.notation.alg import Alg
from untwist.notation.solution import Solution


def solve(
    cube: Source,
    *,
    method: str | None = None,
    max_length: SupportsIndex | None = None,
    time_limit: SupportsFloat | None = None,
    goal: Source | None = None,
    puzzle: str | PathLike[str] | Puzzle | None = None,
    moves: MoveList | None = None,
    metric: str = "htm",
    robot: str | PathLike[str] | None = None,
    held: str | Alg | None = None,
    memory: SupportsIndex | str | None = None,
    threads: SupportsIndex | None = None,
    layout: str | None = None,
    read_as: str | None = None,
    side: str | None = None,
    auf: bool = False,
    inverse: bool = False,
    algorithms: str | PathLike[str] | None = None,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Moves that solve the cube as it is held, or that take it to `goal`.

    By default a 3x3x3 within 8 moves of solved gets a shortest solution, and any other at most
    20 moves. `max_length` replaces that 20 with a hard bound. `time_limit` alone means: search
    for that many seconds and return the shortest found.

    In another `metric`, on five faces or for a `robot`, it gets the best found in about a tenth
    of a second. A larger cube gets a shortest solution if it is a few moves from its goal, and else
    a reduction. Any other puzzle, goal or `moves` get a shortest solution.

    A named goal can be on another `side`, or on `any`. With `auf`, U turns before and after are
    free. With `inverse`, the moves are for the cube's inverse.

    A `robot` starts with the cube turned by the rotation `held`, or else as its file says.

    Raises InputError, UnsolvableError or NoSolutionError.
    """
    request = request_for(
        method=method,
        max_length=max_length,
        time_limit=time_limit,
        goal=goal,
        puzzle=puzzle,
        moves=moves,
        metric=metric,
        robot=robot,
        held=held,
        memory=memory,
        threads=threads,
        layout=layout,
        read_as=read_as,
        side=side,
        auf=auf,
        inverse=inverse,
        algorithms=algorithms,
    )
    return Pipeline(request).read(cube).solve(request.budget(Monitor(progress, cancel)))
