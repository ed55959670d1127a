"""The shortest way that there was through one step of a person's solve."""

from __future__ import annotations

from untwist.api.pipeline import Attempt, Pipeline
from untwist.api.request import request_for
from untwist.cases.methods import PLL, SOLVED_STICKERS, CubePart, Done
from untwist.core.move_set import move_set_for
from untwist.cube.cube import Cube
from untwist.cube.definition import cube_definition
from untwist.cube.scheme import UNKNOWN
from untwist.engine.monitor import Monitor
from untwist.errors import NoSolutionError
from untwist.notation.alg import Alg
from untwist.search.exact_goal import start_from
from untwist.search.masks import mask_of_facelets, masked
from untwist.search.tracker import Budget
from untwist.solvers.general import GeneralProver

#: By the number of layers that may turn: the longest search that takes only a second or two.
_LONGEST = {2: 24, 4: 16, 6: 12, 15: 8}


def shortest_way(cube: Cube, part: CubePart, done: Done, monitor: Monitor) -> Alg | None:
    """In the moves of `part`, to have all of `done`. None if it is too long to prove soon."""
    if part is PLL:
        attempt, budget = Pipeline(request_for(method="optimal")).read(cube), Budget(monitor)
    else:
        attempt = _to_reach(cube, part, done)
        budget = Budget(monitor, max_length=_LONGEST[len(part.layers)], threads=1)
    try:
        solution = attempt.solve(budget)
    except NoSolutionError as error:
        if error.reason == "cancelled":
            raise
        return None
    return Alg(solution) if solution.optimal else None


def _to_reach(cube: Cube, part: CubePart, done: Done) -> Attempt:
    puzzle, places = cube_definition(3), {place for each in done for place in each.places}
    target, mask = mask_of_facelets(
        "".join(face if n in places else UNKNOWN for n, face in enumerate(SOLVED_STICKERS))
    )
    # With the top's pieces named one turn on, a top that owes that turn looks solved.
    labels = puzzle.labels_of(str(cube.stickers))
    states = [masked(labels, puzzle.after(mask, turn), puzzle) for turn in part.aufs]
    return Attempt(start_from(states, target, move_set_for(puzzle, part.layers)), GeneralProver())
