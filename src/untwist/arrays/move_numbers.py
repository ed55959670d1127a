"""One numbering of moves for cubes of every size.

Each *block* of layers has 18 numbers, in the order of the face turns. Blocks are ordered by their
innermost layer and then their outermost: R, Rw, 2R, 3Rw, 2-3Rw, 3R, and so on. So a smaller cube's
numbers come first, and mean the same on every larger one.

The first 18 are the numbers of the 3x3x3's `MoveSet`. The rest are a formula, since a large cube
has far more blocks than a move set may have generators.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isqrt
from typing import Any, SupportsIndex, overload

import numpy as np

from untwist.errors import InputError
from untwist.limits import MAX_CUBE_SIZE
from untwist.notation.alg import moves_for
from untwist.notation.cubes import FACE_TURNS, FACES, OPPOSITE, CubeNotation, cube_notation
from untwist.notation.moves import Move

#: It is `Uw`, but also `len(MOVES)`, which models pad with. On these sizes it is taken for neither.
AMBIGUOUS, AMBIGUOUS_UP_TO = len(FACE_TURNS), 3
_LARGEST = cube_notation(MAX_CUBE_SIZE)


def move_count(size: int) -> int:
    return len(FACE_TURNS) * size * (size + 1) // 2


def number_type(size: int) -> np.dtype[Any]:
    return np.min_scalar_type(-move_count(size))


def layers_of(block: int) -> tuple[int, int]:
    """The first and the last, counted from 1."""
    last = (isqrt(8 * block + 1) + 1) // 2
    return block - last * (last - 1) // 2 + 1, last


def move_numbered(number: int) -> Move:
    block, turn = divmod(number, len(FACE_TURNS))
    (first, last), (side, amount) = layers_of(block), FACE_TURNS[turn]
    return Move(_LARGEST.face(f"{first}-{last}{side}w"), amount)


def number_of(move: Move, notation: CubeNotation) -> int:
    side, first, last = notation.block(move.face)
    number = _number(side, first, last, move.amount)
    if number == AMBIGUOUS and notation.size <= AMBIGUOUS_UP_TO:  # the same layers, from below
        return _number(OPPOSITE[side], notation.size - 1, notation.size, -move.amount)
    return number


def _number(side: str, first: int, last: int, amount: int) -> int:
    turn = 3 * FACES.index(side) + amount % 4 - 1
    return move_count(last - 1) + len(FACE_TURNS) * (first - 1) + turn


class MoveNames(Sequence[str]):
    """The 18 face turns. The higher numbers that wide and slice moves have can be looked up too."""

    def __len__(self) -> int:
        return len(FACE_TURNS)

    def __iter__(self) -> Iterator[str]:
        return map(str, FACE_TURNS)

    @overload
    def __getitem__(self, number: SupportsIndex) -> str: ...
    @overload
    def __getitem__(self, number: slice) -> tuple[str, ...]: ...
    def __getitem__(self, number: SupportsIndex | slice) -> str | tuple[str, ...]:
        if isinstance(number, slice):
            return tuple(self)[number]
        if not 0 <= number.__index__() < move_count(MAX_CUBE_SIZE):
            raise IndexError(f"no move has the number {number}; in a row of moves, -1 is padding")
        return str(move_numbered(number.__index__()))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        with suppress(InputError):
            for move in moves_for(str(value), _LARGEST)[:1]:
                if move.amount % 4 and self[number := number_of(move, _LARGEST)] == str(value):
                    return number
        raise InputError(f"{value!r} has no number; moves are named as in R, R2, R', Rw, 3Rw or 2R")

    def __repr__(self) -> str:
        return repr(tuple(self))


MOVES = MoveNames()
