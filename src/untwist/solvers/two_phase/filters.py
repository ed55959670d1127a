"""Phase 2's pruning tables: for each radius, a Bloom filter of the cubes that near to solved.

The subgroup has 20 billion cubes. Only 144 million are within ten moves, and symmetry leaves a
sixteenth of those. A filter of them rules out nearly every other cube in one probe.
"""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from untwist.cube.pieces import TURNED
from untwist.engine.intrinsics import prefetch, trailing_zeros
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Meter
from untwist.engine.vectors import Vector, load, shuffle, word
from untwist.geometry.permutations import inverse
from untwist.search.bloom import LOW_HALF, bits_of, word_of
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.coordinates import CORNER_PERM, Cubes, as_number, bit_mask
from untwist.search.cube3.cubie import (
    CORNER_WORD,
    EDGE_WORD,
    SLICE_WORD,
    as_lanes,
    lanes_made_by,
    perm_coordinate,
)
from untwist.search.cube3.face_turns import SUBGROUP
from untwist.solvers.two_phase.records import FILTER_RADIUS, FILTER_WORDS, TABLES

# Odd numbers with well-mixed bits.
_A, _B = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D
_PRODUCTS_AT_ONCE = 1 << 21


@inline
def _symmetries(tables: Record, cube: Vector) -> int:
    """A bit for each symmetry that takes the cube's corners to their class's representative."""
    corners = perm_coordinate(tables.cubie, word(cube, CORNER_WORD))
    return signed(tables.to_representative[unsigned(corners)])


@inline
def _hash_of_conjugate(tables: Record, cube: Vector, symmetries: int) -> int:
    """By the first of the symmetries. No piece is turned, so every byte is below 16."""
    back, forth = tables.symmetries[0], tables.symmetries[1]
    first = unsigned(trailing_zeros(symmetries))
    cube = shuffle(shuffle(load(back[first]), cube), load(forth[first]))
    mixed = (word(cube, EDGE_WORD) | (word(cube, CORNER_WORD) << 4)) * _A
    mixed = (mixed ^ ((mixed >> 32) & LOW_HALF) ^ word(cube, SLICE_WORD)) * _B
    hashed: int = mixed ^ ((mixed >> 32) & LOW_HALF)
    return hashed


@inline
def hash_of(tables: Record, cube: Vector) -> int:
    return _hash_of_conjugate(tables, cube, _symmetries(tables, cube))


@kernel
def add_products(
    all_tables: Annotated[Array, reads(TABLES)],
    firsts: Annotated[Array, reads(np.uint8, 2)],
    seconds: Annotated[Array, reads(np.uint8, 2)],
    words: Annotated[Array, writes(np.int64)],
    hashes: Annotated[Array, writes(np.int64)],
    start: int,
    stop: int,
) -> int:
    """Add the first cubes from `start` to `stop`, each followed by each of the second."""
    for first in range(start, stop):
        count = 0
        for second in range(len(seconds)):
            cube = shuffle(load(firsts[first]), load(seconds[second]))
            symmetries = _symmetries(all_tables[0], cube)
            while symmetries:  # symmetric corners leave a conjugate of the cube several to pick
                hashed = _hash_of_conjugate(all_tables[0], cube, symmetries)
                hashes[unsigned(count)] = hashed
                prefetch(words, word_of(hashed, len(words)))
                symmetries &= symmetries - 1
                count += 1
        for index in range(count):
            words[unsigned(word_of(hashes[index], len(words)))] |= bits_of(hashes[index])
    return 0


def _distinct(cubes: Cubes, images: list[Cubes]) -> Cubes:
    """One cube of each class, where `images` are all the cubes under each symmetry."""
    # In the subgroup, the last corner and the last edge of each kind follow from the others.
    telling = [*range(7), *range(8, 11), *range(12, 19)]
    numbers = np.min([as_number(each[:, telling], 12) for each in images], axis=0)
    return cubes[np.unique(numbers, return_index=True)[1]]


def fill_filters(all_tables: NDArray[Any], meter: Meter) -> None:
    """A cube within a radius is the product of two that are each within about half of it."""
    tables, symmetries = all_tables[0], symmetry.ud_symmetries()
    back = tuple(map(inverse, symmetries))
    tables["symmetries"] = np.array([lanes_made_by(back), lanes_made_by(symmetries)]) % TURNED
    images = CORNER_PERM.symmetry_table(symmetries)
    tables["to_representative"] = bit_mask((images == images.min(axis=0)).T)
    tables["filter_starts"][1:] = np.cumsum(FILTER_WORDS)

    within = [coordinates.solved()]
    while len(within) <= (FILTER_RADIUS + 1) // 2:
        cubes = np.vstack([within[-1], coordinates.turned(within[-1], SUBGROUP)])
        within.append(_distinct(cubes, [cubes]))
    classes = [_distinct(c, [coordinates.conjugated(c, s) for s in symmetries]) for c in within]
    add = add_products.load(meter.monitor).on(all_tables)
    for radius, words in enumerate(np.split(tables["filters"], tables["filter_starts"][1:-1])):
        firsts, seconds = as_lanes(classes[(radius + 1) // 2]), as_lanes(within[radius // 2])
        hashes = np.empty(len(seconds) * len(symmetries), np.int64)
        add_some = add.on(firsts, seconds, words, hashes)
        step = _PRODUCTS_AT_ONCE // len(seconds)
        for start in range(0, len(firsts), step):
            add_some(start, min(start + step, len(firsts)))
            meter.advance(start / len(firsts) * (radius == FILTER_RADIUS))
