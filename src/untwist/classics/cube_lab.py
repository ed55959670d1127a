"""The cube lab's `Face` and `Rubik`, under the lab's own method names.

A Rubik's grid lists the top, left, front, right, down and back faces. The back face is unfolded
below the down face, so it is half a turn from where the usual net has it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from typing import Any

from untwist.cube.cube import Cube
from untwist.cube.geometry import turn_face
from untwist.cube.surface import cube_surface
from untwist.errors import InputError
from untwist.io.stickers import layouts
from untwist.notation import pasted
from untwist.notation.cubes import FACE_TURNS
from untwist.notation.moves import Move

_BLANK = "......"
_TURNS = {str(move): move for move in FACE_TURNS}
_MOST_DIGITS = 100


def _flattened(grid: Any, shape: tuple[int, ...], where: str = "grid") -> list[int]:
    if not shape:
        if not isinstance(grid, Integral) or int(grid) < 1:
            raise InputError(f"{where} must be a whole number from 1 up, not {grid!r}")
        return [int(grid)]
    if isinstance(grid, str) or not hasattr(grid, "__len__") or len(grid) != shape[0]:
        raise InputError(f"{where} must be a list of {shape[0]}")
    return [n for i, part in enumerate(grid) for n in _flattened(part, shape[1:], f"{where}[{i}]")]


def _rows(numbers: Sequence[int]) -> list[list[int]]:
    return [list(numbers[start : start + 3]) for start in (0, 3, 6)]


class Face:
    """Nine numbers in a 3 x 3 grid. It never changes: each method returns a new object."""

    def __init__(self, grid: Sequence[Sequence[int]]) -> None:
        self._numbers = tuple(_flattened(grid, (3, 3)))

    def rotateRight(self) -> Face:
        return Face(_rows(turn_face(self._numbers, 3)))

    def rotateHalf(self) -> Face:
        return self.rotateRight().rotateRight()

    def rotateLeft(self) -> Face:
        return self.rotateHalf().rotateRight()

    def getGrid(self) -> list[list[int]]:
        return _rows(self._numbers)

    def toString(self) -> str:
        return "\n".join("".join(f"{number:02d}" for number in row) for row in self.getGrid())

    def __str__(self) -> str:
        return self.toString()

    def __repr__(self) -> str:
        return f"Face({self.getGrid()})"

    def __eq__(self, other: object) -> bool:
        return self.getGrid() == other.getGrid() if isinstance(other, Face) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._numbers)


def _making(move: str) -> Callable[[Rubik], Rubik]:
    def method(self: Rubik) -> Rubik:
        return Rubik.from_cube(self.to_cube().apply(move))

    method.__doc__ = f"A new Rubik, after the move {move}."
    return method


class Rubik:
    """Six faces of nine numbers. It never changes: each method returns a new object."""

    def __init__(self, grid: Sequence[Sequence[Sequence[int]]]) -> None:
        self._numbers = tuple(_flattened(grid, (6, 3, 3)))

    @classmethod
    def from_cube(cls, cube: Cube) -> Rubik:
        """Numbers are kept. Other stickers become 1 to 6, by their faces in the lab's order."""
        if not isinstance(cube, Cube) or cube.size != 3:
            raise InputError("a Rubik is made from a 3x3x3 Cube")
        stickers: Sequence[Any] = cube.stickers
        if not all(isinstance(sticker, Integral) and int(sticker) > 0 for sticker in stickers):
            stickers = [layouts.LAB_FACES.index(face) + 1 for face in cube.facelets]
        return _rubik([stickers[place] for place in layouts.places("lab", cube_surface(3))])

    def to_cube(self) -> Cube:
        """A Cube that carries these numbers as its stickers."""
        return Cube.from_stickers(layouts.arrange(self._numbers, "lab", cube_surface(3)))

    viewRight, viewLeft, viewUp, viewDown = _making("y"), _making("y'"), _making("x'"), _making("x")
    frontfaceRight, frontfaceLeft, frontfaceHalf = _making("F"), _making("F'"), _making("F2")
    rightfaceRight, rightfaceLeft, rightfaceHalf = _making("R"), _making("R'"), _making("R2")
    leftfaceRight, leftfaceLeft, leftfaceHalf = _making("L"), _making("L'"), _making("L2")
    upfaceRight, upfaceLeft, upfaceHalf = _making("U"), _making("U'"), _making("U2")
    downfaceRight, downfaceLeft, downfaceHalf = _making("D"), _making("D'"), _making("D2")
    backfaceRight, backfaceLeft, backfaceHalf = _making("B"), _making("B'"), _making("B2")

    def getGrid(self) -> list[list[list[int]]]:
        return _faces(self._numbers)

    def toString(self) -> str:
        top, left, front, right, down, back = (str(Face(f)).splitlines() for f in self.getGrid())
        band = ["".join(parts) for parts in zip(left, front, right, strict=True)]
        above, below = ([_BLANK + row + _BLANK for row in rows] for rows in (top, down + back))
        return "\n".join(above + band + below)

    def __str__(self) -> str:
        return self.toString()

    def __repr__(self) -> str:
        return f"Rubik({self.getGrid()})"

    def __eq__(self, other: object) -> bool:
        return self.getGrid() == other.getGrid() if isinstance(other, Rubik) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._numbers)


def _faces(numbers: Sequence[int]) -> list[list[list[int]]]:
    return [_rows(numbers[start : start + 9]) for start in range(0, 54, 9)]


def _rubik(numbers: Sequence[int]) -> Rubik:
    return Rubik(_faces(numbers))


def after_input(lines: Iterable[str]) -> Rubik:
    """The lab's `Main`: 54 numbers, and then turns until the input ends."""
    numbers: list[int] = []
    cube = None
    line_number = 1
    for line_number, line in enumerate(lines, 1):
        turns: list[Move] = []
        for word in pasted.plain_characters(line).split():
            if cube is None:
                numbers.append(_number(word, line_number, len(numbers)))
                cube = _rubik(numbers).to_cube() if len(numbers) == 54 else None
            elif word in _TURNS:
                turns.append(_TURNS[word])
            else:
                raise InputError(
                    f"line {line_number}: {word[:20]!r} is not a turn; after the 54 numbers come "
                    "F, R, U, L, B or D, alone or with ' or 2"
                )
        for start in range(0, len(turns), 10_000):
            cube = cube and cube.apply(turns[start : start + 10_000])
    if cube is None:
        raise InputError(f"line {line_number}: the input ends after {len(numbers)} of 54 numbers")
    return Rubik.from_cube(cube)


def _number(word: str, line: int, count: int) -> int:
    digits = word.lstrip("+-")
    if not (digits.isascii() and digits.isdigit() and len(word) - len(digits) < 2):
        raise InputError(f"line {line}: {word[:20]!r} is not a number, after {count} of 54 numbers")
    if len(digits) > _MOST_DIGITS or int(word) < 1:
        raise InputError(f"line {line}: {word[:20]} is below 1 or has over {_MOST_DIGITS} digits")
    return int(word)
