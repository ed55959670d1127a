"""`thistlethwaite`: four stages, in Stefan Pochmann's variant, with no tables and no compiling.

Each stage looks at one aspect of the cube, and solves it with the moves that the earlier stages
leave. To shorten the answer, the three axes take each other's roles, and the inverse is tried too.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from untwist.methods.method import Method, Solver, unless_whole_cube3
from untwist.methods.staged import Candidate, Stage, phases_of, run_stages
from untwist.notation.cubes import FACE_TURNS, FACE_WORDS, FACES
from untwist.puzzle.costs import Moves
from untwist.puzzle.task import Start
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import (
    CORNER_SLOTS,
    Cubes,
    Numbers,
    Stickers,
    as_cubes,
    as_number,
    bit_mask,
)
from untwist.search.cube3.symmetry import AXES, axis_assignments, move_images, undoing
from untwist.search.cube3.two_ended import TwoEndedSearch
from untwist.search.watch import Outcome, Watch

_CANDIDATES = 24
# A solution of the inverse runs its stages backward, so on the cube itself they blur into one.
# It is taken only where that buys this many moves.
_WORTH_INVERTING = 3


def _twists_and_middle_layer(cubes: Cubes) -> Numbers:
    ids: Numbers = (coordinates.TWIST.of(cubes) << 12) | bit_mask((cubes[:, :12] & 8) > 0)
    return ids


def _slices_pairs_and_parity(cubes: Cubes) -> Numbers:
    """The pairs are the corners across a face's diagonal: UFR and UBL, URB and ULF, and so on."""
    corners = cubes[:, CORNER_SLOTS]
    pairs, slices = as_number(corners & 5, 8), bit_mask((cubes[:, :8] & 1) > 0)
    ids: Numbers = (pairs << 9) | (slices << 1) | coordinates.parity(corners)
    return ids


def _every_piece(cubes: Cubes) -> Numbers:
    """Half turns keep each piece among four slots, so two bits tell it from the other three."""
    within_four = np.hstack([cubes[:, :8] >> 1, cubes[:, 8:12] & 3, cubes[:, CORNER_SLOTS] >> 1])
    return as_number(within_four, 4)


def _search(quarter_turns: str, id_: Callable[[Cubes], Numbers], radius: int) -> TwoEndedSearch:
    turns = enumerate(FACE_TURNS)
    moves = [n for n, move in turns if move.amount == 2 or move.face in quarter_turns]
    return TwoEndedSearch(moves, id_, radius)


#: What each stage achieves, in terms of the axes `{U}`, `{R}` and `{F}`, and its search.
SEARCHES = {
    "edges are oriented: the {F} faces now need only half turns": _search(
        "URFDLB", coordinates.FLIP.of, radius=4
    ),
    "corners are oriented, and the layer between the {U} faces has its own edges: "
    "the {R} faces now need only half turns": _search("URDL", _twists_and_middle_layer, radius=6),
    "edges are in their slices, corners in their pairs and the parity is even: "
    "only half turns are left": _search("UD", _slices_pairs_and_parity, radius=7),
    "the cube is solved": _search("", _every_piece, radius=8),
}
STAGES = [
    Stage(f"Phase {n}", achieved, search.moves, search.is_met, search.shortest_ways, _CANDIDATES)
    for n, (achieved, search) in enumerate(SEARCHES.items(), 1)
]


class ThistlethwaiteSolver(Solver):
    def solve(self, start: Start, watch: Watch) -> Outcome:
        cube, costs, monitor = as_cubes([start.pieces]), start.task.costs, watch.monitor
        assignments = axis_assignments()
        best: Moves | None = None
        best_axes = assignments[0]
        tries = [(axes, False) for axes in assignments] + [(a, True) for a in assignments[:AXES]]
        for axes, is_inverse in tries:
            seen = coordinates.seen_through(
                coordinates.inverted(cube) if is_inverse else cube, axes
            )
            oriented = run_stages(STAGES[:1], [Candidate(seen.tobytes())], costs, monitor)
            watch.lower_bound = max(watch.lower_bound, len(oriented[0].moves))
            saving = _WORTH_INVERTING if is_inverse else 1
            longest = None if best is None else len(best) - saving
            for _, moves in run_stages(STAGES[1:], oriented, costs, monitor, longest)[:1]:
                best = [undoing(move) for move in reversed(moves)] if is_inverse else moves
                best_axes, watch.best = axes, [move_images(axes).index(move) for move in best]
        assert best is not None
        seen, names = coordinates.seen_through(cube, best_axes), _axis_names(best_axes)
        phases = tuple(
            phase._replace(achieved=phase.achieved.format(**names))
            for phase in phases_of(STAGES, seen.tobytes(), best, _turned)
        )
        return watch.outcome()._replace(phases=phases)


def _turned(cube: bytes, move: int) -> bytes:
    return coordinates.turned(as_cubes([cube]), [move]).tobytes()


def _axis_names(axes: Stickers) -> dict[str, str]:
    """For the roles of U, R and F: the two faces of the cube that took it."""
    names = {}
    for face in "URF":
        axis = move_images(axes).index(3 * FACES.index(face)) // 3 % AXES
        names[face] = f"{FACE_WORDS[FACES[axis]]} and {FACE_WORDS[FACES[axis + AXES]]}"
    return names


METHOD = Method(unless_whole_cube3, lambda _: ThistlethwaiteSolver())
