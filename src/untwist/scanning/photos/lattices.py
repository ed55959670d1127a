"""Endless grids, seen in perspective, on which several patches lie.

One patch gives the directions of a grid, and its neighbours give the pitch. From there the lattice
grows outward, and is fitted again as each ring of patches joins it. It says nothing of where the
face ends.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.patches import Patches
from untwist.scanning.photos.placement import Placement, projected, shift
from untwist.scanning.photos.pyramid import Floats

# From one sticker to the next, in sticker widths.
_PITCHES = np.array([1.0, 1.1, 1.2, 1.32, 1.45, 1.6])
# How far a patch may lie from the middle of its cell, in cells.
_TOLERANCE = 0.27
_MOST_SEEDS, _LEAST_SUPPORT = 150, 0.03
_CELL_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True)
class Lattice:
    """`homography` takes cell numbers to the cells' middles in the photo. `cells` have patches.

    `spent` are the patches that fit so well that they would only grow this lattice again."""

    homography: Floats
    cells: Floats
    spent: frozenset[int]

    @property
    def hull(self) -> Placement:
        """The least square that holds all the patches."""
        low, high = self.cells.min(axis=0), self.cells.max(axis=0)
        span = int((high - low).max()) + 1
        middle = np.floor((low + high + 1 - span) / 2) + (span - 1) / 2
        return Placement(self.homography @ shift(*middle), span)


@dataclass(frozen=True)
class Seed:
    """A patch to grow a lattice from. `pitch` is in pixels. `support` is about the number of good
    patches round it."""

    patch: int
    centre: Floats
    pitch: float
    support: float


def _support(patches: Patches) -> tuple[Floats, Floats]:
    """For each patch, how well its neighbours fit a grid round it, and at which pitch."""
    x, y = patches.centres.astype(np.float32).T
    widths = patches.widths.astype(np.float32)
    reach = 4 * widths[:, None]
    is_near = (abs(x - x[:, None]) < reach) & (abs(y - y[:, None]) < reach)
    seeds, others = np.nonzero(
        is_near & (widths < 1.45 * widths[:, None]) & (1.45 * widths > widths[:, None])
    )
    offsets = patches.centres[others] - patches.centres[seeds]
    offsets = np.einsum("kij,kj->ik", np.linalg.inv(patches.sides)[seeds], offsets)
    places = offsets[:, None, :] / _PITCHES[:, None]
    cells = np.rint(places)
    rings = abs(cells).max(axis=0)
    fits = np.maximum(1 - ((places - cells) ** 2).sum(axis=0) / _TOLERANCE**2, 0)
    votes = fits * ((rings == 1) + 0.3 * (rings == 2)) * patches.merits[others]
    totals = np.array([np.bincount(seeds, row, len(x)) for row in votes])
    return totals.max(axis=0) * patches.merits, _PITCHES[totals.argmax(axis=0)]


def _fitted_homography(cells: Floats, points: Floats, weights: Floats) -> Floats:
    """The homography from cells to points, both in cells, with no more perspective than needed."""
    plain = np.column_stack([cells, np.ones(len(cells))])
    rows = np.zeros((2, len(cells), 8))
    rows[0, :, :3] = rows[1, :, 3:6] = plain
    rows[:, :, 6:] = -points.T[:, :, None] * cells
    weighted = (rows * weights[:, None]).reshape(-1, 8).T
    normal = weighted @ rows.reshape(-1, 8) + np.diag([0, 0, 0, 0, 0, 0, 0.7, 0.7])
    return np.append(np.linalg.solve(normal, weighted @ points.T.ravel()), 1).reshape(3, 3)


def seeds_of(patches: Patches) -> list[Seed]:
    """The patches that have neighbours, best first."""
    if not len(patches.merits):
        return []
    support, pitches = _support(patches)
    return [
        Seed(k, patches.centres[k], pitches[k] * patches.widths[k], support[k])
        for k in np.argsort(-support)[:_MOST_SEEDS].tolist()
        if support[k] > _LEAST_SUPPORT
    ]


def lattice_from(seed: Seed, patches: Patches) -> Lattice:
    widths = patches.widths / patches.widths[seed.patch]
    # All is done in the seed's frame, where the lattice starts as the whole numbers.
    frame = np.eye(3)
    frame[:2, :2] = patches.sides[seed.patch] * seed.pitch / patches.widths[seed.patch]
    frame[:2, 2] = seed.centre
    points = projected(np.linalg.inv(frame), patches.centres)
    near = np.flatnonzero((abs(points).max(axis=1) <= MAX_SCAN_SIZE) & (abs(np.log(widths)) < 0.5))
    points, merits = points[near], patches.merits[near]
    homography: Floats = np.eye(3)
    members = np.zeros((1, 2))
    for reach in (1, 1, 2, 2):
        places = projected(np.linalg.inv(homography), points)
        cells = np.rint(places)
        residuals = np.hypot(*(places - cells).T)
        is_beside = abs(cells[:, None] - members).max(axis=2).min(axis=1) <= reach
        joins = (residuals < _TOLERANCE) & is_beside
        if not joins.any() or (reach > 1 and joins.sum() == len(members)):
            break
        members = cells[joins]
        # The seed's own shape settles what too few patches leave open.
        homography = _fitted_homography(
            np.vstack([members, _CELL_CORNERS]),
            np.vstack([points[joins], _CELL_CORNERS]),
            np.append(merits[joins] * (1.1 - residuals[joins] / _TOLERANCE), [0.03] * 4),
        )
    spent = frozenset(near[joins & (residuals < 0.15)].tolist())
    return Lattice(frame @ homography, members, spent)
