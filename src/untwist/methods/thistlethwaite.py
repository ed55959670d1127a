"""Thistlethwaite's four phases, in Stefan Pochmann's variant, with NumPy alone.

Each phase looks at one aspect of the cube, its *id*, and solves that aspect with the moves that
the earlier phases leave. It is a breadth-first search from both ends over those ids. The goal's
end is the same for every cube, so it is searched once and kept.

Three things shorten the answer: every shortest ending of a phase is handed to the next, the
three axes take each other's roles, and the inverse is tried too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from untwist.notation.alg import Alg
from untwist.notation.cubes import FACE_TURNS, FACE_WORDS, FACES, THREE
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import (
    CORNER_SLOTS,
    Cubes,
    Numbers,
    Stickers,
    as_number,
    bit_mask,
    solved,
)
from untwist.search.cube3.symmetry import axis_assignments, move_images, undoing
from untwist.search.outcome import Limits, Outcome

_MOST_ENDINGS = 24
# A solution of the inverse runs its phases backward, so on the cube itself they blur into one.
# It is taken only where that buys this many moves.
_WORTH_INVERTING = 3


class Paths(NamedTuple):
    cubes: Cubes
    #: A row for each cube: the moves that led to it.
    moves: Numbers

    def pick(self, which: Numbers) -> Paths:
        return Paths(self.cubes[which], self.moves[which])


@dataclass(frozen=True)
class Phase:
    name: str
    #: In terms of the axes `{U}`, `{R}` and `{F}`.
    achieved: str
    #: The faces that may still turn by a quarter.
    quarter_turns: str
    id: Callable[[Cubes], Numbers]
    #: How far the search from the goal goes.
    radius: int

    @cached_property
    def moves(self) -> list[int]:
        turns = enumerate(FACE_TURNS)
        return [n for n, move in turns if move.amount == 2 or move.face in self.quarter_turns]

    def children(self, paths: Paths) -> Paths:
        cubes = coordinates.turned(paths.cubes, self.moves)
        last = np.repeat(np.array(self.moves, np.uint8), len(paths.cubes))
        return Paths(cubes, np.column_stack([np.tile(paths.moves, (len(self.moves), 1)), last]))

    def levels(self, paths: Paths) -> Iterator[tuple[Paths, Numbers]]:
        """Breadth first: a path to each new id, and those ids."""
        ids = before = self.id(paths.cubes)
        while len(ids):
            yield paths, ids
            paths = self.children(paths)
            # Every move can be undone, so only the last two levels can come up again.
            seen, before = np.concatenate([before, ids]), ids
            ids, firsts = np.unique(self.id(paths.cubes), return_index=True)
            is_new = ~_positions(np.sort(seen), ids)[1]
            paths, ids = paths.pick(firsts[is_new]), ids[is_new]

    @cached_property
    def near_goal(self) -> tuple[Numbers, Numbers]:
        """The ids within the radius in ascending order, and their distances."""
        levels = zip(range(self.radius + 1), self.levels(start(solved())), strict=False)
        found = [ids for _, (_, ids) in levels]
        ids, distances = np.concatenate(found), np.repeat(range(len(found)), list(map(len, found)))
        order = ids.argsort()
        return ids[order], distances[order]

    def distances(self, ids: Numbers) -> Numbers:
        """One more than the radius, for ids beyond it."""
        known, distances = self.near_goal
        places, is_known = _positions(known, ids)
        return np.where(is_known, distances[places], self.radius + 1)

    def finish(self, paths: Paths) -> Paths:
        """The shortest ways, from any of these cubes, to the end of the phase."""
        for paths, ids in self.levels(paths):  # noqa: B020, B007
            distances = self.distances(ids)
            if distances.min() <= self.radius:
                break
        left = distances.min()
        paths = paths.pick(np.flatnonzero(distances == left)[:_MOST_ENDINGS])
        for distance in reversed(range(left)):
            paths = self.children(paths)
            paths = paths.pick(self.distances(self.id(paths.cubes)) == distance)
            firsts = np.unique(np.ascontiguousarray(paths.cubes).view("V20"), return_index=True)[1]
            paths = paths.pick(firsts[:_MOST_ENDINGS])
        return paths

    def is_done(self, cube: Cubes) -> bool:
        return bool(self.id(cube)[0] == self.id(solved())[0])


def start(cubes: Cubes) -> Paths:
    return Paths(cubes, np.zeros((len(cubes), 0), np.uint8))


def _positions(ascending: Numbers, ids: Numbers) -> tuple[Numbers, Numbers]:
    places = ascending.searchsorted(ids).clip(max=len(ascending) - 1)
    return places, ascending[places] == ids


def _twists_and_middle_layer(cubes: Cubes) -> Numbers:
    ids: Numbers = coordinates.TWIST.of(cubes) << 12 | bit_mask(cubes[:, :12] & 8 > 0)
    return ids


def _slices_pairs_and_parity(cubes: Cubes) -> Numbers:
    """The pairs are the corners across a face's diagonal: UFR and UBL, URB and ULF, and so on."""
    corners = cubes[:, CORNER_SLOTS]
    pairs = as_number(corners & 5, 8)
    ids: Numbers = (pairs << 8 | bit_mask(cubes[:, :8] & 1 > 0)) << 1 | coordinates.parity(corners)
    return ids


