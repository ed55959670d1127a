"""A bulk search for the best of several orientations of each cube."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.search.bulk import FIRST_CENTRE, NOTHING, UNDECIDED, BulkSearch, Findings, Pieces
from untwist.search.cube3.coordinates import Stickers, conjugated


class BestOfOrientations(BulkSearch):
    def __init__(self, orientations: Sequence[tuple[BulkSearch, Stickers, Moves]]) -> None:
        """Each is a search, the rotation before it, and what its moves are without that."""
        self.orientations = orientations
        searches = [search for search, _, _ in orientations]
        self.longest = max(search.longest for search in searches)
        self.cubes_at_once = max(1, searches[0].cubes_at_once // len(orientations))
        self.knows_distances = all(search.knows_distances for search in searches)

    def steps(self, cubes: Pieces, found: Findings) -> Iterator[object]:
        found.lengths[:] = UNDECIDED
        for search, rotation, numbers in self.orientations:
            own = Findings(np.full_like(found.moves, NOTHING), np.empty_like(found.lengths))
            yield from search.steps(_rotated(cubes, rotation), own)
            # Read without a sign, both marks are longer than any length.
            is_shorter = own.lengths.view(np.uint32) < found.lengths.view(np.uint32)
            is_better = np.where(found.lengths == UNDECIDED, True, is_shorter & (own.lengths >= 0))
            found.lengths[is_better] = own.lengths[is_better]
            found.moves[is_better] = np.array([*numbers, NOTHING], np.int8)[own.moves[is_better]]

    def are_at_goal(self, cubes: Pieces) -> NDArray[np.bool_]:
        each = [one.are_at_goal(_rotated(cubes, turn)) for one, turn, _ in self.orientations]
        return np.asarray(np.any(each, axis=0))


def _rotated(cubes: Pieces, rotation: Stickers) -> Pieces:
    rotated = cubes.copy()
    rotated[:, :FIRST_CENTRE] = conjugated(cubes[:, :FIRST_CENTRE], rotation)
    return rotated
