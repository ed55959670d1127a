"""Where stickers are, and where turns and symmetries take them.

Stickers are numbered face by face in URFDLB order, each face row by row as the net shows it:

              0  1  2
              3  U  5
              6  7  8
    36 37 38 18 19 20  9 10 11 45 46 47
    39  L 41 21  F 23 12  R 14 48  B 50
    42 43 44 24 25 26 15 16 17 51 52 53
             27 28 29
             30  D 32
             33 34 35

Pieces are two units wide, so that every
sticker's centre has whole coordinates.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import TypeVar

from untwist.geometry.permutations import inverse
from untwist.geometry.space import cross, dot
from untwist.notation.cubes import FACES

Label = TypeVar("Label")
Point = tuple[int, int, int]
#: A rotation or reflection, as the images of the x, y and z axes.
Frame = tuple[Point, Point, Point]
Sources = tuple[int, ...]

#: For each face: the outward direction, then the directions of its rows and columns on the net.
_FACE_AXES: dict[str, Frame] = {
    "U": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "R": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "F": ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    "D": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "L": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "B": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
}
NORMALS = {face: axes[0] for face, axes in _FACE_AXES.items()}
_UNIT_AXES: Frame = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


def carry(frame: Frame, point: Point) -> Point:
    (a, b, c), (x, y, z) = frame, point
    return (
        a[0] * x + b[0] * y + c[0] * z,
        a[1] * x + b[1] * y + c[1] * z,
        a[2] * x + b[2] * y + c[2] * z,
    )


@cache
def points(size: int) -> dict[Point, int]:
    """Each sticker's centre, in the order of their numbers, with that number."""
    steps = range(1 - size, size, 2)
    centres = (
        carry(_FACE_AXES[face], (size, across, down))
        for face in FACES
        for down in steps
        for across in steps
    )
    return {centre: number for number, centre in enumerate(centres)}


def quarter_turn(side: str) -> Frame:
    """Clockwise, for someone who looks at that side."""
    normal = NORMALS[side]
    x, y, z = (axis if dot(axis, normal) else cross(axis, normal) for axis in _UNIT_AXES)
    return x, y, z


@cache
def layer_turns(size: int, side: str) -> tuple[tuple[list[int], list[int]], ...]:
    """For each layer from `side` inward: its stickers, and where a quarter turn takes them."""
    numbers, frame, normal = points(size), quarter_turn(side), NORMALS[side]
    layers: tuple[tuple[list[int], list[int]], ...] = tuple(([], []) for _ in range(size))
    for point, number in numbers.items():
        sources, targets = layers[min(size - 1, (size - dot(point, normal)) // 2)]
        sources.append(number)
        targets.append(numbers[carry(frame, point)])
    return layers


def frames() -> Iterator[Frame]:
    """The cube's 48 symmetries, the identity first."""
    for axes in permutations(_UNIT_AXES):
        for signs in product((1, -1), repeat=3):
            x, y, z = ((a[0] * s, a[1] * s, a[2] * s) for a, s in zip(axes, signs, strict=True))
            yield x, y, z


def is_rotation(frame: Frame) -> bool:
    return cross(frame[0], frame[1]) == frame[2]


@cache
def rotations() -> list[Frame]:
    return list(filter(is_rotation, frames()))


def whole_cube(size: int, frame: Frame) -> Sources:
    """The permutation that carries the whole cube by `frame`."""
    numbers = points(size)
    return inverse([numbers[carry(frame, point)] for point in numbers])


def turn_face(face: Sequence[Label], size: int) -> list[Label]:
    """One face's stickers after a quarter turn clockwise."""
    return [face[(size - 1 - column) * size + row] for row in range(size) for column in range(size)]
