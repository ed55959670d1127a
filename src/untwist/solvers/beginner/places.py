"""Places on the cube as it is held, and their names in words.

A *place* is the faces of an edge or corner in any order, such as `UF`. A *piece* is its colours.
Where the two go together they are in the same order, so a place also says which way a piece faces.
"""

from __future__ import annotations

from untwist.cube.orientations import UPRIGHT
from untwist.cube.pieces import EDGES
from untwist.io.stickers.words import listing
from untwist.notation.cubes import FACE_WORDS

Piece = tuple[str, ...]

#: Both `U` and `y` carry each of these to the one before it.
SIDES = "FRBL"
MIDDLE_EDGES = ("FR", "RB", "BL", "LF")
BOTTOM_EDGES = EDGES[4:8]
BOTTOM_CORNERS = ("DFR", "DRB", "DBL", "DLF")
FACING = {"U": "up", "D": "down", "F": "you", "B": "away from you", "L": "left", "R": "right"}


def sides_of(place: str) -> str:
    """Without the top or the bottom, and with the front or the back first."""
    return "".join(side for side in "FBRL" if side in place)


def carried(place: str, turns: int) -> str:
    """Where so many quarter turns of `U` or `y` take it."""
    return UPRIGHT[turns % 4].recoloured(place)


def turns_between(place: str, target: str) -> int:
    """The quarter turns of `U` or `y` that bring one place over or under the other."""
    return next(n for n in range(4) if sides_of(carried(place, n)) == sides_of(target))


def piece_in_words(piece: Piece) -> str:
    return f"the {listing(piece)} {'edge' if len(piece) == 2 else 'corner'}"


def sides_in_words(place: str) -> str:
    return "the " + " ".join(FACE_WORDS[side] for side in sides_of(place))


def place_in_words(place: str) -> str:
    layer = "top" if "U" in place else "bottom" if "D" in place else "middle"
    return f"in the {layer} layer at {sides_in_words(place)}"
