"""Searches that take a whole array of 2x2x2s or 3x3x3s, and run no Python for each.

A cube here is a row of 26 bytes: its twenty pieces as in `cube.pieces`, and then its six centres.
A 2x2x2 has its edges and centres at home.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pieces = NDArray[np.uint8]
FIRST_EDGE, FIRST_CORNER, FIRST_CENTRE, PIECES = 0, 12, 20, 26
#: Pads a row of moves. As a length: there is no solution that is as short as was asked for.
NOTHING = -1
#: As a length: this cube needs a search of its own.
UNDECIDED = -2


class Findings(NamedTuple):
    #: A row for each cube, by number in the task's costs. It has no columns if none are wanted.
    moves: NDArray[np.int8]
    lengths: NDArray[np.int32]


class BulkSearch(ABC):
    #: The most moves in any solution that it gives.
    longest: int
    #: About how many cubes make a few milliseconds of work.
    cubes_at_once: int
    #: Its lengths are read from a table, so they need no solution to vouch for them.
    knows_distances = False

    @abstractmethod
    def steps(self, cubes: Pieces, found: Findings) -> Iterator[object]:
        """Fill in `found`, whose moves start as NOTHING. It pauses between slices of work."""

    @abstractmethod
    def are_at_goal(self, cubes: Pieces) -> NDArray[np.bool_]: ...
