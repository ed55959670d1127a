"""Find a cube's face in a photo, and read its stickers.

Finding each sticker fails on glare, logos, white plastic and faces of one colour. So stickers only
suggest grids, and each grid is then judged as a whole, on the photo itself:

1. `patches` finds even patches that are about square.
2. `lattices` joins neighbouring patches into endless grids, in perspective.
3. `fitting` straightens the photo along each lattice, and takes the squares whose `cells` look
   most like stickers. That gives the cube's size too. `snapping` moves each onto the seams.
4. `sampling` reads the colours.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.face_fit import FaceFit
from untwist.scanning.photos.fitting import best_fit
from untwist.scanning.photos.lattices import Lattice, lattices_of
from untwist.scanning.photos.patches import Patches, distinct_patches, patches_at
from untwist.scanning.photos.placement import Placement
from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid
from untwist.scanning.photos.sampling import sticker_colours

_LATTICES_TRIED = 8
_FIRST_SIDE = 240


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
    return fit.score * fit.placement.frontality


def _overlap(one: FaceFit, other: FaceFit) -> bool:
    first, second = (fit.placement.corners.astype(np.float32) for fit in (one, other))
    shared, _ = cv2.intersectConvexConvex(first, second)
    return shared > 0.2 * min(cv2.contourArea(first), cv2.contourArea(second))


def _ends_search(fit: FaceFit, size: int | None) -> bool:
    return fit.is_beyond_doubt and fit.vividness > 0.3 and size in (None, fit.placement.size)


def _is_known(lattice: Lattice, fits: Sequence[FaceFit]) -> bool:
    """Whether it lies on a face that is settled, or only repeats a grid that fits well."""
    pitch = Placement(lattice.view, 1).pitch
    for fit in fits:
        is_same = fit.quality > 0.6 and fit.is_pattern and 0.8 < pitch / fit.placement.pitch < 1.25
        if is_same and fit.placement.covers(lattice.seed, margin=MAX_SCAN_SIZE):
            return True
        if fit.is_beyond_doubt and fit.placement.covers(lattice.seed):
            return True
    return False


def _fits(pyramid: Pyramid, size: int | None = None) -> list[FaceFit]:
    """The faces, best first, of which no two overlap. Small stickers are looked for last."""
    fits: list[FaceFit] = []
    parts: list[Patches] = []
    for level in reversed(range(len(pyramid.levels))):
        parts.append(patches_at(pyramid, level))
        if level and max(pyramid.levels[level].shape) < _FIRST_SIDE:
            continue
        for lattice in islice(lattices_of(distinct_patches(parts)), _LATTICES_TRIED):
            if not _is_known(lattice, fits) and (fit := best_fit(pyramid, lattice, size)):
                fits.append(fit)
        if any(_ends_search(fit, size) for fit in fits):
            break
    fits = [fit for fit in fits if fit.is_face]
    kept: list[FaceFit] = []
    for fit in sorted(fits, key=_rank, reverse=True):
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
