"""A whole picture cube when no method is named.

One in 2,048 of a cube's solutions leaves the centres straight too. Two-phase finds thousands a
second, so it is enough to look through those.
"""

from __future__ import annotations

from itertools import islice

import numpy as np

from untwist.core.move_set import Moves
from untwist.cube.definition import cube_definition
from untwist.cube.pieces import pieces_of
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS, FACES
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.task import Start
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.default import GeneralSolver, stages_solver
from untwist.solvers.shortest_if_near import A_FEW_SECONDS, A_MOMENT
from untwist.solvers.two_phase.search import load_two_phase

_NEAR, _FIRST_LENGTH, _MOST_TRIED, _OVERTIME = 15, 22, 100_000, 1.5
#: Each face's quarter turns are summed in a byte of their own.
_TURNS = [(move.amount % 4) << (8 * FACES.index(move.face)) for move in FACE_TURNS]
_MODULO_4 = int.from_bytes(b"\3" * len(FACES))


class PictureSolver(GeneralSolver):
    uses_stored_tables = True

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        with tracker.paused():
            load_two_phase(tracker.monitor, tracker.budget.threads)
        return super().solve(start, tracker)

    def first_nodes(self, start: Start) -> float:
        """It can be near only if the plain cube is, which two-phase sees at once."""
        plain = load_two_phase(Monitor()).any_solution(_cube_and_turns(start)[0])
        return A_FEW_SECONDS if len(plain or ()) <= _NEAR else A_MOMENT

    def short(self, start: Start, tracker: Tracker) -> Outcome:
        most, has_time = tracker.budget.max_length, tracker.budget.time_limit is not None
        with tracker.stopping():
            with tracker.overtime(_OVERTIME) as overtime:
                tracker.offer(_straight(start, _FIRST_LENGTH, _MOST_TRIED, overtime))
            while (best := tracker.best) and tracker.budget.is_limited and tracker.carry_on():
                if most is None or len(best) > most:
                    tried = None if has_time else _MOST_TRIED
                    tracker.offer(_straight(start, len(best) - 1, tried, tracker))
                if tracker.best is best:
                    break
        if tracker.best is None and tracker.stopped in (None, "time"):
            return stages_solver().solve(start, tracker)
        return tracker.outcome()


def _straight(start: Start, longest: int, most_tried: int | None, tracker: Tracker) -> Moves | None:
    """The first of the plain cube's solutions that leaves the centres straight."""
    (cube, turned), search = _cube_and_turns(start), load_two_phase(tracker.monitor)
    for moves in islice(search.many_solutions(cube, longest, tracker), most_tried):
        if not (turned + sum(map(_TURNS.__getitem__, moves))) & _MODULO_4:
            return face_turn_set().cancelled(moves)
    return None


def _cube_and_turns(start: Start) -> tuple[bytes, int]:
    labels, centres = start.relabellings[0], start.task.puzzle.orbits[-1]
    pieces, turns, _ = centres.pattern(labels)
    facelets = cube_definition(3).facelets_of(np.append(labels[: centres.first_point], pieces))
    assert facelets is not None
    cube = pieces_of(facelets)
    assert cube is not None
    return cube, int.from_bytes(bytes(turns), "little")
