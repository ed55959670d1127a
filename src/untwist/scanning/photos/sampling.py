"""The colour of each sticker, despite logos, glare and fingers.

A mean would mix those in, and so would a median once they cover half of the sticker. This takes
the colour that the most pixels share. Pixels count for less where the colour changes quickly, as
in a logo, and where they are a paler shade of their sticker's hue, as under glare.

In an overexposed photo, white and yellow are both clipped to white. But a bright sticker lights up
the black plastic round it, in the lens if not in fact, and that glow still has the sticker's hue.
"""

from __future__ import annotations

import numpy as np

from untwist.scanning.photos.placement import CELL, Placement
from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid, brightest_channel, local_ranges

_FROM_MIDDLE = np.hypot(*(np.indices((CELL, CELL)) + 0.5 - CELL / 2)) / CELL
# A disc, since many stickers have round corners.
_IS_READ = _FROM_MIDDLE < 0.33
# A colour counts as clipped by degrees, as its weakest channel goes from one of these to the other.
_CLIPPING = (200, 240)
_BRIGHTEST_PLASTIC = 80
_GLOW_GAIN, _MOST_GLOW = 2.0, 20


def _by_sticker(picture: Pixels, size: int, part: Pixels = _IS_READ) -> Floats:
    cells = picture.reshape(size, CELL, size, CELL, -1).swapaxes(1, 2)
    return cells[:, :, part].reshape(size * size, part.sum(), -1).astype(np.float32)


def _weights_by_colour(pixels: Floats, alike: Floats) -> Floats:
    """Glare washes a hue out, and print, seams and shadows darken it."""
    tints = pixels - pixels.mean(axis=2, keepdims=True)
    usual = np.median(tints, axis=1, keepdims=True)
    # On a white sticker there is no hue to prefer, and this comes out short.
    hue = usual / (np.linalg.norm(usual, axis=2) + alike)[..., None]
    purity = 0.6 * (tints * hue).sum(axis=2) + 0.15 * brightest_channel(pixels)
    lead = (purity - np.median(purity, axis=1, keepdims=True)) / alike
    return np.asarray(np.exp(np.clip(lead, -1.5, 1.5)))


def _commonest(pixels: Floats, weights: Floats, alike: Floats) -> Floats:
    """For each sticker, the mean of its largest group of like pixels."""
    tried = pixels[:, ::5]
    gaps = brightest_channel(abs(tried[:, :, None] - pixels[:, None])) / alike[..., None]
    groups = np.exp(-0.5 * gaps**2) * weights[:, None]
    largest = groups[np.arange(len(pixels)), groups.sum(axis=2).argmax(axis=1)]
    totals = np.einsum("sp,spc->sc", largest, pixels)
    return np.asarray(totals / largest.sum(axis=1, keepdims=True), float).clip(0, 255)


def _with_glow(colours: Floats, surrounds: Floats) -> Floats:
    """Clipped colours take on the hue of the dark pixels round them, if there are any."""
    is_dark = brightest_channel(surrounds) < _BRIGHTEST_PLASTIC
    # A few dark pixels say little, so they are averaged with some that have no hue.
    glows = (surrounds * is_dark[..., None]).sum(axis=1) / (is_dark.sum(axis=1)[:, None] + 10)
    tints = (glows - glows.mean(axis=1, keepdims=True)).clip(-_MOST_GLOW, _MOST_GLOW)
    clipping = np.interp(colours.min(axis=1), _CLIPPING, [0, 1])[:, None]
    tinted = colours + _GLOW_GAIN * clipping * tints
    return np.asarray(tinted - (tinted.max(axis=1) - colours.max(axis=1))[:, None])


def sticker_colours(pyramid: Pyramid, placement: Placement) -> Floats:
    """RGB, row by row."""
    size = placement.size
    picture = placement.straightened(pyramid)
    pixels = _by_sticker(picture, size)
    # For each sticker, colours that are nearer than this are the same.
    alike = 3 + 0.08 * np.median(brightest_channel(pixels), axis=1, keepdims=True)
    weights = _weights_by_colour(pixels, alike)
    weights /= 1 + _by_sticker(local_ranges(picture), size)[..., 0] / alike
    if size % 2:  # the middle of the middle sticker is where a logo is
        weights[size * size // 2] *= _FROM_MIDDLE[_IS_READ]
    return _with_glow(_commonest(pixels, weights, alike), _by_sticker(picture, size, ~_IS_READ))
