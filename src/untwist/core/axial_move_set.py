"""The metrics in which opposite faces, turned together, are one move."""

from __future__ import annotations

from itertools import product

import numpy as np

from untwist.core.definition import Definition, Permutation
from untwist.core.move_set import Moves, MoveSet
from untwist.forking import cached_property
from untwist.notation.alg import Alg
from untwist.notation.moves import Move


class AxialMoveSet(MoveSet):
    """A pair of opposite faces counts as one more face, whose turns are those of the two together.

    The pair comes first, so in `aqtm` the way to `R2 L` is the pair's `R L` and then `R`. A search
    also meets some ways that are longer than need be, which `cancelled` shows up.
    """

    def __init__(self, definition: Definition, generators: tuple[Move, ...], metric: str) -> None:
        super().__init__(definition, generators, metric)
        self._alone = MoveSet(definition, generators, "qtm" if metric == "aqtm" else "htm")

    @cached_property
    def _parts(self) -> list[tuple[int, ...]]:
        """For each move: its one or two turns, by their numbers among those made alone."""
        numbers, turns = range(len(self._alone.moves)), self._alone.moves
        are_opposite = self.definition.notation.are_opposite
        pairs = [
            (a, b)
            for a, b in product(numbers, repeat=2)
            if a < b and are_opposite(turns[a].face, turns[b].face)
        ]
        return [*pairs, *[(number,) for number in numbers]]

    @cached_property
    def _face_sets(self) -> list[tuple[int, ...]]:
        return [tuple(self._alone.faces[turn] for turn in parts) for parts in self._parts]

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """A pair's name is only a label. `written` gives its turns."""
        turns = self._alone.moves
        return tuple(Move("+".join(str(turns[n]) for n in parts)) for parts in self._parts)

    @cached_property
    def permutations(self) -> Permutation:
        alone = self._alone.permutations
        return np.array([alone[p[0]][alone[p[1]]] if p[1:] else alone[p[0]] for p in self._parts])

    @cached_property
    def faces(self) -> list[int]:
        numbers = {faces: n for n, faces in enumerate(dict.fromkeys(self._face_sets))}
        return [numbers[faces] for faces in self._face_sets]

    @cached_property
    def most_in_a_row(self) -> list[int]:
        return [min(self._alone.most_in_a_row[turn] for turn in parts) for parts in self._parts]

    @cached_property
    def commuting(self) -> list[int]:
        sets, alone = list(dict.fromkeys(self._face_sets)), self._alone.commuting

        def commute(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
            return all(a == b or (alone[a] >> b) & 1 for a, b in product(first, second))

        return [
            sum(1 << n for n, other in enumerate(sets) if other != own and commute(own, other))
            for own in sets
        ]

    def cost_of(self, alg: Alg) -> int:
        counts = (max(abs(move.amount) for move in together) for together in alg.together())
        return sum(counts) if self.metric == "aqtm" else len(alg.together())

    def written(self, moves: Moves) -> Alg:
        return self._alone.written([turn for move in moves for turn in self._parts[move]])

    def cancelled(self, moves: Moves) -> Moves:
        """In one standard form, too."""
        numbers, result = {parts: n for n, parts in enumerate(self._parts)}, []
        for together in self.written(moves).together():
            each = [self._alone.numbers_of(Alg.of([m], self.definition.notation)) for m in together]
            for count in range(max(map(len, each))):
                result.append(numbers[tuple(sorted(t[count] for t in each if count < len(t)))])
        return result
