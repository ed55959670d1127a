"""Endless grids, seen in perspective, on which several patches lie.

One patch gives the directions of a grid, and its neighbours give the pitch. From there the lattice
grows outward, and is fitted again as each ring of patches joins it. It says nothing of where the
face ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.patches import Patches
from untwist.scanning.photos.placement import projected
from untwist.scanning.photos.pyramid import Floats

# From one sticker to the next, in sticker widths.
_PITCHES = np.array([1.0, 1.1, 1.2, 1.32, 1.45, 1.6])
# How far a patch may lie from the middle of its cell, in cells.
_TOLERANCE = 0.27
_CELL_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True)
class Lattice:
    """`view` takes cell numbers to the cells' middles in the photo. `cells` have patches."""

    view: Floats
    cells: Floats

    @property
    def seed(self) -> Floats:
        """Where the patch that it grew from lies in the photo."""
        return projected(self.view, np.zeros(2))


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


def _fitted_view(cells: Floats, points: Floats, weights: Floats) -> Floats:
    """The homography from cells to points, both in cells, with no more perspective than needed."""
    plain = np.column_stack([cells, np.ones(len(cells))])
    rows = np.zeros((2, len(cells), 8))
    rows[0, :, :3] = rows[1, :, 3:6] = plain
    rows[:, :, 6:] = -points.T[:, :, None] * cells
    weighted = (rows * weights[:, None]).reshape(-1, 8).T
    normal = weighted @ rows.reshape(-1, 8) + np.diag([0, 0, 0, 0, 0, 0, 0.7, 0.7])
    return np.append(np.linalg.solve(normal, weighted @ points.T.ravel()), 1).reshape(3, 3)


def _grown(patches: Patches, seed: int, pitch: float) -> tuple[Lattice, list[int]]:
    """The lattice round one patch, and the patches that would only give it again."""
    frame = np.eye(3)
    frame[:2, :2], frame[:2, 2] = patches.sides[seed] * pitch, patches.centres[seed]
    points = projected(np.linalg.inv(frame), patches.centres)
    widths = patches.widths
    near = np.flatnonzero(
        (abs(points).max(axis=1) < MAX_SCAN_SIZE + 1) & (abs(np.log(widths / widths[seed])) < 0.5)
    )
    points, merits = points[near], patches.merits[near]
    view: Floats = np.eye(3)
    members = np.zeros((1, 2))
    for reach in (1, 1, 2, 2):
        places = projected(np.linalg.inv(view), points)
        cells = np.rint(places)
        misses = np.hypot(*(places - cells).T)
        is_beside = abs(cells[:, None] - members).max(axis=2).min(axis=1) <= reach
        joins = (misses < _TOLERANCE) & is_beside
        if not joins.any():
            break
        members = cells[joins]
        # The seed's own shape settles what too few patches leave open.
        view = _fitted_view(
            np.vstack([members, _CELL_CORNERS]),
            np.vstack([points[joins], _CELL_CORNERS]),
            np.append(merits[joins] * (1.1 - misses[joins] / _TOLERANCE), [0.03] * 4),
        )
    return Lattice(frame @ view, np.unique(members, axis=0)), near[joins & (misses < 0.15)].tolist()


def lattices_of(patches: Patches) -> Iterator[Lattice]:
    """The likeliest first."""
    if not len(patches.merits):
        return
    support, pitches = _support(patches)
    used: set[int] = set()
    for seed in np.argsort(-support):
        if support[seed] < 0.02:
            return
        if seed not in used:
            lattice, members = _grown(patches, seed, pitches[seed])
            used.update(members)
            yield lattice
