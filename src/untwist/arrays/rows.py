"""Checking an array of states, and working through it a slice at a time so that memory is flat."""

from __future__ import annotations

from collections.abc import Callable
from math import isqrt
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from untwist.cube.cube import Cube
from untwist.engine.workers import in_slices, thread_count
from untwist.errors import InputError
from untwist.limits import MAX_CUBE_SIZE
from untwist.notation.cubes import FACES

States = NDArray[np.uint8]
Product = TypeVar("Product")

# A slice and what is made from it stay in a core's own cache.
_BYTES_AT_ONCE = 400_000
_LETTERS = bytes.maketrans(bytes(range(len(FACES))), FACES.encode())


def integers(value: object, what: str) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except (ValueError, TypeError):
        raise InputError(f"the {what} must be an array, with rows of one length") from None
    if array.dtype.kind not in "iu":
        given = array.dtype if isinstance(value, np.ndarray) else f"this {type(value).__name__}"
        raise InputError(f"the {what} must be an array of integers, not {given}")
    return array


def rows_at_once(width: int) -> int:
    return max(1, _BYTES_AT_ONCE // max(1, width))


class Bounds(NamedTuple):
    least: int
    most: int
    #: In words, for an error.
    rule: str
    barred: int | None = None

    def hold(self, array: NDArray[Any]) -> bool:
        may_be_low = array.dtype.kind == "i" and array.min(initial=0) < self.least
        highest = array.max(initial=0)
        has_barred = self.barred is not None and highest >= self.barred and self.barred in array
        return not (may_be_low or highest > self.most or has_barred)

    def checked(self, array: NDArray[Any], start: int, stop: int, what: str) -> NDArray[Any]:
        """Some rows. Whichever thread meets a fault, the error names the first in the array."""
        if self.hold(array[start:stop]):
            return array[start:stop]
        step = rows_at_once(array.shape[1])
        first = next(at for at in range(0, stop, step) if not self.hold(array[at : at + step]))
        some = array[first : first + step]
        is_faulty = (some < self.least) | (some > self.most) | (some == self.barred)
        row, column = np.argwhere(is_faulty)[0]
        raise InputError(
            f"row {first + row} of the {what} has {some[row, column]} in column {column}, "
            f"but {self.rule}"
        )


_FACE_NUMBERS = Bounds(0, len(FACES) - 1, "faces are numbered from 0 to 5")


class Rows:
    """States as a user gave them: of any integer type, and laid out in memory in any way."""

    def __init__(self, states: ArrayLike, threads: SupportsIndex | None) -> None:
        self.array, self.threads = integers(states, "states"), thread_count(threads)
        if self.array.ndim != 2:
            hint = "; for one state, pass state[None]" * (self.array.ndim == 1)
            raise InputError(
                f"the states must be a row for each cube, not {self.array.shape}{hint}"
            )
        self.count, self.width = self.array.shape
        self.size = isqrt(self.width // len(FACES))
        if self.width != len(FACES) * self.size**2 or not 2 <= self.size <= MAX_CUBE_SIZE:
            raise InputError(
                f"a row has 24, 54, 96 or 6n² stickers, for n up to {MAX_CUBE_SIZE}, "
                f"not {self.width}"
            )

    def take(self, start: int, stop: int) -> States:
        """Values are checked here, while the slice is in the cache anyway."""
        return np.ascontiguousarray(_FACE_NUMBERS.checked(self.array, start, stop, "states"), "u1")

    def each_slice(self, work: Callable[[int, int], Product], effort: int = 1) -> list[Product]:
        """`work(start, stop)`, on all threads. With more `effort` for a row, slices are shorter."""
        step = rows_at_once(self.width * effort)
        return in_slices(work, self.count, step, self.threads, lambda _: None)

    def cube(self, row: int) -> Cube:
        return Cube.of(self.take(row, row + 1).tobytes().translate(_LETTERS).decode(), self.size)
