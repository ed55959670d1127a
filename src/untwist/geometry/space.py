"""Vectors, rotations and convex polygons."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, hypot, sin, sqrt
from typing import TypeVar

Number = TypeVar("Number", int, float)
Vector = tuple[float, float, float]
#: A rotation, as the images of the x, y and z axes.
Matrix = tuple[Vector, Vector, Vector]
Polygon = Sequence[Vector]

#: Lengths that differ by less than this are equal.
TINY = 1e-6


def dot(a: tuple[Number, Number, Number], b: tuple[Number, Number, Number]) -> Number:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(
    a: tuple[Number, Number, Number], b: tuple[Number, Number, Number]
) -> tuple[Number, Number, Number]:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def weighted_sum(weights: Sequence[float], vectors: Sequence[Vector]) -> Vector:
    x = y = z = 0.0
    for weight, (a, b, c) in zip(weights, vectors, strict=True):
        x, y, z = x + weight * a, y + weight * b, z + weight * c
    return x, y, z


def centre(points: Sequence[Vector]) -> Vector:
    return weighted_sum([1 / len(points)] * len(points), points)


def unit(vector: Vector) -> Vector:
    return weighted_sum([1 / sqrt(dot(vector, vector))], [vector])


def rounded(point: Vector) -> tuple[int, ...]:
    """A key that sums made in any order agree on. The offset keeps halves from rounding at all."""
    return tuple(round(value * 1e4 + 0.123) for value in point)


def rotated(point: Vector, axis: Vector, angle: float) -> Vector:
    """Anticlockwise, for someone at whom the axis points. This is Rodrigues' formula."""
    axis = unit(axis)
    weights = cos(angle), sin(angle), dot(point, axis) * (1 - cos(angle))
    return weighted_sum(weights, (point, cross(axis, point), axis))


def rotation_about(axis: Vector, angle: float) -> Matrix:
    x, y, z = (rotated(each, axis, angle) for each in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    return x, y, z


def thickness(polygon: Polygon) -> float:
    """Of a convex polygon: roughly, the radius of the largest circle that fits in it."""
    sides = list(pairwise([*polygon, polygon[0]]))
    twice_its_area = hypot(*weighted_sum([1] * len(sides), [cross(*side) for side in sides]))
    return twice_its_area / sum(dist(*side) for side in sides)


def clipped(polygon: Polygon, axis: Vector, height: float) -> Polygon:
    """The part of a convex polygon that is no further than `height` along a unit axis."""
    kept = []
    for a, b in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
        over_a, over_b = dot(a, axis) - height, dot(b, axis) - height
        if over_a < TINY:
            kept.append(a)
        if min(over_a, over_b) < -TINY and max(over_a, over_b) > TINY:
            share = over_a / (over_a - over_b)
            kept.append(weighted_sum((1 - share, share), (a, b)))
    return kept if len(kept) > 2 else []
