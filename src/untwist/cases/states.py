"""States of the 3x3x3, as the 20 bytes of `cube.pieces`, built from descriptions and each other."""

from __future__ import annotations

from collections.abc import Iterable

from untwist.cube.cube import Cube
from untwist.cube.pieces import (
    CODES,
    EDGES,
    SLOTS,
    SOLVED,
    TURNED,
    facelets_of_pieces,
    is_odd,
    pieces_of,
)

#: Where the edges and the corners lie among the 20 bytes.
KINDS = (slice(0, len(EDGES)), slice(len(EDGES), len(SLOTS)))
_FROM_ABOVE = ("UBL", "UB", "URB", "UL", "U", "UR", "ULF", "UF", "UFR")
_SLOT_BETWEEN = {frozenset(name): slot for slot, name in enumerate(SLOTS)}


def slot_between(faces: str) -> int:
    return _SLOT_BETWEEN[frozenset(faces)]


def state_of(cube: Cube) -> bytes:
    state = pieces_of(cube.facelets)
    assert state is not None
    return state


def cube_in(state: bytes) -> Cube:
    return Cube.of(facelets_of_pieces(state), 3)


def product(first: bytes, second: bytes) -> bytes:
    """The state that the moves which make `second` would make from `first`."""
    return bytes(
        _turned(first[kind][code % TURNED], code // TURNED, order)
        for kind, order in zip(KINDS, (2, 3), strict=True)
        for code in second[kind]
    )


def _turned(code: int, turns: int, order: int) -> int:
    return code % TURNED + TURNED * ((code // TURNED + turns) % order)


def oriented_as(orientation: str) -> bytes:
    """The top layer's pieces at home, each with its top colour on the face that is given."""
    state = bytearray(SOLVED)
    for name, face in zip(_FROM_ABOVE, orientation.replace(" ", ""), strict=True):
        if face != "U":
            state[SLOTS.index(name)] += TURNED * name.index(face)
    return bytes(state)


def cycled(state: bytes, cycles: str) -> bytes:
    """Other pieces in these slots, turned as those that were there."""
    result = bytearray(state)
    for cycle in filter(None, map(str.split, cycles.split(","))):
        for name, home in zip(cycle, cycle[1:] + cycle[:1], strict=True):
            slot = SLOTS.index(name)
            result[slot] += CODES[home] - state[slot] % TURNED
    return made_possible(result)


def with_pieces_on(places: Iterable[tuple[str, str]]) -> bytes:
    """Each piece with its colours on these faces. What it displaces goes to its home."""
    state = bytearray(SOLVED)
    for piece, faces in places:
        home, slot = slot_between(piece), slot_between(faces)
        state[home] = SOLVED[slot]
        state[slot] = CODES["".join(piece[faces.index(face)] for face in SLOTS[slot])]
    return made_possible(state)


def made_possible(state: bytearray) -> bytes:
    """A cube that can be solved, by changes only to pieces of the top layer that are at home."""
    edges, corners = (
        [slot for slot in range(kind.start, kind.start + 4) if state[slot] == SOLVED[slot]]
        for kind in KINDS
    )
    if sum(is_odd([code % TURNED for code in state[kind]]) for kind in KINDS) % 2:
        state[edges[0]], state[edges[1]] = state[edges[1]], state[edges[0]]
    for kind, spare, order in zip(KINDS, (edges, corners), (2, 3), strict=True):
        if missing := -sum(code // TURNED for code in state[kind]) % order:
            state[spare[0]] += TURNED * missing
    return bytes(state)


#: No turn of the top, and then U, U2 and U'.
TOP_TURNS = tuple(state_of(Cube().apply("U " * turns)) for turns in range(4))
