"""From rows of stickers to the pieces that `search.bulk` works on."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from untwist.arrays.rows import States
from untwist.cube.pieces import CODES, CORNERS, EDGES, SOLVED, TURNED, slot_stickers
from untwist.cube.scheme import centre_places
from untwist.engine.intrinsics import count_ones
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACES
from untwist.search.bulk import FIRST_CENTRE, FIRST_CORNER, FIRST_EDGE, PIECES, Pieces

_FACES, _EDGES, _CORNERS = len(FACES), len(EDGES), len(CORNERS)
_READER = np.dtype(
    [
        ("has_centres", "u1"),
        ("places", "u1", (PIECES, 3)),
        # By a piece's stickers, and then by its faces as octal digits.
        ("codes", "u1", (4, 8**3)),
    ]
)
AT_HOME = np.frombuffer(SOLVED + bytes(range(_FACES)), np.uint8)
_NO_PIECE = TURNED - 1
#: Four bits for each number: the face that it stands for.
_OWN_FACES = 0x543210
_BROKEN = 2


@inline
def _face(names: int, number: int) -> int:
    return (names >> (4 * signed(number))) & 7


@inline
def _names_by_centres(reader: Record, state: Array) -> int:
    """0 unless the centres all differ."""
    names = seen = 0
    for face in range(_FACES):
        number = signed(state[reader.places[FIRST_CENTRE + face, 0]])
        names |= face << (4 * number)
        seen |= 1 << number
    return names if seen == (1 << _FACES) - 1 else 0


@inline
def _read_family(
    reader: Record, state: Array, names: int, first: int, count: int, stickers: int, cube: Array
) -> int:
    """Return whether the pieces' order is odd, or _BROKEN if they break a law by themselves."""
    seen = turns = exchanges = 0
    for slot in range(first, first + count):
        digits = 0
        for sticker in range(stickers):
            digits = 8 * digits + _face(names, state[reader.places[slot, sticker]])
        code = cube[slot] = reader.codes[stickers, unsigned(digits)]
        exchanges += count_ones(seen >> (code % TURNED))
        seen |= 1 << (code % TURNED)
        turns += code // TURNED
    return exchanges & 1 if (seen == (1 << count) - 1) & (turns % stickers == 0) else _BROKEN


@kernel
def read_pieces(
    readers: Annotated[Array, reads(_READER)],
    states: Annotated[Array, reads(np.uint8, 2)],
    namers: Annotated[Array, reads(np.uint8, 2)],
    cubes: Annotated[Array, writes(np.uint8, 2)],
    are_real: Annotated[Array, writes(np.bool_)],
) -> int:
    reader = readers[0]
    for row in range(len(states)):
        state, cube = states[row], cubes[row]
        names = _names_by_centres(reader, namers[row]) if reader.has_centres else _OWN_FACES
        corners = edges = _read_family(reader, state, names, FIRST_CORNER, _CORNERS, 3, cube)
        if reader.has_centres:
            edges = _read_family(reader, state, names, FIRST_EDGE, _EDGES, 2, cube)
            for slot in range(FIRST_CENTRE, PIECES):
                cube[slot] = _face(names, state[reader.places[slot, 0]])
        are_real[row] = (corners == edges) & (corners != _BROKEN)
    return 0


@cache
def _reader(size: int) -> NDArray[Any]:
    readers = np.zeros(1, _READER)
    reader = readers[0]
    reader["places"][FIRST_CORNER:FIRST_CENTRE] = [slot_stickers(name, size) for name in CORNERS]
    if size % 2:
        reader["has_centres"] = True
        reader["places"][:FIRST_CORNER, :2] = [slot_stickers(name, size) for name in EDGES]
        reader["places"][FIRST_CENTRE:, 0] = centre_places(size)
    reader["codes"] = _NO_PIECE
    for name, code in CODES.items():
        reader["codes"][len(name), int("".join(str(FACES.index(f)) for f in name), 8)] = code
    return readers


def pieces_in(
    states: States, size: int, named_by: States | None = None
) -> tuple[Pieces, NDArray[np.bool_]]:
    """The pieces, and which rows are real cubes. Faces are named by the centres of `named_by`."""
    cubes, are_real = np.empty((len(states), PIECES), np.uint8), np.empty(len(states), np.bool_)
    if size % 2 == 0:
        cubes[:] = AT_HOME
    namers = states if named_by is None else named_by
    read_pieces.load(Monitor()).on(_reader(size), states, namers, cubes, are_real)()
    return cubes, are_real