def _every_piece(cubes: Cubes) -> Numbers:
    """Half turns keep each piece among four slots, so two bits tell it from the other three."""
    within_four = np.hstack([cubes[:, :8] >> 1, cubes[:, 8:12] & 3, cubes[:, CORNER_SLOTS] >> 1])
    return as_number(within_four, 4)


PHASES = (
    Phase(
        "Phase 1",
        "edges are oriented: the {F} faces now need only half turns",
        "URFDLB",
        coordinates.FLIP.of,
        radius=4,
    ),
    Phase(
        "Phase 2",
        "corners are oriented, and the layer between the {U} faces has its own edges: "
        "the {R} faces now need only half turns",
        "URDL",
        _twists_and_middle_layer,
        radius=6,
    ),
    Phase(
        "Phase 3",
        "edges are in their slices, corners in their pairs and the parity is even: "
        "only half turns are left",
        "UD",
        _slices_pairs_and_parity,
        radius=7,
    ),
    Phase("Phase 4", "the cube is solved", "", _every_piece, radius=8),
)


def solve(pieces: bytes, limits: Limits) -> Outcome:
    cube = np.frombuffer(pieces, np.uint8).reshape(1, -1)
    assignments = axis_assignments()
    best: list[int] = []
    best_axes, to_beat, lower_bound = assignments[0], 100, 0
    attempts = [(axes, False) for axes in assignments] + [(a, True) for a in assignments[:3]]
    for axes, is_inverse in attempts:
        limits.monitor.check()
        seen = coordinates.seen_through(coordinates.inverted(cube) if is_inverse else cube, axes)
        wanted = to_beat - (_WORTH_INVERTING if is_inverse else 1)
        paths = PHASES[0].finish(start(seen))
        lower_bound = max(lower_bound, paths.moves.shape[1])
        for phase in PHASES[1:]:
            if paths.moves.shape[1] <= wanted:
                paths = phase.finish(paths)
        if paths.moves.shape[1] <= wanted:
            moves = _merged(paths.moves[0].tolist())
            best = [undoing(move) for move in reversed(moves)] if is_inverse else moves
            best_axes, to_beat = axes, len(best)
    phases = tuple(_phases_of(best, coordinates.seen_through(cube, best_axes), best_axes))
    return Outcome([move_images(best_axes).index(move) for move in best], lower_bound, None, phases)


def _merged(moves: Sequence[int]) -> list[int]:
    simplified = Alg.of([FACE_TURNS[move] for move in moves], THREE).simplify()
    return [FACE_TURNS.index(move) for move in simplified]


def _phases_of(moves: list[int], cube: Cubes, axes: Stickers) -> Iterator[tuple[str, int, str]]:
    """Cut the solution where each phase's claim first holds for good."""
    names = {}
    for face in "URF":
        axis = move_images(axes).index(3 * FACES.index(face)) // 3 % 3
        names[face] = f"{FACE_WORDS[FACES[axis]]} and {FACE_WORDS[FACES[axis + 3]]}"
    done = 0
    for phase, following in zip(PHASES, [*(p.moves for p in PHASES[1:]), []], strict=True):
        first = done
        while not (phase.is_done(cube) and set(moves[done:]) <= set(following)):
            cube = coordinates.turned(cube, [moves[done]])
            done += 1
        yield phase.name, done - first, phase.achieved.format(**names)
