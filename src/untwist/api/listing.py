"""Listing a puzzle's solutions, shortest first and each once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from untwist.api.answers import no_solution
from untwist.api.request import Request, Source
from untwist.api.solving import Problem, problem_of, request_from
from untwist.engine.monitor import Cancel, Monitor, Progress
from untwist.errors import Interrupted, NoSolutionError, StopReason
from untwist.notation.solution import Solution
from untwist.search.outcome import Outcome, Watch

# In a tiny puzzle, every longer solution may pass through the goal on its way.
_MOST_LEFT_OUT = 20_000


def solutions(
    cube: Source,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[Solution]:
    """Solutions one at a time, shortest first, up to `max_length` if that is given.

    It takes the options of `solve`. Solutions that differ only in the order of commuting moves
    count as one, and one that reaches the goal before its end is left out. Running out of time,
    or being cancelled, raises NoSolutionError, so that a short list is never taken for the whole.
    """
    request = request_from(options)
    return listed(problem_of(cube, request), request, Monitor(progress, cancel))


def listed(
    problem: Problem, request: Request, monitor: Monitor, only_shortest: bool = False
) -> Iterator[Solution]:
    watch = Watch(request.limits(monitor))
    shortest: Solution | None = None
    length = left_out = 0
    is_limited = request.max_length is not None or request.time_limit is not None
    try:
        for length, found in enumerate(problem.solutions_by_length(request, watch)):
            seen = set()
            for moves in map(problem.standard_form, found):
                left_out = left_out + 1 if moves is None else 0
                if left_out > _MOST_LEFT_OUT and not is_limited:
                    watch.stopped = "effort"
                if not watch.carry_on():
                    break
                if moves is not None and moves not in seen:
                    seen.add(moves)
                    bound = length if shortest is None else shortest.lower_bound
                    solution = problem.solution(Outcome(moves, bound))
                    shortest = solution if shortest is None else shortest
                    with watch.paused():
                        yield solution
            if watch.stopped:
                break
            # Whatever follows the empty solution has been through the goal already.
            if length == request.max_length or (seen and (only_shortest or not length)):
                return
    except KeyboardInterrupt:
        watch.stopped = "interrupted"
    if watch.stopped is None:
        return
    if shortest is not None:
        if watch.stopped == "interrupted":
            raise Interrupted(None, shortest.lower_bound)
        reason: StopReason = "cancelled" if watch.stopped == "cancelled" else "time"
        message = f"the list was cut short; it is complete only below {length} moves"
        raise NoSolutionError(message, reason, shortest, shortest.lower_bound)
    best = problem.any_solution(Monitor()) if length else None
    if watch.stopped == "interrupted":
        raise Interrupted(best, length)
    raise no_solution(best, Outcome(None, length, watch.stopped), request)
