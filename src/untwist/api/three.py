"""The whole 3x3x3 in face turns, which has solvers of its own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from untwist.api.answers import conclude, refuse_wrong_answer
from untwist.api.request import Request
from untwist.cube.cube import Cube
from untwist.cube.pieces import relative
from untwist.cube.turning import permutation_of
from untwist.engine.monitor import Monitor
from untwist.errors import InputError
from untwist.methods import thistlethwaite
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACE_TURNS, THREE
from untwist.notation.moves import Move
from untwist.notation.solution import Phase, Solution
from untwist.reading.reader import Reading
from untwist.search.cube3.optimal import proof as optimal
from untwist.search.cube3.symmetry import in_standard_order
from untwist.search.cube3.two_phase import phase_search as two_phase
from untwist.search.driver import Moves
from untwist.search.outcome import Limits, Outcome, Watch

_SEARCHES: dict[str, Callable[[bytes, Limits], Outcome]] = {
    "two-phase": two_phase.solve,
    "optimal": optimal.solve,
    "thistlethwaite": thistlethwaite.solve,
}
_SOLVED = Cube().facelets
_FACE_OF = "".join(move.face for move in FACE_TURNS).encode().ljust(256)
_MERGING = re.compile(rb"(.)\1|UDU|DUD|RLR|LRL|FBF|BFB")


class CubeProblem(NamedTuple):
    facelets: str
    goal: str
    #: Named so that the goal is the solved cube.
    pieces: bytes
    read_as: str

    def solution(self, outcome: Outcome) -> Solution:
        """The outcome's moves, merged and replayed."""
        if outcome.moves is None:
            refuse_wrong_answer()
        moves = tuple(map(FACE_TURNS.__getitem__, outcome.moves))
        if has_merging_moves(outcome.moves):
            moves = tuple(Alg.of(moves, THREE).simplify())
        if not self._is_solved_by(moves) or len(moves) < outcome.lower_bound:
            refuse_wrong_answer()
        rest = iter(moves)
        phases = tuple(
            Phase(name, Alg.of(islice(rest, length), THREE), achieved)
            for name, length, achieved in outcome.phases
        )
        return Solution.found(moves, THREE, len(moves), outcome.lower_bound, self.read_as, phases)

    def conclude(self, outcome: Outcome, request: Request) -> Solution:
        return conclude(self.solution(outcome), outcome, request)

    def solve(self, request: Request, monitor: Monitor) -> Solution:
        search = _SEARCHES[request.method or "two-phase"]
        return self.conclude(search(self.pieces, request.limits(monitor)), request)

    def solutions_by_length(self, request: Request, watch: Watch) -> Iterator[Iterator[Moves]]:
        if request.method == "thistlethwaite":
            raise InputError("Thistlethwaite's method gives one solution, and cannot list them")
        return optimal.solutions_by_length(self.pieces, request.limits(watch.monitor), watch)

    def standard_form(self, moves: Moves) -> Moves | None:
        """None for a solution with moves that merge, or that reaches the goal before its end."""
        if has_merging_moves(moves):
            return None
        turns = [FACE_TURNS[move] for move in moves]
        for end in range(len(turns)):
            commutes = end and THREE.axis(turns[end].face) == THREE.axis(turns[end - 1].face)
            early = [turns[:end]] + ([[*turns[: end - 1], turns[end]]] if commutes else [])
            if any(map(self._is_solved_by, early)):
                return None
        return in_standard_order(moves)

    def any_solution(self, monitor: Monitor) -> Solution:
        moves = two_phase.any_solution(two_phase.load(monitor), self.pieces)
        return self.solution(Outcome(moves, 0))

    def _is_solved_by(self, moves: Sequence[Move]) -> bool:
        after = bytes(permutation_of(moves, 3)).translate(self.facelets.encode().ljust(256))
        return after.decode() == self.goal


def has_merging_moves(moves: Sequence[int]) -> bool:
    return _MERGING.search(bytes(moves).translate(_FACE_OF)) is not None


def cube_problem(cube: Reading, goal: Reading | None) -> CubeProblem:
    if cube.pieces is None:
        raise InputError(f"the 3x3x3's solvers cannot solve a {cube.cube.dialect.name}")
    if goal is None:
        return CubeProblem(cube.facelets, _SOLVED, cube.pieces, cube.read_as)
    if goal.pieces is None:
        raise InputError(f"the cube is a 3x3x3, but the goal is a {goal.cube.dialect.name}")
    return CubeProblem(
        cube.facelets, goal.facelets, relative(cube.pieces, goal.pieces), cube.read_as
    )
