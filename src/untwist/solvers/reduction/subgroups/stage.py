"""A stage from one subgroup into the next, as data."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import ceil, prod, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.solvers.reduction.moves import Stickers
from untwist.solvers.reduction.subgroups.coordinates import Coordinate, Words
from untwist.solvers.reduction.subgroups.moves import Symmetry

_WIDEST = 160_000


class PruningTable(NamedTuple):
    """The moves needed to bring some coordinates to their goals together."""

    #: One of any kind, or several that are listed.
    coordinates: tuple[Coordinate, ...]
    #: Greater distances are stored as this, which saves finding them. An entry has four bits.
    farthest: int = 15

    @property
    def entries(self) -> int:
        return prod(coordinate.count for coordinate in self.coordinates)


class Choices(NamedTuple):
    """The starts of a search, where a stage has a choice of how to read each cube."""

    #: Each start's cube, in order.
    cubes: NDArray[np.intp]
    #: Each start's word, for the coordinates that depend on the choice.
    words: Mapping[Coordinate, Words]


def _no_choice(stickers: Stickers) -> Choices:
    return Choices(np.arange(len(stickers)), {})


class ParityCheck(NamedTuple):
    """A part of a goal that has no table. Paths that reach the rest of the goal are tried on it.

    The goal's word is carried back along a path to its start. It must then have an odd number of
    bits in common with each of that cube's masks.
    """

    coordinate: Coordinate
    masks: Callable[[Stickers], Words]


class BeamSize(NamedTuple):
    width: int
    #: The most candidates that it hands on.
    hands_on: int
    #: How many moves longer than the shortest they may be.
    slack: int = 2

    def times(self, scale: float) -> BeamSize:
        scale = min(scale, _WIDEST / self.width)
        # Candidates take far more memory than nodes do.
        hands_on = self.hands_on * min(scale, sqrt(scale))
        return BeamSize(ceil(self.width * scale), ceil(hands_on), self.slack + (scale >= 4))


class SubgroupStage(NamedTuple):
    name: str
    #: What holds once it is done, in words for people.
    achieved: str
    size: int
    moves: tuple[int, ...]
    #: The next stage's moves. They keep this goal, so no path to it ends with one of them.
    next_moves: tuple[int, ...]
    #: It is done when all of these give 0.
    pruning_tables: tuple[PruningTable, ...]
    beam: BeamSize
    #: Each candidate is tried under each of these.
    symmetries: tuple[Symmetry, ...] = (Symmetry(),)
    choices: Callable[[Stickers], Choices] = _no_choice
    parity_check: ParityCheck | None = None

    @property
    def coordinates(self) -> list[Coordinate]:
        return list(dict.fromkeys(c for table in self.pruning_tables for c in table.coordinates))
