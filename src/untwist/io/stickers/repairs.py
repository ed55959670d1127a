"""Small slips in copying a cube, undone one at a time to see which give a real cube."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from untwist.cube.geometry import turn_face
from untwist.cube.scheme import size_of
from untwist.cube.validity import Faults, families, real_facelets
from untwist.io.stickers import layouts
from untwist.io.stickers.words import Words
from untwist.notation.cubes import FACE_WORDS, FACES
from untwist.report import Repair

Attempt = tuple[str, list[str]]

_LARGEST_SIZE = 7
_MOST_SUSPECTS = 12
_TURNS = ("a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise")


def repairs_for(stickers: list[str], faults: Faults | None, marked: set[int]) -> list[Repair]:
    size = size_of(stickers)
    words = Words(stickers)
    if size > _LARGEST_SIZE:
        return []
    # Larger cubes have too many stickers to try them all.
    suspects = range(len(stickers)) if size <= 3 else sorted(marked)[:_MOST_SUSPECTS]
    if len(set(Counter(stickers).values())) > 1:
        return _that_work(_recoloured(stickers, suspects, words))
    attempts = [*_faces_turned(stickers), *_faces_exchanged(stickers)]
    if faults and not faults.bad_pieces:
        return _that_work(_lawful(stickers, faults, words))[:1] + _that_work(attempts)
    return _that_work([*attempts, *_exchanged(stickers, suspects, words)])


def quick_repairs(stickers: list[str]) -> list[Repair]:
    """All but the exchanges of two stickers, which are many."""
    if len(set(Counter(stickers).values())) > 1:
        return _that_work(_recoloured(stickers, range(len(stickers)), Words(stickers)))
    return _that_work([*_faces_turned(stickers), *_faces_exchanged(stickers)])


def repairs_for_miscount(listed: list[str], layout: str, size: int) -> list[Repair]:
    """For a list that is one sticker short or long."""
    counts = Counter(listed)
    words = Words(listed)
    missing = 6 * size * size - len(listed)
    if abs(missing) != 1 or size > 4:
        return []
    attempts = []
    for at in range(len(listed) + 1):
        if missing == 1:
            symbol = min(counts, key=counts.__getitem__)
            change = f"insert {words.colour(symbol)} as sticker {at + 1}"
            attempts.append((change, [*listed[:at], symbol, *listed[at:]]))
        elif at < len(listed) and counts[listed[at]] != size * size:
            change = f"remove sticker {at + 1}, {words.colour(listed[at])}"
            attempts.append((change, listed[:at] + listed[at + 1 :]))
    return _that_work((change, layouts.arrange(new, layout, size)) for change, new in attempts)


def _that_work(attempts: Iterable[Attempt]) -> list[Repair]:
    found: dict[str, Repair] = {}
    for message, stickers in attempts:
        plausible = layouts.could_fit(stickers, FACES, size_of(stickers))
        if plausible and (facelets := real_facelets(stickers)):
            found.setdefault(facelets, Repair(message, facelets, tuple(stickers)))
    return list(found.values())


def _recoloured(stickers: list[str], suspects: Iterable[int], words: Words) -> Iterator[Attempt]:
    counts = Counter(stickers)
    area = len(stickers) // 6
    for symbol in (symbol for symbol, count in counts.items() if count == area - 1):
        for place in suspects:
            if stickers[place] != symbol and counts[stickers[place]] != area:
                change = f"from {words.colour(stickers[place])} to {words.colour(symbol)}"
                message = f"change {words.sticker(place)} {change}"
                yield message, [*stickers[:place], symbol, *stickers[place + 1 :]]


def _exchanged(stickers: list[str], suspects: Iterable[int], words: Words) -> Iterator[Attempt]:
    names = {place: words.sticker(place) for place in suspects}
    for a, b in combinations(names, 2):
        if stickers[a] != stickers[b]:
            new = stickers.copy()
            new[a], new[b] = new[b], new[a]
            yield f"exchange {names[a]} and {names[b]}", new


def _faces(stickers: list[str]) -> dict[str, list[str]]:
    area = len(stickers) // 6
    return {face: stickers[n * area : (n + 1) * area] for n, face in enumerate(FACES)}


def _joined(faces: dict[str, list[str]]) -> list[str]:
    return [symbol for face in FACES for symbol in faces[face]]


def _faces_turned(stickers: list[str]) -> Iterator[Attempt]:
    for face in FACES:
        faces = _faces(stickers)
        for turn in _TURNS:
            faces[face] = turn_face(faces[face], size_of(stickers))
            yield f"give the stickers of the {FACE_WORDS[face]} face {turn}", _joined(faces)


def _faces_exchanged(stickers: list[str]) -> Iterator[Attempt]:
    faces = _faces(stickers)
    for a, b in combinations(FACES, 2):
        message = f"exchange the {FACE_WORDS[a]} and {FACE_WORDS[b]} faces"
        yield message, _joined(faces | {a: faces[b], b: faces[a]})


def _lawful(stickers: list[str], faults: Faults, words: Words) -> Iterator[Attempt]:
    """Mend every broken law at the first corner and edges, as any would do."""
    corners, *others = families(size_of(stickers))
    new, steps = stickers.copy(), []

    def carry(sources: tuple[int, ...], targets: tuple[int, ...]) -> None:
        for target, symbol in zip(targets, [new[source] for source in sources], strict=True):
            new[target] = symbol

    if "flipped-edge" in faults.laws:
        edge = others[0].slots[0]
        carry(edge, edge[::-1])
        steps.append(f"flip {words.piece('edge', edge)}")
    if "parity" in faults.laws:
        a, b = others[0].slots[:2]
        carry(a + b, b + a)
        steps.append(f"exchange {words.piece('edge', a)} and {words.piece('edge', b)}")
    if "twisted-corner" not in faults.laws:
        yield ", then ".join(steps), new
        return
    corner = corners.slots[0]
    for direction in ("anticlockwise", "clockwise"):
        carry(corner, corner[1:] + corner[:1])
        yield ", then ".join([*steps, f"twist {words.piece('corner', corner)} {direction}"]), [*new]
