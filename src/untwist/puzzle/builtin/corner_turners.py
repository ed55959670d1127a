"""The Pyraminx and the Skewb, from geometry. Both turn about the diagonals of a cube."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from untwist.cube import geometry
from untwist.cube.geometry import NORMALS, Frame, Point, carry, cross, dot
from untwist.notation.moves import Dialect
from untwist.puzzle.definition import Definition, Orbit, orbit_after


class _Piece(NamedTuple):
    position: Point
    #: The outward direction of each face that it shows.
    faces: Sequence[Point]


def _times(point: Point, factor: int) -> Point:
    return point[0] * factor, point[1] * factor, point[2] * factor


def _third_of_a_turn(axis: Point) -> Frame:
    """Clockwise, for someone who looks at the axis's end."""
    aside = NORMALS["U"]
    return next(
        frame
        for frame in filter(geometry.is_rotation, geometry.frames())
        if carry(frame, axis) == axis and dot(cross(aside, carry(frame, aside)), axis) < 0
    )


def _in_one_direction(piece: _Piece) -> Sequence[Point]:
    is_backward = len(piece.faces) == 3 and dot(cross(*piece.faces[:2]), piece.position) < 0
    return piece.faces[::-1] if is_backward else piece.faces


def _assembled(
    dialect: Dialect, pieces: Mapping[str, Sequence[_Piece]], cuts: Mapping[str, tuple[Point, int]]
) -> Definition:
    """Each move turns the pieces that lie beyond some height along its axis."""
    orbits: list[Orbit] = []
    for kind, members in pieces.items():
        orbits.append(orbit_after(orbits, kind, len(members), len(members[0].faces)))
    every = [piece for members in pieces.values() for piece in members]
    stickers = [(piece.position, face) for piece in every for face in _in_one_direction(piece)]
    turns = {}
    for move, (axis, height) in cuts.items():
        frame = _third_of_a_turn(axis)
        targets = [
            stickers.index(
                (carry(frame, at), carry(frame, face)) if dot(at, axis) > height else (at, face)
            )
            for at, face in stickers
        ]
        turns[move] = np.argsort(targets)
    solved = np.concatenate([np.arange(orbit.size * orbit.orientations) for orbit in orbits])
    return Definition(tuple(orbits), solved, dialect, turns, tuple(cuts))


def _pyraminx(dialect: Dialect) -> Definition:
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
    return _assembled(dialect, pieces, layers | {n.lower(): (v, 6) for n, v in vertices.items()})


def _skewb(dialect: Dialect) -> Definition:
    corners = [(x, y, z) for x, y, z in product((1, -1), repeat=3)]
    pieces = {
        "CORNERS": [_Piece(c, [n for n in NORMALS.values() if dot(n, c) > 0]) for c in corners],
        "CENTERS": [_Piece(normal, [normal]) for normal in NORMALS.values()],
    }
    # In the WCA's notation the corner at up-front-right never moves.
    axes = {"U": (-1, 1, -1), "L": (-1, -1, 1), "R": (1, -1, -1), "B": (-1, -1, -1)}
    return _assembled(dialect, pieces, {name: (axis, 0) for name, axis in axes.items()})


@cache
def definition(dialect: Dialect) -> Definition:
    return {"pyraminx": _pyraminx, "skewb": _skewb}[dialect.name](dialect)
