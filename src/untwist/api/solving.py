"""Solving one puzzle."""

from __future__ import annotations

import inspect
from typing import Any, Unpack

from untwist.api.options import OPTIONS, Options
from untwist.api.pipeline import Pipeline
from untwist.api.request import Source, request_for
from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.notation.solution import Solution


def solve(
    cube: Source,
    *,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
    **options: Unpack[Options],
) -> Solution:
    """Moves that solve the cube as it is held, or that take it to `goal`.

    By default a 3x3x3 within 8 moves of solved gets a shortest solution, and any other at most
    20 moves. `max_length` replaces that 20 with a hard bound. `time_limit` alone means: search
    for that many seconds and return the shortest found.

    In another `metric`, on five faces or for a `robot`, it gets the best found in about a tenth
    of a second. A larger cube gets a shortest solution if it is a few moves from its goal, and else
    a reduction. Any other puzzle, goal or `moves` get a shortest solution.

    Raises InputError, UnsolvableError or NoSolutionError.
    """
    request = request_for(**options)
    return Pipeline(request).read(cube).solve(request.budget(Monitor(progress, cancel)))


def _spell_out_options(function: Any) -> None:
    """For `help`, and for a notebook's completion, which cannot see into `**options`."""
    signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
    cube, *own, _ = signature.parameters.values()
    options = [inspect.Parameter(n, keyword, default=o.default) for n, o in OPTIONS.items()]
    function.__signature__ = signature.replace(parameters=[cube, *options, *own])
    lines = [f"    {name:<11} {option.help}" for name, option in OPTIONS.items()]
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Options:", *lines])


_spell_out_options(solve)
