"""The orders in which people and programs list a cube's stickers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations

from untwist.cube.geometry import Label, inverse
from untwist.cube.validity import families
from untwist.draw.net import net_rows
from untwist.errors import InputError
from untwist.notation.cubes import FACES

#: The layouts that are tried when none is given, the preferred one first.
IN_USE = (FACES, "ULFRBD", "net", "UFRBLD", "URFLBD", "LUFDRB", "lab")
LAB_FACES = "ULFRDB"


def checked_layout(layout: str) -> str:
    name = str(layout).strip()
    if name.lower() in ("net", "lab"):
        return name.lower()
    if sorted(name.upper()) != sorted(FACES):
        raise InputError(f"a layout is net, lab, or the six faces as in ULFRBD, not {layout!r}")
    return name.upper()


def describe(layout: str) -> str:
    if layout == "net":
        return "a state, row by row across the net"
    if layout == "lab":
        return "a state in the lab's order"
    return f"a state with faces in {layout} order"


def other_face_orders() -> list[str]:
    return [order for order in map("".join, permutations(FACES)) if order not in IN_USE]


@cache
def places(layout: str, size: int) -> tuple[int, ...]:
    """The place on the cube of each sticker, in the order that the layout lists them."""
    if layout == "net":
        return tuple(place for row in net_rows(size) for place in row)
    area = size * size
    listed: list[int] = []
    for face in LAB_FACES if layout == "lab" else layout:
        stickers = range(FACES.index(face) * area, (FACES.index(face) + 1) * area)
        # The lab unfolds the back face below the down face, which turns it half round.
        listed += reversed(stickers) if (layout, face) == ("lab", "B") else stickers
    return tuple(listed)


@cache
def _positions(layout: str, size: int) -> tuple[int, ...]:
    return inverse(places(layout, size))


def arrange(listed: Sequence[Label], layout: str, size: int) -> list[Label]:
    """The listed stickers in URFDLB order."""
    return [listed[position] for position in _positions(layout, size)]


@cache
def _neighbours(layout: str, size: int) -> list[tuple[int, int]]:
    position = _positions(layout, size)
    slots = [slot for family in families(size)[:2] for slot in family.slots]
    return [(position[a], position[b]) for slot in slots for a, b in combinations(slot, 2)]


@cache
def _neighbours_elsewhere() -> tuple[bytes, bytes]:
    firsts, seconds = zip(
        *(pair for each in IN_USE[1:] for pair in _neighbours(each, 3)), strict=True
    )
    return bytes(firsts), bytes(seconds)


def others_that_could_fit(facelets: str) -> list[str]:
    """`could_fit` for 54 face letters, in every usual layout but the first at once."""
    (firsts, seconds), letters = _neighbours_elsewhere(), facelets.encode().ljust(256)
    unlike = int.from_bytes(firsts.translate(letters)) ^ int.from_bytes(seconds.translate(letters))
    find, each = unlike.to_bytes(len(firsts)).find, len(firsts) // (len(IN_USE) - 1)
    return [name for n, name in enumerate(IN_USE[1:]) if find(0, n * each, (n + 1) * each) < 0]


def could_fit(listed: Sequence[Label], layout: str, size: int) -> bool:
    """A quick test that rules out most wrong layouts: no piece shows a colour twice."""
    for first, second in _neighbours(layout, size):  # noqa: SIM110 (a generator is slower)
        if listed[first] == listed[second]:
            return False
    return True
