"""The 3x3x3's coordinates, with their move tables and their conjugates under symmetries.

Everything works on many cubes at once: an array with one row of 20 pieces (see `cube.pieces`)
for each. A coordinate is a number for part of a cube's state, and is 0 on the solved cube.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.cube.geometry import permutation_of
from untwist.cube.pieces import SLOT_STICKERS, SOLVED, TURNED
from untwist.forking import cached_property
from untwist.geometry.permutations import inverse
from untwist.notation.cubes import FACE_TURNS

Cubes = NDArray[np.uint8]
Numbers = NDArray[Any]
#: A permutation of the 54 stickers.
Stickers = Sequence[int]

EDGE_SLOTS, CORNER_SLOTS = slice(0, 12), slice(12, 20)
IDENTITY: Stickers = range(54)
MOVES: tuple[Stickers, ...] = tuple(permutation_of([move], 3) for move in FACE_TURNS)
_MODULI = np.array([[2 * TURNED]] * 12 + [[3 * TURNED]] * 8, np.uint8)
_pairs = cache(np.triu_indices)
#: Each sticker's slot, and its position in that slot.
_HOMES = {
    s: (slot, k) for slot, stickers in enumerate(SLOT_STICKERS) for k, s in enumerate(stickers)
}


def as_cubes(pieces: Sequence[bytes]) -> Cubes:
    return np.frombuffer(b"".join(pieces), np.uint8).reshape(len(pieces), -1)


def solved(count: int = 1) -> Cubes:
    return np.tile(np.frombuffer(SOLVED, np.uint8), (count, 1))


@cache
def _recipe(before: Stickers, after: Stickers) -> tuple[list[int], Cubes]:
    """For each slot: which slot it is filled from, and what becomes of the byte found there."""
    sources, results = [], np.zeros((len(SOLVED), 3 * TURNED), np.uint8)
    for slot, stickers in enumerate(SLOT_STICKERS):
        source, position = _HOMES[after[stickers[0]]]
        sources.append(source)
        order, first, count = (2, 0, 12) if slot < 12 else (3, 12, 8)
        for piece in range(count):
            for turn in range(order):
                home, shown = _HOMES[
                    before[SLOT_STICKERS[first + piece][(position - turn) % order]]
                ]
                results[slot, piece + TURNED * turn] = home - first + TURNED * (-shown % order)
    return sources, results


def between(before: Stickers, cubes: Cubes, after: Stickers) -> Cubes:
    """What one gets by doing `before`, then what made each cube, then `after`."""
    sources, results = _recipe(before, after)
    return results.ravel().take(cubes[:, sources] + np.arange(0, results.size, 3 * TURNED))


@cache
def move_cubes() -> Cubes:
    return np.vstack([between(IDENTITY, solved(), move) for move in MOVES])


def turned(cubes: Cubes, moves: Sequence[int]) -> Cubes:
    """Every cube after each of the moves: all of them after the first move, and so on."""
    return after(cubes, move_cubes()[list(moves)])


def after(cubes: Cubes, others: Cubes) -> Cubes:
    """Every cube after what made each of the others."""
    turns, sources = np.divmod(others, TURNED)
    sources[:, CORNER_SLOTS] += CORNER_SLOTS.start
    # With a row for each slot, every step below runs along whole rows.
    result = np.ascontiguousarray(cubes.T)[sources.T] + (turns.T * TURNED)[:, :, None]
    result = result.reshape(len(SOLVED), -1)
    wrapped: Cubes = np.minimum(result, result - _MODULI).T
    return wrapped


def composed(firsts: Cubes, seconds: Cubes) -> Cubes:
    """Each of the first cubes after what made the second in its row."""
    turns, sources = np.divmod(seconds, TURNED)
    sources[:, CORNER_SLOTS] += CORNER_SLOTS.start
    result = np.take_along_axis(firsts, sources, axis=1) + turns * TURNED
    wrapped: Cubes = np.minimum(result, result - _MODULI.T)
    return wrapped


def conjugated(cubes: Cubes, symmetry: Stickers) -> Cubes:
    return between(inverse(symmetry), cubes, symmetry)


def inverted(cubes: Cubes) -> Cubes:
    result = np.empty_like(cubes)
    for part, order in ((EDGE_SLOTS, 2), (CORNER_SLOTS, 3)):
        slots = np.argsort(cubes[:, part] % TURNED, axis=1)
        turns = np.take_along_axis(cubes[:, part], slots, axis=1) // TURNED
        result[:, part] = slots + TURNED * ((order - turns) % order)
    return result


class Coordinate:
    def __init__(self, of: Callable[[Cubes], Numbers], examples: Callable[[], Cubes]) -> None:
        self.of = of
        #: Makes a cube for every value, in any order.
        self.examples = examples

    @cached_property
    def cubes(self) -> Cubes:
        """A cube for each value, in order."""
        examples = self.examples()
        return examples[np.unique(self.of(examples), return_index=True)[1]]

    def move_table(self, moves: Sequence[int]) -> NDArray[np.uint16]:
        """Indexed by value, then move."""
        return self.move_table_for(move_cubes()[list(moves)])

    def move_table_for(self, moves: Cubes) -> NDArray[np.uint16]:
        """The same for any moves, each given as what it does to a solved cube."""
        return self.of(after(self.cubes, moves)).reshape(len(moves), -1).T.astype(np.uint16, "C")

    def symmetry_table(self, symmetries: Sequence[Stickers]) -> NDArray[np.uint16]:
        """Indexed by symmetry, then value."""
        return np.array([self.of(conjugated(self.cubes, s)) for s in symmetries], np.uint16)


def reachable(id_: Callable[[Cubes], Numbers], moves: Sequence[int]) -> Cubes:
    """A cube for each id that the moves can reach, the solved one first."""
    levels, known = [solved()], id_(solved())
    while len(levels[-1]):
        cubes = turned(levels[-1], moves)
        ids, firsts = np.unique(id_(cubes), return_index=True)
        is_new = known.take(known.searchsorted(ids), mode="clip") != ids
        levels.append(cubes[firsts[is_new]])
        known = np.sort(np.concatenate([known, ids[is_new]]))
    return np.vstack(levels)


def explored(id_: Callable[[Cubes], Numbers], moves: Sequence[int]) -> Coordinate:
    """Numbers the ids in the order that the moves reach them. It holds only for those."""
    cubes = cache(lambda: reachable(id_, moves))
    order = cache(lambda: id_(cubes()).argsort())
    ascending = cache(lambda: id_(cubes())[order()])
    return Coordinate(lambda some: order()[ascending().searchsorted(id_(some))], cubes)


def rank(values: Numbers) -> Numbers:
    """The place of each row's permutation among all permutations, ascending first."""
    columns = np.ascontiguousarray(values.T)
    result = np.zeros(len(values), np.int64)
    for at, column in enumerate(columns):
        result = result * (len(columns) - at) + (columns[at + 1 :] < column).sum(0, np.uint8)
    return result


