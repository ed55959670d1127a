"""Notation for puzzles whose moves are simply named."""

from __future__ import annotations

from collections.abc import Mapping

from untwist.errors import InputError
from untwist.notation.lazy_patterns import regex
from untwist.notation.moves import Move, Notation

_AMOUNT = regex(r"([0-9]{0,18})('?)")
_WORD = regex(r"[^\s()\[\],:]+")
_FRACTIONS = {2: "half a turn", 3: "a third of a turn", 4: "a quarter turn", 5: "a fifth of a turn"}


class NamedNotation(Notation):
    def __init__(
        self,
        name: str,
        orders: Mapping[str, int],
        exact: bool,
        rotations: tuple[str, ...] = (),
        words: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.name = name
        self.orders = orders
        self.exact = exact
        #: The faces that turn the whole puzzle.
        self.rotations = rotations
        #: What each face turns, for someone who knows no notation.
        self.words = words

    def face(self, written: str) -> str:
        if written not in self.orders:
            raise InputError(f"there is no move {written} on the {self.name}")
        return written

    def order(self, face: str) -> int:
        return self.orders[face]

    def blocks(self, face: str) -> int:
        return 0 if face in self.rotations else 1

    def in_words(self, move: Move) -> str:
        if self.words is None or (step := _FRACTIONS.get(self.orders[move.face])) is None:
            return super().in_words(move)
        direction = "clockwise" if move.amount > 0 else "anticlockwise"
        if self.orders[move.face] == 2:
            return f"turn {self.words[move.face]} {step}"
        again = f", {abs(move.amount)} times" * (abs(move.amount) > 1)
        return f"turn {self.words[move.face]} {step} {direction}{again}"

    def face_at(self, text: str, at: int) -> str | None:
        """The longest name wins, so that BR is not B and R."""
        names = [name for name in self.orders if len(name) > 1 and text.startswith(name, at)]
        return max(names, key=len, default=None) or super().face_at(text, at)

    def move_at(self, text: str, at: int) -> tuple[Move, int] | None:
        if not (self.exact and (word := _WORD.match(text, at))):
            return None
        if (move := self.whole_word(word[0])) is None:
            name = word[0][:40] if word[0].isprintable() else repr(word[0][:40])
            raise InputError(f"there is no move {name} on the puzzle {self.name}")
        return move, word.end()

    def whole_word(self, word: str) -> Move | None:
        # A name may itself end in a digit, so the longest one wins.
        for length in range(len(word), max(0, len(word) - 20), -1):
            amount = _AMOUNT.fullmatch(word, length)
            if amount and word[:length] in self.orders:
                steps = int(amount[1] or 1)
                return self.turn(word[:length], -steps if amount[2] else steps)
        return None
