"""The cheapest pieces that also keep the laws of twist, flip and parity.

The Hungarian method cannot count twists or exchanges. So the slots are filled in order instead.
All that matters part of the way is which pieces are used, and what sum of turns and what parity
are still owed. Twelve edges make only 16,384 such states, and the least cost from each is tabled.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from untwist.cube.pieces import is_odd
from untwist.scanning.assignment import HOLDS, PieceSet, piece_sets
from untwist.scanning.palette import Floats, Integers, Marks

#: The pieces used, as bits; the turns owed; the parity owed.
Owing = tuple[int, int, int]

_HOLD_PARITIES = np.array([is_odd(hold) for hold in HOLDS.tolist()], np.intp)


class LawfulPieces:
    """The corners and, on an odd cube, the middle edges and the core. Other pieces have no laws."""

    def __init__(self, costs: Floats, size: int) -> None:
        kinds = piece_sets(size)
        self._fillings = [_Filling(kind, costs) for kind in kinds[: 1 + size % 2]]
        self._core = kinds[-1].slots[0] if size % 2 else None
        # A *way* is a parity for the corners, and on an odd cube a hold of the core too.
        self._parities, self._totals = np.array([[0, 1]]), np.zeros(2)
        if size % 2:
            # A quarter turn of the whole cube is odd in the edges, but not in the corners.
            corners = np.repeat([0, 1], len(HOLDS))
            self._parities = np.array([corners, corners ^ np.tile(_HOLD_PARITIES, 2)])
            self._totals = np.tile(kinds[-1].costs(costs).ravel(), 2)
        for filling, parities in zip(self._fillings, self._parities, strict=True):
            self._totals += filling.to_come[0, 0, parities]

    def mended(self, faces: Integers) -> Integers:
        """With the cheapest lawful pieces in place of its own."""
        way, faces = self._totals.argmin(), faces.copy()
        for filling, parities in zip(self._fillings, self._parities, strict=True):
            faces[filling.kind.slots] = list(filling.cheapest(parities[way]))
        if self._core is not None:
            faces[self._core] = HOLDS[way % len(HOLDS)]
        return faces

    def narrowed(self, marks: Marks, faces: Integers, margin: float) -> Marks:
        """With these pieces marked only where a lawful cube within the margin differs."""
        slack, marks = self._totals.min() + margin - self._totals, marks.copy()
        for filling, parities in zip(self._fillings, self._parities, strict=True):
            slots = filling.kind.slots
            marks[slots] = False
            for slot, look in filling.within([slack[parities == p].max() for p in (0, 1)]):
                marks[slots[slot]] |= look != faces[slots[slot]]
        if self._core is not None:
            holds = HOLDS[(slack > 0).nonzero()[0] % len(HOLDS)]
            marks[self._core] = (holds != faces[self._core]).any(axis=0)
        return marks


@cache
def _choices(count: int) -> list[tuple[Integers, Integers, Marks]]:
    """For each slot: the sets used before it, the pieces left, and whether each changes parity."""
    sets = np.arange(1 << count)
    choices = []
    for slot in range(count):
        used = sets[np.bitwise_count(sets) == slot]
        left = (~used[:, None] >> np.arange(count) & 1).nonzero()[1].reshape(len(used), -1)
        choices.append((used, left, np.bitwise_count(used[:, None] >> left) % 2 == 1))
    return choices


class _Filling:
    def __init__(self, kind: PieceSet, costs: Floats) -> None:
        self.kind, self._table = kind, kind.costs(costs)
        self._count, _, self._turns = self._table.shape
        #: The least cost of the slots that are left, by `Owing`.
        self.to_come = np.full((1 << self._count, self._turns, 2), np.inf)
        self.to_come[-1, 0, 0] = 0.0
        for slot, (used, left, is_exchange) in reversed(list(enumerate(_choices(self._count)))):
            after = self.to_come[used[:, None] | (1 << left)]
            after = np.where(is_exchange[..., None, None], after[..., ::-1], after)
            by_turn = [
                np.roll(after, turn, axis=2) + self._table[slot, left, turn, None, None]
                for turn in range(self._turns)
            ]
            self.to_come[used] = np.min(by_turn, axis=(0, 2))

    def _steps(self, slot: int, owing: Owing) -> Iterator[tuple[float, Owing, Integers]]:
        """Each way to fill the slot: its cost, what is owed after it, and the piece's look."""
        used, turns, parity = owing
        for piece in (piece for piece in range(self._count) if not (used >> piece) & 1):
            exchanges = (used >> piece).bit_count()
            for turn in range(self._turns):
                after = used | (1 << piece), (turns - turn) % self._turns, (parity + exchanges) % 2
                yield self._table[slot, piece, turn], after, self.kind.looks[piece, turn]

    def cheapest(self, parity: int) -> Iterator[Integers]:
        """The look in each slot."""
        owing = 0, 0, parity
        for slot in range(self._count):
            _, owing, look = min(self._steps(slot, owing), key=lambda s: s[0] + self.to_come[s[1]])
            yield look

    def within(self, slack: list[float]) -> Iterator[tuple[int, Integers]]:
        """Each slot and look on any way that is less than `slack[parity]` above its cheapest."""
        purses = {(0, 0, p): self.to_come[0, 0, p] + slack[p] for p in (0, 1)}
        for slot in range(self._count):
            earlier, purses = purses, {}
            for owing, purse in earlier.items():
                for cost, after, look in self._steps(slot, owing):
                    if self.to_come[after] < purse - cost:
                        purses[after] = max(purse - cost, purses.get(after, -np.inf))
                        yield slot, look
