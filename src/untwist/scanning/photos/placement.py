"""Where a square of stickers lies in a photo."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid

# A straightened picture has this many pixels along each cell.
CELL = 16


def projected(homography: Floats, points: Floats) -> Floats:
    moved: Floats = cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography)
    return moved.reshape(points.shape)


def table_of(across: Floats, down: Floats) -> Floats:
    """Every point with one of these x and one of these y, in rows."""
    table = np.empty((len(down), len(across), 2))
    table[..., 0], table[..., 1] = across, down[:, None]
    return table


def shift(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


@dataclass(frozen=True)
class Placement:
    """`homography` takes the face's plane to the photo. That plane has its origin in the middle of
    the face, and an inner cell as its unit. On big cubes the outer rows are wider, by `flare`."""

    homography: Floats
    size: int
    flare: float = 0.0

    def in_plane(self, places: Floats) -> Floats:
        """Places along a row, counted in cells from the face's edge, as coordinates."""
        from_middle = places - self.size / 2
        if not self.flare:
            return from_middle
        inner = self.size / 2 - 1
        widening = np.interp(from_middle, [-inner - 1, -inner, inner, inner + 1], [-1, 0, 0, 1])
        return np.asarray(from_middle + self.flare * widening)

    def in_photo(self, places: Floats) -> Floats:
        """The table of points that have these places both across and down."""
        coordinates = self.in_plane(places)
        return projected(self.homography, table_of(coordinates, coordinates))

    @cached_property
    def corners(self) -> Floats:
        return self.in_photo(np.array([0.0, self.size])).reshape(4, 2)[[0, 1, 3, 2]]

    @property
    def centres(self) -> Floats:
        return self.in_photo(np.arange(self.size) + 0.5).reshape(-1, 2)

    @cached_property
    def steps(self) -> Floats:
        """The columns are one cell across and one cell down, in the middle of the face."""
        homography = self.homography / self.homography[2, 2]
        steps: Floats = homography[:2, :2] - np.outer(homography[:2, 2], homography[2, :2])
        return steps

    @cached_property
    def pitch(self) -> float:
        """The width of a cell in pixels."""
        (a, b), (c, d) = self.steps
        return float(abs(a * d - b * c) ** 0.5)

    @cached_property
    def frontality(self) -> float:
        """About the cosine of the angle by which the face is turned from the camera.

        It is the shortest width of a cell over the longest, and negative for a mirror image."""
        (a, b), (c, d) = self.steps.tolist()
        even, odd = math.hypot(a + d, c - b), math.hypot(a - d, c + b)
        return (even - odd) / (even + odd)

    def covers(self, point: Floats, margin: int = 0) -> bool:
        in_plane = projected(np.linalg.inv(self.homography), point)
        return bool(abs(in_plane).max() < self.size / 2 + margin)

    def has_square_cells(self) -> bool:
        """Whether they could be squares, seen from the front and large enough to read."""
        return self.pitch > 4 and self.frontality > 0.35

    def is_possible(self) -> bool:
        """Whether a camera could see a face so, without all but touching it."""
        nearing = abs(self.homography[2, :2]).sum() * self.size / 2 / abs(self.homography[2, 2])
        return bool(nearing < 0.5) and self.has_square_cells()

    def straightened(self, pyramid: Pyramid, margin: int = 0) -> Pixels:
        """The face as if from straight ahead, with `margin` more cells on every side."""
        places = (np.arange((self.size + 2 * margin) * CELL) + 0.5) / CELL - margin
        return pyramid.sampled(self.in_photo(places), self.pitch / CELL)

    def upright(self) -> Placement:
        """The same, with its rows as near as can be to the photo's own."""
        across, down = self.steps.T
        angle = np.arctan2(across[1] - down[0], across[0] + down[1])
        quarter_turn = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]])
        turn = np.linalg.matrix_power(quarter_turn, round(angle / (np.pi / 2)) % 4)
        return Placement(self.homography @ turn, self.size, self.flare)
