"""What makes a puzzle *bandaged*: rules that block some moves in some states."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Bandage(NamedTuple):
    """Slots are numbered across the orbits. A piece is its orbit's first slot and its number."""

    #: Each slot's first point, its orbit's orientations, and its orbit's first slot.
    slots: Sequence[tuple[int, int, int]]
    #: A slot, and the number of a piece that no move may leave there.
    illegal: Sequence[tuple[int, int]]
    #: Pieces that are glued together, so that a move must take all of them or none.
    blocks: Sequence[Sequence[tuple[int, int]]]
    #: The slots that each face takes with it.
    carried: Mapping[str, Sequence[int]]

    def _pieces(self, states: NDArray[Any]) -> NDArray[Any]:
        firsts, orientations, _ = np.transpose(self.slots)
        pieces: NDArray[Any] = states[:, firsts] // orientations
        return pieces

    def _holding(self, pieces: NDArray[Any], wanted: Sequence[tuple[int, int]]) -> Any:
        """For each state and slot: whether one of these pieces is there."""
        orbits = np.transpose(self.slots)[2]
        return np.array([(pieces == piece) & (orbits == orbit) for orbit, piece in wanted]).any(0)

    def are_legal(self, states: NDArray[Any]) -> NDArray[np.bool_]:
        legal = np.ones(len(states), bool)
        for slot, piece in self.illegal:
            legal &= states[:, self.slots[slot][0]] // self.slots[slot][1] != piece
        return legal

    def can_turn(self, states: NDArray[Any], faces: Sequence[str]) -> NDArray[np.bool_]:
        """For each state and face: whether it parts no block."""
        can, pieces = np.ones((len(states), len(faces)), bool), self._pieces(states)
        for block in self.blocks:
            holding = self._holding(pieces, block)
            for column, face in enumerate(faces):
                can[:, column] &= holding[:, self.carried[face]].sum(axis=1) % len(block) == 0
        return can

    def shapes(self, states: NDArray[Any]) -> NDArray[np.int16]:
        """All of a state that the rules can notice. Blocks look alike, as do pieces of one kind."""
        pieces, barred = self._pieces(states), dict[tuple[int, int], set[int]]()
        for slot, piece in self.illegal:
            barred.setdefault((self.slots[slot][2], piece), set()).add(slot)
        shapes = np.zeros((2, *pieces.shape), np.int16)
        for kind, slots in barred.items():
            shapes[0][self._holding(pieces, [kind])] = 1 + list(barred.values()).index(slots)
        for block in self.blocks:
            holding = self._holding(pieces, block)
            shapes[1] += holding * (1 + holding.argmax(axis=1, keepdims=True)).astype(np.int16)
        return np.hstack(list(shapes))
