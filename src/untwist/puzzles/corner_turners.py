"""The Pyraminx and the Skewb, from geometry. Both turn about the diagonals of a cube."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from untwist.core.definition import Definition, Labels, Orbit, Permutation, orbit_after
from untwist.cube import geometry
from untwist.cube.geometry import NORMALS, Frame, Point, carry, cross, dot
from untwist.notation.moves import Move, Notation

_ROTATION_AXES = {"x": NORMALS["R"], "y": NORMALS["U"], "z": NORMALS["F"]}


@dataclass(frozen=True, eq=False)
class SkewbDefinition(Definition):
    """Rotations stand apart from `turns`, as they are no part of the puzzle's identity."""

    rotations: Mapping[str, Permutation] = field(default_factory=dict)
    #: The 24 ways to hold it.
    grips: Sequence[Permutation] = ()

    def step(self, face: str) -> Permutation:
        return self.rotations[face] if face in self.rotations else self.turns[face]

    def has_centres(self, labels: Labels) -> bool:
        """The corner that no turn moves does for a Skewb what the centres do for a cube."""
        return bool(labels[0] == self.solved[0])

    def renamings(self, labels: Labels, moves: Iterable[Move] = ()) -> list[Labels]:
        """With its colours named after the corner that no turn moves, unless rotations may."""
        if any(self.unlike_orbits(labels, self.solved)):
            return [labels]
        # A label counts from the start of its orbit, and a point from the start of the puzzle.
        homes = labels + np.arange(len(labels)) - self.solved
        renamed = [self.solved[grip[homes]] for grip in self.grips]
        if any(move.face in self.rotations for move in moves):
            return renamed
        return [other for other in renamed if self.has_centres(other)]


class _Piece(NamedTuple):
    position: Point
    #: The outward direction of each face that it shows.
    faces: Sequence[Point]


def _times(point: Point, factor: int) -> Point:
    return point[0] * factor, point[1] * factor, point[2] * factor


def _rotations() -> list[Frame]:
    return list(filter(geometry.is_rotation, geometry.frames()))


def _one_step(axis: Point) -> Frame:
    """A third of a turn about a corner, or a quarter about a face: clockwise, seen from there."""
    aside = NORMALS["F" if axis == NORMALS["U"] else "U"]
    return next(
        frame
        for frame in _rotations()
        if carry(frame, axis) == axis and dot(cross(aside, carry(frame, aside)), axis) < 0
    )


def _in_one_direction(piece: _Piece) -> Sequence[Point]:
    is_backward = len(piece.faces) == 3 and dot(cross(*piece.faces[:2]), piece.position) < 0
    return piece.faces[::-1] if is_backward else piece.faces


def _carried(
    pieces: Mapping[str, Sequence[_Piece]], frame: Frame, cut: tuple[Point, int] | None = None
) -> Permutation:
    """Turn the pieces that lie beyond the cut's height along its axis, or else all of them."""
    every = [piece for members in pieces.values() for piece in members]
    stickers = [(piece.position, face) for piece in every for face in _in_one_direction(piece)]
    targets = []
    for at, face in stickers:
        is_turned = cut is None or dot(at, cut[0]) > cut[1]
        target = (carry(frame, at), carry(frame, face)) if is_turned else (at, face)
        targets.append(stickers.index(target))
    return np.argsort(targets)


def _assembled(
    notation: Notation,
    pieces: Mapping[str, Sequence[_Piece]],
    cuts: Mapping[str, tuple[Point, int]],
) -> Definition:
    orbits: list[Orbit] = []
    for kind, members in pieces.items():
        orbits.append(orbit_after(orbits, kind, len(members), len(members[0].faces)))
    turns = {move: _carried(pieces, _one_step(cut[0]), cut) for move, cut in cuts.items()}
    solved = np.concatenate([np.arange(orbit.size * orbit.orientations) for orbit in orbits])
    return Definition(tuple(orbits), solved, notation, turns, tuple(cuts))


def _pyraminx(notation: Notation) -> Definition:
    # Four corners of a cube make a tetrahedron, and the face opposite a vertex v looks along -v.
    vertices = {"U": (1, 1, 1), "L": (1, -1, -1), "R": (-1, 1, -1), "B": (-1, -1, 1)}

    def piece(position: Point, *touched: Point) -> _Piece:
        return _Piece(position, [_times(v, -1) for v in vertices.values() if v not in touched])

    pairs = combinations(vertices.values(), 2)
    pieces = {
        "EDGES": [piece((a[0] + b[0], a[1] + b[1], a[2] + b[2]), a, b) for a, b in pairs],
        "CORNERS": [piece(_times(v, 2), v) for v in vertices.values()],
        "TIPS": [piece(_times(v, 3), v) for v in vertices.values()],
    }
    layers = {name: (vertex, 0) for name, vertex in vertices.items()}
    return _assembled(notation, pieces, layers | {n.lower(): (v, 6) for n, v in vertices.items()})


def _skewb(notation: Notation) -> Definition:
    corners = [(x, y, z) for x, y, z in product((1, -1), repeat=3)]
    pieces = {
        "CORNERS": [_Piece(c, [n for n in NORMALS.values() if dot(n, c) > 0]) for c in corners],
        "CENTERS": [_Piece(normal, [normal]) for normal in NORMALS.values()],
    }
    # In the WCA's notation the first corner, at up-front-right, never moves.
    axes = {"U": (-1, 1, -1), "L": (-1, -1, 1), "R": (1, -1, -1), "B": (-1, -1, -1)}
    plain = _assembled(notation, pieces, {name: (axis, 0) for name, axis in axes.items()})
    return SkewbDefinition(
        plain.orbits,
        plain.solved,
        notation,
        plain.turns,
        plain.usual_faces,
        rotations={name: _carried(pieces, _one_step(a)) for name, a in _ROTATION_AXES.items()},
        grips=[_carried(pieces, frame) for frame in _rotations()],
    )


@cache
def definition(notation: Notation) -> Definition:
    return {"pyraminx": _pyraminx, "skewb": _skewb}[notation.name](notation)
