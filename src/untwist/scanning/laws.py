"""The cheapest pieces that also keep the laws of twist, flip and parity.

The Hungarian method cannot count twists or exchanges. So the slots are filled in order instead.
All that matters part of the way is which pieces are used, and what sum of turns and what parity
remain. Twelve edges make only 16,384 such states, so dynamic programming gives the cost from each.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from untwist.cube.pieces import is_odd
from untwist.scanning.assignment import ORIENTED_FACES, PieceSet, piece_sets
from untwist.scanning.palette import Floats, Integers, Mask

#: The pieces used, as bits; and the turns and the parity that the other slots must make up.
Remainder = tuple[int, int, int]

_ORIENTATION_PARITIES = np.array([is_odd(hold) for hold in ORIENTED_FACES.tolist()], np.intp)


class SolvablePieces:
    """The corners and, on an odd cube, the middle edges and the core. Other pieces have no laws."""

    def __init__(self, costs: Floats, size: int) -> None:
        kinds = piece_sets(size)
        self._tables = [_CostTable(kind, costs) for kind in kinds[: 1 + size % 2]]
        self._core = kinds[-1].slots[0] if size % 2 else None
        # A *way* is a parity for the corners, and on an odd cube a hold of the core too.
        self._parities, self._totals = np.array([[0, 1]]), np.zeros(2)
        if size % 2:
            # A quarter turn of the whole cube is odd in the edges, but not in the corners.
            corners = np.repeat([0, 1], len(ORIENTED_FACES))
            self._parities = np.array([corners, corners ^ np.tile(_ORIENTATION_PARITIES, 2)])
            self._totals = np.tile(kinds[-1].costs(costs).ravel(), 2)
        for table, parities in zip(self._tables, self._parities, strict=True):
            self._totals += table.cost_to_go[0, 0, parities]

    def mended(self, faces: Integers) -> Integers:
        """With the cheapest solvable pieces in place of its own."""
        way, faces = self._totals.argmin(), faces.copy()
        for table, parities in zip(self._tables, self._parities, strict=True):
            faces[table.kind.slots] = list(table.cheapest(parities[way]))
        if self._core is not None:
            faces[self._core] = ORIENTED_FACES[way % len(ORIENTED_FACES)]
        return faces

    def narrowed(self, marks: Mask, faces: Integers, margin: float) -> Mask:
        """With these pieces marked only where a solvable cube within the margin differs."""
        slack, marks = self._totals.min() + margin - self._totals, marks.copy()
        for table, parities in zip(self._tables, self._parities, strict=True):
            slots = table.kind.slots
            marks[slots] = False
            for slot, colouring in table.within([slack[parities == p].max() for p in (0, 1)]):
                marks[slots[slot]] |= colouring != faces[slots[slot]]
        if self._core is not None:
            holds = ORIENTED_FACES[(slack > 0).nonzero()[0] % len(ORIENTED_FACES)]
            marks[self._core] = (holds != faces[self._core]).any(axis=0)
        return marks


@cache
def _choices(count: int) -> list[tuple[Integers, Integers, Mask]]:
    """For each slot: the sets used before it, the pieces left, and whether each changes parity."""
    sets = np.arange(1 << count)
    choices = []
    for slot in range(count):
        used = sets[np.bitwise_count(sets) == slot]
        left = (~used[:, None] >> np.arange(count) & 1).nonzero()[1].reshape(len(used), -1)
        choices.append((used, left, np.bitwise_count(used[:, None] >> left) % 2 == 1))
    return choices


class _CostTable:
    def __init__(self, kind: PieceSet, costs: Floats) -> None:
        self.kind, self._table = kind, kind.costs(costs)
        self._count, _, self._turns = self._table.shape
        #: The least cost of the slots that are left, by `Remainder`.
        self.cost_to_go = np.full((1 << self._count, self._turns, 2), np.inf)
        self.cost_to_go[-1, 0, 0] = 0.0
        for slot, (used, left, is_exchange) in reversed(list(enumerate(_choices(self._count)))):
            after = self.cost_to_go[used[:, None] | (1 << left)]
            after = np.where(is_exchange[..., None, None], after[..., ::-1], after)
            by_turn = [
                np.roll(after, turn, axis=2) + self._table[slot, left, turn, None, None]
                for turn in range(self._turns)
            ]
            self.cost_to_go[used] = np.min(by_turn, axis=(0, 2))

    def _steps(self, slot: int, before: Remainder) -> Iterator[tuple[float, Remainder, Integers]]:
        """Each way to fill the slot: its cost, the remainder after it, and its colouring."""
        used, turns, parity = before
        for piece in (piece for piece in range(self._count) if not (used >> piece) & 1):
            exchanges = (used >> piece).bit_count()
            for turn in range(self._turns):
                after = used | (1 << piece), (turns - turn) % self._turns, (parity + exchanges) % 2
                yield self._table[slot, piece, turn], after, self.kind.colourings[piece, turn]

    def cheapest(self, parity: int) -> Iterator[Integers]:
        """The colouring in each slot."""
        remainder = 0, 0, parity
        for slot in range(self._count):
            steps = self._steps(slot, remainder)
            _, remainder, colouring = min(steps, key=lambda s: s[0] + self.cost_to_go[s[1]])
            yield colouring

    def within(self, slack: list[float]) -> Iterator[tuple[int, Integers]]:
        """Each slot and colouring on any way less than `slack[parity]` above its cheapest."""
        budgets = {(0, 0, p): self.cost_to_go[0, 0, p] + slack[p] for p in (0, 1)}
        for slot in range(self._count):
            earlier, budgets = budgets, {}
            for remainder, budget in earlier.items():
                for cost, after, colouring in self._steps(slot, remainder):
                    if self.cost_to_go[after] < budget - cost:
                        budgets[after] = max(budget - cost, budgets.get(after, -np.inf))
                        yield slot, colouring
