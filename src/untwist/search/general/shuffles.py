"""Moves as byte shuffles, and the hash of a state."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Permutation
from untwist.engine.kernels import Array, Record, inline
from untwist.engine.vectors import (
    NO_PICK,
    WIDTH,
    Vector,
    differences,
    filled,
    half_at,
    load_at,
    multiply_add,
    picked_into,
    store_at,
    word,
)
from untwist.limits import MAX_PUZZLE_POINTS
from untwist.search.bloom import LOW_HALF

_HALF = WIDTH // 2
_MOST_VECTORS = -(-MAX_PUZZLE_POINTS // WIDTH)
# Odd numbers with well-mixed bits.
_A, _B, _C, _D = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F, 0x369DEA0F31A53F85)
_LOW_35_BITS = (1 << 35) - 1
#: A state of up to so many vectors takes every shuffle, needed or not, and then needs no loops.
_SMALL = 2

#: Each vector of the result gathers from some sixteen-byte pieces of the state, one a shuffle.
RECIPE = np.dtype(
    [
        ("vectors", "u4"),
        ("shuffles", "u4"),
        ("ends", "u4", _MOST_VECTORS),
        ("sources", "u4", 2 * _MOST_VECTORS**2),
    ]
)


class Shuffles(NamedTuple):
    recipe: NDArray[Any]
    #: By move, then shuffle: 32 bytes that say what it picks.
    picks: NDArray[np.uint8]

    @property
    def width(self) -> int:
        return WIDTH * int(self.recipe["vectors"][0])

    def padded(self, states: NDArray[Any]) -> NDArray[np.uint8]:
        result = np.zeros((len(states), self.width), np.uint8)
        result[:, : states.shape[1]] = states
        return result


def shuffles_for(permutations: Permutation) -> Shuffles:
    moves, points = permutations.shape
    vectors = max(1, -(-points // WIDTH))
    sources = np.full((moves, vectors * WIDTH), -1)
    sources[:, :points] = permutations
    recipe = np.zeros(1, RECIPE)
    picks: list[NDArray[np.uint8]] = []
    for vector, wanted in enumerate(np.split(sources, vectors, axis=1)):
        pieces, places = wanted // _HALF, (wanted % _HALF).astype(np.uint8)
        needed = sorted(set(pieces.ravel().tolist()) - {-1}) or [0]
        for piece in range(2 * vectors) if vectors <= _SMALL else needed:
            recipe["sources"][0, len(picks)] = piece * _HALF
            picks.append(np.where(pieces == piece, places, np.uint8(NO_PICK)))
        recipe["ends"][0, vector] = recipe["shuffles"] = len(picks)
        recipe["vectors"] = vector + 1
    return Shuffles(recipe, np.stack(picks, axis=1).ravel())


@inline
def _folded(total: int) -> int:
    return total ^ ((total >> 32) & LOW_HALF)


@inline
def _as_number(stirred: Vector) -> int:
    low = word(stirred, 0) * _A + word(stirred, 1) * _B
    total: int = low + word(stirred, 2) * _C + word(stirred, 3) * _D
    return total


@inline
def finished(total: int, salt: int) -> int:
    """A hash whose every bit depends on the whole state, and on the salt."""
    total = _folded(total) * _B + salt * _C
    total = (total ^ ((total >> 29) & _LOW_35_BITS)) * _D
    return _folded(total)


@inline
def digest(recipe: Record, states: Array, at: int) -> int:
    stirred = filled(0)
    for vector in range(recipe.vectors):
        stirred = multiply_add(stirred, _A, load_at(states, at + WIDTH * vector))
    return _as_number(stirred)


@inline
def make_small_move(
    vectors: int, picks: Array, move: int, states: Array, source: int, target: int
) -> tuple[int, bool]:
    """`make_move` for a number of vectors that the compiler knows, up to _SMALL."""
    halves, stirred, changes = 2 * vectors, filled(0), 0
    for vector in range(vectors):
        result = filled(0)
        for half in range(halves):
            pick = load_at(picks, ((move * vectors + vector) * halves + half) * WIDTH)
            result = picked_into(result, half_at(states, source + half * _HALF), pick)
        store_at(states, target + WIDTH * vector, result)
        changes |= differences(result, load_at(states, source + WIDTH * vector))
        stirred = multiply_add(stirred, _A, result)
    return _as_number(stirred), changes != 0


@inline
def make_move(
    recipe: Record, picks: Array, move: int, states: Array, source: int, target: int
) -> tuple[int, bool]:
    """Write the moved state. Return its digest, and whether the move changed anything."""
    first_pick, stirred = move * recipe.shuffles, filled(0)
    changes = done = 0
    for vector in range(recipe.vectors):
        result = filled(0)
        while done < recipe.ends[vector]:
            half = half_at(states, source + recipe.sources[done])
            result = picked_into(result, half, load_at(picks, (first_pick + done) * WIDTH))
            done += 1
        store_at(states, target + WIDTH * vector, result)
        changes |= differences(result, load_at(states, source + WIDTH * vector))
        stirred = multiply_add(stirred, _A, result)
    return _as_number(stirred), changes != 0


@inline
def are_equal(recipe: Record, states: Array, at: int, others: Array, other_at: int) -> bool:
    changes = 0
    for vector in range(recipe.vectors):
        offset = WIDTH * vector
        changes |= differences(load_at(states, at + offset), load_at(others, other_at + offset))
    return changes == 0
