"""Whether one grid is a face, how good a one, and whether it may be misplaced.

Three things pass for stickers cell by cell, and are told from a face here. Clutter has edges near
the lines of some grid, but they are not straight. Tiles and keys are straight, but they are alike
and they go on past the square. Part of a face is perfect, but the row beside it is perfect too.

The thresholds are in the evidence of `cells`. On real photos the rows of a face mostly have 0.8 to
1, and the rows beside it -1 to -0.5.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from untwist.limits import MAX_SCAN_SIZE
from untwist.scanning.photos.cells import Cells
from untwist.scanning.photos.placement import Placement
from untwist.scanning.photos.pyramid import Floats

# Rows are listed as top, bottom, left, right. This lists the opposite of each.
OPPOSITE = [1, 0, 3, 2]
# The seams of real faces lean by 0.05 to 0.3, and those in clutter by 0.3 to 0.6.
_SLIGHT_LEAN, _HOPELESS_LEAN = 0.22, 0.5


def _rows_at(table: Floats, depth: int) -> Floats:
    """The ring's four rows (depth 0) or the face's outer ones (depth 1), as long as the face."""
    far = -1 - depth
    return np.array([table[depth], table[far], table[:, depth], table[:, far]])[:, 1:-1]


def _are_alike(colours: Floats, others: Floats) -> Floats:
    brightness = np.maximum(colours, others).max(axis=-1)
    return np.asarray(abs(colours - others).max(axis=-1) < 0.25 * brightness)


@dataclass(frozen=True, eq=False)
class FaceFit:
    """`cells` cover the face and one ring round it."""

    placement: Placement
    cells: Cells
    is_in_sight: bool

    @property
    def _is_like_a_2x2x2(self) -> bool:
        """Four stickers are little to go by, but the dark gap between them is seldom elsewhere."""
        return bool(self.placement.size == 2 and self.cells.gaps[1, 1] > 0.3)

    @cached_property
    def evidence(self) -> Floats:
        """As the cells have it, but one with good seams is forgiven a logo."""
        evidence = self.cells.evidence.copy()
        face = evidence[1:-1, 1:-1]
        share = 0.7 if self._is_like_a_2x2x2 else 0.3
        gains = np.maximum(share * self.cells.framing[1:-1, 1:-1] - face, 0)
        face.flat[gains.argmax()] += gains.max()
        return evidence

    @cached_property
    def rows_inside(self) -> Floats:
        """The mean evidence of each outer row."""
        return np.asarray(_rows_at(self.evidence, 1).mean(axis=1))

    @cached_property
    def rows_outside(self) -> Floats:
        """The same for the rows just beyond those."""
        return np.asarray(_rows_at(self.evidence, 0).mean(axis=1))

    @cached_property
    def vividness(self) -> float:
        """The share of the stickers that are neither white nor grey."""
        return float(self.cells.vividness[1:-1, 1:-1].mean())

    @cached_property
    def worth(self) -> float:
        """The evidence for the stickers, as far as their seams are straight."""
        leans, seams = self.cells.leans[:, 1:-1, 1:-1], self.cells.seams[:, 1:-1, 1:-1]
        lean = np.average(leans, weights=seams.max(axis=3) ** 0.5 + 0.01)
        straightness = np.interp(
            lean - 0.08 * self._is_like_a_2x2x2, [_SLIGHT_LEAN, _HOPELESS_LEAN], [1, 0]
        )
        return float(self.evidence[1:-1, 1:-1].sum() * straightness)

    @property
    def quality(self) -> float:
        """The worth of one sticker, which is at most 1."""
        return self.worth / self.placement.size**2

    @property
    def score(self) -> float:
        """Less for a grey grid or an oblong one, since rooms are full of those."""
        slant = np.interp(self.placement.frontality, [0.35, 0.7], [0.4, 1])
        return float(self.worth * (0.6 + 0.4 * self.vividness) * slant)

    @cached_property
    def is_plain(self) -> bool:
        """Whether the stickers are mostly of one colour, or of none."""
        face = self.cells.colours[1:-1, 1:-1].reshape(-1, 3)
        return bool(self.vividness < 0.1 or _are_alike(face, np.median(face, axis=0)).mean() > 0.6)

    @cached_property
    def is_endless(self) -> bool:
        """Whether this is the largest cube's worth of a plain grid that is larger still."""
        return self.placement.size == MAX_SCAN_SIZE and self._share_carried_on() > 0.7

    def _share_carried_on(self) -> float:
        """The most of any row beside a plain face that is just like the face."""
        if not self.is_plain:
            return 0
        colours = self.cells.colours
        is_like = _are_alike(_rows_at(colours, 0), _rows_at(colours, 1))
        return float((is_like & (_rows_at(self.evidence, 0) > 0.25)).mean(axis=1).max())

    @cached_property
    def is_pattern(self) -> bool:
        """Whether these are tiles, keys, a chessboard or the like."""
        brightness = self.cells.colours[1:-1, 1:-1].max(axis=2)
        is_chequered = self.vividness < 0.1 and (brightness < 0.45 * brightness.max()).mean() > 0.3
        is_oblong = self.is_plain and self.rows_inside.min() < -0.25
        is_unbounded = self.is_plain and not self.is_clear and np.median(self.rows_outside) > -0.55
        return bool(is_chequered or is_oblong or is_unbounded or self._share_carried_on() > 0.3)

    @property
    def is_face(self) -> bool:
        enough = 1.3 if self._is_like_a_2x2x2 else 1.1 + 0.1 * self.placement.size**2
        return self.score > enough and not self.is_pattern

    @property
    def _fits_well(self) -> bool:
        """A plain face may have faint seams. Four stickers are easily found by chance."""
        size = self.placement.size
        if size == 2 and self.placement.frontality < 0.75:
            return False
        enough = 0.6 if size == 2 else 0.25 if self.is_plain else 0.45 if size == 3 else 0.5
        return bool(self.quality > enough and self.rows_inside.min() > 0.15 * self.quality)

    @property
    def is_complete(self) -> bool:
        """Whether it fits well, and lacks the two rows beside it that a larger face would need."""
        second_best = np.sort(self.rows_outside)[-2]
        return bool(self._fits_well and second_best <= min(self.quality - 0.8, -0.2))

    @cached_property
    def is_clear(self) -> bool:
        outside = self.rows_outside
        could_move = (self.rows_inside - outside[OPPOSITE]).min() < 0.5
        # Only a face that is turned away can show the stickers of another beside it.
        is_frontal = self.placement.frontality > 0.87
        has_more = outside.max() > (-0.15 if self.placement.size == 2 else 0 if is_frontal else 1)
        return self.is_in_sight and self.is_complete and not (could_move or has_more)

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether nothing is to be gained by trying other grids in its place."""
        is_bounded = self.rows_inside.min() > 0.45 and self.rows_outside.max() < -0.35
        return bool(is_bounded and self.quality > 0.7 and self.is_face)
