"""Kernel helpers for a 3x3x3 in a vector register. `basics` is a record of `cube_layout.BASICS`."""

from __future__ import annotations

from untwist.cube.pieces import TURNED
from untwist.engine.intrinsics import count_ones, trailing_zeros
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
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
from untwist.search.cube3.cube_layout import FIRST_CORNER, LANES
from untwist.search.cube3.symmetry import AXES, VIEWS

EDGE_WORD, SLICE_WORD, CORNER_WORD = 0, 1, 2
MOVE_BITS = 8
MOVE_MASK = (1 << MOVE_BITS) - 1
#: `list_moves` may write this far past the end of its list.
LIST_SLACK = 3

_TURN_BITS = 3 * TURNED


@inline
def compose(basics: Record, first: Vector, second: Vector) -> Vector:
    return add_modulo(shuffle(first, second), masked(second, _TURN_BITS), load(basics.moduli))


@inline
def on_axis(basics: Record, cube: Vector, axis: int) -> Vector:
    turned = compose(basics, load(basics.rotations_back[axis]), cube)
    return compose(basics, turned, load(basics.rotations[axis]))


@inline
def write_views(basics: Record, cube: Array, views: Array) -> int:
    """The cube on each axis, and then its inverse on each. Return a bit for each that is new.

    A symmetric cube looks the same in several views.
    """
    for lane in range(LANES):
        half = lane & FIRST_CORNER
        order = 3 if half else 2
        turn = (order - cube[lane] // TURNED) % order
        views[AXES, half + cube[lane] % TURNED] = lane - half + TURNED * turn
    inverse = load(views[AXES])
    distinct = (1 << VIEWS) - 1
    for view in range(VIEWS):
        store(views[view], on_axis(basics, load(cube) if view < AXES else inverse, view % AXES))
        for earlier in range(view):
            if not differences(load(views[view]), load(views[earlier])):
                distinct &= ~(1 << view)
    return distinct


@inline
def orientations(basics: Record, cube: Vector) -> tuple[int, int, int]:
    """The flip, twist and slice coordinates."""
    once, twice = bit_plane(cube, 4), bit_plane(cube, 5)
    corners_once, corners_twice = (once >> FIRST_CORNER) & 127, (twice >> FIRST_CORNER) & 127
    twist = basics.ternary[corners_once] + 2 * basics.ternary[corners_twice]
    return once & 2047, twist, basics.slice_of_mask[bit_plane(cube, 3) & 4095]


@inline
def pack(eight_bytes: int) -> int:
    """The low three bits of each byte, as twelve bits in each half of the word."""
    bits = eight_bytes & 0x0707070707070707
    bits = (bits | (bits >> 5)) & 0x003F003F003F003F
    return (bits | (bits >> 10)) & 0x00000FFF00000FFF


@inline
def ordering(basics: Record, eight_bytes: int) -> int:
    halves = pack(eight_bytes)
    rank: int = basics.head_rank[halves & 4095] + 1 * basics.tail_rank[halves >> 32]
    return rank


@inline
def list_moves(steps: Array, masks: Array, start: int, stop: int) -> int:
    """For each move in the masks of nodes `start` to `stop`, list a *step*: the node and move.

    This is a pass of its own because a store whose address waits on a table read can hold up
    every later read. Most nodes have few moves, so three are written whatever the mask holds,
    which saves a misprediction.
    """
    count = 0
    for node in range(start, stop):
        moves = signed(masks[unsigned(node - start)])
        place = count
        count += count_ones(moves)
        while True:
            for extra in range(LIST_SLACK):
                steps[unsigned(place + extra)] = (node << MOVE_BITS) | trailing_zeros(moves)
                moves &= moves - 1
            place += LIST_SLACK
            if not moves:
                break
    return count
