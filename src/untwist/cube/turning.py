"""What a sequence of moves does to a cube's stickers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from typing import TYPE_CHECKING

from untwist.cube.geometry import layer_turns
from untwist.errors import InputError
from untwist.limits import MAX_STICKERS_MOVED
from untwist.notation.cubes import cube_notation
from untwist.notation.moves import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BYTES = bytes(range(256))


def permutation_of(moves: Sequence[Move], size: int) -> Sequence[int]:
    """For each place, the place that its sticker came from."""
    count = 6 * size * size
    if count > len(_BYTES):
        return _large_permutation(moves, size)
    # Up to the 6x6x6 a sticker's number fits in a byte, so `translate` composes permutations.
    steps = map(_byte_tables(size).__getitem__, reversed(moves))
    return reduce(bytes.translate, steps, _BYTES[:count])


def _layers(face: str, size: int) -> Sequence[tuple[list[int], list[int]]]:
    side, first, last = cube_notation(size).block(face)
    return layer_turns(size, side)[first - 1 : last]


class _ByteTables(dict[Move, bytes]):
    def __init__(self, size: int) -> None:
        self.size = size

    def __missing__(self, move: Move) -> bytes:
        quarter = bytearray(_BYTES)
        for sources, targets in _layers(move.face, self.size):
            for source, target in zip(sources, targets, strict=True):
                quarter[target] = source
        self[move] = reduce(bytes.translate, [bytes(quarter)] * (move.amount % 4), _BYTES)
        return self[move]


_byte_tables = cache(_ByteTables)


@lru_cache(maxsize=8)
def layer_places(size: int, side: str) -> tuple[NDArray[np.intp], list[int]]:
    """Each sticker's place after 0 to 3 quarter turns, layer by layer, and where layers start."""
    import numpy as np

    layers = layer_turns(size, side)
    sources = np.concatenate([sources for sources, _ in layers])
    target_of = np.empty_like(sources)
    target_of[sources] = np.concatenate([targets for _, targets in layers])
    places = [sources]
    for _ in range(3):
        places.append(target_of[places[-1]])
    return np.array(places), [0, *np.cumsum([len(layer) for layer, _ in layers]).tolist()]


def carried_by(move: Move, size: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The stickers that a move carries, and where it takes them."""
    side, first, last = cube_notation(size).block(move.face)
    places, starts = layer_places(size, side)
    block = slice(starts[first - 1], starts[last])
    return places[0, block], places[move.amount % 4, block]


def _large_permutation(moves: Sequence[Move], size: int) -> list[int]:
    import numpy as np

    counts = Counter(moves)
    steps = {move: carried_by(move, size) for move in counts}
    moved = sum(times * len(steps[move][0]) for move, times in counts.items())
    if moved > MAX_STICKERS_MOVED:
        raise InputError(
            f"these moves carry {moved:,} stickers in all; the limit is {MAX_STICKERS_MOVED:,}"
        )
    result = np.arange(6 * size * size)
    for sources, targets in map(steps.__getitem__, moves):
        result[targets] = result[sources]
    permutation: list[int] = result.tolist()
    return permutation
