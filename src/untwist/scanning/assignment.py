"""Real pieces for a cube's slots, at the least cost.

Here `costs[sticker, face]` is the cost of giving a sticker the colour of that face of the solved
cube. Each family of pieces is an assignment problem of its own. The six fixed centres of an odd
cube count as one piece, the *core*, which can lie in 24 ways.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from untwist.cube.scheme import centre_places
from untwist.cube.surface import cube_surface
from untwist.notation.cubes import FACES
from untwist.scanning.orientation import rotations
from untwist.scanning.palette import Floats, Integers

#: For each way to hold a cube, the faces that show at U, R, F, D, L and B.
ORIENTED_FACES = rotations(3)[:, 4::9] // 9


class PieceSet(NamedTuple):
    #: The places of each slot's stickers.
    slots: Integers
    #: `colourings[piece, turn]` are the faces that it shows there.
    colourings: Integers

    def costs(self, costs: Floats) -> Floats:
        """By slot, piece and turn."""
        summed: Floats = costs[self.slots[:, None, None], self.colourings].sum(axis=3)
        return summed


@cache
def piece_sets(size: int) -> list[PieceSet]:
    """The corners first, then any middle edges, and any core last."""
    found = []
    for kind in cube_surface(size).piece_types:
        looks = np.zeros((len(kind.slots), kind.orientations, len(kind.slots[0])), np.intp)
        for faces, (piece, turn) in kind.pieces.items():
            copies = slice(piece * kind.copies, (piece + 1) * kind.copies)
            looks[copies, turn] = [FACES.index(face) for face in faces]
        found.append(PieceSet(np.array(kind.slots), looks))
    if size % 2:
        found.append(PieceSet(np.array([centre_places(size)]), ORIENTED_FACES[None]))
    return found


def cheapest_pieces(costs: Floats, size: int) -> Integers:
    """A face for each sticker, such that every piece is there once. It may break the laws."""
    faces = np.empty(len(costs), np.intp)
    for kind in piece_sets(size):
        table = kind.costs(costs)
        slots, pieces = linear_sum_assignment(table.min(axis=2))
        faces[kind.slots] = kind.colourings[pieces, table[slots, pieces].argmin(axis=1)]
    return faces


def margins(costs: Floats, size: int) -> Floats:
    """For each sticker, how much more the cheapest pieces cost if it must have another colour."""
    found = np.empty(len(costs))
    for kind in piece_sets(size):
        table = kind.costs(costs)
        slots, pieces = linear_sum_assignment(table.min(axis=2))
        table, colourings = table[:, pieces], kind.colourings[pieces]
        own = table[slots, slots]
        extra = table - own.min(axis=1)[:, None, None]
        # A slot that takes another's piece starts a chain, which ends when its own piece is taken.
        extra += _cheapest_chains(extra.min(axis=2)).T[:, :, None]
        differs = colourings != colourings[slots, own.argmin(axis=1)][:, None, None]
        found[kind.slots] = np.where(differs, extra[..., None], np.inf).min(axis=(1, 2))
    return found


def _cheapest_chains(links: Floats) -> Floats:
    """Floyd and Warshall's shortest paths. No circle is negative, as the assignment is the best."""
    for via in range(len(links)):
        links = np.minimum(links, links[:, via, None] + links[via])
    return links


@cache
def _orbits(size: int) -> list[Integers]:
    """Sets of places that always show each colour equally often, however the faces are turned."""
    return [
        places.ravel()
        for kind in piece_sets(size)
        for places in (kind.slots.T if kind.colourings.shape[1] == 1 else [kind.slots])
    ]


def evenly_sorted(costs: Floats, size: int) -> Integers:
    """A colour for each sticker, by the counts alone. It need not be known which faces meet."""
    labels = np.empty(len(costs), np.intp)
    for places in _orbits(size):
        copies = len(places) // len(FACES)
        labels[places] = linear_sum_assignment(costs[places].repeat(copies, axis=1))[1] // copies
    return labels
