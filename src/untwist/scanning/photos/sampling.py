"""The colour of each sticker, despite logos, glare and fingers.

A mean would mix those in, and so would a median once they cover half of the sticker. This takes
the colour that the most pixels share. Pixels count for less where the colour changes quickly, as
in a logo, and where they are paler than the rest of their sticker, as under glare.
"""

from __future__ import annotations

import cv2
import numpy as np

from untwist.scanning.photos.placement import CELL, Placement
from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid, brightest_channel

_FROM_MIDDLE = np.hypot(*(np.indices((CELL, CELL)) + 0.5 - CELL / 2)) / CELL
# A disc, since many stickers have round corners.
_IS_READ = _FROM_MIDDLE < 0.33


def _by_sticker(picture: Pixels, size: int) -> Floats:
    cells = picture.reshape(size, CELL, size, CELL, -1).swapaxes(1, 2)
    return cells[:, :, _IS_READ].reshape(size * size, _IS_READ.sum(), -1).astype(np.float32)


def _logo_places(size: int) -> list[int]:
    return [size * size // 2] if size % 2 else []


def sticker_colours(pyramid: Pyramid, placement: Placement) -> Floats:
    size = placement.size
    picture = placement.straightened(pyramid)
    pixels = _by_sticker(picture, size)
    ranges = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    # Colours that are nearer than this are the same, for each sticker.
    alike = 3 + 0.08 * np.median(brightest_channel(pixels), axis=1, keepdims=True)
    weights = 1 / (1 + brightest_channel(_by_sticker(ranges, size)) / alike)

    palest = -brightest_channel(-pixels)
    paleness = (palest - np.median(palest, axis=1, keepdims=True)) / alike
    preferences = np.exp(-0.25 * np.clip(paleness, -3, 3))
    # A logo fills the middle of its sticker, and is the darker part.
    logos = _logo_places(size)
    preferences[logos] = (_FROM_MIDDLE[_IS_READ] / 0.3) ** 2 / preferences[logos] ** 0.5
    weights *= preferences

    def kinship(colours: Floats) -> Floats:
        gaps = brightest_channel(abs(colours[:, :, None] - pixels[:, None])) / alike[..., None]
        shares: Floats = np.exp(-0.5 * gaps**2) * weights[:, None]
        return shares

    tried = pixels[:, ::5]
    shares = kinship(tried)
    best = shares[np.arange(size * size), shares.sum(axis=2).argmax(axis=1)]
    colours: Floats = np.einsum("sp,spc->sc", best, pixels) / best.sum(axis=1, keepdims=True)
    return colours.astype(float)
