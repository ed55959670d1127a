"""The oracle's cube turned by hand, with wide moves, slices and rotations, and what it shows."""

from functools import cache
from operator import itemgetter

import lesson_oracle

_IN_TURNS = {
    "Rw": "L x",
    "Lw": "R x'",
    "Uw": "D y",
    "Dw": "U y'",
    "Fw": "B z",
    "Bw": "F z'",
    "M": "R L' x'",
    "E": "U D' y'",
    "S": "F' B z",
}
CROSS = ["DF", "DR", "DB", "DL"]
PAIRS = [["FR", "DFR"], ["FL", "DFL"], ["BL", "DBL"], ["BR", "DBR"]]
LEFT_BLOCK, RIGHT_BLOCK = ["DL", *PAIRS[1], *PAIRS[2]], ["DR", *PAIRS[0], *PAIRS[3]]
TOP_CORNERS = ["UFR", "UBR", "UBL", "UFL"]


@cache
def _turn(move):
    layer = move.rstrip("'2")
    quarters = {"": 1, "2": 2, "'": 3}[move[len(layer) :]]
    turns = f"{_IN_TURNS[layer]} " * quarters if layer in _IN_TURNS else move
    return itemgetter(*lesson_oracle.play(turns, range(54)))


def play(moves, cube):
    for move in str(moves).split():
        cube = "".join(_turn(move)(cube))
    return cube


def centres(cube):
    return dict(zip("URFDLB", cube[4::9], strict=True))


def are_home(pieces, cube, colours=None):
    """By the centres, unless each face's colour is given."""
    colours = colours or centres(cube)
    return all(lesson_oracle.at(cube, piece) == {f: colours[f] for f in piece} for piece in pieces)


def pairs_in(cube):
    """Each pair that is in its slot, by its colours."""
    slots = (pair[0] for pair in PAIRS if are_home(pair, cube))
    return {frozenset(centres(cube)[face] for face in slot) for slot in slots}


def has_two_layers(cube):
    return are_home(CROSS, cube) and len(pairs_in(cube)) == 4


def is_solved(cube):
    return all(len(set(cube[at : at + 9])) == 1 for at in range(0, 54, 9))
