"""`thistlethwaite`: four stages, in Stefan Pochmann's variant, with no stored table or kernel.

Each stage solves a few coordinates of the cube, with the moves that the earlier stages leave.
To shorten the answer, the three axes take each other's roles, and the inverse is tried too.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from untwist.cube.orientations import Orientation, orientation_after
from untwist.cube.pieces import TURNED, facelets_of_pieces
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACE_TURNS, FACE_WORDS, FACES, OPPOSITE, THREE
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import (
    CORNER_SLOTS,
    FLIP,
    SLICE,
    TWIST,
    Coordinate,
    Cubes,
    Numbers,
    as_number,
    explored,
)
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.cube3.positions import (
    Positions,
    as_alg,
    inverse,
    numbered,
    played,
    positions_of,
    rotated,
)
from untwist.search.cube3.table_search import CoordinateSearch
from untwist.search.stages import Candidate, Candidates, Stage, phases_of, ranked, run_stages
from untwist.search.task import Start
from untwist.search.tracker import Outcome, PhaseLength, Tracker
from untwist.solvers.solver import Solver

_CANDIDATES = 24
# A solution of the inverse runs its stages backward, so on the cube itself they blur into one.
# It is taken only where that buys this many moves.
_WORTH_INVERTING = 3


def _moves(quarter_turns: str) -> list[int]:
    return [
        n for n, move in enumerate(FACE_TURNS) if move.amount == 2 or move.face in quarter_turns
    ]


def _corner_pairs(cubes: Cubes) -> Numbers:
    """The pairs are the corners across a face's diagonal: UFR and UBL, URB and ULF, and so on."""
    return as_number(cubes[:, CORNER_SLOTS] & 5, 8)


def _parity(cubes: Cubes) -> Numbers:
    return coordinates.parity(cubes[:, CORNER_SLOTS])


def _pieces_in(slots: slice) -> Coordinate:
    return explored(lambda cubes: as_number(cubes[:, slots], TURNED), _moves(""))


_THIRD = [
    explored(_corner_pairs, _moves("UD")),
    explored(_parity, _moves("UD")),
    coordinates.edge_places(8, (0, 2, 4, 6)),
]
# Half turns keep each edge in its slice.
_FOURTH = [*map(_pieces_in, (CORNER_SLOTS, slice(0, 8, 2), slice(1, 8, 2), slice(8, 12)))]

#: What each stage achieves, in terms of the axes `{U}`, `{R}` and `{F}`, and its search.
SEARCHES = {
    "edges are oriented: the {F} faces now need only half turns": CoordinateSearch(
        _moves("URFDLB"), [FLIP], radius=6
    ),
    "corners are oriented, and the layer between the {U} faces has its own edges: "
    "the {R} faces now need only half turns": CoordinateSearch(
        _moves("URDL"), [TWIST, SLICE], radius=6
    ),
    "edges are in their slices, corners in their pairs and the parity is even: "
    "only half turns are left": CoordinateSearch(_moves("UD"), _THIRD, radius=8),
    "the cube is solved": CoordinateSearch(_moves(""), _FOURTH, radius=8),
}
STAGES = [
    Stage(
        f"Phase {n}",
        achieved,
        search.moves,
        search.is_met,
        ranked(search.shortest_paths, cancelling=face_turn_set()),
        _CANDIDATES,
    )
    for n, (achieved, search) in enumerate(SEARCHES.items(), 1)
]
#: The six ways to give the three axes each other's roles. The first three also serve the inverse.
_ORIENTATIONS = [orientation_after(Alg(each)) for each in ("", "z' y'", "x y", "y", "z'", "x y2")]
_TRIES = [*product(_ORIENTATIONS, [False]), *product(_ORIENTATIONS[:3], [True])]


class ThistlethwaiteSolver(Solver):
    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        cube, monitor = positions_of(facelets_of_pieces(start.pieces)), tracker.monitor
        best: tuple[Orientation, Alg] | None = None
        for orientation, is_inverse in _TRIES:
            seen = rotated(inverse(cube) if is_inverse else cube, orientation)
            oriented = run_stages(STAGES[:1], Candidates.of([Candidate(seen)]), monitor)
            tracker.lower_bound = max(tracker.lower_bound, len(oriented[0].moves))
            saving = _WORTH_INVERTING if is_inverse else 1
            longest = None if best is None else len(best[1]) - saving
            if solved := run_stages(STAGES[1:], oriented, monitor, longest):
                moves = as_alg(solved[0].moves)
                best = orientation, moves.inverse() if is_inverse else moves
                tracker.best = numbered(orientation.alg_before(best[1]))
        assert best is not None
        return tracker.outcome()._replace(phases=tuple(_phases(cube, *best)))


def _phases(cube: Positions, orientation: Orientation, moves: Alg) -> Iterator[PhaseLength]:
    axes = {}
    for side in "URF":
        face = FACES[THREE.axis(orientation.face_at(side))]
        axes[side] = f"{FACE_WORDS[face]} and {FACE_WORDS[OPPOSITE[face]]}"
    seen = rotated(cube, orientation)
    for phase in phases_of(STAGES, seen, numbered(moves), lambda at, move: played([move], at)):
        yield phase._replace(achieved=phase.achieved.format(**axes))
