"""Move a grid onto the seams that the photo shows.

Each side of each cell says how far its seam lies from the grid's line. One small change of
perspective, and of the outer rows' width, is fitted to all of them by least squares.
"""

from __future__ import annotations

import numpy as np

from untwist.scanning.photos.cells import SEAM_REACH, Cells
from untwist.scanning.photos.placement import CELL, Placement
from untwist.scanning.photos.pyramid import Floats

_MOST_FLARE = 0.7
# Holds each of the nine unknowns back where the seams say little about it.
_RIDGE = np.diag([0.05] * 6 + [0.5, 0.5, 0.3])


def _seam_residuals(cells: Cells) -> tuple[Floats, Floats]:
    """How far each seam of the face lies past its line, in cells, and how much it counts."""
    seams = cells.seams[:, 1:-1, 1:-1]
    peaks = seams.max(axis=3) + 1e-3
    marks = np.clip(seams / peaks[..., None] - 0.3, 1e-6, 0.4)
    offsets = (np.arange(-SEAM_REACH, SEAM_REACH) + 0.5) / CELL
    return marks @ offsets / marks.sum(axis=3), peaks / (peaks + peaks.mean() / 4)


def snapped(placement: Placement, cells: Cells) -> Placement:
    """`cells` are those of the face with a margin of one."""
    size = placement.size
    residuals, weights = _seam_residuals(cells)
    # The face's outline is less sure, with shadows and other faces beside it.
    weights[:, :, [0, -1]] *= 0.4

    line = placement.in_plane(np.arange(size + 1.0))
    row = placement.in_plane(np.arange(size) + 0.5)[:, None]
    jacobian = np.zeros((2, size, size + 1, 9))
    for direction, (x, y) in enumerate([(line, row), (row, line)]):
        part = jacobian[direction]
        part[..., 3 * direction], part[..., 3 * direction + 1] = x, y
        part[..., 3 * direction + 2] = 1
        part[..., 6], part[..., 7] = -line * x, -line * y
    if size > 3:
        jacobian[:, :, 0, 8], jacobian[:, :, -1, 8] = -1, 1

    equations, residuals, weights = jacobian.reshape(-1, 9), residuals.ravel(), weights.ravel()
    change: Floats = np.zeros(9)
    for tolerance in (0.25, 0.08):
        errors = (residuals - equations @ change) / tolerance
        weighted = equations.T * (weights / (1 + errors**2))
        change = np.linalg.solve(weighted @ equations + _RIDGE, weighted @ residuals)
    homography = placement.homography @ (np.eye(3) + np.append(change[:8], 0).reshape(3, 3))
    flare = float(np.clip(placement.flare + change[8], -0.1, _MOST_FLARE))
    return Placement(homography, size, flare)
