"""How much each cell of a straightened picture looks like a sticker.

A sticker is even in its middle and has a change of colour along each of its four sides. That holds
for black plastic, white plastic and none. So each side is measured against the unevenness of its
own cell, which makes the measure the same in any light: a faint seam counts on a smooth cube, and
a strong one does not count in gravel.

The evidence is signed. A sticker is worth about 1, and a cell of background about -1, so the sum
over a square is greatest when the square is the whole face and no more. A few stickers that are
lost to glare or a finger are carried by the rest.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from untwist.scanning.photos.placement import CELL
from untwist.scanning.photos.pyramid import Floats, Pixels, brightest_channel

# A seam is looked for this many pixels to either side of where it should be.
SEAM_REACH = 4
# A side counts for a sticker once it is this many times the cell's unevenness.
_TELLING_CONTRAST = 2.0


@dataclass(frozen=True)
class Cells:
    """`seams[d, row, line]` is the change of colour at each step over one side of a cell. For
    d = 0 the lines are the upright ones; for d = 1 the picture is transposed."""

    seams: Floats
    evidence: Floats
    colours: Floats


def _changes_along_rows(picture: Floats) -> Floats:
    """The change of colour at each step along each row of cells, in its upper and lower part.

    Averaging first keeps what runs straight across the row, and loses noise and texture."""
    rows = picture.reshape(-1, CELL, picture.shape[1], 3)
    parts = np.stack([rows[:, 3:8].sum(axis=1), rows[:, 8:13].sum(axis=1)]) / 5
    changes = np.zeros((2, len(rows), picture.shape[1] + CELL), np.float32)
    # Padded so that each run of CELL steps is centred on a line of the grid.
    half = CELL // 2
    changes[..., half + 1 : -half - 1] = brightest_channel(abs(parts[:, :, 2:] - parts[:, :, :-2]))
    return changes


def cells_of(straightened: Pixels, gain: float) -> Cells:
    count = len(straightened) // CELL
    half = CELL // 2
    picture = straightened.astype(np.float32) * np.float32(gain)
    changes = np.stack([_changes_along_rows(picture), _changes_along_rows(cv2.transpose(picture))])
    middles = picture.reshape(count, CELL, count, CELL, 3)[:, 5:11, :, 5:11]
    colours = middles.sum(axis=1).sum(axis=2) / 36

    within = changes[..., half:-half].reshape(2, 2, count, count, CELL)[..., 5:11]
    across, down = within.mean(axis=(1, 4))
    unevenness = np.maximum(across, down.T) + 0.7 + 0.004 * brightest_channel(colours)

    seams = changes.reshape(2, 2, count, count + 1, CELL)[
        ..., half - SEAM_REACH : half + SEAM_REACH
    ]
    # A seam must show in both parts of its row.
    strengths = seams.max(axis=4).min(axis=1)
    upright, level = strengths[0], strengths[1].T
    sides = np.stack([upright[:, :-1], upright[:, 1:], level[:-1], level[1:]])
    votes = np.clip(np.log2((sides + 0.1) / (_TELLING_CONTRAST * unevenness)) / 1.5, -1.5, 1)
    evidence = 0.75 * votes.mean(axis=0) + 0.25 * votes.min(axis=0)
    return Cells(seams.min(axis=1), np.maximum(evidence, -1), colours)


def dullness(colours: Floats, brightest: float) -> Floats:
    """0 for a vivid colour or a white, up to 1 for one that is dark and grey."""
    high = brightest_channel(colours)
    chroma = high + brightest_channel(-colours)
    dull: Floats = np.clip(1 - (high + 2 * chroma) / (0.7 * brightest + 1), 0, 0.6) / 0.6
    return dull
