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

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.face_fit import FaceFit
from untwist.scanning.photos.fitting import Fitter
from untwist.scanning.photos.lattices import Seed, lattice_from, seeds_of
from untwist.scanning.photos.patches import Patches, distinct_patches, patches_at
from untwist.scanning.photos.pyramid import Floats, Pixels, Pyramid
from untwist.scanning.photos.sampling import sticker_colours

_LATTICES_A_ROUND, _LOOKS_A_ROUND = 8, 40
# A camera's frames must keep coming. A larger photo holds more clutter, and can take longer.
_FRAME_PIXELS = 640 * 480
# The first round of the search takes every level up to one that is at least this large.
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
    return fit.score * fit.placement.frontality * (1 if fit.is_clear else 0.7)


def _overlap(one: FaceFit, other: FaceFit) -> bool:
    first, second = (fit.placement.corners.astype(np.float32) for fit in (one, other))
    shared, _ = cv2.intersectConvexConvex(first, second)
    return shared > 0.2 * min(cv2.contourArea(first), cv2.contourArea(second))


def _ends_search(fit: FaceFit, size: int | None) -> bool:
    is_good = fit.quality > 0.7 and fit.vividness > 0.3 and fit.is_clear and fit.is_face
    return is_good and size in (None, fit.placement.size)


def _accounts_for(fit: FaceFit, seed: Seed) -> bool:
    """Whether the seed lies on a face that is settled, or on tiles that are known."""
    if fit.quality < 0.6:
        return False
    if fit.is_pattern:
        is_as_large = 0.75 < seed.pitch / fit.placement.pitch < 1.33
        return is_as_large and fit.placement.covers(seed.centre, margin=MAX_SCAN_SIZE)
    return (
        fit.is_clear
        and fit.placement.covers(seed.centre)
        and seed.pitch < 1.5 * fit.placement.pitch
    )


def _patches_by_round(pyramid: Pyramid) -> Iterator[Patches]:
    """Each round adds smaller patches, which cost more to find."""
    parts = []
    for level in reversed(range(len(pyramid.levels))):
        parts.append(patches_at(pyramid, level))
        if level == 0 or max(pyramid.levels[level].shape) >= _FIRST_SIDE:
            yield distinct_patches(parts)


def _tried_fits(pyramid: Pyramid, size: int | None) -> list[FaceFit]:
    fits: list[FaceFit] = []
    fitter = Fitter(pyramid, size)
    effort = 1 if pyramid.width * pyramid.height <= _FRAME_PIXELS else 3
    for patches in _patches_by_round(pyramid):
        fitter.looks, lattices = effort * _LOOKS_A_ROUND, effort * _LATTICES_A_ROUND
        spent: set[int] = set()
        # Once there is a good face, only one that is nearly as plain to see is of interest.
        least_support = 0.0
        for seed in seeds_of(patches):
            if fitter.looks <= 0 or not lattices or seed.support < least_support:
                break
            if seed.patch in spent or any(_accounts_for(fit, seed) for fit in fits):
                continue
            lattice = lattice_from(seed, patches)
            spent |= lattice.spent
            lattices -= 1
            if fit := fitter.best_fit(lattice):
                fits.append(fit)
                if _ends_search(fit, size):
                    least_support = max(least_support, 0.3 * seed.support)
        if least_support:
            break
    return fits


def _fits(pyramid: Pyramid, size: int | None = None) -> list[FaceFit]:
    """The faces, best first, of which no two overlap."""
    faces = [fit for fit in _tried_fits(pyramid, size) if fit.is_face]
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
