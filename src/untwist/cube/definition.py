"""Cubes of any size as puzzles, with their pieces and moves taken from `cube`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from untwist.core.definition import Definition, Labels, Orbit, Permutation
from untwist.cube.cube import Cube
from untwist.cube.orientations import ORIENTATIONS
from untwist.cube.pieces import TURNED
from untwist.cube.scheme import centre_places
from untwist.cube.turning import permutation_of
from untwist.cube.validity import Family, families
from untwist.errors import InputError
from untwist.limits import MAX_PUZZLE_CUBE_SIZE
from untwist.notation.cubes import FACES, CubeNotation, cube_notation
from untwist.notation.moves import Move


@cache
def _families(size: int) -> list[Family]:
    middles = [(place,) for place in centre_places(size)]
    fixed = Family("centre", middles, {face: number for number, face in enumerate(FACES)})
    return [*families(size), *[fixed] * bool(middles)]


@cache
def point_stickers(size: int) -> list[int]:
    """The sticker that each point stands for."""
    return [
        place
        for family in _families(size)
        for slot in family.slots
        for place in (slot if family.turnable else slot[:1])
    ]


@dataclass(frozen=True, eq=False)
class CubeDefinition(Definition):
    size: int = 3

    @property
    def spare_faces(self) -> tuple[str, ...]:
        """On the 2x2x2, only these move the corner that U, R and F leave alone."""
        return tuple(FACES[3:]) if self.size == 2 else ()

    def check_searchable(self) -> None:
        if self.size > MAX_PUZZLE_CUBE_SIZE:
            raise InputError(
                f"cubes past size {MAX_PUZZLE_CUBE_SIZE} can be simulated, and solved by the "
                "method reduction with all their moves, but cannot be searched or counted"
            )

    def step(self, face: str) -> Permutation:
        stickers = point_stickers(self.size)
        point_of = {sticker: point for point, sticker in enumerate(stickers)}
        sources = permutation_of([Move(face)], self.size)
        return np.array([point_of[sources[sticker]] for sticker in stickers])

    def labels_of(self, facelets: str) -> Labels:
        return _labels(facelets, self.size)

    def has_centres(self, labels: Labels) -> bool:
        """Whether these labels say where all six fixed centres are."""
        return self.size % 2 == 1 and len(set(labels[self.orbits[-1].points].tolist())) == len(
            FACES
        )

    def renamings(self, labels: Labels, moves: Iterable[Move] = ()) -> list[Labels]:
        """With faces named by their centres, or in every way if those are absent or can move."""
        centres = self.orbits[-1].points
        home = self.solved[centres]
        is_fixed = self.size % 2 and all(
            (self.after(self.solved, [m])[centres] == home).all() for m in moves
        )
        if is_fixed and (labels[centres] == home).all():
            return [labels]
        if (facelets := self.facelets_of(labels)) is None:
            return [labels]
        if is_fixed:
            return [self.labels_of(Cube.from_stickers(facelets).facelets)]
        return [self.labels_of(each.recoloured(facelets)) for each in ORIENTATIONS]

    def facelets_of(self, labels: Labels) -> str | None:
        """None for a pattern that has other pieces than a cube has."""
        if any(self.unlike_orbits(labels, self.solved)):
            return None
        facelets = [""] * 6 * self.size**2
        for family, orbit in zip(_families(self.size), self.orbits, strict=True):
            spelling = {
                code: name
                for name, code in family.codes.items()
                if len(name) == len(family.slots[0])
            }
            for slot, piece, turn in zip(family.slots, *orbit.pattern(labels)[:2], strict=True):
                for place, face in zip(slot, spelling[piece + TURNED * turn], strict=True):
                    facelets[place] = face
        return "".join(facelets)


def _labels(facelets: str, size: int) -> Labels:
    labels = []
    for family in _families(size):
        for slot in family.slots:
            code = family.codes["".join([facelets[place] for place in slot])]
            n = len(slot) if family.turnable else 1
            turn, piece = divmod(code, TURNED) if family.turnable else (0, code)
            labels += [piece * n + (k - turn) % n for k in range(n)]
    return np.array(labels, np.int64)


def definition(notation: CubeNotation) -> CubeDefinition:
    return cube_definition(notation.size)


@cache
def cube_definition(size: int) -> CubeDefinition:
    notation = cube_notation(size)
    orbits: list[Orbit] = []
    counts: Counter[str] = Counter()
    for family in _families(size):
        name = {"corner": "CORNERS", "centre": "CENTERS"}.get(
            family.kind, "EDGES" if family.turnable else "WINGS"
        )
        counts[name] += 1
        name += str(counts[name]) * (counts[name] > 1)
        turns = len(family.slots[0]) if family.turnable else 1
        orbits.append(
            Orbit(name, len(family.slots), turns, orbits[-1].points.stop if orbits else 0)
        )
    # As in competition scrambles, half of an even cube is turned from U, R and F only.
    faces = [
        notation.face(f"{depth}{side}w")
        for depth in range(1, size // 2 + 1)
        for side in (FACES[:3] if 2 * depth == size else FACES)
    ]
    solved = _labels(Cube(size).facelets, size)
    return CubeDefinition(tuple(orbits), solved, notation, {}, tuple(faces), size=size)
