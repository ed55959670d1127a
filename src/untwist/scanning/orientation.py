"""Which way up a scanned cube is given, and how to say so."""

from __future__ import annotations

from functools import cache

import numpy as np

from untwist.cube.orientations import ORIENTATIONS
from untwist.cube.pieces import slot_stickers
from untwist.cube.scheme import centre_places, size_of
from untwist.notation.cubes import FACES
from untwist.scanning.palette import Integers

_FIRST = ("white", "green")


@cache
def rotations(size: int) -> Integers:
    """The rotation to each orientation, as a permutation of stickers."""
    return np.array([list(each.sources(size)) for each in ORIENTATIONS])


def _landmarks(size: int) -> tuple[int, ...]:
    """A sticker on top and one in front, which fix the orientation: centres, or else a corner's."""
    if size % 2:
        return tuple(centre_places(size)[FACES.index(face)] for face in "UF")
    return slot_stickers("UFR", size)[:2]


def usual_rotation(colours: list[str]) -> Integers:
    """The rotation that puts white on top and green in front, or as near as these colours allow."""
    size = size_of(colours)

    def rank(rotation: Integers) -> list[tuple[bool, str]]:
        shown = [colours[rotation[place]] for place in _landmarks(size)]
        return [(colour != first, colour) for colour, first in zip(shown, _FIRST, strict=True)]

    rotation: Integers = min(rotations(size), key=rank)
    return rotation


def rotation_to_layout(order: Integers, wanted: Integers, size: int) -> Integers | None:
    """The rotation that puts each photo on the face where a layout has it, whichever way up."""
    area = size * size
    fitting = [t for t in rotations(size) if np.array_equal(order[t] // area, wanted // area)]
    return fitting[0] if fitting else None


def orientation_in_words(colours: list[str], by_centres: bool) -> str:
    size = size_of(colours)
    if by_centres:
        top, front = (colours[place] for place in _landmarks(size))
        return f"Hold the cube with the {top} centre on top and the {front} centre facing you."
    top, front, right = (colours[place] for place in slot_stickers("UFR", size))
    return (
        f"Hold the cube so that its {top}, {front} and {right} corner is at the top right of the "
        f"side that faces you, with {top} on top."
    )
