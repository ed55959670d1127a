"""The laws that a real cube of any size obeys, and where a given one breaks them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from untwist.cube import geometry
from untwist.cube.pieces import CODES, EDGES, TURNED, is_odd, pieces_of, slot_stickers
from untwist.cube.scheme import corner_places, relabel, scheme_of, size_of
from untwist.notation.cubes import FACES, OPPOSITE
from untwist.report import ProblemCode

Slot = tuple[int, ...]

_WINGS = [a + b for a in FACES for b in FACES if b not in (a, OPPOSITE[a])]


class Family(NamedTuple):
    """Slots among which turns carry pieces."""

    kind: str
    slots: Sequence[Slot]
    #: For each way that a real piece can look: which piece, plus 16 times its turn.
    codes: dict[str, int]
    #: How many pieces look alike.
    copies: int = 1
    turnable: bool = False


class Faults:
    def __init__(self) -> None:
        self.impossible: list[tuple[str, Slot]] = []
        #: Each kind of piece that is there too often, with all the slots that hold it.
        self.repeated: list[tuple[str, list[Slot]]] = []
        #: Faults of the cube as a whole, which have no place.
        self.laws: list[ProblemCode] = []

    @property
    def bad_pieces(self) -> int:
        return len(self.impossible) + sum(len(slots) - 1 for _, slots in self.repeated)

    def __bool__(self) -> bool:
        return bool(self.impossible or self.repeated or self.laws)


@cache
def families(size: int) -> list[Family]:
    found = [Family("corner", corner_places(size), CODES, turnable=True)]
    if size % 2:
        found.append(Family("edge", [slot_stickers(e, size) for e in EDGES], CODES, turnable=True))
    numbers = geometry.points(size)
    rotations = [frame for frame in geometry.frames() if geometry.is_rotation(frame)]

    def everywhere(*piece: geometry.Point) -> list[Slot]:
        return sorted(tuple(numbers[geometry.carry(r, p)] for p in piece) for r in rotations)

    # An edge piece off the middle cannot flip in place, so its two faces in order identify it.
    wings = {name: number for number, name in enumerate(_WINGS)}
    centres = {face: number for number, face in enumerate(FACES)}
    for x in range(1 + size % 2, size - 1, 2):
        found.append(Family("edge", everywhere((x, size, size - 1), (x, size - 1, size)), wings))
        for z in range(1 - size % 2, size - 1, 2):
            found.append(Family("centre", everywhere((x, size, z)), centres, copies=4))
    return found


def faults_of(facelets: str) -> Faults:
    faults = Faults()
    odd = []
    for family in families(size_of(facelets)):
        slots_of = defaultdict(list)
        pieces, turns = [], 0
        for slot in family.slots:
            code = family.codes.get("".join([facelets[place] for place in slot]))
            if code is None:
                faults.impossible.append((family.kind, slot))
                continue
            turn, piece = divmod(code, TURNED) if family.turnable else (0, code)
            slots_of[piece].append(slot)
            pieces.append(piece)
            turns += turn
        faults.repeated += [(family.kind, s) for s in slots_of.values() if len(s) > family.copies]
        if family.turnable and len(slots_of) == len(family.slots):
            odd.append(is_odd(pieces))
            if turns % len(family.slots[0]):
                faults.laws.append("twisted-corner" if family.kind == "corner" else "flipped-edge")
    if len(set(odd)) > 1:
        faults.laws.append("parity")
    return faults


def homes_of(facelets: str) -> list[int]:
    """For each sticker of a real 2x2x2 or 3x3x3, the place that it has on the solved cube."""
    area = len(facelets) // len(FACES)
    homes = list(range(len(facelets)))
    for family in families(size_of(facelets)):
        belonging = [{FACES[place // area]: place for place in slot} for slot in family.slots]
        by_faces = {frozenset(piece): piece for piece in belonging}
        for slot in family.slots:
            piece = by_faces[frozenset(facelets[place] for place in slot)]
            for place in slot:
                homes[place] = piece[facelets[place]]
    return homes


def real_facelets(stickers: Sequence[Hashable]) -> str | None:
    """The stickers as face letters, if they are a cube that can be solved."""
    scheme = scheme_of(stickers)
    if scheme is None:
        return None
    facelets = relabel(stickers, scheme)
    is_real = pieces_of(facelets) if size_of(stickers) == 3 else not faults_of(facelets)
    return facelets if is_real else None
