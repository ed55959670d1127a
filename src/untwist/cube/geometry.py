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

Pieces are two units wide, so that every sticker's centre has whole coordinates. A permutation lists
*sources*: for each place, the place that its sticker came from.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import permutations, product
from typing import TYPE_CHECKING, TypeVar

from untwist.errors import InputError
from untwist.geometry.permutations import inverse
from untwist.geometry.solids import CUBE
from untwist.geometry.space import Vector, cross, dot
from untwist.limits import MAX_STICKERS_MOVED
from untwist.notation.cubes import cube_notation
from untwist.notation.moves import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Label = TypeVar("Label")
Point = tuple[int, int, int]
#: A rotation or reflection, as the images of the x, y and z axes.
Frame = tuple[Point, Point, Point]
Sources = tuple[int, ...]

_UNIT_AXES: Frame = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_BYTES = bytes(range(256))


def _whole(vector: Vector) -> Point:
    return round(vector[0]), round(vector[1]), round(vector[2])


NORMALS = {face.name: _whole(face.normal) for face in CUBE.faces}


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
    faces = [(_whole(face.normal), _whole(face.right), _whole(face.down)) for face in CUBE.faces]
    centres = (carry(face, (size, x, y)) for face in faces for y in steps for x in steps)
    return {centre: number for number, centre in enumerate(centres)}


def frames() -> Iterator[Frame]:
    """The cube's 48 symmetries, the identity first."""
    for axes in permutations(_UNIT_AXES):
        for signs in product((1, -1), repeat=3):
            x, y, z = ((a[0] * s, a[1] * s, a[2] * s) for a, s in zip(axes, signs, strict=True))
            yield x, y, z


@cache
def rotations() -> list[Frame]:
    return [(x, y, z) for x, y, z in frames() if cross(x, y) == z]


def whole_cube(size: int, frame: Frame) -> Sources:
    """The permutation that carries the whole cube by `frame`."""
    numbers = points(size)
    return inverse([numbers[carry(frame, point)] for point in numbers])


def turn_face(face: Sequence[Label], size: int) -> list[Label]:
    """One face's stickers after a quarter turn clockwise."""
    return [face[(size - 1 - column) * size + row] for row in range(size) for column in range(size)]


@cache
def _quarter_turn(size: int, side: str) -> tuple[Sources, list[int]]:
    """The whole cube turned clockwise at this side, and each sticker's layer, from 1 there."""
    normal = NORMALS[side]
    x, y, z = (axis if dot(axis, normal) else cross(axis, normal) for axis in _UNIT_AXES)
    layers = [min(size, (size - dot(point, normal)) // 2 + 1) for point in points(size)]
    return whole_cube(size, (x, y, z)), layers


def permutation_of(moves: Sequence[Move], size: int) -> Sequence[int]:
    count = 6 * size * size
    if count > len(_BYTES):
        return _large_permutation(moves, size)
    # Up to the 6x6x6 a sticker's number fits in a byte, so `translate` composes permutations.
    steps = map(_byte_tables(size).__getitem__, reversed(moves))
    return reduce(bytes.translate, steps, _BYTES[:count])


class _ByteTables(dict[Move, bytes]):
    def __init__(self, size: int) -> None:
        self.size = size

    def __missing__(self, move: Move) -> bytes:
        side, first, last = cube_notation(self.size).block(move.face)
        sources, layers = _quarter_turn(self.size, side)
        turned = [sources[at] if first <= layer <= last else at for at, layer in enumerate(layers)]
        quarter = bytes(turned) + _BYTES[len(turned) :]
        self[move] = reduce(bytes.translate, [quarter] * (move.amount % 4), _BYTES)
        return self[move]


_byte_tables = cache(_ByteTables)


@lru_cache(maxsize=8)
def layer_places(size: int, side: str) -> tuple[NDArray[np.intp], list[int]]:
    """Each sticker's place after 0 to 3 quarter turns, layer by layer, and where layers start."""
    import numpy as np

    sources, layers = _quarter_turn(size, side)
    places, targets = [np.argsort(layers, kind="stable")], np.argsort(sources)
    for _ in range(3):
        places.append(targets[places[-1]])
    return np.array(places), np.bincount(layers).cumsum().tolist()


def carried_by(move: Move, size: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The stickers that a move carries, and where it takes them."""
    side, first, last = cube_notation(size).block(move.face)
    places, starts = layer_places(size, side)
    block = slice(starts[first - 1], starts[last])
    return places[0, block], places[move.amount % 4, block]


def _large_permutation(moves: Sequence[Move], size: int) -> list[int]:
    import numpy as np

    counts = Counter(moves)
    steps = {move: carried_by(move, size) for move in counts}
    moved = sum(times * len(steps[move][0]) for move, times in counts.items())
    if moved > MAX_STICKERS_MOVED:
        raise InputError(
            f"these moves carry {moved:,} stickers in all; the limit is {MAX_STICKERS_MOVED:,}"
        )
    result = np.arange(6 * size * size)
    for sources, targets in map(steps.__getitem__, moves):
        result[targets] = result[sources]
    permutation: list[int] = result.tolist()
    return permutation
