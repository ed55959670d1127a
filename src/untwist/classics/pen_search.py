"""PenPuzzle's search: breadth first from both ends, over positions up to symmetry.

A position is an array of levels by sides, with 0 for the gap and colours from 1. Turning the
whole puzzle or renaming its colours changes nothing, so a position's *key* is taken with the gap
on the first side and the colours numbered as they first appear.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Positions = NDArray[np.uint8]
Keys = NDArray[np.int64]

_AT_ONCE = 20_000


class PenAction(NamedTuple):
    """Rotate `level` by `step` sides, or with no level, move the gap by `step` levels."""

    level: int | None
    step: int


def position_count(sides: int, levels: int) -> int:
    """Up to symmetry."""
    alike = prod([factorial(levels)] * sides) * factorial(sides)
    return levels * factorial(sides * levels) // alike


def actions(levels: int) -> list[PenAction]:
    return [PenAction(level, step) for level in (*range(levels), None) for step in (1, -1)]


def gaps(positions: Positions) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The level and the side of each gap."""
    return np.divmod(positions.reshape(len(positions), -1).argmin(axis=1), positions.shape[2])


def after(positions: Positions, action: PenAction) -> Positions:
    """A shift off the end of the puzzle leaves the position as it is."""
    result = positions.copy()
    if action.level is not None:
        result[:, action.level] = np.roll(positions[:, action.level], action.step, axis=1)
        return result
    each, (level, side) = np.arange(len(positions)), gaps(positions)
    source = (level + action.step).clip(0, positions.shape[1] - 1)
    result[each, level, side] = positions[each, source, side]
    result[each, source, side] = 0
    return result


def with_each_plate_removed(puzzle: Positions) -> Positions:
    kept = 1 - np.eye(puzzle.size, dtype=np.uint8)
    return (kept * puzzle.ravel()).reshape(-1, *puzzle.shape)


def keys_of(positions: Positions) -> Keys:
    count, _, sides = positions.shape
    columns = (gaps(positions)[1][:, None] + np.arange(sides)) % sides
    plates = np.take_along_axis(positions, columns[:, None, :], axis=2).reshape(count, -1)
    firsts = (plates[:, None, :] == np.arange(1, sides + 1, dtype=np.uint8)[:, None]).argmax(axis=2)
    names = np.zeros((count, sides + 1), np.int64)
    names[:, 1:] = firsts.argsort(axis=1).argsort(axis=1) + 1
    keys: Keys = np.take_along_axis(names, plates, axis=1) @ (sides + 1) ** np.arange(
        plates.shape[1]
    )
    return keys


def _positions_of(keys: Keys, shape: tuple[int, ...]) -> Positions:
    levels, sides = shape
    digits = keys[:, None] // (sides + 1) ** np.arange(levels * sides) % (sides + 1)
    return digits.astype(np.uint8).reshape(-1, levels, sides)


def _neighbours(keys: Keys, shape: tuple[int, ...]) -> Keys:
    positions = _positions_of(keys, shape)
    return keys_of(np.concatenate([after(positions, action) for action in actions(shape[0])]))


def _among(ascending: Keys, keys: Keys) -> NDArray[np.bool_]:
    if not len(ascending):
        return np.zeros(len(keys), np.bool_)
    found: NDArray[np.bool_] = ascending.take(ascending.searchsorted(keys), mode="clip") == keys
    return found


def _distinct(keys: Keys) -> Keys:
    keys = np.sort(keys)
    return keys.compress(np.diff(keys, prepend=-1) != 0)


def _grown(rings: list[Keys], shape: tuple[int, ...]) -> Keys:
    """The ring one step further out. Actions can be undone, so two rings are all that can recur."""
    parts = []
    for start in range(0, len(rings[-1]), _AT_ONCE):
        keys = _distinct(_neighbours(rings[-1][start : start + _AT_ONCE], shape))
        parts.append(keys[~np.any([_among(ring, keys) for ring in rings[-2:]], axis=0)])
    return _distinct(np.concatenate(parts))


@lru_cache(maxsize=8)
def _rings_near_solved(shape: tuple[int, ...]) -> tuple[Keys, ...]:
    """As many as are quick to make, which for the statement's own sizes is all."""
    levels, sides = shape
    solved = np.tile(np.arange(1, sides + 1, dtype=np.uint8), (levels, 1))
    rings = [_distinct(keys_of(with_each_plate_removed(solved)))]
    while 0 < len(rings[-1]) <= _AT_ONCE // 2:
        rings.append(_grown(rings, shape))
    return tuple(rings)


class Meeting(NamedTuple):
    """The rings around both ends, up to a key that lies in the last of each."""

    key: Keys
    from_start: list[Keys]
    from_solved: list[Keys]

    @property
    def seconds(self) -> int:
        return len(self.from_start) + len(self.from_solved) - 2

    def route(self, shape: tuple[int, ...]) -> list[int]:
        """The keys along one shortest solution."""

        def inward(rings: list[Keys]) -> Iterator[int]:
            key = self.key
            for ring in reversed(rings[:-1]):
                near = _neighbours(key, shape)
                key = near[_among(ring, near)][:1]
                yield int(key[0])

        return [*reversed([*inward(self.from_start)]), int(self.key[0]), *inward(self.from_solved)]


def meet(puzzle: Positions) -> Meeting:
    from_start = [_distinct(keys_of(with_each_plate_removed(puzzle)))]
    from_solved = list(_rings_near_solved(puzzle.shape))
    first_unchecked = 0
    while True:
        for distance in range(first_unchecked, len(from_solved)):
            common = from_start[-1][_among(from_solved[distance], from_start[-1])]
            if len(common):
                return Meeting(common[:1], from_start, from_solved[: distance + 1])
        smaller = min(from_start, from_solved, key=lambda rings: len(rings[-1]))
        smaller.append(_grown(smaller, puzzle.shape))
        first_unchecked = len(from_solved) - 1
