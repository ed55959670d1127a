"""From a text for each state to rows of move numbers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from untwist.arrays.move_numbers import number_of
from untwist.errors import errors_at
from untwist.notation.alg import Alg, moves_for
from untwist.notation.cubes import FACE_TURNS, cube_notation
from untwist.search.bulk import NOTHING

_ROWS_AT_ONCE, _LONGEST_PLAIN = 5000, 1000
_OTHER, _NO_MOVE = -3, -2
#: By a character and the next: the face turn that begins there, if they are of plain face turns.
_PAIRS = np.full((256, 256), _OTHER, np.int8)
for _number, _move in enumerate(FACE_TURNS):
    for _space in " \n":
        _word = f"{_space}{_move}{_space}".encode()
        _PAIRS[_word[0], _word[1]] = _PAIRS[_word[-2], _word[-1]] = _NO_MOVE
        _PAIRS[_word[1], _word[2]] = _number
_PAIRS[np.ix_(list(b" \n"), list(b" \n"))] = _NO_MOVE


def numbered(texts: Sequence[str | Alg], size: int) -> NDArray[np.int32]:
    """Rows are padded with NOTHING."""
    starts = range(0, len(texts), _ROWS_AT_ONCE)
    blocks = [_block(texts[start : start + _ROWS_AT_ONCE], start, size) for start in starts]
    numbers = np.full((len(texts), max(block.shape[1] for block in blocks)), NOTHING, np.int32)
    for start, block in zip(starts, blocks, strict=True):
        numbers[start : start + len(block), : block.shape[1]] = block
    return numbers


def _block(texts: Sequence[str | Alg], first_row: int, size: int) -> NDArray[np.int32]:
    """Plain face turns are read all at once, since the parser takes twenty times as long."""
    lines = [
        text if isinstance(text, str) and len(text) < _LONGEST_PLAIN and "\n" not in text else "?"
        for text in texts
    ]
    characters = np.frombuffer("\n".join(["", *lines, ""]).encode("ascii", "replace"), np.uint8)
    found = _PAIRS.take(characters[:-1].astype(np.uint16) << 8 | characters[1:])
    starts, places = np.flatnonzero(characters == ord("\n")), np.flatnonzero(found >= 0)
    lengths = np.diff(places.searchsorted(starts))
    notation, parsed = cube_notation(size), {}
    for row in np.unique(
        starts.searchsorted(np.flatnonzero(found == _OTHER), "right") - 1
    ).tolist():
        with errors_at(f"row {first_row + row} of the moves"):
            moves = moves_for(texts[row], notation)
        parsed[row] = [number_of(move, notation) for move in moves if move.amount]
    numbers = np.full(
        (len(texts), max([lengths.max(), *map(len, parsed.values())])), NOTHING, np.int32
    )
    numbers[np.arange(numbers.shape[1]) < lengths[:, None]] = found[places]
    for row, own in parsed.items():
        numbers[row] = own + [NOTHING] * (numbers.shape[1] - len(own))
    return numbers
