"""The regular solids besides the cube, held as Twizzle holds them."""

from __future__ import annotations

from itertools import pairwise
from math import cos, sin, sqrt, tau

from untwist.geometry.solids import Face, Solid
from untwist.geometry.space import Vector

TETRAHEDRON = Solid(
    [
        Face("F", "front", "green", (0, 1 / 3, sqrt(8 / 9))),
        Face("R", "right", "blue", (sqrt(2 / 3), 1 / 3, -sqrt(2 / 9))),
        Face("L", "left", "red", (-sqrt(2 / 3), 1 / 3, -sqrt(2 / 9))),
        Face("D", "down", "yellow", (0, -1, 0), top=(0, 0, 1)),
    ],
    bands=("L F R", "- D"),
    hinges=dict.fromkeys("RLD", "F"),
)


def _toward(height: float, turns: float) -> Vector:
    """A unit vector that is some part of a turn from the front toward the right."""
    out = sqrt(1 - height**2)
    return out * sin(tau * turns), height, out * cos(tau * turns)


def _hinges(*chains: str) -> dict[str, str]:
    """In a chain, each face hangs on the one before it."""
    names = [chain.split() for chain in chains]
    return {face: inner for each in names for inner, face in pairwise(each)}


_UP = Face("U", "up", "white", (0, 1, 0), top=(0, 0, -1))

OCTAHEDRON = Solid(
    [
        _UP,
        Face("R", "right", "red", _toward(1 / 3, 1 / 6)),
        Face("F", "front", "green", _toward(-1 / 3, 0)),
        Face("D", "down", "yellow", (0, -1, 0), top=(0, 0, 1)),
        Face("L", "left", "purple", _toward(1 / 3, -1 / 6)),
        Face("B", "back", "blue", _toward(1 / 3, 1 / 2)),
        Face("BR", "back right", "grey", _toward(-1 / 3, 1 / 3)),
        Face("BL", "back left", "orange", _toward(-1 / 3, -1 / 3)),
    ],
    bands=("- - - U", "BL L F R BR B", "- - D"),
    hinges=_hinges("F R BR B", "F L BL", "F D", "R U"),
)

_HIGH = sqrt(1 / 5)
DODECAHEDRON = Solid(
    [
        _UP,
        Face("R", "right", "red", _toward(_HIGH, 0.2)),
        Face("F", "front", "green", _toward(_HIGH, 0)),
        Face("L", "left", "purple", _toward(_HIGH, -0.2)),
        Face("BL", "back left", "yellow", _toward(_HIGH, -0.4)),
        Face("BR", "back right", "blue", _toward(_HIGH, 0.4)),
        Face("D", "down", "grey", (0, -1, 0), top=(0, 0, 1)),
        Face("FR", "lower front right", "cream", _toward(-_HIGH, 0.1)),
        Face("FL", "lower front left", "light-blue", _toward(-_HIGH, -0.1)),
        Face("DL", "lower back left", "orange", _toward(-_HIGH, -0.3)),
        Face("B", "back", "light-green", _toward(-_HIGH, 0.5)),
        Face("DR", "lower back right", "pink", _toward(-_HIGH, 0.3)),
    ],
    bands=("- - U", "BL L F R BR", "DL FL FR DR B", "- - D"),
    hinges=_hinges("U F", "U L", "U BL", "U BR", "U R DR D B", "D FR", "D FL", "D DL"),
)

_CAP, _BELT = sqrt((5 + 2 * sqrt(5)) / 15), sqrt((5 - 2 * sqrt(5)) / 15)
#: Four rings of five faces: their names, colours, height and first place.
_RINGS = (
    ("UGJMQ", "white orange teal pink navy", _CAP, 0),
    ("FESKP", "green purple cream maroon cyan", _BELT, 0),
    ("RIBOL", "red light-green blue olive magenta", -_BELT, 0.1),
    ("CHDNA", "light-blue brown yellow lavender grey", -_CAP, 0.1),
)
ICOSAHEDRON = Solid(
    [
        Face(name, name, colour, _toward(height, first + n / 5))
        for names, colours, height, first in _RINGS
        for n, (name, colour) in enumerate(zip(names, colours.split(), strict=True))
    ],
    bands=("M Q U G J", "K P F E S", "O L R I B", "N A C H D"),
    hinges=_hinges("F R E I S B D", "F L P O K M", "F U", "E G", "S J", "P Q")
    | _hinges("R C", "I H", "L A", "O N"),
)
