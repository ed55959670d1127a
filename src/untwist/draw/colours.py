"""Which colour a sticker's symbol stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable

from untwist.notation.cubes import FACES

RGB = {
    "white": "#ffffff",
    "red": "#d62828",
    "green": "#1faa59",
    "yellow": "#ffd60a",
    "orange": "#ff8a1f",
    "blue": "#1f63d6",
    "black": "#2b2b2b",
    "purple": "#8e44c9",
    "pink": "#ff8fc0",
    "brown": "#8a5a33",
    "grey": "#9aa0a8",
}
#: The usual colours of the faces, in URFDLB order.
STANDARD = ("white", "red", "green", "yellow", "orange", "blue")
#: These differ in lightness as well as in hue.
COLOUR_BLIND = {
    "red": "#7a1f00",
    "green": "#56e0c0",
    "yellow": "#f0e442",
    "orange": "#e69f00",
    "blue": "#0072b2",
}

_EMOJI = ("⬜⚪", "🟥🔴", "🟩🟢", "🟨🟡", "🟧🟠", "🟦🔵", "⬛⚫", "🟪🟣", "", "🟫🟤", "")
_NAMED = {
    **{name: name for name in RGB},
    **{name[0]: name for name in STANDARD},
    **{symbol: name for name, symbols in zip(RGB, _EMOJI, strict=True) for symbol in symbols},
    "gray": "grey",
    "k": "black",
    "p": "purple",
}


def named_colours(symbols: Iterable[Hashable]) -> dict[Hashable, str]:
    """The colours that these symbols name; none, unless most of them name one.

    R and B are face letters as well as colours, so the company that they keep decides.
    """
    distinct = set(symbols)
    named = {s: _NAMED[str(s).lower()] for s in distinct if str(s).lower() in _NAMED}
    counts_as_colours = len(named) > 2 and len(set(named.values())) == len(named)
    return named if counts_as_colours else {}


def colours_of(
    stickers: Iterable[Hashable], facelets: str | None = None, among: Collection[str] = RGB.keys()
) -> list[str]:
    """A colour's name for each sticker: its own, or else the usual colour of its face."""
    stickers = list(stickers)
    if (named := named_colours(stickers)) and set(named.values()) <= set(among):
        return [named.get(symbol, "grey") for symbol in stickers]
    letters = [str(symbol).upper() for symbol in stickers]
    commonest = [letter for letter, _ in Counter(letters).most_common(len(FACES))]
    if set(commonest) != set(FACES) and facelets:
        letters = list(facelets)
    usual = dict(
        zip(
            FACES if facelets or set(commonest) == set(FACES) else commonest, STANDARD, strict=False
        )
    )
    return [usual.get(letter, "grey") for letter in letters]


def colours_by_face(stickers: Iterable[Hashable], facelets: str) -> dict[str, str]:
    """For each face letter: the cube's own colour, or the usual one if it does not name six."""
    own = colours_of(stickers, facelets)
    if len(set(own)) < len(FACES):
        return dict(zip(FACES, STANDARD, strict=True))
    return dict(zip(facelets, own, strict=True))
