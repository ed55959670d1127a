"""Patches of even colour that have about the shape of a sticker.

No one threshold parts every sticker from its neighbours: the seams of a stickerless cube are
faint, and noise in dim light is strong. So the photo is cut at several thresholds and at several
sizes, and every piece that is nearly a parallelogram is kept. Many stickers are missed, and much
that is kept is clutter. Neither matters, since patches only suggest where to try a grid.

A shape is judged by its moments, which for all outlines at once are a few sums. The second
moments give the stretch that makes it as wide as it is tall. After that stretch a parallelogram is
a square, and the mean of (x + iy)**4 over it tells how the square is turned.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid, brightest_channel, local_ranges

# How far the colour may vary among a pixel's neighbours, out of 255. The photo itself is noisier
# than its reductions, and is needed only for small stickers.
_EVENNESS = (4, 7, 12, 22, 44)
_EVENNESS_AT_FULL_SIZE = (14,)
_LEAST_AREA = 7
# The area, over that of the parallelogram with the same second moments. A triangle has 0.87.
_LEAST_FILL = 0.93
_MOST_STRETCH = 2.4
_MOST_PATCHES = 500


@dataclass(frozen=True)
class Patches:
    """`sides[k]` has two columns, which are two sides of patch k, the second clockwise of the
    first. `merits` run from 0 to about 1."""

    centres: Floats
    sides: Floats
    merits: Floats

    @cached_property
    def widths(self) -> Floats:
        widths: Floats = np.sqrt(np.linalg.det(self.sides))
        return widths

    def only(self, chosen: NDArray[np.intp]) -> Patches:
        return Patches(self.centres[chosen], self.sides[chosen], self.merits[chosen])


def _joined(parts: Sequence[Patches]) -> Patches:
    return Patches(
        np.concatenate([part.centres for part in parts]),
        np.concatenate([part.sides for part in parts]),
        np.concatenate([part.merits for part in parts]),
    )


def _dips(plane: Pixels) -> Pixels:
    """How far each pixel lies below those around it."""
    plane = plane.astype(np.float32)
    return cv2.subtract(cv2.blur(plane, (7, 7)), cv2.GaussianBlur(plane, (3, 3), 0))


def _masks(image: Pixels, gain: float, level: int) -> Iterator[tuple[Pixels, float]]:
    """Ways to cut the image, each with the pixels that it shaves off a sticker's width."""
    ranges = local_ranges(image)
    for evenness in _EVENNESS if level else _EVENNESS_AT_FULL_SIZE:
        yield ranges <= evenness / gain, 3.5
    # A tiny or blurred sticker is nowhere even, but it is still brighter than dark seams, less
    # pale than white ones, and more even than either.
    yield _dips(brightest_channel(image)) <= (0.7 if level else 1.5) / gain, 2
    if level == 0:
        yield _dips(~brightest_channel(~image)) >= 3 / gain, 2
        yield _dips(ranges) >= 2 / gain, 4


def _parallelograms(outlines: Sequence[Pixels], shaved: Floats) -> Patches:
    lengths = np.array([len(outline) for outline in outlines])
    starts = np.cumsum(lengths) - lengths
    following = np.arange(1, lengths.sum() + 1)
    following[starts + lengths - 1] = starts
    points = np.concatenate(outlines).reshape(-1, 2) @ np.array([1, 1j])

    # Each side of an outline makes a triangle with the origin; these sums are over the triangles.
    p, q = points, points[following]
    triangles = (q.conj() * p).imag / 2
    areas = np.add.reduceat(triangles, starts)
    centres = np.add.reduceat(triangles * (p + q) / 3, starts) / areas
    p = points - np.repeat(centres, lengths)
    q = p[following]
    shares = (q.conj() * p).imag / 2 / np.repeat(areas, lengths)
    spread = np.add.reduceat(shares * (p * (p + q).conj() + q * q.conj()).real / 6, starts)
    elongation = np.add.reduceat(shares * (p * p + p * q + q * q) / 6, starts)

    # The stretch takes z in a unit square to even * z + odd * conj(z).
    long = np.sqrt(6 * (spread + abs(elongation)))
    short = np.sqrt(6 * np.maximum(spread - abs(elongation), 1e-6))
    even, odd = (long + short) / 2, (long - short) / 2 * np.exp(1j * np.angle(elongation))
    p = (
        np.repeat(even / (long * short), lengths) * p
        - np.repeat(odd / (long * short), lengths) * p.conj()
    )
    q = p[following]
    pp, pq, qq = p * p, p * q, q * q
    # Scaled so that an upright square gives 1, and a disc 0.
    corners = -4 * np.add.reduceat(shares * (pp * (pp + pq + qq) + qq * (pq + qq)), starts)

    turns = np.exp(1j * np.angle(corners) / 4)[:, None] * np.array([1, 1j])
    sides = even[:, None] * turns + odd[:, None] * turns.conj()
    sides *= 1 + shaved[:, None] / abs(sides)
    fill = areas / (long * short)
    merits = np.clip(abs(corners), 0.2, 0.7) / 0.7 * np.clip((fill - 0.9) / 0.09, 0, 1)
    patches = Patches(
        np.stack([centres.real, centres.imag], axis=1),
        np.stack([sides.real, sides.imag], axis=1),
        merits * np.sqrt(short / long) * np.minimum(short / 8, 1) ** 0.5,
    )
    is_compact = long + shaved < _MOST_STRETCH * (short + shaved)
    return patches.only(np.flatnonzero((fill > _LEAST_FILL) & is_compact))


def patches_at(pyramid: Pyramid, level: int) -> Patches:
    """The patches of one level, in the photo's pixels. Vivid ones have more merit."""
    image = pyramid.levels[level]
    outlines: list[Pixels] = []
    shaved: list[float] = []
    for mask, loss in _masks(image, pyramid.gain, level):
        # Noise leaves thousands of specks and threads, which are slow to trace and join patches.
        tidy = cv2.medianBlur(mask.view(np.uint8), 3)
        found, _ = cv2.findContours(tidy, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        # Holes run the other way round, and are left out.
        kept = [o for o in found if 3 < len(o) < 300 and cv2.contourArea(o, True) <= -_LEAST_AREA]
        outlines += kept
        shaved += [loss] * len(kept)
    if not outlines:
        return Patches(np.empty((0, 2)), np.empty((0, 2, 2)), np.empty(0))
    patches = _parallelograms(outlines, np.array(shaved))
    x, y = np.rint(patches.centres).astype(int).T
    colours = image[y, x] * (pyramid.gain / 255)
    vividness = np.clip(np.ptp(colours, axis=1) + 0.4 * colours.max(axis=1) ** 2, 0.1, 0.8) / 0.8
    return Patches(patches.centres * 2**level, patches.sides * 2**level, patches.merits * vividness)


def distinct_patches(parts: Sequence[Patches]) -> Patches:
    """The best of them all, best first, with each sticker only once."""
    patches = _joined(parts)
    patches = patches.only(np.argsort(-patches.merits)[: 2 * _MOST_PATCHES])
    x, y = patches.centres.astype(np.float32).T
    widths = patches.widths.astype(np.float32)
    reach = 0.25 * widths
    better, worse = np.nonzero((abs(x - x[:, None]) < reach) & (abs(y - y[:, None]) < reach))
    is_repeat = (better < worse) & (abs(np.log(widths[better] / widths[worse])) < 0.35)
    return patches.only(np.setdiff1d(np.arange(len(x)), worse[is_repeat])[:_MOST_PATCHES])
