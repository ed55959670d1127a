"""The 3x3x3 as twelve edges and eight corners.

A piece's name lists its faces, the reference face first and a corner's others anticlockwise. Pieces
are 20 bytes, one for each slot: the piece that is there, plus 16 times the position within the
slot of that piece's reference sticker (its flip or twist).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from untwist.cube.geometry import NORMALS, points
from untwist.notation.cubes import FACES

EDGES = ("UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL")
CORNERS = ("UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR")
#: Reid's order.
SLOTS = EDGES + CORNERS
TURNED = 16
SOLVED = bytes([*range(12), *range(8)])
#: Kociemba's order of the corners and of the edges, in which many programs exchange cubes.
_KOCIEMBA = (
    ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"),
    ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"),
)


class Cubies(NamedTuple):
    """For each slot, the corner or edge that is there (`cp`, `ep`) and its turn (`co`, `eo`)."""

    cp: tuple[int, ...]
    co: tuple[int, ...]
    ep: tuple[int, ...]
    eo: tuple[int, ...]


@cache
def slot_stickers(name: str, size: int = 3) -> tuple[int, ...]:
    """The stickers of the corner, middle edge or centre between these faces, in their order."""
    normals = [NORMALS[face] for face in name]
    x, y, z = ((size - 1) * sum(values) for values in zip(*normals, strict=True))
    return tuple(points(size)[x + a, y + b, z + c] for a, b, c in normals)


@cache
def _spellings(names: tuple[str, ...]) -> dict[str, int]:
    return {
        name[-turn:] + name[:-turn]: piece + TURNED * turn
        for piece, name in enumerate(names)
        for turn in range(len(name))
    }


SLOT_STICKERS = tuple(map(slot_stickers, SLOTS))
#: The byte for each way that a real piece can show its faces.
CODES = _spellings(EDGES) | _spellings(CORNERS)
_SPELLING = {(len(name), code): name for name, code in CODES.items()}
# To find the pieces quickly, the 20 slots are worked on side by side, a byte each of one integer.
# A slot's faces are three digits in base 6, of which an edge's first is a seventh digit of its own.
_EDGE_DIGIT, _NO_PIECE = len(FACES), 255
_DIGITS = bytes.maketrans(f"{FACES}.".encode(), bytes(range(_EDGE_DIGIT + 1)))
_PLACES = [bytes((54, *slot)[position] for slot in SLOT_STICKERS) for position in (-3, -2, -1)]
_BY_DIGITS = {
    36 * a + 6 * b + c: code
    for name, code in CODES.items()
    for a, b, c in [name.rjust(3, ".").encode().translate(_DIGITS)]
}
_CODE_OF_DIGITS = bytes(_BY_DIGITS.get(number, _NO_PIECE) for number in range(256))
_EARLIER, _LATER = map(
    bytes, zip(*combinations(range(12), 2), *combinations(range(12, 20), 2), strict=True)
)
_TOP_BITS = int.from_bytes(b"\x80" * len(_EARLIER))
_PIECE = bytes(code % TURNED for code in range(256))
_TURN = bytes(code // TURNED for code in range(256))


def pieces_of(facelets: str) -> bytes | None:
    """The pieces of a cube in face letters, or None if it is not a cube that can be solved."""
    if facelets.strip(FACES):
        return None
    digits = f"{facelets}.".encode().translate(_DIGITS).ljust(256)
    number = 0
    for places in _PLACES:
        number = 6 * number + int.from_bytes(places.translate(digits))
    pieces = number.to_bytes(len(SLOTS)).translate(_CODE_OF_DIGITS)
    if _NO_PIECE in pieces:
        return None
    # Every two edges and every two corners are compared at once. Each byte of the difference keeps
    # its top bit if the earlier piece is the greater, and is only that bit if they are the same.
    which, turns = pieces.translate(_PIECE).ljust(256), pieces.translate(_TURN)
    earlier, later = _EARLIER.translate(which), _LATER.translate(which)
    difference = (int.from_bytes(earlier) | _TOP_BITS) - int.from_bytes(later)
    if 128 in difference.to_bytes(len(earlier)) or (difference & _TOP_BITS).bit_count() % 2:
        return None
    return None if sum(turns[:12]) % 2 or sum(turns[12:]) % 3 else pieces


def is_odd(permutation: Sequence[int]) -> bool:
    places, is_odd = list(permutation), False
    for place, value in enumerate(places):
        while value != place:  # each exchange puts one value at home
            places[value], value, is_odd = value, places[value], not is_odd
    return is_odd


def tokens_of(facelets: str, slots: Sequence[str] = SLOTS) -> list[str]:
    """The faces that each slot shows, as in Reid's notation."""
    return ["".join([facelets[place] for place in slot_stickers(slot)]) for slot in slots]


def facelets_from_tokens(tokens: Sequence[str], slots: Sequence[str] = SLOTS) -> str:
    facelets = [face for face in FACES for _ in range(9)]
    for slot, token in zip(slots, tokens, strict=True):
        for place, face in zip(slot_stickers(slot), token, strict=True):
            facelets[place] = face
    return "".join(facelets)


def facelets_of_pieces(pieces: bytes) -> str:
    tokens = [_SPELLING[len(slot), code] for slot, code in zip(SLOTS, pieces, strict=True)]
    return facelets_from_tokens(tokens)


def cubies_of(facelets: str) -> Cubies:
    columns: list[tuple[int, ...]] = []
    for names in _KOCIEMBA:
        codes = bytes(_spellings(names)[token] for token in tokens_of(facelets, names))
        columns += tuple(codes.translate(_PIECE)), tuple(codes.translate(_TURN))
    return Cubies(*columns)


def facelets_of_cubies(cubies: Cubies) -> str:
    """The numbers must be in range, but need not be a cube that can be solved."""
    corners, edges = _KOCIEMBA
    names = [corners[piece] for piece in cubies.cp] + [edges[piece] for piece in cubies.ep]
    turned = zip(names, cubies.co + cubies.eo, strict=True)
    return facelets_from_tokens([name[-n:] + name[:-n] for name, n in turned], corners + edges)


def relative(pieces: bytes, goal: bytes) -> bytes:
    """The pieces renamed so that `goal` counts as solved."""
    result = bytearray()
    for part, order in ((slice(0, 12), 2), (slice(12, 20), 3)):
        home = {code % TURNED: (slot, code // TURNED) for slot, code in enumerate(goal[part])}
        for code in pieces[part]:
            slot, turn = home[code % TURNED]
            result.append(slot + TURNED * ((code // TURNED - turn) % order))
    return bytes(result)


def random_pieces(random: Random) -> bytes:
    """Every cube that can be solved is equally likely."""
    edges, corners = random.sample(range(12), 12), random.sample(range(8), 8)
    if is_odd(edges) != is_odd(corners):
        edges[0], edges[1] = edges[1], edges[0]
    result = bytearray()
    for which, order in ((edges, 2), (corners, 3)):
        turns = [random.randrange(order) for _ in which[1:]]
        turns.append(-sum(turns) % order)
        result += bytes(piece + TURNED * turn for piece, turn in zip(which, turns, strict=True))
    return bytes(result)