def parity(values: Numbers) -> Numbers:
    """1 for each row whose permutation is odd."""
    earlier, later = _pairs(values.shape[1], 1)
    odd: Numbers = (values.T[earlier] > values.T[later]).sum(axis=0, dtype=np.uint8) & 1
    return odd


def as_number(digits: Numbers, base: int) -> Numbers:
    """Each row as one number, its first digit the lowest."""
    result = np.zeros(len(digits), np.int64)
    for column in digits.T[::-1]:
        result *= base
        result += column
    return result


def bit_mask(flags: NDArray[np.bool_]) -> Numbers:
    return as_number(flags, 2)


def with_slots(slots: slice, content: Any) -> Cubes:
    cubes = solved(len(content))
    cubes[:, slots] = content
    return cubes


def _orientation(slots: slice, order: int) -> Coordinate:
    """The last piece's turn follows from the others'."""
    count = slots.stop - slots.start
    weights = order ** np.arange(count - 1)

    def examples() -> Cubes:
        turns = np.arange(order ** (count - 1))[:, None] // weights % order
        turns = np.hstack([turns, -turns.sum(axis=1, keepdims=True) % order])
        return with_slots(slots, np.arange(count) + TURNED * turns)

    return Coordinate(lambda cubes: as_number(cubes[:, slots][:, :-1] // TURNED, order), examples)


def _permutation(slots: slice) -> Coordinate:
    """For pieces that stay within these slots."""
    return Coordinate(
        lambda cubes: rank(cubes[:, slots] % TURNED),
        lambda: with_slots(slots, list(permutations(SOLVED[slots]))),
    )


@cache
def choice_ranks(count: int, chosen: tuple[int, ...]) -> Numbers:
    """For each bit mask with as many bits as `chosen`, its number; theirs is 0."""
    masks = np.arange(1 << count)
    masks = masks[np.bitwise_count(masks) == len(chosen)]
    home = int(np.searchsorted(masks, sum(1 << piece for piece in chosen)))
    ranks = np.zeros(1 << count, np.int64)
    ranks[np.roll(masks, -home)] = np.arange(len(masks))
    return ranks


def edge_places(count: int, chosen: tuple[int, ...]) -> Coordinate:
    """Which of the first `count` edge slots hold the chosen edges, in whatever order."""
    others = [piece for piece in range(count) if piece not in chosen]
    is_chosen = np.isin(np.arange(3 * TURNED) % TURNED, chosen)

    def examples() -> Cubes:
        flags = ((np.arange(1 << count)[:, None] >> np.arange(count)) & 1) == 1
        flags = flags[flags.sum(axis=1) == len(chosen)]
        edges = np.empty(flags.shape, np.uint8)
        edges[flags], edges[~flags] = np.tile(chosen, len(flags)), np.tile(others, len(flags))
        return with_slots(slice(0, count), edges)

    return Coordinate(
        lambda cubes: choice_ranks(count, chosen)[bit_mask(is_chosen[cubes[:, :count]])], examples
    )


SLICE_EDGES = (8, 9, 10, 11)
FLIPS, TWISTS, SLICES, PERMS, SLICE_PERMS = 2048, 2187, 495, 40320, 24

FLIP = _orientation(EDGE_SLOTS, 2)
TWIST = _orientation(CORNER_SLOTS, 3)
SLICE = edge_places(12, SLICE_EDGES)
CORNER_PERM = _permutation(CORNER_SLOTS)
#: These two hold only while the middle layer's edges are in it.
UD_EDGE_PERM = _permutation(slice(0, 8))
SLICE_PERM = _permutation(slice(8, 12))
