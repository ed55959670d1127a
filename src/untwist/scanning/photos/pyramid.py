"""A photo at its own size, at half of it, at a quarter, and so on."""

from __future__ import annotations

import math
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's annotations do not say which type of array comes back.
Pixels: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]

_SMALLEST_SIDE = 48
_MOST_GAIN = 5.0


def brightest_channel(pixels: Pixels) -> Pixels:
    brightest: Pixels = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    return brightest


def local_ranges(image: Pixels) -> Pixels:
    """How far the colour varies among each pixel's neighbours."""
    return brightest_channel(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))


class Pyramid:
    """Pixel (x, y) of level k lies at (x, y) * 2**k in the photo."""

    def __init__(self, image: Pixels) -> None:
        self.height, self.width = image.shape[:2]
        self.levels = [np.ascontiguousarray(image)]
        while min(self.levels[-1].shape[:2]) >= 2 * _SMALLEST_SIDE:
            self.levels.append(cv2.pyrDown(self.levels[-1]))
        # What would bring a dim photo up to full brightness.
        highlights = float(np.percentile(brightest_channel(self.levels[-1]), 99.5))
        self.gain = 255 / max(highlights, 255 / _MOST_GAIN)

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        x, y = points[..., 0], points[..., 1]
        return np.asarray((x >= 1) & (x <= self.width - 2) & (y >= 1) & (y <= self.height - 2))

    def sampled(self, points: Floats, spacing: float) -> Pixels:
        """The colours at a table of points that are about `spacing` pixels apart."""
        level = min(max(math.floor(math.log2(spacing) + 0.25), 0), len(self.levels) - 1)
        places = (points / 2**level).astype(np.float32)
        return cv2.remap(
            self.levels[level],
            places[..., 0],
            places[..., 1],
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )
