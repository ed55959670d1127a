"""The goals `f2l` and `oll` when no method is named: a shortest solution, or else a short one.

Any solution of the whole cube meets them. So does one that leaves the last layer's pieces in
another order, and the best of those is only a move or two longer than the shortest.
"""

from __future__ import annotations

from functools import cache
from itertools import count

from untwist.cases.case_sets import case_set
from untwist.cases.states import TOP_TURNS, product
from untwist.core.move_set import Moves
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.pieces import SLOTS, SOLVED, pieces_of, relative
from untwist.cube.validity import real_facelets
from untwist.io.reader import Reading
from untwist.notation.alg import Alg
from untwist.notation.moves import AXIAL_METRICS
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.general import general_search
from untwist.search.general.space import space_for
from untwist.search.task import Start, Task
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.general import GeneralProver
from untwist.solvers.two_phase.search import Limits, load_two_phase

#: The general search is first given the lengths whose halves have no more sequences than this.
_BRIEF = 1e6
#: Two-phase's nodes: for the solved cube, where a short scramble came from, and for any other end.
_NODES_TO_SOLVED, _NODES_TO_OTHER = 3_000_000, 50_000
#: A random cube has this many of the two layers' twelve pieces at home once in some 10,000 times.
_PARTLY_SOLVED = 5
_TWO_LAYERS = [SLOTS.index(name) for name in NAMED_GOALS["f2l"].solved.split() if name in SLOTS]


class LayersSolver(GeneralProver):
    uses_stored_tables = True

    def __init__(self, task: Task, goal: str) -> None:
        self.task = task
        # A random cube is 13 or 14 moves from f2l, which the general search reaches in seconds.
        self.promises_shortest = goal == "f2l"

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        pieces, budget = _pieces(start), tracker.budget
        if pieces is None or budget.max_length is not None:
            return super().solve(start, tracker)
        is_owed = self.promises_shortest or budget.is_limited or _is_partly_solved(pieces)
        outcome = self._searched(start, tracker, None if is_owed else self._brief_length())
        if outcome.moves is not None or outcome.stopped == "cancelled":
            return outcome
        overtime, proved = tracker.overtime(), outcome.lower_bound
        short = self._short_way(start, pieces, overtime)
        tracker.stop_with(overtime)
        reach = general_search.reach(self.task, len(start.namings), budget)
        is_settled = is_owed or tracker.stopped in ("cancelled", "interrupted")
        if (
            not is_settled
            and short is not None
            and (cost := self.task.move_set.cost_of(short)) <= reach
        ):
            # The general search would have got there, so a shortest solution is owed after all.
            outcome = self._searched(start, tracker, cost - 1)
            if outcome.moves is not None:
                return outcome
        stopped = None if tracker.stopped == "effort" else tracker.stopped
        moves = None if short is None else face_turn_set().numbers_of(short)
        bound = max(proved, outcome.lower_bound)
        return Outcome(moves, bound, stopped, numbering=face_turn_set())

    def any_solution(self, start: Start, tracker: Tracker) -> Moves | None:
        pieces, move_set = _pieces(start), self.task.move_set
        if pieces is None or move_set.metric in AXIAL_METRICS:
            return None
        short = self._short_way(start, pieces, tracker)
        return None if short is None else move_set.numbers_of(short)

    def _searched(self, start: Start, tracker: Tracker, deepest: int | None) -> Outcome:
        budget = tracker.budget
        tracker.budget = budget._replace(max_length=deepest)
        outcome = super().solve(start, tracker)
        tracker.budget = budget
        return outcome

    def _brief_length(self) -> int:
        sequences = space_for(self.task.move_set, self.task.goal.target).sequences
        return 2 * next(half for half in count() if sequences(half + 1) > _BRIEF)

    def _short_way(self, start: Start, pieces: bytes, tracker: Tracker) -> Alg | None:
        """The first one that is found takes only a moment, so there is one whatever the time."""
        with tracker.share(1, is_whole=False) as own, own.stopping():
            with own.paused():
                search = load_two_phase(tracker.monitor, tracker.budget.threads)
            own.offer(search.any_solution(pieces))
            for end in _ends():
                nodes = _NODES_TO_SOLVED if end == SOLVED else _NODES_TO_OTHER
                if own.best is not None and own.carry_on():
                    aim = Limits(len(own.best) - 1, 0, nodes)
                    search.improve(relative(pieces, end), aim, own, threads=1)
        tracker.stop_with(own)
        if own.best is None:
            return None
        moves = face_turn_set().written(own.best)
        done = next(n for n in count() if self.task.goal.is_reached(start, moves[:n]))
        return moves[:done]


@cache
def _ends() -> list[bytes]:
    """The solved cube, and each case of PLL from each angle."""
    cases = case_set("PLL").states.values()
    return [SOLVED, *(product(turn, case) for case in cases for turn in TOP_TURNS)]


def _pieces(start: Start) -> bytes | None:
    """None for a state that is not a whole, real cube."""
    cube = start.state.cube if isinstance(start.state, Reading) else start.state.as_cube()
    facelets = None if cube is None else real_facelets(cube.stickers)
    return None if facelets is None else pieces_of(facelets)


def _is_partly_solved(pieces: bytes) -> bool:
    return sum(pieces[slot] == SOLVED[slot] for slot in _TWO_LAYERS) >= _PARTLY_SOLVED
