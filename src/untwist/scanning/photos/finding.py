"""Find a cube's face in a photo, and read its stickers.

Finding each sticker fails on glare, logos, white plastic and faces of one colour. So stickers only
suggest grids, and each grid is then judged as a whole, on the photo itself:

1. `patches` finds even patches that are about square.
2. `lattices` joins neighbouring patches into endless grids, in perspective.
3. `fitting` straightens the photo along each lattice, and takes the squares whose `cells` look
   most like stickers. That gives the cube's size too. `snapping` moves each onto the seams.
4. `face_fit` judges each square, and `rounds` repeats all this for smaller stickers if need be.
5. `sampling` reads the colours.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from untwist.scanning.photos.face_fit import FaceFit
from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid
from untwist.scanning.photos.rounds import tried_fits
from untwist.scanning.photos.sampling import sticker_colours


@dataclass(frozen=True, eq=False)
class FaceGrid:
    """A face in a photo.

    `corners` run clockwise from the top left. `readings` (RGB) and `centres` run row by row, as
    seen. `score` is about the number of stickers that are plain to see. `is_clear` is false if
    the grid may be misplaced, or if a row is cut off or covered.
    """

    size: int
    corners: Floats
    score: float
    is_clear: bool
    readings: Floats
    centres: Floats


def _rank(fit: FaceFit) -> float:
    """Of the faces that one photo shows, the one that is turned to the camera is meant."""
    return fit.score * fit.placement.frontality * (1 if fit.is_clear else 0.7)


def _overlap(one: FaceFit, other: FaceFit) -> bool:
    first, second = (fit.placement.corners.astype(np.float32) for fit in (one, other))
    shared, _ = cv2.intersectConvexConvex(first, second)
    return shared > 0.2 * min(cv2.contourArea(first), cv2.contourArea(second))


def _fits(pyramid: Pyramid, size: int | None) -> list[FaceFit]:
    """The faces, best first, of which no two overlap."""
    faces = [fit for fit in tried_fits(pyramid, size) if fit.is_face]
    kept: list[FaceFit] = []
    for fit in sorted(faces, key=_rank, reverse=True):
        if not any(_overlap(fit, better) for better in kept):
            kept.append(fit)
    return kept


def _face_grid(pyramid: Pyramid, fit: FaceFit) -> FaceGrid:
    placement = fit.placement.upright()
    readings = sticker_colours(pyramid, placement)
    return FaceGrid(
        placement.size, placement.corners, fit.score, fit.is_clear, readings, placement.centres
    )


def find_faces(image: Pixels, size: int | None = None) -> list[FaceGrid]:
    """The faces in an RGB image, best first."""
    pyramid = Pyramid(image)
    return [
        _face_grid(pyramid, fit)
        for fit in _fits(pyramid, size)
        if size in (None, fit.placement.size)
    ]


def faces_of_one_cube(images: Sequence[Pixels], size: int | None = None) -> list[FaceGrid | None]:
    """The best face in each image, all of the size that most of the images show."""
    best = [next(iter(find_faces(image, size)), None) for image in images]
    votes: dict[int, float] = {}
    for grid in filter(None, best):
        votes[grid.size] = votes.get(grid.size, 0) + grid.is_clear + grid.score / grid.size**2
    if size or not votes:
        return best
    size = max(votes, key=lambda n: votes[n])
    return [
        grid if grid and grid.size == size else next(iter(find_faces(image, size)), None)
        for image, grid in zip(images, best, strict=True)
    ]
