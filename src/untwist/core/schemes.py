"""Which colour belongs on which face, on a puzzle that may have neither fixed centres nor corners.

This is a beam search. It gives the colours their faces one by one, and keeps the schemes under
which the fewest pieces are impossible, so a slip in typing does not throw it off.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from untwist.core.surface import UNKNOWN, Scheme, Surface, relabel

_WIDTH = 48
#: A piece that has several stickers: how a real one may look, and how this one was typed.
Piece = tuple[set[str], list[Hashable]]


def likely_schemes(surface: Surface, stickers: Sequence[Hashable], most_bad: int) -> list[Scheme]:
    """Those that leave the fewest bad pieces, and are no rotations of each other."""
    counts, faces = Counter(stickers).most_common(), len(surface.solid.faces)
    if not faces <= len(counts) <= 2 * faces:
        return []
    symbols = [symbol for symbol, _ in counts[:faces]]
    pieces = [
        (looks, [stickers[place] for place in slot])
        for kind in surface.piece_types
        if len(kind.slots[0]) > 1 and (looks := _partial_looks(tuple(kind.pieces)))
        for slot in kind.slots
    ]
    areas = dict(zip(surface.solid.letters, map(len, surface.face_places), strict=True))

    def misfits(scheme: Scheme, some: list[Piece]) -> int:
        return sum(relabel(shown, scheme) not in looks for looks, shown in some)

    beam: list[tuple[int, Scheme]] = [(0, {})]
    for placed, symbol in enumerate(_neighbours_first(symbols, pieces)):
        own = [piece for piece in pieces if symbol in piece[1]]
        beam = [(bad - misfits(scheme, own), scheme) for bad, scheme in beam]
        fitting = [f for f, area in areas.items() if abs(area - stickers.count(symbol)) <= most_bad]
        longer = [
            (bad + misfits(new := scheme | {symbol: face}, own), new)
            for bad, scheme in beam
            for face in fitting
            if face not in scheme.values()
        ]
        longer.sort(key=lambda each: each[0])
        near_best = (each for each in longer if each[0] <= min(longer[0][0] + 2, most_bad))
        beam = _unlike(surface, near_best) if placed < 3 else list(near_best)[:_WIDTH]
    # What the symbols say of themselves comes first.
    named = (surface.scheme_by_names(symbols), _by_usual_colours(surface, symbols))
    found = [(misfits(scheme, pieces), scheme) for scheme in named if scheme] + beam
    fewest = min((bad for bad, _ in found), default=0)
    return [scheme for _, scheme in _unlike(surface, (each for each in found if each[0] == fewest))]


@lru_cache(maxsize=64)
def _partial_looks(looks: tuple[str, ...]) -> set[str]:
    """With any of their stickers still unknown."""
    return {"".join(each) for look in looks for each in product(*(f + UNKNOWN for f in look))}


def _neighbours_first(symbols: list[Hashable], pieces: list[Piece]) -> Iterator[Hashable]:
    """Each shares as many pieces as it can with those before it."""
    shared = dict.fromkeys(symbols, 0)
    while shared:
        yield (symbol := max(shared, key=shared.__getitem__))
        del shared[symbol]
        for _, shown in pieces:
            for other in shared.keys() & shown if symbol in shown else ():
                shared[other] += 1


def _unlike(surface: Surface, ranked: Iterator[tuple[int, Scheme]]) -> list[tuple[int, Scheme]]:
    """The first few that are no rotations of earlier ones."""
    kept: dict[str, tuple[int, Scheme]] = {}
    for bad, scheme in ranked:
        faces = relabel(sorted(scheme, key=str), scheme)
        kept.setdefault(min(map(faces.translate, surface.solid.recolourings)), (bad, scheme))
    return list(kept.values())[:_WIDTH]


def _by_usual_colours(surface: Surface, symbols: list[Hashable]) -> Scheme | None:
    """If the symbols are the usual colours' names or initials."""
    for length in (None, 1):
        letters = {face.colour[:length]: letter for letter, face in surface.solid.by_letter.items()}
        scheme = {symbol: letters.get(str(symbol).lower(), "") for symbol in symbols}
        if set(scheme.values()) == set(surface.solid.letters):
            return scheme
    return None
