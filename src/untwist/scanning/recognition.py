"""From readings to the likeliest real cube.

Colours and cube are found in turn, each improving the other:

1. From a first guess at the six colours, sort the stickers so that each colour is as common as the
   others, refit the colours, and repeat.
2. Choose the placing and the real pieces that cost least under those colours. Refit the colours
   to that cube, and repeat.

A cube is so unlikely to be real by chance that one which overrules hardly a sticker ends the
search. Otherwise other first guesses are tried as well.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from untwist.cube.validity import real_facelets
from untwist.reading.states.layouts import IN_USE
from untwist.scanning.assignment import cheapest_pieces, evenly_sorted
from untwist.scanning.colour_names import scheme_costs
from untwist.scanning.first_guesses import first_guesses
from untwist.scanning.laws import LawfulPieces
from untwist.scanning.palette import Fit, Floats, Integers, Sight
from untwist.scanning.placings import ANY_WAY_COST, SCHEMES, Placing, in_any_way, in_layouts

#: A cube is in doubt while another costs less than this much more.
MARGIN = 5.0
#: How unlikely it is beforehand that a cube has a twisted corner, a flipped edge or an exchange.
IMPOSSIBLE_COST = 6.0
LESS_USUAL_COST = 2.0
_SORTINGS, _PLACINGS, _MOST_ASSIGNED = 6, 5, 40


class Candidate(NamedTuple):
    """A cube that the readings may show."""

    placing: Placing
    #: At each place of the cube, the face whose colour is there.
    faces: Integers
    is_real: bool
    cost: float

    @property
    def labels(self) -> Integers:
        """The colour of each reading."""
        return self.placing.scheme[self.faces[np.argsort(self.placing.order)]]


class Attempt(NamedTuple):
    fit: Fit
    #: The cheapest first.
    candidates: list[Candidate]

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def costs(self) -> Floats:
        """By place on the best cube, and by face."""
        return self.fit.costs[self.best.placing.order][:, self.best.placing.scheme]


class Places(NamedTuple):
    """Where the readings may belong."""

    #: How unlikely each layout is.
    layouts: Mapping[str, float]
    #: Whether the faces may also be in any order, and turned.
    may_be_shuffled: bool = False

    @classmethod
    def usual(cls, likeliest: str) -> Places:
        """Any layout in use that lists the stickers face by face."""
        others = {layout: LESS_USUAL_COST for layout in IN_USE if layout != "net"}
        return cls(others | {likeliest: 0.0})


def attempts_on(views: Sequence[tuple[Sight, Places]]) -> list[Attempt]:
    """The best first. There are several views if it is not known which readings share a face."""
    attempts: list[Attempt] = []
    for guesses in zip(*(first_guesses(sight) for sight, _ in views), strict=True):
        for guess, (sight, places) in zip(guesses, views, strict=True):
            attempts.append(_as_a_cube(_by_counts(Fit(sight, guess)), places))
            attempts.sort(key=lambda attempt: attempt.best.cost)
            if _is_settled(attempts):
                return attempts
    return attempts


def _by_counts(fit: Fit) -> Fit:
    earlier = None
    for _ in range(_SORTINGS):
        labels = evenly_sorted(fit.costs, fit.sight.size)
        fit = fit.refitted(labels)
        if np.array_equal(labels, earlier):  # type: ignore[arg-type]
            break
        earlier = labels
    return fit


def _as_a_cube(fit: Fit, places: Places) -> Attempt:
    labels = evenly_sorted(fit.costs, fit.sight.size)
    for _ in range(_PLACINGS):
        fit = fit.refitted(labels).refitted(labels)
        attempt = Attempt(fit, _candidates(fit, places))
        if np.array_equal(labels, attempt.best.labels):
            break
        labels = attempt.best.labels
    return attempt


def _is_settled(attempts: list[Attempt]) -> bool:
    """The more stickers the best cube overrules, the more guesses must have led to it."""
    fit, best = attempts[0].fit, attempts[0].best
    overruled = np.count_nonzero(fit.costs.argmin(axis=1) != best.labels)
    agreeing = sum(attempt.best.cost < best.cost + MARGIN for attempt in attempts)
    return bool(overruled < (agreeing - 0.5) * len(fit.costs) / 24)


def _candidates(fit: Fit, places: Places) -> list[Candidate]:
    costs, size = fit.costs, fit.sight.size
    beforehand = scheme_costs(np.exp(fit.palette.colours), SCHEMES) + fit.gain_cost
    found = _assigned(costs, size, in_layouts(costs, size, places.layouts, beforehand), [])
    least_if_shuffled = costs.min(axis=1).sum() + ANY_WAY_COST + fit.gain_cost
    if places.may_be_shuffled and (not found or found[0].cost + MARGIN > least_if_shuffled):
        found = _assigned(costs, size, in_any_way(costs, size, beforehand), found)
    return found


def _assigned(
    costs: Floats, size: int, placings: Iterator[Placing], found: list[Candidate]
) -> list[Candidate]:
    """Those found so far and the candidates of each placing, as long as one could be a rival."""
    for placing, _ in zip(placings, range(_MOST_ASSIGNED), strict=False):
        ceiling = found[0].cost + MARGIN if found else np.inf
        if placing.bound > ceiling:
            break
        found = sorted([*found, *_cubes_in(placing, costs, size, ceiling)], key=lambda c: c.cost)
    return found


def _cubes_in(placing: Placing, costs: Floats, size: int, ceiling: float) -> Iterator[Candidate]:
    """The cheapest pieces and, if those cannot be solved, the cheapest that can."""
    costs = costs[placing.order][:, placing.scheme]

    def cost_of(faces: Integers) -> float:
        return placing.cost + float(costs[np.arange(len(costs)), faces].sum())

    faces = cheapest_pieces(costs, size)
    if cost_of(faces) > ceiling:
        return
    if real_facelets(faces.tolist()) is None:
        yield Candidate(placing, faces, False, cost_of(faces) + IMPOSSIBLE_COST)
        faces = LawfulPieces(costs, size).mended(faces)
    yield Candidate(placing, faces, True, cost_of(faces))
