"""`thistlethwaite`: four stages, in Stefan Pochmann's variant, with no tables and no compiling.

Each stage looks at one aspect of the cube, and solves it with the moves that the earlier stages
leave. To shorten the answer, the three axes take each other's roles, and the inverse is tried too.
"""

from __future__ import annotations

from untwist.core.move_set import Moves
from untwist.cube.pieces import TURNED
from untwist.notation.cubes import FACE_TURNS, FACE_WORDS, FACES
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import (
    CORNER_SLOTS,
    FLIP,
    SLICE,
    TWIST,
    Coordinate,
    Cubes,
    Numbers,
    Stickers,
    as_cubes,
    as_number,
    explored,
)
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.cube3.symmetry import AXES, axis_assignments, inverse_move, move_images
from untwist.search.cube3.two_ended import TwoEndedSearch
from untwist.search.stages import Candidate, Candidates, Stage, phases_of, ranked, run_stages
from untwist.search.task import Start
from untwist.search.tracker import Outcome, Tracker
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
    "edges are oriented: the {F} faces now need only half turns": TwoEndedSearch(
        _moves("URFDLB"), [FLIP], radius=6
    ),
    "corners are oriented, and the layer between the {U} faces has its own edges: "
    "the {R} faces now need only half turns": TwoEndedSearch(
        _moves("URDL"), [TWIST, SLICE], radius=6
    ),
    "edges are in their slices, corners in their pairs and the parity is even: "
    "only half turns are left": TwoEndedSearch(_moves("UD"), _THIRD, radius=8),
    "the cube is solved": TwoEndedSearch(_moves(""), _FOURTH, radius=8),
}
STAGES = [
    Stage(
        f"Phase {n}",
        achieved,
        search.moves,
        search.is_met,
        ranked(search.shortest_ways, cancelling=face_turn_set()),
        _CANDIDATES,
    )
    for n, (achieved, search) in enumerate(SEARCHES.items(), 1)
]


class ThistlethwaiteSolver(Solver):
    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        cube, monitor = as_cubes([start.pieces]), tracker.monitor
        assignments = axis_assignments()
        best: Moves | None = None
        best_axes = assignments[0]
        tries = [(axes, False) for axes in assignments] + [(a, True) for a in assignments[:AXES]]
        for axes, is_inverse in tries:
            seen = coordinates.conjugated(coordinates.inverted(cube) if is_inverse else cube, axes)
            oriented = run_stages(STAGES[:1], Candidates.of([Candidate(seen.tobytes())]), monitor)
            tracker.lower_bound = max(tracker.lower_bound, len(oriented[0].moves))
            saving = _WORTH_INVERTING if is_inverse else 1
            longest = None if best is None else len(best) - saving
            if solved := run_stages(STAGES[1:], oriented, monitor, longest):
                moves = solved[0].moves
                best = [inverse_move(move) for move in reversed(moves)] if is_inverse else moves
                best_axes, tracker.best = axes, [move_images(axes).index(move) for move in best]
        assert best is not None
        seen, names = coordinates.conjugated(cube, best_axes), _axis_names(best_axes)
        phases = tuple(
            phase._replace(achieved=phase.achieved.format(**names))
            for phase in phases_of(STAGES, seen.tobytes(), best, _turned)
        )
        return tracker.outcome()._replace(phases=phases)


def _turned(cube: bytes, move: int) -> bytes:
    return coordinates.turned(as_cubes([cube]), [move]).tobytes()


def _axis_names(axes: Stickers) -> dict[str, str]:
    """For the roles of U, R and F: the two faces of the cube that took it."""
    names = {}
    for face in "URF":
        axis = move_images(axes).index(3 * FACES.index(face)) // 3 % AXES
        names[face] = f"{FACE_WORDS[FACES[axis]]} and {FACE_WORDS[FACES[axis + AXES]]}"
    return names
