"""Notation for puzzles whose moves are simply named."""

from __future__ import annotations

from collections.abc import Mapping

from untwist.errors import InputError
from untwist.notation.lazy_patterns import regex
from untwist.notation.moves import Move, Notation

_AMOUNT = regex(r"([0-9]{0,18})('?)")


class NamedNotation(Notation):
    def __init__(
        self, name: str, orders: Mapping[str, int], exact: bool, rotations: tuple[str, ...] = ()
    ) -> None:
        super().__init__()
        self.name = name
        self.orders = orders
        self.exact = exact
        #: The faces that turn the whole puzzle.
        self.rotations = rotations

    def face(self, written: str) -> str:
        if written not in self.orders:
            raise InputError(f"there is no move {written} on the {self.name}")
        return written

    def order(self, face: str) -> int:
        return self.orders[face]

    def blocks(self, face: str) -> int:
        return 0 if face in self.rotations else 1

    def whole_word(self, word: str) -> Move | None:
        # A name may itself end in a digit, so the longest one wins.
        for length in range(len(word), max(0, len(word) - 20), -1):
            amount = _AMOUNT.fullmatch(word, length)
            if amount and word[:length] in self.orders:
                steps = int(amount[1] or 1)
                return self.turn(word[:length], -steps if amount[2] else steps)
        return None
