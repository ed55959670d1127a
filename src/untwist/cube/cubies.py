"""The 3x3x3 in Kociemba's numbering, which many programs exchange."""

from __future__ import annotations

from typing import NamedTuple

from untwist.cube.pieces import slot_stickers
from untwist.notation.cubes import FACES

CORNERS = ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB")
EDGES = ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR")


class Cubies(NamedTuple):
    """For each slot, the corner or edge that is there (`cp`, `ep`) and its turn (`co`, `eo`)."""

    cp: tuple[int, ...]
    co: tuple[int, ...]
    ep: tuple[int, ...]
    eo: tuple[int, ...]


def cubies_of(homes: list[int]) -> Cubies:
    """From the home of each sticker: see `validity.homes_of`."""
    columns: list[tuple[int, ...]] = []
    for names in (CORNERS, EDGES):
        slots = [slot_stickers(name) for name in names]
        piece_of = {slot[0]: piece for piece, slot in enumerate(slots)}
        found = [
            (piece_of[homes[place]], turn)
            for slot in slots
            for turn, place in enumerate(slot)
            if homes[place] in piece_of
        ]
        columns += zip(*found, strict=True)
    return Cubies(*columns)


def facelets_of_cubies(cubies: Cubies) -> str:
    """The numbers must be in range, but need not be a cube that can be solved."""
    facelets = [face for face in FACES for _ in range(9)]
    for names, pieces, turns in ((CORNERS, *cubies[:2]), (EDGES, *cubies[2:])):
        for slot, piece, turn in zip(names, pieces, turns, strict=True):
            for position, place in enumerate(slot_stickers(slot)):
                facelets[place] = names[piece][position - turn]
    return "".join(facelets)
