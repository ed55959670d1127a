"""Every move of a 3x3x3 by number, and what it does to a layout."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, reduce
from typing import NamedTuple

from untwist.core.move_set import Moves
from untwist.cube.orientations import ORIENTATIONS
from untwist.cube.pieces import SLOT_STICKERS, TURNED, slot_stickers
from untwist.cube.turning import permutation_of
from untwist.cube.validity import homes_of
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, THREE
from untwist.notation.moves import Move
from untwist.notation.parser import parse

#: Padded to 256 bytes, so that any layout can be a table for `translate`.
Layout = bytes
HOME: Layout = bytes(range(256))

_LAYERS = (*FACES, *(f"{face}w" for face in FACES), *"MESxyz")
HAND_MOVES = tuple(Move(face, amount) for face in _LAYERS for amount in (1, 2, -1))


def undone(layout: Layout) -> Layout:
    """For each place, the sticker that is there."""
    return bytes.maketrans(layout, HOME[: len(layout)])


def layout_of(facelets: str) -> Layout:
    return undone(bytes(homes_of(facelets)))


def _layout_after(move: Move) -> Layout:
    return undone(bytes(permutation_of([move], 3)))


CARRIES = tuple(map(_layout_after, HAND_MOVES))


@cache
def _number_of(move: Move) -> int:
    """By what it does, since `2R` and `3Rw` are other names for `M'` and `x`."""
    return CARRIES.index(_layout_after(move))


def numbered(moves: str | Iterable[Move]) -> tuple[int, ...]:
    return tuple(map(_number_of, parse(moves, THREE) if isinstance(moves, str) else moves))


def as_alg(moves: Moves) -> Alg:
    return Alg.of([HAND_MOVES[move] for move in moves], THREE)


def turns_of(faces: str) -> tuple[int, ...]:
    """Each of these layers by a quarter, a half and a quarter back."""
    return tuple(first + amount for first in numbered(faces) for amount in range(3))


def played(moves: Moves, layout: Layout = HOME) -> Layout:
    return reduce(bytes.translate, map(CARRIES.__getitem__, moves), layout)


def may_follow(last: int, move: int) -> bool:
    """Turns about one axis commute, so a search tries them in one order only."""
    axes = {THREE.axis(HAND_MOVES[each].face) for each in (last, move)}
    return len(axes) > 1 or last // 3 < move // 3


def stickers_of(pieces: str) -> bytes:
    """One sticker is enough to say where a piece is, and which way round."""
    return bytes(slot_stickers(piece)[0] for piece in pieces.split())


def are_home(stickers: bytes, layout: Layout) -> bool:
    return stickers.translate(layout) == stickers


ROTATIONS = frozenset(turns_of("x y z"))
#: No turn and then each turn: of the top, and of the whole cube about the same axis.
TOP_MOVES, SPINS = (((), *((move,) for move in turns_of(face))) for face in "Uy")
_HOLDS = [numbered(each.rotation) for turns in range(4) for each in ORIENTATIONS[turns::4]]
#: The 24 ways to hold a cube, by their layouts. `z2` is short for `x2 y2`.
HOLDS = {played(hold): hold for hold in (*_HOLDS, numbered("z2"))}
_CENTRES = stickers_of(" ".join(FACES))
_NAMES_BY_CENTRES = {_CENTRES.translate(hold): undone(hold) for hold in HOLDS}


def faces_after(rotations: Moves) -> dict[str, str]:
    """For each face, the one that these rotations bring there."""
    sources = _CENTRES.translate(undone(played(rotations)))
    return {face: FACES[source // 9] for face, source in zip(FACES, sources, strict=True)}


@cache
def holds_with_bottom(face: str) -> list[Moves]:
    return [hold for hold in HOLDS.values() if faces_after(hold)["D"] == face]


class Routine(NamedTuple):
    """Moves that are played as one, and what the stickers are called afterwards."""

    moves: tuple[int, ...]
    carry: Layout
    names: Layout = HOME

    @classmethod
    def of(cls, moves: Moves, follows_centres: bool = True) -> Routine:
        """If it follows the centres, "front" is whichever centre the moves leave in front."""
        carry = played(moves)
        names = _NAMES_BY_CENTRES[_CENTRES.translate(carry)] if follows_centres else HOME
        return cls(tuple(moves), carry, names)

    def on(self, layout: Layout) -> Layout:
        return self.names.translate(layout.translate(self.carry))


_FIRST_STICKERS = bytes(stickers[0] for stickers in SLOT_STICKERS)
_CODES = {
    sticker: slot % 12 + TURNED * (-turn % len(stickers))
    for slot, stickers in enumerate(SLOT_STICKERS)
    for turn, sticker in enumerate(stickers)
}
_CODE_OF_STICKER = bytes(_CODES.get(sticker, 0) for sticker in HOME)


def pieces_in_slots(layout: Layout) -> bytes:
    """The 20 bytes of `cube.pieces`, wherever the centres are."""
    return _FIRST_STICKERS.translate(undone(layout)).translate(_CODE_OF_STICKER)
