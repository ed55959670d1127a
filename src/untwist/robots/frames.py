"""What a move in the robot's frame does in the cube's own.

The cube's own frame is that of its core: a 3x3x3's centres, or a 2x2x2's down-left-back corner.
Any move is then some face turns, and perhaps a turn of the core, which changes the *orientation*.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from untwist.cube.cube import Cube
from untwist.errors import InputError
from untwist.notation.cubes import FACES, OPPOSITE, cube_notation
from untwist.notation.moves import Move

#: For each of the robot's sides in URFDLB order, the face of the cube that is there.
Orientation = str
AS_HELD: Orientation = FACES
_HELD_CORNER = "DLB"


class Effect(NamedTuple):
    orientation: Orientation
    #: 0 for U and D, 1 for R and L, 2 for F and B.
    axis: int = 0
    #: Quarter turns clockwise of the axis's two faces.
    first: int = 0
    second: int = 0


@cache
def _rotated(orientation: Orientation, side: str, amount: int) -> Orientation:
    cube = Cube.from_stickers("".join(face * 9 for face in orientation))
    return str(cube.apply(Move(f"3{side}w", amount)).stickers[4::9])


#: Each of six faces on top, and then each of four in front.
ORIENTATIONS = tuple(
    _rotated(_rotated(AS_HELD, side, amount), "U", spin)
    for side, amount in (("R", 0), ("R", 1), ("R", 2), ("R", 3), ("F", 1), ("F", 3))
    for spin in range(4)
)


def effect_of(moves: Sequence[Move], orientation: Orientation, size: int) -> Effect:
    turns = dict.fromkeys(FACES, 0)
    for move in moves:
        side, first, last = cube_notation(size).block(move.face)
        near = orientation[FACES.index(side)]
        core = 2 if size == 3 or near not in _HELD_CORNER else 1
        spin = move.amount * (first <= core <= last)
        turns[near] += move.amount * (first == 1) - spin
        turns[OPPOSITE[near]] -= move.amount * (last == size) - spin
        orientation = _rotated(orientation, side, spin) if spin else orientation
        axes = {FACES.index(face) % 3 for face, amount in turns.items() if amount % 4}
        if len(axes) > 1:
            raise InputError("an action turns layers about one axis only; make this two actions")
    for axis, face in enumerate(FACES[:3]):
        if turns[face] % 4 or turns[OPPOSITE[face]] % 4:
            return Effect(orientation, axis, turns[face] % 4, turns[OPPOSITE[face]] % 4)
    return Effect(orientation)
