"""The cubie level in a kernel: a 3x3x3 as the 32 bytes of a vector register.

The first half holds the edges and the second the corners, a byte a slot as in `cube.pieces`. Spare
lanes hold their own numbers, so multiplying two cubes is a byte shuffle and an addition. `cubie` is
a record of CUBIE_TABLES.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import permutations
from typing import Any

import numpy as np

from untwist.cube.pieces import SOLVED, TURNED
from untwist.engine.kernels import Array, Record, inline
from untwist.engine.vectors import (
    Vector,
    add_modulo,
    bit_plane,
    differences,
    load,
    masked,
    shuffle,
    store,
)
from untwist.geometry.permutations import inverse
from untwist.search.cube3 import coordinates
from untwist.search.cube3.coordinates import IDENTITY, SLICE_EDGES, Cubes, between, rank, solved
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, following
from untwist.search.cube3.symmetry import AXES, DIRECTIONS, axis_rotations

LANES = 32
FIRST_CORNER = 16
EDGE_WORD, SLICE_WORD, CORNER_WORD = 0, 1, 2
_TURN_BITS = 3 * TURNED
_SPARE_EDGES, _SPARE_CORNERS = bytes(range(12, 16)), bytes(range(8, 16))

CUBIE_TABLES = np.dtype(
    [
        ("moves", "u1", (MOVE_COUNT + 1, LANES)),  # the last is no move
        ("rotations", "u1", (AXES, LANES)),
        ("rotations_back", "u1", (AXES, LANES)),
        ("moduli", "u1", LANES),
        ("after", "u4", MOVE_COUNT + 1),
        ("slice_of_mask", "u2", 1 << 12),
        ("ternary", "u2", 1 << 7),  # bits read as digits in base 3
        # A permutation of eight is ranked by its halves, each packed as four times three bits.
        ("head_rank", "u2", 1 << 12),
        ("tail_rank", "u1", 1 << 12),
    ],
    align=True,
)


def lanes_of(pieces: bytes) -> bytes:
    return pieces[:12] + _SPARE_EDGES + pieces[12:] + _SPARE_CORNERS


def as_lanes(cubes: Cubes) -> Cubes:
    lanes = np.tile(np.frombuffer(lanes_of(SOLVED), np.uint8), (len(cubes), 1))
    lanes[:, :12], lanes[:, FIRST_CORNER : FIRST_CORNER + 8] = cubes[:, :12], cubes[:, 12:]
    return lanes


def lanes_made_by(permutations: Iterable[coordinates.Stickers]) -> Cubes:
    return as_lanes(np.vstack([between(IDENTITY, solved(), each) for each in permutations]))


def fill_cubie_tables(cubie: Any) -> None:
    cubie["moves"] = lanes_made_by((*coordinates.MOVES, IDENTITY))
    cubie["rotations"] = lanes_made_by(axis_rotations())
    cubie["rotations_back"] = lanes_made_by(map(inverse, axis_rotations()))
    cubie["moduli"] = [2 * TURNED] * FIRST_CORNER + [3 * TURNED] * FIRST_CORNER
    cubie["after"] = [*following(), ALL_MOVES]
    cubie["slice_of_mask"] = coordinates.choice_ranks(12, SLICE_EDGES)
    cubie["ternary"] = [int(f"{bits:b}", 3) for bits in range(1 << 7)]
    heads = list(permutations(range(8), 4))
    packed = np.array(heads) @ 8 ** np.arange(4)
    cubie["head_rank"][packed] = np.arange(len(heads)) * 24
    cubie["tail_rank"][packed] = rank(np.array(heads))


@inline
def compose(cubie: Record, first: Vector, second: Vector) -> Vector:
    return add_modulo(shuffle(first, second), masked(second, _TURN_BITS), load(cubie.moduli))


@inline
def on_axis(cubie: Record, cube: Vector, axis: int) -> Vector:
    turned = compose(cubie, load(cubie.rotations_back[axis]), cube)
    return compose(cubie, turned, load(cubie.rotations[axis]))


@inline
def write_directions(cubie: Record, cube: Array, directions: Array) -> int:
    """The cube on each axis, and then its inverse on each. Return a bit for each that is new.

    A symmetric cube looks the same in several directions.
    """
    for lane in range(LANES):
        half = lane & FIRST_CORNER
        order = 3 if half else 2
        turn = (order - cube[lane] // TURNED) % order
        directions[AXES, half + cube[lane] % TURNED] = lane - half + TURNED * turn
    inverse = load(directions[AXES])
    distinct = (1 << DIRECTIONS) - 1
    for direction in range(DIRECTIONS):
        store(
            directions[direction],
            on_axis(cubie, load(cube) if direction < AXES else inverse, direction % AXES),
        )
        for earlier in range(direction):
            if not differences(load(directions[direction]), load(directions[earlier])):
                distinct &= ~(1 << direction)
    return distinct


@inline
def orientations(cubie: Record, cube: Vector) -> tuple[int, int, int]:
    """The flip, twist and slice coordinates."""
    once, twice = bit_plane(cube, 4), bit_plane(cube, 5)
    corners_once, corners_twice = (once >> FIRST_CORNER) & 127, (twice >> FIRST_CORNER) & 127
    twist = cubie.ternary[corners_once] + 2 * cubie.ternary[corners_twice]
    return once & 2047, twist, cubie.slice_of_mask[bit_plane(cube, 3) & 4095]


@inline
def pack(eight_bytes: int) -> int:
    """The low three bits of each byte, as twelve bits in each half of the word."""
    bits = eight_bytes & 0x0707070707070707
    bits = (bits | (bits >> 5)) & 0x003F003F003F003F
    return (bits | (bits >> 10)) & 0x00000FFF00000FFF


@inline
def perm_coordinate(cubie: Record, eight_bytes: int) -> int:
    halves = pack(eight_bytes)
    rank: int = cubie.head_rank[halves & 4095] + 1 * cubie.tail_rank[halves >> 32]
    return rank
