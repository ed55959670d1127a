"""Orbits of 24 stickers, numbered alike whatever their kind and whatever the cube's size.

A *slot* is a face and one of its four sides: `UF` is the front side of the up face. Every orbit has
one sticker in each slot. An edge's two wings are in the slots `UF` and `FU`, as are the two
stickers of its midge, the middle piece. A sticker's *home* is the slot where it belongs.

Of an edge's two slots one is *low*: the one on R or L, or else the one on U or D. Only a quarter
turn of U or D, or of a wide layer, carries a sticker between low and high slots.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.geometry import NORMALS, Point, carry, points
from untwist.geometry.space import cross
from untwist.notation.cubes import FACES
from untwist.solvers.reduction.moves import Stickers

Places = NDArray[np.intp]

_LOW = ("RU", "RD", "LU", "LD", "RF", "RB", "LF", "LB", "UF", "UB", "DF", "DB")
EDGE_COUNT = len(_LOW)
#: The low slots, and then the high slots of the same edges.
SLOTS = _LOW + tuple(slot[::-1] for slot in _LOW)
_HOME_OF_COLOURS = np.zeros((len(FACES), len(FACES)), np.uint8)
_HOME_OF_COLOURS[tuple([FACES.index(slot[n]) for slot in SLOTS] for n in (0, 1))] = range(24)


class SlotOrbit(NamedTuple):
    """Some or all of an orbit's slots."""

    places: Places
    #: The sticker that shares each one's piece, across the slot's side. Centres have none.
    neighbours: Places

    def only(self, slots: Sequence[int]) -> SlotOrbit:
        return SlotOrbit(self.places[list(slots)], self.neighbours[list(slots)])

    def homes(self, stickers: Stickers) -> NDArray[np.uint8]:
        return _HOME_OF_COLOURS.take(
            stickers[:, self.places] * len(FACES) + stickers[:, self.neighbours]
        )

    def edges(self, stickers: Stickers) -> NDArray[np.uint8]:
        """The edge that each piece belongs to."""
        return self.homes(stickers) % EDGE_COUNT


def _places(size: int, point: Point) -> Places:
    """`point` is measured out of the face, toward the side, and along that side."""
    axes = ((NORMALS[face], NORMALS[side]) for face, side in map(tuple, SLOTS))
    return np.array([points(size)[carry((a, b, cross(a, b)), point)] for a, b in axes])


def edge_orbit(size: int, along: int) -> SlotOrbit:
    """Midges if `along` is 0, corners if it is `size - 1`, and wings between those."""
    return SlotOrbit(_places(size, (size, size - 1, along)), _places(size, (size - 1, size, along)))


def centres(size: int, toward: int, along: int, faces: str = FACES) -> Places:
    """The places of an orbit of centres, on these faces."""
    return _places(size, (size, toward, along))[[slot[0] in faces for slot in SLOTS]]


def low_slots(faces: str = FACES) -> list[int]:
    """Those of the edges that lie in any of these faces."""
    return [number for number, slot in enumerate(_LOW) if set(slot) & set(faces)]


def high_slots(faces: str = FACES) -> list[int]:
    return [slot + EDGE_COUNT for slot in low_slots(faces)]
