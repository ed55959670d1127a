"""A big cube's corners and edges, read along the borders of its faces.

Each face has four *borders*: its outer rows of stickers, read clockwise. No move changes a
sticker's *column*, which is how far along a border it is. So each column is a permutation of the
24 borders: column 0 tells where the corners are, column 1 the outermost wings, and so on.

The *cut* at depth d lies between columns d - 1 and d. Only a move of exactly d layers parts those
two, or brings them together.
"""

from __future__ import annotations

from functools import cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.cube.pieces import EDGES, is_odd, slot_stickers
from untwist.notation.cubes import FACES
from untwist.solvers.reduction.moves import LayerMoves, Stickers, stickers_of

BORDERS = 24


def faces_of(state: bytes) -> Stickers:
    size = isqrt(len(state) // len(FACES))
    return stickers_of(state).reshape(len(FACES), size, size)


@cache
def spun_places(size: int) -> NDArray[np.intp]:
    """Four times for each face: its stickers' numbers, with each border in turn at the top."""
    faces = np.arange(len(FACES) * size**2).reshape(len(FACES), size, size)
    return np.array([np.rot90(face, turns) for face in faces for turns in range(4)])


def border_places(size: int) -> NDArray[np.intp]:
    return spun_places(size)[:, 0]


@cache
def centre_orbits(size: int) -> NDArray[np.intp]:
    """The 24 places of each set of centres that moves mix, four to a face."""
    quarter = spun_places(size)[:, 1 : size // 2, 1 : (size + 1) // 2]
    return quarter.reshape(BORDERS, -1).T


@cache
def _neighbours() -> NDArray[np.intp]:
    """For each border, the one that runs beside it the other way, on the next face."""
    middles = border_places(3)[:, 1].tolist()
    across = {a: b for edge in map(slot_stickers, EDGES) for a, b in (edge, edge[::-1])}
    return np.array([middles.index(across[middle]) for middle in middles])


def homes(state: bytes) -> Stickers:
    """For each column and each border, the border on which that sticker belongs."""
    face_of = np.arange(BORDERS) // 4
    border_between = np.zeros((len(FACES), len(FACES)), np.uint8)
    border_between[face_of, face_of[_neighbours()]] = np.arange(BORDERS)
    colours = stickers_of(state)[border_places(len(faces_of(state)[0]))]
    return np.ascontiguousarray(border_between[colours, colours[_neighbours(), ::-1]].T)


def odd_wings(state: bytes) -> list[int]:
    """The columns that cannot be paired until their slice has made a quarter turn."""
    columns = homes(state)
    return [column for column in range(1, len(columns) // 2) if is_odd(columns[column].tolist())]


def evening_out(layers: LayerMoves, state: bytes) -> Moves:
    """Slice turns that leave no wings odd. They keep the top and bottom faces as they are."""
    return [move for column in odd_wings(state) for move in layers.slice(0, column, 1)]


def has_solved_centres(state: bytes) -> bool:
    centres = faces_of(state)[:, 1:-1, 1:-1]
    return all((face == face[0, 0]).all() for face in centres)


def is_reduced(state: bytes) -> bool:
    edges = stickers_of(state)[border_places(len(faces_of(state)[0]))[:, 1:-1]]
    return bool((edges == edges[:, :1]).all()) and has_solved_centres(state)
