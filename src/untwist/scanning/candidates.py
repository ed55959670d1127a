"""The cheapest cubes under one fit of the colours."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.scheme import centre_places, real_facelets
from untwist.scanning.arrangements import Arrangement
from untwist.scanning.assignment import ORIENTED_FACES, cheapest_pieces
from untwist.scanning.colour_names import names_of
from untwist.scanning.laws import SolvablePieces
from untwist.scanning.palette import Fit, Floats, Integers

#: A cube is in doubt while another costs less than this much more.
MARGIN = 5.0
#: The prior cost of a cube with a twisted corner, a flipped edge or an exchange.
IMPOSSIBLE_COST = 6.0
#: Readings of no cube at all leave every arrangement open, so the work has limits.
_MOST_STICKERS_ASSIGNED, _MOST_MENDED = 15_000, 3


class Candidate(NamedTuple):
    """A cube that the readings may show."""

    arrangement: Arrangement
    #: At each place of the cube, the face whose colour is there.
    faces: Integers
    is_real: bool
    cost: float

    @property
    def labels(self) -> Integers:
        """The colour of each reading."""
        return self.arrangement.scheme[self.faces[np.argsort(self.arrangement.order)]]

    @property
    def is_solved(self) -> bool:
        return not np.ptp(self.faces.reshape(6, -1), axis=1).any()


def _with_centres(faces: Integers, names: NDArray[np.str_], size: int) -> Integers:
    """Centres for a cube whose caps are off. Half of their 24 orientations make it a real cube.

    Any of those will solve it. A solved cube stays so, and another is held as usual if it can be.
    """
    cubes = np.tile(faces, (len(ORIENTED_FACES), 1))
    cubes[:, centre_places(size)] = ORIENTED_FACES
    is_mixed = np.ptp(cubes.reshape(len(ORIENTED_FACES), 6, -1), axis=2).any(axis=1)
    top, front = names[ORIENTED_FACES[:, [0, 2]]].T
    cubes = cubes[np.lexsort([front, top, front != "green", top != "white", is_mixed])]
    chosen: Integers = next((cube for cube in cubes if real_facelets(cube.tolist())), cubes[0])
    return chosen


class Attempt:
    """The best candidate and its rivals, the cheapest first. With no ceiling, one is real."""

    def __init__(self, fit: Fit, ceiling: float = np.inf) -> None:
        self.fit, self.size = fit, fit.samples.size
        self.candidates: list[Candidate] = []
        self._least_passed_over = np.inf
        #: What costs more than this is no rival.
        self.ceiling = ceiling

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def costs(self) -> Floats:
        """By place on the best cube, and by face."""
        return self._costs_in(self.best.arrangement)

    @property
    def is_complete(self) -> bool:
        """False if there were too many close arrangements to look at them all."""
        return self._least_passed_over > self.ceiling

    def consider(self, arrangements: Iterator[Arrangement]) -> None:
        """They come in the order of their bounds."""
        impossible = []
        for number, arrangement in enumerate(arrangements):
            if arrangement.bound > self.ceiling:
                break
            if number * len(self.fit.costs) > _MOST_STICKERS_ASSIGNED:
                self._least_passed_over = min(self._least_passed_over, arrangement.bound)
                break
            faces = cheapest_pieces(self._costs_in(arrangement), self.size)
            if (found := self._priced(arrangement, faces)).cost < self.ceiling:
                if real_facelets(found.faces.tolist()) is None:
                    impossible.append(found)
                    found = found._replace(is_real=False, cost=found.cost + IMPOSSIBLE_COST)
                self._add(found)
        for arrangement, faces, _, cost in sorted(impossible, key=lambda c: c.cost)[:_MOST_MENDED]:
            if cost < self.ceiling:
                solvable = SolvablePieces(self._costs_in(arrangement), self.size).mended(faces)
                self._add(self._priced(arrangement, solvable))

    def _costs_in(self, arrangement: Arrangement) -> Floats:
        return self.fit.costs[arrangement.order][:, arrangement.scheme]

    def _priced(self, arrangement: Arrangement, faces: Integers) -> Candidate:
        if self.fit.samples.is_capless:
            names = np.array(names_of(np.exp(self.fit.palette.colours)[arrangement.scheme]))
            faces = _with_centres(faces, names, self.size)
        cost = self.fit.costs[arrangement.order, arrangement.scheme[faces]].sum()
        return Candidate(arrangement, faces, True, float(arrangement.cost + cost))

    def _add(self, candidate: Candidate) -> None:
        self.candidates = sorted([*self.candidates, candidate], key=lambda each: each.cost)
        self.ceiling = min(self.ceiling, self.candidates[0].cost + MARGIN)
