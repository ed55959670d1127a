"""Cutting a solid into stickers and pieces, as Rokicki's PuzzleGeometry does.

Each cut is repeated by every rotation of the solid. The cuts divide the faces into stickers, and
the stickers that lie on the same side of every cut are one piece.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from math import inf, tau
from typing import NamedTuple

from untwist.geometry.solids import Face, Solid
from untwist.geometry.space import (
    Matrix,
    Polygon,
    Vector,
    centre,
    clipped,
    dot,
    rotation_about,
    rounded,
    unit,
    weighted_sum,
)


class Turn(NamedTuple):
    """What one move turns: all that lies beyond `depth` along the axis, in `order` steps."""

    #: That part of the puzzle, for people.
    words: str
    axis: Vector
    order: int
    #: With none, the whole puzzle.
    depth: float = -inf

    @property
    def is_rotation(self) -> bool:
        return self.depth == -inf


class Sticker(NamedTuple):
    face: int
    #: Where it is on the face. Stickers of one row share the first, and of one column the second.
    row: int
    column: int
    polygon: Polygon


class CutSolid:
    def __init__(self, solid: Solid, turns: Iterable[Turn]) -> None:
        cuts = {
            (rounded(axis), turn.depth): (axis, turn.depth)
            for turn in turns
            if not turn.is_rotation
            for axis in (weighted_sum(unit(turn.axis), rotation) for rotation in solid.rotations)
        }.values()
        #: Face by face, each from its top row down and from left to right.
        self.stickers = sorted(
            _sticker(number, face, polygon)
            for number, face in enumerate(solid.faces)
            for polygon in _divided(solid.outlines[number], cuts)
        )
        self._centres = [centre(sticker.polygon) for sticker in self.stickers]
        self._places = {rounded(point): place for place, point in enumerate(self._centres)}
        by_sides = defaultdict(list)
        for place, point in enumerate(self._centres):
            sides = tuple(dot(point, axis) > depth for axis, depth in cuts)
            by_sides[sides if any(sides) else place].append(place)  # the core's are centres
        #: Each piece's stickers. Pieces that are nearer the middle come first.
        self.pieces = sorted(by_sides.values(), key=lambda piece: self._reach(piece[0]))

    def _reach(self, place: int) -> float:
        return round(dot(self._centres[place], self._centres[place]), 4)

    def permutation(self, turn: Turn) -> list[int]:
        """One step clockwise."""
        axis = unit(turn.axis)
        turned = self.rotated(rotation_about(axis, -tau / turn.order))
        return [
            turned[place] if dot(point, axis) > turn.depth else place
            for place, point in enumerate(self._centres)
        ]

    def rotated(self, rotation: Matrix) -> list[int]:
        """The permutation that turns the whole puzzle."""
        x, y, z = rotation
        return [self._places[rounded((dot(p, x), dot(p, y), dot(p, z)))] for p in self._centres]


def _divided(outline: Polygon, cuts: Iterable[tuple[Vector, float]]) -> list[Polygon]:
    polygons = [outline]
    for axis, depth in cuts:
        sides = (axis, depth), (weighted_sum([-1], [axis]), -depth)
        polygons = [part for whole in polygons for side in sides if (part := clipped(whole, *side))]
    return polygons


def _sticker(number: int, face: Face, polygon: Polygon) -> Sticker:
    """By the middle of the box around it, which triangles that point up and down have in a row."""
    heights = (
        [dot(point, direction) for point in polygon] for direction in (face.down, face.right)
    )
    row, column = (round(1000 * (min(each) + max(each)) + 0.123) for each in heights)
    return Sticker(number, row, column, polygon)
