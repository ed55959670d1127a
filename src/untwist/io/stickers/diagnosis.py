"""Why a cube is impossible, in the user's own symbols."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from untwist.cube.pieces import CORNERS
from untwist.cube.scheme import (
    UNKNOWN,
    Scheme,
    centre_places,
    relabel,
    scheme_by_corners,
    scheme_of,
    size_of,
)
from untwist.cube.validity import Faults, Slot, faults_of
from untwist.draw.net import net_text
from untwist.io.stickers.repairs import repairs_for
from untwist.io.stickers.words import Words, listing
from untwist.notation.cubes import FACE_WORDS, FACES, OPPOSITE
from untwist.report import Problem, Report

_MOST_NAMED = 24
_LAWS = {
    "twisted-corner": "a corner is twisted. The fault has no place: any one corner will do",
    "flipped-edge": "an edge is flipped. The fault has no place: any one edge will do",
    "parity": "two pieces are exchanged. The fault has no place: any one pair of edges, "
    "or of corners, will do",
}


def bad_pieces(stickers: list[str]) -> int:
    """How far the stickers are from a real cube, for choosing among layouts."""
    scheme = scheme_of(stickers) or scheme_by_corners(stickers)
    return faults_of(relabel(stickers, scheme)).bad_pieces if scheme else len(stickers)


def diagnose(stickers: list[str], read_as: str) -> Report:
    """The report on stickers in URFDLB order."""
    words = Words(stickers)
    own_scheme = scheme_of(stickers)
    scheme = own_scheme or scheme_by_corners(stickers)
    faults = faults_of(relabel(stickers, scheme)) if scheme else None
    problems = [*_colour_counts(stickers, words), *_centres(stickers, faults, words)]
    if scheme and faults is not None:
        problems += _pieces(faults, scheme, words)[:_MOST_NAMED]
        if own_scheme:
            problems += [Problem(law, _LAWS[law]) for law in faults.laws]
    elif not problems:
        problems.append(Problem("impossible-piece", "no corner shows three neighbouring colours"))
    marked = {place for problem in problems for place in problem.stickers}
    facelets = relabel(stickers, own_scheme) if own_scheme else UNKNOWN
    return Report(
        facelets=None if UNKNOWN in facelets else facelets,
        read_as=read_as,
        problems=tuple(problems),
        repairs=tuple(repairs_for(stickers, faults, marked)) if problems else (),
        stickers=tuple(stickers),
        net=net_text(stickers, marked) if marked else "",
    )


def _colour_counts(stickers: list[str], words: Words) -> Iterator[Problem]:
    area = len(stickers) // 6
    counts = Counter(stickers).most_common()
    wrong = [words.several(count, symbol) for symbol, count in counts if count != area]
    if wrong:
        shown = wrong if len(wrong) <= 12 else [*wrong[:12], "more"]
        message = f"each of six colours needs {area} stickers, but this cube has {listing(shown)}"
        if len(counts) != len(FACES):
            message += f" ({len(counts)} colour{'s' * (len(counts) > 1)} in all)"
        strays = {symbol for symbol, _ in counts[len(FACES) :]}
        marked = tuple(place for place, symbol in enumerate(stickers) if symbol in strays)
        yield Problem("colour-count", message, marked)


def _centres(stickers: list[str], faults: Faults | None, words: Words) -> Iterator[Problem]:
    centres = centre_places(size_of(stickers))
    for symbol, count in Counter(stickers[place] for place in centres).items():
        if count > 1:
            alike = tuple(place for place in centres if stickers[place] == symbol)
            faces = listing([FACE_WORDS[words.face(place)] for place in alike])
            message = f"the {faces} centres are {'both' if count == 2 else 'all'}"
            yield Problem("centres", f"{message} {words.colour(symbol)}", alike)
    if centres and faults and len(faults.impossible) >= len(CORNERS) // 2 and _agree(stickers):
        message = "the corners and edges agree on a colour scheme that the centres do not have"
        yield Problem("centres", message, tuple(centres))


def _agree(stickers: list[str]) -> bool:
    scheme = scheme_by_corners(stickers)
    return scheme is not None and not faults_of(relabel(stickers, scheme)).bad_pieces


def _pieces(faults: Faults, scheme: Scheme, words: Words) -> list[Problem]:
    problems = [
        Problem(
            "impossible-piece",
            f"{words.piece(kind, slot)} {_flaw(slot, scheme, words)}: it shows {words.shown(slot)}",
            slot,
        )
        for kind, slot in faults.impossible
    ]
    for kind, slots in faults.repeated:
        where = listing([words.piece(kind, slot) for slot in slots])
        claim = "are too many of one colour" if kind == "centre" else "are the same piece"
        places = tuple(place for slot in slots for place in slot)
        message = f"{where} {claim}: {words.shown(slots[0])}"
        problems.append(Problem("duplicate-piece", message, places))
    return problems


def _flaw(slot: Slot, scheme: Scheme, words: Words) -> str:
    symbols = [words.stickers[place] for place in slot]
    symbol, count = Counter(symbols).most_common(1)[0]
    if count > 1:
        return f"has {words.several(count, symbol)}"
    for symbol in symbols:
        if symbol not in scheme:
            return f"has {words.colour(symbol)}, which is no face's colour"
        for other in symbols:
            if scheme.get(other) == OPPOSITE[scheme[symbol]]:
                pair = f"{words.colour(symbol)} and {words.colour(other)}"
                return f"has {pair}, which belong on opposite faces"
    return "has its colours in mirror order"
