"""A stage of a reduction, as data."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import ceil, prod, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.solvers.reduction.subgroups.coordinates import WordCoordinate, Words
from untwist.solvers.reduction.subgroups.outer_turns import Hold, Stickers

#: The most that a table's four bits hold.
FARTHEST = 15
_WIDEST = 160_000


class Estimate(NamedTuple):
    """A table of the moves needed to bring some coordinates to their goals together."""

    #: One of any kind, or several that are listed.
    coordinates: tuple[WordCoordinate, ...]
    #: Greater distances are stored as this, which saves finding them.
    farthest: int = FARTHEST

    @property
    def entries(self) -> int:
        return prod(coordinate.count for coordinate in self.coordinates)


class Choices(NamedTuple):
    """The starts of a search, where a stage has a choice of how to read each cube."""

    #: Each start's cube, in order.
    cubes: NDArray[np.intp]
    #: Each start's word, for the coordinates that depend on the choice.
    words: Mapping[WordCoordinate, Words]


def _no_choice(stickers: Stickers) -> Choices:
    return Choices(np.arange(len(stickers)), {})


class Sieve(NamedTuple):
    """A part of a goal that has no table. Ways that reach the rest of the goal are tried on it.

    The goal's word is carried back along a way to its start. It must then have an odd number of
    bits in common with each of that cube's masks.
    """

    coordinate: WordCoordinate
    masks: Callable[[Stickers], Words]


class Effort(NamedTuple):
    #: The nodes that are kept at each length. A search's time is in proportion.
    width: int
    #: The most candidates that it hands on.
    hands_on: int
    #: How many moves longer than the shortest they may be.
    slack: int = 2

    def times(self, factor: float) -> Effort:
        factor = min(factor, _WIDEST / self.width)
        # Candidates take far more memory than nodes do.
        hands_on = self.hands_on * min(factor, sqrt(factor))
        return Effort(ceil(self.width * factor), ceil(hands_on), self.slack + (factor >= 4))


class BeamStage(NamedTuple):
    name: str
    #: What holds once it is done, in words for people.
    achieved: str
    size: int
    moves: tuple[int, ...]
    #: The next stage's moves. They keep this goal, so no way to it ends with one of them.
    next_moves: tuple[int, ...]
    #: It is done when all of these are 0.
    estimates: tuple[Estimate, ...]
    effort: Effort
    #: Each candidate is tried in each of these.
    holds: tuple[Hold, ...] = (Hold(),)
    choices: Callable[[Stickers], Choices] = _no_choice
    sieve: Sieve | None = None

    @property
    def coordinates(self) -> list[WordCoordinate]:
        return list(dict.fromkeys(each for table in self.estimates for each in table.coordinates))
