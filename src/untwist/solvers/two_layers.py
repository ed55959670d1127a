"""The goals `f2l` and `oll` when no method is named: a shortest solution, or else a short one.

Any solution of the whole cube meets them. So does one that leaves the last layer's pieces in
another order, and the best of those is only a move or two longer than the shortest.
"""

from __future__ import annotations

from functools import cache
from itertools import count

from untwist.cases.case_sets import case_set
from untwist.cases.states import TOP_TURNS, product
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.pieces import SLOTS, SOLVED, pieces_of, relative
from untwist.cube.scheme import real_facelets
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.task import Start
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.general import GeneralProver
from untwist.solvers.shortest_if_near import A_FEW_SECONDS, A_MOMENT, ShortestIfNear
from untwist.solvers.two_phase.search import Limits, load_two_phase

#: Two-phase's nodes: for the solved cube, where a short scramble came from, and for any other end.
_NODES_TO_SOLVED, _NODES_TO_OTHER = 3_000_000, 50_000
#: A random cube has this many of the two layers' twelve pieces at home once in some 10,000 times.
_PARTLY_SOLVED = 5
_TWO_LAYERS = [SLOTS.index(name) for name in NAMED_GOALS["f2l"].solved.split() if name in SLOTS]


class LayersSolver(ShortestIfNear, GeneralProver):
    uses_stored_tables = True
    proof_nodes = A_FEW_SECONDS / 2  # a far cube's 15 moves are common, and seldom bettered

    def __init__(self, goal: str) -> None:
        # A random cube is 13 or 14 moves from f2l, which the general search reaches in seconds.
        self.promises_shortest = goal == "f2l"

    def first_nodes(self, start: Start) -> float:
        is_near = self.promises_shortest or _is_partly_solved(_pieces(start))
        return A_FEW_SECONDS if is_near else A_MOMENT

    def any_solution(self, start: Start, tracker: Tracker) -> Outcome:
        """The first one that is found takes only a moment, so there is one whatever the time."""
        if (pieces := _pieces(start)) is None:
            return Outcome(None, 0)
        with tracker.stopping():
            with tracker.paused():
                search = load_two_phase(tracker.monitor, tracker.budget.threads)
            tracker.offer(search.any_solution(pieces))
            for end in _ends():
                nodes = _NODES_TO_SOLVED if end == SOLVED else _NODES_TO_OTHER
                if tracker.best is not None and tracker.carry_on():
                    limits = Limits(len(tracker.best) - 1, 0, nodes)
                    search.improve(relative(pieces, end), limits, tracker, threads=1)
        if tracker.best is None:
            return Outcome(None, 0)
        moves = face_turn_set().written(tracker.best)
        done = next(n for n in count() if start.task.goal.is_reached(start, moves[:n]))
        return Outcome(tracker.best[:done], 0, numbering=face_turn_set())


@cache
def _ends() -> list[bytes]:
    """The solved cube, and each case of PLL from each angle."""
    cases = case_set("PLL").states.values()
    return [SOLVED, *(product(turn, case) for case in cases for turn in TOP_TURNS)]


def _pieces(start: Start) -> bytes | None:
    """None for a state that is not a whole, real cube."""
    cube = start.state.as_cube()
    facelets = None if cube is None else real_facelets(cube.stickers)
    return None if facelets is None else pieces_of(facelets)


def _is_partly_solved(pieces: bytes | None) -> bool:
    at_home = [slot for slot in _TWO_LAYERS if pieces and pieces[slot] == SOLVED[slot]]
    return len(at_home) >= _PARTLY_SOLVED
