"""The stickers of a cube of any size, by arithmetic. Cutting the largest would take minutes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from untwist.core.surface import Mend, PieceType, Slab, Slot, Surface
from untwist.cube import geometry
from untwist.cube.geometry import permutation_of
from untwist.cube.pieces import CORNERS, EDGES, is_odd, pieces_of, slot_stickers
from untwist.forking import cached_property, late_import
from untwist.geometry.solids import CUBE
from untwist.geometry.space import Polygon, weighted_sum
from untwist.notation.cubes import FACES, OPPOSITE, CubeNotation, cube_notation
from untwist.notation.moves import Move

if TYPE_CHECKING:
    from untwist.cube.definition import CubeDefinition

# An edge piece off the middle cannot flip in place, so its two faces in order identify it.
_WINGS = [a + b for a in FACES for b in FACES if b not in (a, OPPOSITE[a])]
_NO_PLACE = "The fault has no place: any one"


class CubeSurface(Surface):
    solid, eye = CUBE, (0.48, 0.48, 1)
    notation: CubeNotation

    def __init__(self, size: int) -> None:
        self.size, self.notation = size, cube_notation(size)

    @property
    def noun(self) -> str:
        return "cube"

    @cached_property
    def solved(self) -> str:
        return "".join(face * self.size**2 for face in FACES)

    @cached_property
    def polygons(self) -> list[Polygon]:
        polygons: list[Polygon] = []
        lines = [2 * line / self.size - 1 for line in range(self.size + 1)]
        for face in CUBE.faces:
            frame = face.normal, face.right, face.down
            rows = [[weighted_sum((1, x, y), frame) for x in lines] for y in lines]
            for top, bottom in pairwise(rows):
                polygons += zip(top, top[1:], bottom[1:], bottom, strict=False)
        return polygons

    @cached_property
    def piece_types(self) -> list[PieceType]:
        size, numbers = self.size, geometry.points(self.size)
        types: list[PieceType] = []

        def add(name: str, word: str, slots: list[Slot], pieces: Sequence[str], turns: int) -> None:
            earlier = sum(kind.name.startswith(name) for kind in types)
            looks = {
                look[-turn:] + look[:-turn]: (piece, turn)
                for piece, look in enumerate(pieces)
                for turn in range(turns)
            }
            name += str(earlier + 1) * (earlier > 0)
            types.append(PieceType(name, word, slots, looks, turns, len(slots) // len(pieces)))

        def everywhere(*piece: geometry.Point) -> list[Slot]:
            frames = geometry.rotations()
            return sorted(tuple(numbers[geometry.carry(r, p)] for p in piece) for r in frames)

        add("CORNERS", "corner", [slot_stickers(name, size) for name in CORNERS], CORNERS, 3)
        if size % 2:
            add("EDGES", "edge", [slot_stickers(name, size) for name in EDGES], EDGES, 2)
        for x in range(1 + size % 2, size - 1, 2):
            add("WINGS", "edge", everywhere((x, size, size - 1), (x, size - 1, size)), _WINGS, 1)
            for z in range(1 - size % 2, size - 1, 2):
                add("CENTERS", "centre", everywhere((x, size, z)), FACES, 1)
        return types

    @cached_property
    def fixed_centres(self) -> range:
        area = self.size**2
        return range(area // 2, 6 * area, area) if self.size % 2 else range(0)

    @cached_property
    def corners(self) -> list[Slot]:
        """The one at down-left-back is first, as no turn of U, R or F moves it."""
        first = CORNERS.index("DLB")
        return [slot_stickers(name, self.size) for name in CORNERS[first:] + CORNERS[:first]]

    @cached_property
    def rotations(self) -> list[Sequence[int]]:
        return [geometry.whole_cube(self.size, frame) for frame in geometry.rotations()]

    @cached_property
    def definition(self) -> CubeDefinition:
        definition: CubeDefinition = late_import("untwist.cube.definition").cube_definition(
            self.size
        )
        return definition

    def grid(self, face: int) -> list[range]:
        return [range(at, at + self.size) for at in self.face_places[face][:: self.size]]

    def permutation(self, move: Move) -> Sequence[int]:
        return permutation_of([move], self.size)

    def slab(self, move: Move) -> Slab:
        side, first, last = self.notation.block(move.face)
        return Slab(
            geometry.NORMALS[side], 1 - 2 * last / self.size, 1 - 2 * (first - 1) / self.size
        )

    def face_turned(self, face: int) -> list[int]:
        return geometry.turn_face(self.face_places[face], self.size)

    def spelled(self, facelets: str) -> str:
        return facelets

    def is_real(self, facelets: str) -> bool:
        if self.size == 3:
            return pieces_of(facelets) is not None
        return not (self.bad_pieces(facelets).total or self.mends(facelets))

    def mends(self, facelets: str) -> list[Mend]:
        """Twists add up to whole turns, and so do flips. Corners and edges have one parity."""
        mends, parities = [], set()
        kinds = self.piece_types[: 1 + self.size % 2]
        for kind in kinds:
            looks = ["".join([facelets[place] for place in slot]) for slot in kind.slots]
            found = dict(filter(None, map(kind.pieces.get, looks)))
            if len(found) < len(looks):
                continue
            parities.add(is_odd(list(found)))
            if steps := -sum(found.values()) % kind.orientations:
                mends.append(Mend.turning(kind, kind.slots[0], steps, f"{_NO_PLACE} {kind.word}"))
        if len(parities) > 1:
            fault = f"two pieces are exchanged. {_NO_PLACE} pair of edges, or of corners, will do"
            mends.append(Mend("parity", fault, "edge", kinds[1].slots[:2]))
        return mends


cube_surface = cache(CubeSurface)
