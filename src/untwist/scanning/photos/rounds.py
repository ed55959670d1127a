"""The order in which grids are tried, and when to stop.

Most faces are large in their photo and are found in a reduction of it, so finer levels are searched
only while there is no good face. The work is bounded by counts and not by the clock, so that a
photo gives the same result on every machine.
"""

from __future__ import annotations

from collections.abc import Iterator

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.face_fit import FaceFit
from untwist.scanning.photos.fitting import Fitter
from untwist.scanning.photos.lattices import Seed, lattice_from, seeds_of
from untwist.scanning.photos.patches import Patches, distinct_patches, patches_at
from untwist.scanning.photos.pyramid import Pyramid

_LATTICES_A_ROUND, _WARPS_A_ROUND = 8, 40
# A camera's frames must keep coming. A larger photo holds more clutter, and can take longer.
_FRAME_PIXELS = 640 * 480
# The first round of the search takes every level up to one that is at least this large.
_FIRST_SIDE = 240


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


def tried_fits(pyramid: Pyramid, size: int | None) -> list[FaceFit]:
    fits: list[FaceFit] = []
    fitter = Fitter(pyramid, size)
    effort = 1 if pyramid.width * pyramid.height <= _FRAME_PIXELS else 3
    for patches in _patches_by_round(pyramid):
        fitter.warps_left, lattices = effort * _WARPS_A_ROUND, effort * _LATTICES_A_ROUND
        spent: set[int] = set()
        # Once there is a good face, only one that is nearly as plain to see is of interest.
        least_support = 0.0
        for seed in seeds_of(patches):
            if fitter.warps_left <= 0 or not lattices or seed.support < least_support:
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
