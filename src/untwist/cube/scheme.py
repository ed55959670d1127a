"""Which face each of a cube's six symbols belongs on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import isqrt

from untwist.cube.pieces import CODES, CORNERS, slot_stickers
from untwist.notation.cubes import FACES, OPPOSITE

Scheme = dict[Hashable, str]
UNKNOWN = "?"


def size_of(stickers: Sequence[Hashable]) -> int:
    return isqrt(len(stickers) // 6)


def has_colours(stickers: Sequence[Hashable]) -> bool:
    """Face letters are none: they name the faces of a cube as it is held."""
    return not {str(symbol).upper() for symbol in set(stickers)} <= {*FACES, UNKNOWN}


def centre_places(size: int) -> range:
    area = size * size
    return range(area // 2, 6 * area, area) if size % 2 else range(0)


@cache
def corner_places(size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(slot_stickers(name, size) for name in CORNERS)


def scheme_of(stickers: Sequence[Hashable]) -> Scheme | None:
    """By the centres on odd sizes, and by the corners on even ones."""
    size = size_of(stickers)
    if size % 2 == 0:
        return scheme_by_corners(stickers)
    scheme = {stickers[place]: face for place, face in zip(centre_places(size), FACES, strict=True)}
    return scheme if len(scheme) == len(FACES) else None


def scheme_by_corners(stickers: Sequence[Hashable]) -> Scheme | None:
    """The scheme that makes the most corners real.

    Face letters keep their meaning. Other symbols are named so that the corner at down-left-back
    is at home, as no turn of U, R or F moves it.
    """
    counts = Counter(stickers).most_common()
    if not len(FACES) <= len(counts) <= 2 * len(FACES):
        return None
    symbols = [symbol for symbol, _ in counts[: len(FACES)]]
    corners = [[stickers[place] for place in slot] for slot in corner_places(size_of(stickers))]

    def real_corners(scheme: Scheme) -> int:
        return sum(relabel(corner, scheme) in CODES for corner in corners)

    letters: Scheme = {symbol: str(symbol).upper() for symbol in symbols}
    schemes = [letters] if set(letters.values()) == set(FACES) else []
    if schemes and real_corners(letters) == len(corners):
        return letters
    opposite = _opposites(symbols, corners)
    anchor = CORNERS.index("DLB")
    for corner in corners[anchor:] + corners[:anchor]:
        if all(symbol in opposite for symbol in corner):
            scheme = dict(zip(corner, "DLB", strict=True))
            scheme |= {opposite[symbol]: OPPOSITE[face] for symbol, face in scheme.items()}
            if len(scheme) == len(FACES):
                schemes.append(scheme)
    return max(schemes, key=real_corners, default=None)


def _opposites(symbols: list[Hashable], corners: list[list[Hashable]]) -> dict[Hashable, Hashable]:
    """Pair the symbols so that partners meet on as few corners as can be."""
    meetings = Counter(frozenset(pair) for corner in corners for pair in combinations(corner, 2))
    pairs = min(_pairings(symbols), key=lambda pairs: sum(meetings[frozenset(p)] for p in pairs))
    return dict(pairs) | {b: a for a, b in pairs}


def _pairings(symbols: list[Hashable]) -> Iterator[list[tuple[Hashable, Hashable]]]:
    if not symbols:
        yield []
    for index in range(1, len(symbols)):
        for rest in _pairings(symbols[1:index] + symbols[index + 1 :]):
            yield [(symbols[0], symbols[index]), *rest]


def facelets_of(stickers: Sequence[Hashable]) -> str | None:
    """The stickers as face letters, or None if they are not six colours."""
    if stickers[4::9] == FACES and len(stickers) == 54 and not str(stickers).strip(FACES):
        return str(stickers)
    scheme = scheme_of(stickers)
    facelets = UNKNOWN if scheme is None else relabel(stickers, scheme)
    return None if UNKNOWN in facelets else facelets


def relabel(stickers: Sequence[Hashable], scheme: Scheme) -> str:
    return "".join([scheme.get(symbol, UNKNOWN) for symbol in stickers])
