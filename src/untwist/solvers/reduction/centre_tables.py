"""The stages of `centres`, and their heuristics for one orbit of 24 centres.

An orbit is a *mask*, with a bit for each centre that has one of some colours. A mask has so few
values that a table can hold a heuristic for each. That is not the distance. It is the logarithm of
the chance that random moves reach the goal soon, so it also tells a mask with many short paths from
one with few. That matters when the same moves must suit several orbits at once: their chances
multiply, so their heuristics add up.

In the second stage the top and bottom have no bits of their own. Their places then tell the parity
of the wings in the orbit's outermost slice: the top is set for even, and the bottom for odd. So the
table knows the paths that end with no parity.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine.kernels import Array, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.notation.cubes import FACES
from untwist.solvers.reduction.moves import AXES, LayerMoves, layer_moves, stickers_of
from untwist.solvers.reduction.orbits import SLOTS, centre_orbits, odd_wings

Masks = NDArray[np.int32]
_HALF = SLOTS // 2
_EVEN, _ODD = 0x000F, 0xF000
#: A walk is followed for so many moves, and counts for this much less after each.
_WALK, _FADING = 14, 0.5
_WORST, _UNREACHABLE = 250, 255
#: The first four orbits of this cube are one of each kind: see `kind_of`.
_MODEL_SIZE, _KINDS = 7, 4


class CentreStage(NamedTuple):
    name: str
    #: The faces whose colours have a bit.
    faces: tuple[int, ...]
    #: The axes on which inner layers may make quarter turns.
    free_axes: tuple[int, ...]
    #: For each face, a number that it shares with those whose colours are then still mixed with it.
    groups: tuple[int, ...]

    @property
    def goal(self) -> int:
        return sum(0b1111 << (4 * face) for face in self.faces) | (_EVEN * self.fixes_parity)

    @property
    def fixes_parity(self) -> bool:
        """Only a quarter turn can, and this is the last stage that has any."""
        return len(self.free_axes) == 1

    @property
    def masks(self) -> int:
        return comb(SLOTS, self.goal.bit_count())

    @property
    def colour_bits(self) -> int:
        return ~(_EVEN | _ODD) if self.fixes_parity else -1

    def masks_of(self, state: bytes, scheme: Sequence[int], size: int) -> Masks:
        orbits, colours = centre_orbits(size), [scheme[face] for face in self.faces]
        masks = np.isin(stickers_of(state)[orbits], colours) @ (1 << np.arange(SLOTS))
        if self.fixes_parity:
            masks |= np.where(np.isin(_outermost_slices(size), odd_wings(state)), _ODD, _EVEN)
        return np.asarray(masks, np.int32)

    def effects(self, move_set: LayerMoves, moves: Moves) -> NDArray[np.intp]:
        """For each orbit, the permutation of its mask. All but the last move are face turns."""
        effects = move_set.effect_on(centre_orbits(move_set.size).ravel(), moves) % SLOTS
        by_face, (face, amount) = effects.reshape(-1, len(FACES), 4), move_set.moves[moves[-1]]
        if self.fixes_parity:
            by_face[:, [0, 3]] = np.arange(SLOTS).reshape(-1, 4)[[0, 3]]
        if self.fixes_parity and amount != 2:
            _, first, last = move_set.notation.block(face)
            is_turned = np.isin(_outermost_slices(move_set.size), range(first - 1, last))
            by_face[is_turned] = by_face[is_turned][:, [3, 1, 2, 0, 4, 5]]
        return by_face.reshape(-1, SLOTS)

    def moves(self, move_set: LayerMoves) -> list[int]:
        """Those that keep the earlier stages, and the fixed centres."""

        def is_allowed(face: str, amount: int) -> bool:
            side, _, last = move_set.notation.block(face)
            is_free = last == 1 or amount == 2 or FACES.index(side) % AXES in self.free_axes
            return is_free and 2 * last <= move_set.size

        return [number for number, move in enumerate(move_set.moves) if is_allowed(*move)]


STAGES = (
    CentreStage("first axis", (0, 3), (0, 1, 2), (0, 1, 1, 0, 1, 1)),
    CentreStage("other axes", (1, 4), (0,), (0, 1, 2, 0, 1, 2)),
    CentreStage("opposites", (0, 1, 2), (), (0, 1, 2, 3, 4, 5)),
)


def _outermost_slices(size: int) -> NDArray[np.intp]:
    return np.asarray(np.minimum(*np.divmod(centre_orbits(size)[:, 0], size)))


def kind_of(place: int, size: int) -> int:
    """For a centre at the top left of a face: on the diagonal, above, in the middle, or below."""
    row, column = divmod(place, size)
    return 0 if row == column else 2 if 2 * column == size - 1 else 1 if row < column else 3


def byte_tables(permutations: NDArray[np.intp]) -> Masks:
    """For each permutation and each byte of a mask: what its bits become."""
    targets = permutations.argsort().reshape(-1, 3, 8)
    bits = (np.arange(256) >> np.arange(8)[:, None]) & 1
    return np.ascontiguousarray((1 << targets) @ bits, np.int32)


@cache
def ranking(ones: int) -> Masks:
    """Masks with so many bits are numbered by the sum of an entry for each of their halves."""
    counts = np.array([half.bit_count() for half in range(1 << _HALF)])
    is_count = counts[:, None] == np.arange(_HALF + 1)
    low = is_count.cumsum(axis=0)[is_count] - 1
    lows = np.array([comb(_HALF, ones - count) if count <= ones else 0 for count in counts])
    return np.array([low, lows.cumsum() - lows], np.int32)


@inline
def turned(table: Array, mask: int) -> int:
    low, middle, high = unsigned(mask & 255), unsigned((mask >> 8) & 255), unsigned(mask >> 16)
    return signed(table[0, low] | table[1, middle] | table[2, high])


@inline
def rank(ranks: Array, mask: int) -> int:
    return unsigned(ranks[0, unsigned(mask & 4095)] + ranks[1, unsigned(mask >> _HALF)])


@kernel
def list_masks(
    moves: Annotated[Array, reads(np.int32, 3)],
    ranks: Annotated[Array, reads(np.int32, 2)],
    masks: Annotated[Array, writes(np.int32)],
    is_listed: Annotated[Array, writes(np.bool_)],
) -> int:
    """Put after the first mask all that it leads to, and return how many there are."""
    count, at = 1, 0
    is_listed[rank(ranks, signed(masks[0]))] = True
    while at < count:
        for move in range(len(moves)):
            mask = turned(moves[move], signed(masks[at]))
            if not is_listed[rank(ranks, mask)]:
                is_listed[rank(ranks, mask)], masks[count] = True, mask
                count += 1
        at += 1
    return count


@kernel
def spread_chances(
    moves: Annotated[Array, reads(np.int32, 3)],
    ranks: Annotated[Array, reads(np.int32, 2)],
    masks: Annotated[Array, reads(np.int32)],
    before: Annotated[Array, reads(np.float64)],
    after: Annotated[Array, writes(np.float64)],
) -> int:
    for mask in masks:
        total = 0.0
        for move in range(len(moves)):
            total += before[rank(ranks, turned(moves[move], signed(mask)))]
        after[rank(ranks, signed(mask))] = total
    return 0


def _heuristic(stage: CentreStage, kind: int, meter: Meter) -> NDArray[np.uint8]:
    model, monitor = layer_moves(_MODEL_SIZE), meter.monitor
    effects = [stage.effects(model, [move])[kind] for move in stage.moves(model)]
    moves, ranks = byte_tables(np.unique(effects, axis=0)), ranking(stage.goal.bit_count())
    masks, is_listed = np.full(stage.masks, stage.goal, np.int32), np.zeros(stage.masks, bool)
    count = list_masks.load(monitor).on(moves, ranks, masks, is_listed)()
    spread = spread_chances.load(monitor).on(moves, ranks, np.sort(masks[:count]))
    home = ranks[0, stage.goal % (1 << _HALF)] + ranks[1, stage.goal >> _HALF]
    chances, sums = np.zeros((2, stage.masks))
    chances[home] = 1
    for done in range(_WALK):
        meter.advance(done / _WALK)
        spread.on(chances, sums)()
        np.multiply(sums, _FADING / len(moves), out=chances)
        chances[home] = 1
    logs = -np.log(chances[is_listed])
    heuristic = np.full(stage.masks, _UNREACHABLE, np.uint8)
    heuristic[is_listed] = np.ceil(logs / logs.max() * _WORST)
    return heuristic


def _fill(sections: Sections, _threads: int, meter: Meter) -> None:
    for stage, share in zip(STAGES, (60, 10, 30), strict=True):
        for kind, table in enumerate(sections[stage.name].reshape(_KINDS, -1)):
            meter.part(share / _KINDS)
            table[:] = _heuristic(stage, kind, meter)


CENTRES = TableSpec(
    "reduction-centres",
    1,
    "centres of sizes 6 to 16; built on first use",
    {stage.name: (np.dtype(np.uint8), _KINDS * stage.masks) for stage in STAGES},
    _fill,
    working_memory=80_000_000,
)
