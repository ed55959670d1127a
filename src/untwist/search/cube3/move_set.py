"""The moves that a 3x3x3 search may use, as data."""

from __future__ import annotations

from dataclasses import dataclass

from untwist.notation.cubes import FACE_TURNS, OPPOSITE, THREE
from untwist.notation.moves import Move


@dataclass(frozen=True)
class MoveSet:
    """Moves of cost one. Sets of them are bit masks over their positions in `moves`."""

    moves: tuple[Move, ...]

    @property
    def everything(self) -> int:
        return (1 << len(self.moves)) - 1

    @property
    def subgroup(self) -> tuple[int, ...]:
        """The moves that keep pieces oriented and the middle layer's edges in it."""
        return tuple(
            n for n, move in enumerate(self.moves) if move.face in "UD" or move.amount == 2
        )

    def of_face(self, face: str) -> int:
        return sum(1 << number for number, move in enumerate(self.moves) if move.face == face)

    def of_axis(self, axis: int) -> int:
        return sum(1 << n for n, move in enumerate(self.moves) if THREE.axis(move.face) == axis)

    def after(self, number: int) -> int:
        """What may follow: another face, and opposite faces in one order only."""
        face = self.moves[number].face
        banned = self.of_face(face) | (self.of_face(OPPOSITE[face]) if face in "DLB" else 0)
        return self.everything & ~banned


HALF_TURN_METRIC = MoveSet(FACE_TURNS)
MOVE_COUNT = len(FACE_TURNS)
#: Stands in for the move before the first.
NO_MOVE = MOVE_COUNT
ALL_MOVES = HALF_TURN_METRIC.everything
