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
from untwist.scanning.photos.cells import cells_of
from untwist.scanning.photos.face_fit import OPPOSITE, FaceFit
from untwist.scanning.photos.lattices import Lattice
from untwist.scanning.photos.placement import Placement, shift
from untwist.scanning.photos.pyramid import Floats, Pyramid
from untwist.scanning.photos.snapping import snapped

_SIZES = range(2, MAX_SCAN_SIZE + 1)
_SQUARES_TRIED = 2
_MOST_SNAPS, _MOST_MOVES = 5, 4
_USUAL_FLARE = 0.35
# Toward the top, bottom, left and right rows.
_OUTWARD = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])


def _hull(lattice: Lattice) -> Placement:
    """The least square that holds all the lattice's patches."""
    low, high = lattice.cells.min(axis=0), lattice.cells.max(axis=0)
    span = int((high - low).max()) + 1
    middle = np.floor((low + high + 1 - span) / 2) + (span - 1) / 2
    return Placement(lattice.view @ shift(*middle), span)


def _squares(hull: Placement, evidence: Floats, sizes: range) -> list[Placement]:
    """The squares in and around the hull that have the most evidence, best first."""
    # A cell has something to gain from being fitted.
    sums = cv2.integral(evidence + 0.2, sdepth=cv2.CV_64F)
    squares = []
    for n in range(sizes.start, min(sizes.stop, len(evidence) + 1)):
        totals = sums[n:, n:] - sums[:-n, n:] - sums[n:, :-n] + sums[:-n, :-n]
        row, column = divmod(int(totals.argmax()), len(totals))
        offset = (n - len(evidence)) / 2
        squares.append(
            (totals.max(), Placement(hull.view @ shift(column + offset, row + offset), n))
        )
    squares.sort(key=lambda square: -square[0])
    enough = max(1.0, 0.6 * squares[0][0])
    return [placement for total, placement in squares[:_SQUARES_TRIED] if total > enough]


def fitted(pyramid: Pyramid, placement: Placement) -> FaceFit | None:
    """The grid after snapping, unless it is out of shape."""
    fit = None
    for snaps in range(_MOST_SNAPS):
        if not placement.is_possible():
            return None
        outer_middles = placement.in_photo(np.array([0.4, placement.size - 0.4]))
        is_in_sight = bool(pyramid.holds(outer_middles).all())
        fit = FaceFit(placement, cells_of(pyramid, placement, margin=1), is_in_sight)
        if snaps and fit.quality < 0.06 * snaps:
            break
        placement = snapped(placement, fit.cells)
        if abs(placement.corners - fit.placement.corners).max() < 0.05 * placement.pitch:
            break
    return fit


def _neighbours(fit: FaceFit, sizes: range) -> Iterator[Placement]:
    """The grids that differ by a row, where the evidence of that row leaves room for doubt."""
    view, size, flare = fit.placement.view, fit.placement.size, fit.placement.flare
    inside, outside = fit.rows_inside, fit.rows_outside

    def at(step: Floats, size: int) -> Iterator[Placement]:
        if size in sizes:
            yield Placement(view @ shift(*step), size)
            if size > 3:
                yield Placement(view @ shift(*step), size, _USUAL_FLARE)

    if size > 3 and flare < _USUAL_FLARE / 2:
        yield Placement(view, size, _USUAL_FLARE)
    for side, gain in enumerate(outside - inside[OPPOSITE]):
        if gain > -0.5:
            yield from at(_OUTWARD[side], size)
    likeliest = [outside[:2].argmax(), 2 + outside[2:].argmax()]
    if outside[likeliest].min() > -0.4:
        yield from at(_OUTWARD[likeliest].sum(axis=0) / 2, size + 1)
    if outside.min() > -0.4:
        yield from at(np.zeros(2), size + 2)
    weakest = [inside[:2].argmin(), 2 + inside[2:].argmin()]
    if inside[weakest].mean() < 0.6 * fit.quality:
        yield from at(-_OUTWARD[weakest].sum(axis=0) / 2, size - 1)


def _climbed(pyramid: Pyramid, placements: Iterable[Placement], sizes: range) -> FaceFit | None:
    best: FaceFit | None = None
    for _ in range(_MOST_MOVES):
        before = best
        for placement in placements:
            fit = fitted(pyramid, placement)
            if fit and (not best or fit.worth > best.worth + 0.1):
                best = fit
                if fit.is_beyond_doubt or fit.goes_on:
                    return fit
        if best is None or best is before or best.worth < 1.2:
            break
        placements = _neighbours(best, sizes)
    return best


def best_fit(pyramid: Pyramid, lattice: Lattice, size: int | None) -> FaceFit | None:
    """A face that is plainly of another size is given as it is, and not forced into this one."""
    hull = _hull(lattice)
    if not hull.is_possible():
        return None
    cells = cells_of(pyramid, hull, margin=max(2, (size or 0) - hull.size))
    fit = _climbed(pyramid, _squares(hull, cells.evidence, _SIZES), _SIZES)
    if fit is None or fit.is_beyond_doubt or fit.worth < 1.2:
        return fit
    if size and size != fit.placement.size:
        only = range(size, size + 1)
        return _climbed(pyramid, _squares(hull, cells.evidence, only), only)
    if not size and not fit.is_clear:
        # A cube may stand on tiles that happen to carry its lattice on.
        colourful = np.minimum(cells.evidence, 2 * cells.vividness - 1)
        for square in _squares(hull, colourful, _SIZES)[:1]:
            other = fitted(pyramid, square)
            if other and other.is_clear and other.score > 0.5 * fit.score:
                return other
    return fit
