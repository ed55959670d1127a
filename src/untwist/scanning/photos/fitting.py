"""Which square of a lattice is a face, and how sure that is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.cells import Cells, cells_of, dullness
from untwist.scanning.photos.lattices import Lattice
from untwist.scanning.photos.placement import Placement, shift
from untwist.scanning.photos.pyramid import Floats, Pyramid, brightest_channel
from untwist.scanning.photos.snapping import snapped

_SQUARES_TRIED = 3


@dataclass(frozen=True)
class FaceFit:
    """`evidence` covers the face and the ring of cells round it."""

    placement: Placement
    evidence: Floats
    vividness: float
    is_whole: bool

    @property
    def stickers(self) -> Floats:
        return self.evidence[1:-1, 1:-1]

    @property
    def rows_inside(self) -> Floats:
        """The mean evidence of the top, bottom, left and right rows."""
        face = self.stickers
        return np.array([row.mean() for row in (face[0], face[-1], face[:, 0], face[:, -1])])

    @property
    def rows_outside(self) -> Floats:
        """The same for the rows just beyond those."""
        ring = self.evidence
        return np.array([row[1:-1].mean() for row in (ring[0], ring[-1], ring[:, 0], ring[:, -1])])

    @property
    def score(self) -> float:
        """The evidence for the stickers, less that for a grid which goes on, as tiles do."""
        beyond = np.sort(np.maximum(self.rows_outside, 0))[:-1].sum() * self.placement.size**2 / 2
        return float((self.stickers.sum() - beyond) * (0.6 + 0.4 * self.vividness))

    @property
    def is_face(self) -> bool:
        size = self.placement.size
        return self.score > 1 + 0.08 * size**2

    @property
    def is_clear(self) -> bool:
        """Whether each outer row is there, and the grid fits worse if moved by a row."""
        inside, outside = self.rows_inside, self.rows_outside
        lead_over_moved = inside - outside[[1, 0, 3, 2]]
        return bool(self.is_whole and inside.min() > 0 and lead_over_moved.min() > 0.35)


def _measured(pyramid: Pyramid, placement: Placement, margin: int) -> tuple[Cells, Floats]:
    """The cells, and their evidence with their colours taken into account."""
    cells = cells_of(placement.straightened(pyramid, margin), pyramid.gain)
    brightest = brightest_channel(cells.colours[margin:-margin, margin:-margin]).max()
    evidence = cells.evidence - 0.6 * dullness(cells.colours, brightest)
    in_sight = pyramid.holds(placement.in_photo(np.arange(-margin, placement.size + margin) + 0.5))
    return cells, np.where(in_sight, np.maximum(evidence, -1), -0.5)


def _squares(pyramid: Pyramid, lattice: Lattice, size: int | None) -> list[tuple[float, Placement]]:
    """The squares of the lattice that have the most evidence, best first."""
    low, high = lattice.cells.min(axis=0), lattice.cells.max(axis=0)
    span = int((high - low).max()) + 1
    middle = np.floor((low + high + 1 - span) / 2) + (span - 1) / 2
    hull = Placement(lattice.view @ shift(*middle), span)
    if span > 2 * MAX_SCAN_SIZE or not hull.is_possible():
        return []
    margin = max(2, (size or 0) - span)
    _, evidence = _measured(pyramid, hull, margin)
    sums = cv2.integral(evidence)
    squares = []
    for n in [size] if size else range(2, min(MAX_SCAN_SIZE, len(evidence)) + 1):
        totals = sums[n:, n:] - sums[:-n, n:] - sums[n:, :-n] + sums[:-n, :-n]
        for place in np.argsort(-totals, axis=None)[:2]:
            row, column = divmod(int(place), len(totals))
            offset = (n - len(evidence)) / 2
            view = hull.view @ shift(column + offset, row + offset)
            # A larger square has more to gain from being fitted.
            squares.append((totals[row, column] + 0.25 * n * n, Placement(view, n)))
    return sorted(squares, key=lambda square: -square[0])


def _fitted(pyramid: Pyramid, placement: Placement) -> FaceFit | None:
    cells, evidence = _measured(pyramid, placement, 1)
    for _ in range(4):
        before, placement = placement, snapped(placement, cells)
        if not placement.is_possible():
            return None
        cells, evidence = _measured(pyramid, placement, 1)
        if abs(placement.corners - before.corners).max() < 0.08 * placement.pitch:
            break
    size = placement.size
    if size % 2:  # the middle sticker may have a logo
        middle = size // 2 + 1
        evidence[middle, middle] = max(evidence[middle, middle], 0)
    colours = cells.colours[1:-1, 1:-1]
    saturations = np.ptp(colours, axis=2) / (colours.max(axis=2) + 20)
    vividness = float(np.clip((saturations - 0.15) / 0.3, 0, 1).mean())
    is_whole = pyramid.holds(placement.in_photo(np.array([0.4, size - 0.4]))).all()
    return FaceFit(placement, evidence, vividness, bool(is_whole))


def fits_on(pyramid: Pyramid, lattice: Lattice, size: int | None) -> Iterator[FaceFit]:
    squares = _squares(pyramid, lattice, size)
    for promise, placement in squares[:_SQUARES_TRIED]:
        if promise > max(1.2, 0.75 * squares[0][0]) and (fit := _fitted(pyramid, placement)):
            yield fit
