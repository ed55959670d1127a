"""How much each cell of a grid looks like a sticker.

A sticker is even in its middle and has a straight change of colour along each of its four sides.
That holds for black plastic, white plastic and none. So each side is measured against the
unevenness of its own cell, which makes the measure the same in any light: a faint seam counts on a
smooth cube, and a strong one does not count in gravel.

The evidence is signed. A sticker is worth up to 1, and a cell of background down to -1, so the sum
over a square is greatest when the square is the whole face and no more. A few stickers that are
lost to glare or a finger are carried by the rest.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from untwist.scanning.photos.placement import CELL, Placement
from untwist.scanning.photos.pyramid import Floats, Pyramid, brightest_channel

# A seam is looked for this many pixels to either side of where it should be.
SEAM_REACH = 5
_HALF = CELL // 2
# A side counts for a sticker once it is this many times the cell's unevenness.
_TELLING_CONTRAST = 2.0
# Cells narrower than this many of the photo's pixels are blurred nearly to their middles.
_SMALL_PITCH = 15
_OUT_OF_SIGHT = -0.5


@dataclass(frozen=True)
class Cells:
    """What was measured on a grid.

    `seams[d, row, line]` is the change of colour at each step over one side of a cell. For d = 0
    the lines are the upright ones; for d = 1 the picture is transposed. `leans[d, row, line]` is 0
    for a seam that is the same in both halves of its row, up to 1 for a crooked or broken one.
    `gaps` says how much darker each inner crossing is than its four cells, from 0 to 1. The rest
    have an entry for each cell. `framing` is the evidence that it would have if it were even.
    """

    seams: Floats
    leans: Floats
    gaps: Floats
    colours: Floats
    evidence: Floats
    framing: Floats

    @property
    def vividness(self) -> Floats:
        """0 for white, grey or black, up to 1 for a colour."""
        saturations = np.ptp(self.colours, axis=-1) / (brightest_channel(self.colours) + 10)
        return np.asarray(np.clip((saturations - 0.2) / 0.3, 0, 1))


def _changes_along_rows(picture: Floats) -> Floats:
    """The change of colour at each step along each row of cells, in its upper and lower half.

    Averaging first keeps what runs straight across the row, and loses noise and texture."""
    rows = picture.reshape(-1, CELL, picture.shape[1], 3)
    halves = np.stack([rows[:, 3:_HALF].sum(axis=1), rows[:, _HALF:-3].sum(axis=1)]) / (_HALF - 3)
    # Padded so that each run of CELL steps is centred on a line of the grid.
    changes = np.zeros((2, len(rows), picture.shape[1] + CELL), np.float32)
    steps = abs(halves[:, :, 2:] - halves[:, :, :-2])
    changes[..., _HALF + 1 : -_HALF - 1] = brightest_channel(steps)
    return changes


def _unevenness(changes: Floats, pitch: float) -> Floats:
    count = changes.shape[2]
    reach = 1 if pitch < 0.7 * _SMALL_PITCH else 2 if pitch < _SMALL_PITCH else 3
    by_cell = changes[..., _HALF:-_HALF].reshape(2, 2, count, count, CELL)
    across, down = np.sqrt((by_cell[..., _HALF - reach : _HALF + reach] ** 2).mean(axis=(1, 4)))
    unevenness: Floats = np.maximum(across, down.T)
    return unevenness


def _crossings(picture: Floats, colours: Floats) -> tuple[Floats, Floats]:
    """For each inner crossing of lines, how much darker it is than its four cells: as a share, and
    as an amount that counts only among cells of one colour."""
    darkest = cv2.erode(cv2.blur(brightest_channel(picture), (2, 2)), np.ones((5, 5), np.uint8))
    four = np.array([colours[:-1, :-1], colours[:-1, 1:], colours[1:, :-1], colours[1:, 1:]])
    dimmest = brightest_channel(four).min(axis=0)
    depths = np.maximum(dimmest - darkest[CELL::CELL, CELL::CELL], 0)
    variety = brightest_channel(four.max(axis=0) - four.min(axis=0))
    return depths / (dimmest + 1), depths - 2 * variety


def _four_sides(upright: Floats, level: Floats) -> Floats:
    """From a value for each stretch of a line, the left, right, top and bottom of each cell."""
    return np.array([upright[:, :-1], upright[:, 1:], level[:-1], level[1:]])


def _side_strengths(seams: Floats, depths: Floats) -> Floats:
    """Once the seams of a stickerless face of one colour are blurred away, all that shows is a
    dark dot at each crossing. So a dot, unlike a crossing of dark lines, stands in for seams."""
    upright, level = seams[..., 1:-1].max(axis=3)
    level = level.T
    arms = np.array([upright[:-1, 1:-1], upright[1:, 1:-1], level[1:-1, :-1], level[1:-1, 1:]])
    dots = np.zeros((len(level), len(level)), np.float32)
    dots[1:-1, 1:-1] = 0.4 * (depths - 2 * arms.max(axis=0))
    return _four_sides(
        np.maximum(upright, np.maximum(dots[:-1], dots[1:])),
        np.maximum(level, np.maximum(dots[:, :-1], dots[:, 1:])),
    )


def _dullness(colours: Floats, brightest: float) -> Floats:
    """0 for a vivid colour or a white, up to 1 for one that is dark and grey."""
    high = brightest_channel(colours)
    chroma = high + brightest_channel(-colours)
    dull: Floats = np.clip(1 - (high + 2 * chroma) / (0.7 * brightest + 1), 0, 0.6) / 0.6
    return dull


def cells_of(pyramid: Pyramid, placement: Placement, margin: int) -> Cells:
    """The cells of a face, and of `margin` rings round it."""
    count = placement.size + 2 * margin
    picture = placement.straightened(pyramid, margin).astype(np.float32)
    middles = picture.reshape(count, CELL, count, CELL, 3)[:, 5:-5, :, 5:-5]
    colours = middles.sum(axis=1).sum(axis=2) / (CELL - 10) ** 2
    face = np.s_[margin:-margin, margin:-margin]
    brightest = float(colours[face].max())

    changes = np.stack([_changes_along_rows(picture), _changes_along_rows(cv2.transpose(picture))])
    by_line = changes.reshape(2, 2, count, count + 1, CELL)
    upper, lower = by_line[..., _HALF - SEAM_REACH : _HALF + SEAM_REACH].swapaxes(0, 1)
    seams = np.minimum(upper, lower)
    leans = 1 - seams.sum(axis=3) / (np.maximum(upper, lower).sum(axis=3) + 1e-3)
    gaps, depths = _crossings(picture, colours)
    sides = _side_strengths(seams, depths)

    # Of the middle of each cell and of each side. A side that the photo cuts off says nothing.
    in_sight = pyramid.holds(placement.in_photo(np.arange(2 * count + 1) / 2 - margin))
    has_a_say = _four_sides(in_sight[1::2, ::2], in_sight[::2, 1::2])
    least_noise = 0.4 + 0.002 * brightest + 0.004 * brightest_channel(colours)
    dullness = _dullness(colours, brightest)

    def evidence(unevenness: Floats) -> Floats:
        contrasts = (sides + 0.1) / (_TELLING_CONTRAST * (unevenness + least_noise))
        votes = (np.log2(contrasts) / 1.5).clip(-1.5, 1) * has_a_say
        total = 0.75 * votes.mean(axis=0) + 0.25 * votes.min(axis=0) - 0.6 * dullness
        return np.where(in_sight[1::2, 1::2], np.maximum(total, -1), _OUT_OF_SIGHT)

    own = _unevenness(changes, placement.pitch)
    usual = np.sort(own[face], axis=None)[placement.size**2 // 3]
    return Cells(seams, leans, gaps, colours, evidence(own), evidence(usual))
