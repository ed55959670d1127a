"""The 24 orientations of a cube of any size, and how moves are renamed between them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from untwist.cube.geometry import permutation_of
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, OPPOSITE, THREE
from untwist.notation.moves import Move

#: Moves that have no face in their names, by the face whose direction they follow.
_FAMILIES = (
    {"R": "x", "U": "y", "F": "z"},
    {"L": "M", "D": "E", "F": "S"},
    {"L": "m", "D": "e", "F": "s"},
)
_FOLLOWS = {name: (side, family) for family in _FAMILIES for side, name in family.items()}


class Orientation(NamedTuple):
    """A cube after a rotation. Its *faces* keep the names that they had before it."""

    #: The face that is now on each side, in URFDLB order.
    faces: str = FACES

    @property
    def rotation(self) -> Alg:
        """The fewest of x, y and z that lead here."""
        return _ROTATIONS[self]

    def face_at(self, side: str) -> str:
        return self.faces[FACES.index(side)]

    def side_of(self, face: str) -> str:
        return FACES[self.faces.index(face)]

    def inverse(self) -> Orientation:
        return Orientation("".join(map(self.side_of, FACES)))

    def then(self, other: Orientation) -> Orientation:
        return Orientation("".join(map(self.face_at, other.faces)))

    def turned(self, side: str, amount: int) -> Orientation:
        """After the whole cube turns as this side would: `turned("R", 1)` is after an x."""
        return self.then(orientation_after([Move(f"3{side}w", amount)]))

    def sources(self, size: int) -> Sequence[int]:
        """The rotation as a permutation of stickers."""
        return permutation_of(self.rotation.sequence, size)

    def move_before(self, move: Move) -> Move:
        """A move made after the rotation, by the name that it has before: after y, F is R."""
        if move.face not in _FOLLOWS:
            return Move(move.face.translate(str.maketrans(FACES, self.faces)), move.amount)
        side, family = _FOLLOWS[move.face]
        if (face := self.face_at(side)) in family:
            return Move(family[face], move.amount)
        return THREE.turn(family[OPPOSITE[face]], -move.amount)

    def move_after(self, move: Move) -> Move:
        return self.inverse().move_before(move)

    def alg_before(self, alg: Alg) -> Alg:
        return Alg.of(map(self.move_before, alg), alg.notation)

    def alg_after(self, alg: Alg) -> Alg:
        return self.inverse().alg_before(alg)

    def recoloured(self, facelets: str) -> str:
        """With each face's letter replaced by that of the side where it now is."""
        return facelets.translate(str.maketrans(self.faces, FACES))


def orientation_after(moves: Iterable[Move]) -> Orientation:
    """Where these rotations, or any moves of a 3x3x3, leave its centres."""
    centres = permutation_of(tuple(moves), 3)[4::9]
    return Orientation("".join(FACES[source // 9] for source in centres))


# A rotation that puts each face down, and then one that puts each face in front.
_TO_DOWN = [[], [Move("x", 2)], [Move("x", -1)], [Move("x")], [Move("z")], [Move("z", -1)]]
_TO_FRONT = [[], [Move("y")], [Move("y", 2)], [Move("y", -1)]]
_ROTATIONS = {
    orientation_after(down + front): Alg.of(down + front, THREE)
    for down in _TO_DOWN
    for front in _TO_FRONT
}
_ROTATIONS[orientation_after([Move("z", 2)])] = Alg.of([Move("z", 2)], THREE)  # for x2 y2
ORIENTATIONS = tuple(_ROTATIONS)
UNROTATED = ORIENTATIONS[0]
#: The four that keep U on top, and one for each face that can be down.
UPRIGHT, EACH_FACE_DOWN = ORIENTATIONS[:4], ORIENTATIONS[::4]
