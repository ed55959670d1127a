"""A search's outcome as the user gets it: a solution, or the error that says why there is none."""

from __future__ import annotations

import logging
from typing import NoReturn

from untwist.api.request import Request
from untwist.engine import store
from untwist.errors import Interrupted, NoSolutionError, TableError
from untwist.notation.solution import Solution
from untwist.search.outcome import Outcome

log = logging.getLogger("untwist")


def conclude(best: Solution | None, outcome: Outcome, request: Request) -> Solution:
    if outcome.stopped == "interrupted":
        raise Interrupted(best, outcome.lower_bound)
    most = request.max_length
    if best is None or (most is not None and best.cost > most) or outcome.stopped == "cancelled":
        raise no_solution(best, outcome, request)
    if outcome.stopped == "effort" and not best.optimal:
        log.warning("The search's usual effort ran out; this is the shortest that it found.")
    if outcome.stopped == "time" and request.method == "optimal" and not best.optimal:
        log.warning(
            "Time ran out before this was proved shortest. No solution has fewer than %d moves.",
            outcome.lower_bound,
        )
    return best


def no_solution(best: Solution | None, outcome: Outcome, request: Request) -> NoSolutionError:
    bound, most = outcome.lower_bound, request.max_length
    known = "" if best is None else f"; the shortest found has {best.cost}"
    if outcome.stopped in ("cancelled", "time"):
        cause = "the search was cancelled" if outcome.stopped == "cancelled" else "time ran out"
        message = cause + f": no solution has fewer than {bound} moves" * (bound > 1) + known
        return NoSolutionError(message, outcome.stopped, best, bound)
    if outcome.stopped == "effort":
        message = (
            f"this cannot finish soon: no solution has fewer than {bound} moves{known}, and "
            "a search of that length would take long. To go on, give --time-limit or --max-length"
        )
        return NoSolutionError(message, "time", best, bound)
    wanted = "solution" if most is None else f"solution of {most} move{'s' * (most != 1)} or fewer"
    is_proved = outcome.moves is None or (most is not None and bound > most)
    claim = f"there is no {wanted}" if is_proved else f"this method found no {wanted}"
    return NoSolutionError(claim + known, "length", best, bound)


def refuse_wrong_answer() -> NoReturn:
    store.distrust()
    raise TableError(
        "a search gave an answer that does not solve the puzzle, so a table is damaged; "
        "try again, and it will be checked first"
    )
