"""What a move in the robot's frame does in the cube's own.

The cube's own frame is that of its core: a 3x3x3's centres, or a 2x2x2's down-left-back corner.
Any move is then some face turns, and perhaps a turn of the core, which changes the *orientation*.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from untwist.cube.orientations import Orientation
from untwist.errors import InputError
from untwist.notation.cubes import FACES, OPPOSITE, cube_notation
from untwist.notation.moves import Move

_HELD_CORNER = "DLB"


class Effect(NamedTuple):
    orientation: Orientation
    #: 0 for U and D, 1 for R and L, 2 for F and B.
    axis: int = 0
    #: Quarter turns clockwise of the axis's two faces.
    first: int = 0
    second: int = 0


def effect_of(moves: Sequence[Move], orientation: Orientation, size: int) -> Effect:
    turns = dict.fromkeys(FACES, 0)
    for move in moves:
        side, first, last = cube_notation(size).block(move.face)
        near = orientation.face_at(side)
        core = 2 if size == 3 or near not in _HELD_CORNER else 1
        of_core = move.amount * (first <= core <= last)
        turns[near] += move.amount * (first == 1) - of_core
        turns[OPPOSITE[near]] -= move.amount * (last == size) - of_core
        orientation = orientation.turned(side, of_core) if of_core else orientation
        axes = {FACES.index(face) % 3 for face, amount in turns.items() if amount % 4}
        if len(axes) > 1:
            raise InputError("an action turns layers about one axis only; make this two actions")
    for axis, face in enumerate(FACES[:3]):
        if turns[face] % 4 or turns[OPPOSITE[face]] % 4:
            return Effect(orientation, axis, turns[face] % 4, turns[OPPOSITE[face]] % 4)
    return Effect(orientation)
