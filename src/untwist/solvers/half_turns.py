"""The goal `htr` when no method is named: a shortest solution if it is near, or else a short one.

A scrambled cube is about 13 moves away, which can take minutes to prove. So it goes as people do,
by way of `dr`: of the shortest few thousand on each axis, it takes the one that ends soonest.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from untwist.core.move_set import Moves
from untwist.cube.named_goals import ANY, orientations_for
from untwist.cube.pieces import TURNED
from untwist.io.reader import reading_of
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import CORNER_SLOTS, Cubes, Numbers, as_number
from untwist.search.cube3.face_turns import SUBGROUP, face_turn_set
from untwist.search.cube3.positions import Positions, played, positions_of
from untwist.search.cube3.table_search import CoordinateSearch
from untwist.search.general import general_search
from untwist.search.masks import named_mask
from untwist.search.stages import Candidate, Candidates, Stage, ranked, run_stages
from untwist.search.task import PatternGoal, Start
from untwist.search.tracker import Outcome, Tracker
from untwist.search.variants import numbers_before
from untwist.solvers.general import GeneralProver
from untwist.solvers.shortest_if_near import A_MOMENT, ShortestIfNear

_CANDIDATES = 2000
#: No cube needs more to reach dr.
_LONGEST_DR = 12


class HalfTurnSolver(ShortestIfNear, GeneralProver):
    """For all the face turns, counted in `htm`."""

    promises_shortest = False
    proof_nodes = 10 * A_MOMENT  # ten moves; the proof of twelve takes over ten seconds

    def first_nodes(self, start: Start) -> float:
        return self.proof_nodes

    def any_solution(self, start: Start, tracker: Tracker) -> Outcome:
        """The first way is finished even if time has run out, as it takes only a moment."""
        with tracker.part(math.inf, _LONGEST_DR) as part, part.stopping():
            part.budget = part.budget._replace(threads=1)
            for moves in _ways_through_dr(start, part):
                tracker.offer(moves)
                if not tracker.carry_on():
                    break
        return tracker.outcome()


def _ways_through_dr(start: Start, tracker: Tracker) -> Iterator[Moves]:
    move_set = face_turn_set()
    task = start.task._replace(goal=PatternGoal(start.task.puzzle, *named_mask("dr")))
    cube = reading_of(start.state.as_cube() or start.state).cube
    for orientation in orientations_for("dr", ANY):
        held, wanted = reading_of(cube.apply(orientation.rotation)), _CANDIDATES
        positions, numbers = positions_of(held.facelets), numbers_before(move_set, orientation)
        for found in general_search.solutions_by_length(Start(task, held, start.read_as), tracker):
            in_dr = [Candidate(played(moves, positions), moves) for moves in islice(found, wanted)]
            if in_htr := run_stages([_dr_to_htr()], Candidates.of(in_dr), tracker.monitor):
                yield [numbers[move] for move in in_htr[0].moves]
            wanted -= len(in_dr)
            if not wanted or tracker.stopped:
                break


@cache
def _dr_to_htr() -> Stage[Positions]:
    def order(cubes: Cubes) -> Numbers:
        return as_number(cubes[:, CORNER_SLOTS], TURNED)

    half_turns = [move for move in SUBGROUP if move % 3 == 1]
    relabellings = coordinates.reachable(order, half_turns)[:, CORNER_SLOTS]

    def coset(cubes: Cubes) -> Numbers:
        """The same number for all the orders of the corners that half turns' renamings mix up."""
        each = [as_number(names[cubes[:, CORNER_SLOTS]], TURNED) for names in relabellings]
        return np.asarray(np.min(each, axis=0))

    parts = [coordinates.explored(coset, SUBGROUP), coordinates.edge_places(8, (0, 2, 4, 6))]
    table = CoordinateSearch(SUBGROUP, parts)
    search = ranked(table.shortest_paths, cancelling=face_turn_set())
    return Stage("HTR", "only half turns are left", SUBGROUP, table.is_met, search)
