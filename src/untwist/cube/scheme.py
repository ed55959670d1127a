"""A cube's stickers as face letters, for code that has only the stickers and not their size."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import isqrt

from untwist.cube.surface import CubeSurface, cube_surface
from untwist.notation.cubes import FACES


def size_of(stickers: Sequence[Hashable]) -> int:
    return isqrt(len(stickers) // 6)


def surface_of(stickers: Sequence[Hashable]) -> CubeSurface:
    return cube_surface(size_of(stickers))


def centre_places(size: int) -> range:
    return cube_surface(size).fixed_centres


def facelets_of(stickers: Sequence[Hashable]) -> str | None:
    """None if they are not six colours."""
    if stickers[4::9] == FACES and len(stickers) == 54 and not str(stickers).strip(FACES):
        return str(stickers)
    return surface_of(stickers).facelets_of(stickers)


def real_facelets(stickers: Sequence[Hashable]) -> str | None:
    """None unless they are a cube that can be solved."""
    return surface_of(stickers).real_facelets(stickers)


def homes_of(facelets: str) -> list[int]:
    """For each sticker of a real 2x2x2 or 3x3x3, the place that it has on the solved cube."""
    homes = list(range(len(facelets)))
    for kind in surface_of(facelets).piece_types:
        for slot in kind.slots:
            piece, turn = kind.pieces["".join([facelets[place] for place in slot])]
            for number, place in enumerate(slot):
                homes[place] = kind.slots[piece][number - turn]
    return homes
