"""A 3x3x3 as the position of each sticker, under every move: faces, slices, wide and rotations.

A sequence's *effect* is the positions that it makes from a solved cube, and
`positions.translate(effect)` plays it. For one cube at a time that is far quicker than NumPy.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, reduce

from untwist.core.move_set import Moves, MoveSet
from untwist.cube.definition import cube_definition
from untwist.cube.geometry import permutation_of
from untwist.cube.orientations import Orientation
from untwist.cube.pieces import SLOT_STICKERS, TURNED, slot_stickers
from untwist.cube.scheme import homes_of
from untwist.notation.alg import Alg, moves_for
from untwist.notation.cubes import FACES, THREE
from untwist.notation.moves import Move

#: Padded to 256 bytes, so that they can be a table for `translate`.
Positions = bytes
SOLVED: Positions = bytes(range(256))

_LAYERS = (*FACES, *(f"{face}w" for face in FACES), *"MESxyz")
#: The face turns come first, so they have the same numbers as in `face_turn_set`.
EVERY_MOVE = MoveSet(cube_definition(3), tuple(map(Move, _LAYERS)), "htm")


def inverse(positions: Positions) -> Positions:
    """For each position, the sticker that is there."""
    return bytes.maketrans(positions, SOLVED[: len(positions)])


def positions_of(facelets: str) -> Positions:
    return inverse(bytes(homes_of(facelets)))


def _effect_of(move: Move) -> Positions:
    return inverse(bytes(permutation_of([move], 3)))


EFFECTS = tuple(map(_effect_of, EVERY_MOVE.moves))


@cache
def _number_of(move: Move) -> int:
    """By what it does, since `2R` and `3Rw` are other names for `M'` and `x`."""
    return EFFECTS.index(_effect_of(move))


def numbered(moves: str | Alg) -> tuple[int, ...]:
    return tuple(map(_number_of, moves_for(moves, THREE)))


def as_alg(moves: Iterable[int]) -> Alg:
    """Unlike `MoveSet.written`, it merges no moves."""
    return Alg.of(map(EVERY_MOVE.moves.__getitem__, moves), THREE)


def turns_of(faces: str) -> tuple[int, ...]:
    """Each of these layers by a quarter, a half and a quarter back."""
    return tuple(first + amount for first in numbered(faces) for amount in range(3))


def played(moves: Moves, positions: Positions = SOLVED) -> Positions:
    return reduce(bytes.translate, map(EFFECTS.__getitem__, moves), positions)


def rotated(positions: Positions, orientation: Orientation) -> Positions:
    """With the stickers renamed too, so that a solved cube stays `SOLVED`."""
    effect = played(numbered(orientation.rotation))
    return inverse(effect).translate(positions).translate(effect)


def stickers_of(pieces: str) -> bytes:
    """One sticker is enough to say where a piece is, and which way round."""
    return bytes(slot_stickers(piece)[0] for piece in pieces.split())


def are_home(stickers: bytes, positions: Positions) -> bool:
    return stickers.translate(positions) == stickers


_FIRST_STICKERS = bytes(stickers[0] for stickers in SLOT_STICKERS)
_CODES = {
    sticker: slot % 12 + TURNED * (-turn % len(stickers))
    for slot, stickers in enumerate(SLOT_STICKERS)
    for turn, sticker in enumerate(stickers)
}
_CODE_OF_STICKER = bytes(_CODES.get(sticker, 0) for sticker in SOLVED)


def pieces_in_slots(positions: Positions) -> bytes:
    """The 20 bytes of `cube.pieces`, wherever the centres are."""
    return _FIRST_STICKERS.translate(inverse(positions)).translate(_CODE_OF_STICKER)
