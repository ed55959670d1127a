"""Plain words for a cube's colours and places."""

from __future__ import annotations

from collections.abc import Sequence

from untwist.cube.scheme import size_of
from untwist.draw.colours import named_colours
from untwist.draw.net import printable
from untwist.notation.cubes import FACE_WORDS, FACES

_NUMBERS = ("no", "one", "two", "three")
_READING_ORDER = "UDFBRL"


def listing(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


class Words:
    def __init__(self, stickers: Sequence[str]) -> None:
        self.stickers = stickers
        self.size = size_of(stickers)
        self.colours = named_colours(stickers)

    def colour(self, symbol: str) -> str:
        name, own = self.colours.get(symbol), printable(symbol[:20])
        return f"{name} ({own})" if name and name != own.lower() else own

    def several(self, count: int, symbol: str) -> str:
        """`two whites`, or `two U stickers`."""
        number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
        plural = "s" * (count != 1)
        if symbol in self.colours:
            return f"{number} {self.colours[symbol]}{plural}"
        quote = '"' * symbol[:1].isdigit()
        return f"{number} {quote}{self.colour(symbol)}{quote} sticker{plural}"

    def face(self, place: int) -> str:
        return FACES[place // self.size**2]

    def sticker(self, place: int) -> str:
        row, column = divmod(place % self.size**2, self.size)
        return f"the {FACE_WORDS[self.face(place)]} face's row {row + 1}, column {column + 1}"

    def piece(self, kind: str, slot: Sequence[int]) -> str:
        """`the corner at up-front-right`."""
        if len(slot) == 1 or (len(slot) == 2 and self.size > 3):
            return f"the {kind} at {self.sticker(slot[0])}"
        faces = sorted(map(self.face, slot), key=_READING_ORDER.index)
        return f"the {kind} at {'-'.join(FACE_WORDS[face] for face in faces)}"

    def shown(self, slot: Sequence[int]) -> str:
        """The piece's own symbols, in the order that its place is named."""
        places = sorted(slot, key=lambda place: _READING_ORDER.index(self.face(place)))
        return ", ".join(printable(self.stickers[place][:20]) for place in places)
