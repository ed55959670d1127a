"""Which square of a lattice is a face.

The squares with the most evidence are snapped onto their seams. A lattice that was fitted to a few
patches drifts further out, and a big cube's wide outer rows do not lie on it at all. So the best
square is then moved, grown and shrunk by a row, for as long as that makes it better.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.cells import Cells, cells_of
from untwist.scanning.photos.face_fit import OPPOSITE, FaceFit
from untwist.scanning.photos.lattices import Lattice
from untwist.scanning.photos.placement import Placement, shift
from untwist.scanning.photos.pyramid import Floats, Pyramid
from untwist.scanning.photos.snapping import snapped

_SIZES = range(2, MAX_SCAN_SIZE + 1)
_SQUARES_TRIED, _MOST_SNAPS, _MOST_MOVES = 2, 5, 4
# About what the evidence of a cell gains when its grid is snapped.
_GAIN_BY_SNAPPING = 0.2
# A grid that is worth less than this many stickers is given up.
_LEAST_WORTH = 1.2
# A row with less evidence than this is background.
_NO_ROW = -0.4
_USUAL_FLARE = 0.35
# Toward the top, bottom, left and right rows.
_OUTWARD = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])


def _best_squares(hull: Placement, evidence: Floats, sizes: range) -> list[Placement]:
    """The squares in and around the hull that have the most evidence, best first."""
    sums = cv2.integral(evidence + _GAIN_BY_SNAPPING, sdepth=cv2.CV_64F)
    squares = []
    for n in range(sizes.start, min(sizes.stop, len(evidence) + 1)):
        totals = sums[n:, n:] - sums[:-n, n:] - sums[n:, :-n] + sums[:-n, :-n]
        row, column = divmod(int(totals.argmax()), len(totals))
        offset = (n - len(evidence)) / 2
        homography = hull.homography @ shift(column + offset, row + offset)
        squares.append((totals[row, column], Placement(homography, n)))
    squares.sort(key=lambda square: -square[0])
    enough = max(_LEAST_WORTH, 0.6 * squares[0][0])
    return [placement for total, placement in squares[:_SQUARES_TRIED] if total > enough]


def _changes(fit: FaceFit) -> Iterator[tuple[Floats, int]]:
    """Where the outer rows leave room for doubt: a step for the middle, and rows to add."""
    inside, outside = fit.rows_inside, fit.rows_outside
    likeliest = [outside[:2].argmax(), 2 + outside[2:].argmax()]
    if outside[likeliest].min() > _NO_ROW:
        yield _OUTWARD[likeliest].sum(axis=0) / 2, 1
    if outside.min() > _NO_ROW:
        yield np.zeros(2), 2
    for side in np.flatnonzero(outside - inside[OPPOSITE] > -0.5):
        yield _OUTWARD[side], 0
    weakest = [inside[:2].argmin(), 2 + inside[2:].argmin()]
    if inside[weakest].mean() < 0.6 * fit.quality:
        yield -_OUTWARD[weakest].sum(axis=0) / 2, -1


def _neighbours(fit: FaceFit, sizes: range) -> Iterator[Placement]:
    placement = fit.placement
    for step, added in _changes(fit):
        homography, size = placement.homography @ shift(*step), placement.size + added
        if size in sizes:
            yield Placement(homography, size)
            if size > 3:
                yield Placement(homography, size, _USUAL_FLARE)
    if placement.size > 3 and placement.flare < _USUAL_FLARE / 2:
        yield Placement(placement.homography, placement.size, _USUAL_FLARE)


def _is_better(fit: FaceFit, other: FaceFit) -> bool:
    """To outdo a complete face, more rows must be more like its own than clutter is by chance."""
    smaller = min(fit, other, key=lambda each: each.placement.size)
    stands_alone = smaller.is_complete and smaller.rows_outside.max() < 0.3
    toll = 0.5 * smaller.quality if stands_alone else 0
    added = fit.placement.size**2 - other.placement.size**2
    return fit.worth - other.worth > toll * added + 0.1


class Fitter:
    """Fits grids to one photo. `warps_left` counts how often it may still straighten the photo,
    so that a room full of grids cannot hold it up."""

    def __init__(self, pyramid: Pyramid, size: int | None) -> None:
        self._pyramid, self._size = pyramid, size
        self.warps_left = 0

    def _cells(self, placement: Placement, margin: int) -> Cells:
        self.warps_left -= 1
        return cells_of(self._pyramid, placement, margin)

    def snapped_fit(self, placement: Placement) -> FaceFit | None:
        """None if the grid ends up out of shape."""
        fit = None
        for snaps in range(_MOST_SNAPS):
            if not placement.is_possible():
                return None
            outer_middles = placement.in_photo(np.array([0.4, placement.size - 0.4]))
            is_in_sight = bool(self._pyramid.holds(outer_middles).all())
            fit = FaceFit(placement, self._cells(placement, margin=1), is_in_sight)
            if snaps and fit.quality < 0.06 * snaps:
                break
            placement = snapped(placement, fit.cells)
            if abs(placement.corners - fit.placement.corners).max() < 0.06 * placement.pitch:
                break
        return fit

    def _climbed(self, placements: Iterable[Placement], sizes: range) -> FaceFit | None:
        best: FaceFit | None = None
        for _ in range(_MOST_MOVES):
            before = best
            for placement in placements:
                if best and self.warps_left <= 0:
                    return best
                fit = self.snapped_fit(placement)
                if fit and (not best or _is_better(fit, best)):
                    best = fit
                    if fit.is_beyond_doubt or fit.is_endless:
                        return fit
            if best is None or best is before or best.worth < _LEAST_WORTH:
                break
            placements = _neighbours(best, sizes)
        return best

    def best_fit(self, lattice: Lattice) -> FaceFit | None:
        """A face that is plainly of another size is given as it is, not forced into this one."""
        hull, size = lattice.hull, self._size
        if not hull.has_square_cells():
            return None
        cells = self._cells(hull, margin=max(2, (size or 0) - hull.size))
        fit = self._climbed(_best_squares(hull, cells.evidence, _SIZES), _SIZES)
        if fit is None or fit.is_beyond_doubt or fit.worth < _LEAST_WORTH:
            return fit
        sizes = range(size, size + 1) if size else _SIZES
        if fit.placement.size not in sizes:
            fit = self._climbed(_best_squares(hull, cells.evidence, sizes), sizes)
        if fit and not fit.is_clear:
            # A cube may stand on grey tiles that happen to carry its lattice on.
            colourful = np.minimum(cells.evidence, 2 * cells.vividness - 1)
            for square in _best_squares(hull, colourful, sizes)[:1]:
                other = self.snapped_fit(square)
                if other and other.score > 0.6 * fit.score and other.quality > 1.5 * fit.quality:
                    return other
        return fit
