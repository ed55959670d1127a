"""A whole picture cube when no method is named.

One in 2,048 of a cube's solutions leaves the centres straight too. Two-phase finds thousands a
second, so it is enough to look through those.
"""

from __future__ import annotations

from itertools import islice

import numpy as np

from untwist.core.definition import Labels
from untwist.core.move_set import Moves
from untwist.cube.definition import cube_definition
from untwist.cube.pieces import pieces_of
from untwist.notation.cubes import FACE_TURNS, FACES
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.task import Start
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.default import GeneralSolver, stages_solver
from untwist.solvers.shortest_if_near import A_MOMENT
from untwist.solvers.two_phase.search import load_two_phase

_FIRST_LENGTH, _MOST_TRIED = 22, 100_000
#: Each face's quarter turns are summed in a byte of their own.
_TURNS = [(move.amount % 4) << (8 * FACES.index(move.face)) for move in FACE_TURNS]
_MODULO_4 = int.from_bytes(b"\3" * len(FACES))


class PictureSolver(GeneralSolver):
    uses_stored_tables = True

    def first_nodes(self, start: Start) -> float:
        """A cube that is solved but for its centres is often near. Any other shows it at once."""
        centres = start.task.puzzle.orbits[-1].first_point
        is_solved = (start.relabellings[0] == start.targets)[:centres].all()
        return super().first_nodes(start) if is_solved else A_MOMENT

    def short(self, start: Start, tracker: Tracker) -> Outcome:
        budget, (cube, turned) = tracker.budget, _cube_and_turns(start, start.relabellings[0])
        with tracker.stopping():
            with tracker.paused():
                search = load_two_phase(tracker.monitor, budget.threads)

            def straight(longest: int, part: Tracker, most: int | None) -> Moves | None:
                found = islice(search.many_solutions(cube, longest, part), most)
                sums = ((m, turned + sum(map(_TURNS.__getitem__, m))) for m in found)
                return next(
                    (face_turn_set().cancelled(m) for m, total in sums if not total & _MODULO_4),
                    None,
                )

            with tracker.overtime() as overtime:
                tracker.offer(straight(_FIRST_LENGTH, overtime, _MOST_TRIED))
            while tracker.best and budget.is_limited and tracker.carry_on():
                if budget.max_length is not None and len(tracker.best) <= budget.max_length:
                    break
                most = None if budget.time_limit else _MOST_TRIED
                if (shorter := straight(len(tracker.best) - 1, tracker, most)) is None:
                    break
                tracker.offer(shorter)
        if tracker.best is None and tracker.stopped in (None, "time"):
            return stages_solver().solve(start, tracker)
        return tracker.outcome()


def _cube_and_turns(start: Start, labels: Labels) -> tuple[bytes, int]:
    centres = start.task.puzzle.orbits[-1]
    pieces, turns, _ = centres.pattern(labels)
    facelets = cube_definition(3).facelets_of(np.append(labels[: centres.first_point], pieces))
    assert facelets is not None
    cube = pieces_of(facelets)
    assert cube is not None
    return cube, int.from_bytes(bytes(turns), "little")
