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
from math import inf
from typing import NamedTuple

import numpy as np

from untwist.io.stickers.layouts import IN_USE, could_fit, other_face_orders
from untwist.scanning.assignment import evenly_sorted
from untwist.scanning.colour_names import scheme_costs
from untwist.scanning.first_guesses import first_guesses
from untwist.scanning.hypotheses import MARGIN, Hypothesis, Ranking
from untwist.scanning.palette import Fit, Floats, Sight
from untwist.scanning.placings import ANY_WAY_COST, SCHEMES, in_any_way, in_layouts

#: How unlikely a layout is, beside the likeliest.
LESS_USUAL_COST, _UNKNOWN_COST = 2.0, 3.0
_SORTINGS, _PLACINGS, _SECOND_TRIES = 5, 3, 3
#: More than refitting the colours can make up.
_HOPELESS = 20.0


class Trial(NamedTuple):
    fit: Fit
    #: The cheapest first.
    hypotheses: list[Hypothesis]
    #: False if there were too many close placings to look at them all.
    is_complete: bool

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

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


#: The readings as they are taken to be grouped in faces, and where those may belong.
Grouping = tuple[Sight, Places]


def trials_on(groupings: Sequence[Grouping]) -> list[Trial]:
    """The best first. The likeliest grouping is tried before the others."""
    trials: list[Trial] = []
    for fit, places in _sortings(groupings):
        if trials and _least_cost(fit, places) > trials[0].best.cost + _HOPELESS:
            continue
        trials.append(_as_a_cube(fit, places))
        trials.sort(key=lambda trial: trial.best.cost)
        if _is_settled(trials):
            break
    return trials


def in_unknown_layouts(trial: Trial) -> Trial:
    """The rivals that have the faces in an order that is not known to be in use."""
    fit, labels = trial.fit, trial.best.labels.tolist()
    size = fit.sight.size
    orders = {each: _UNKNOWN_COST for each in other_face_orders() if could_fit(labels, each, size)}
    ranking = Ranking(fit, ceiling=trial.best.cost + MARGIN)
    placings = in_layouts(fit.costs, size, orders, _beforehand(fit))
    ranking.consider(placing._replace(layout=None) for placing in placings)
    return Trial(fit, ranking.hypotheses, ranking.is_complete)


def _sortings(groupings: Sequence[Grouping]) -> Iterator[tuple[Fit, Places]]:
    """From each grouping's first guess, and then the few best from all the other guesses."""
    guesses = [first_guesses(sight) for sight, _ in groupings]
    for (sight, places), own in zip(groupings, guesses, strict=True):
        yield _by_counts(Fit(sight, next(own))), places
    others = [
        (_by_counts(Fit(sight, guess)), places)
        for (sight, places), own in zip(groupings, guesses, strict=True)
        for guess in own
    ]
    others.sort(key=lambda other: other[0].gain_cost + other[0].costs.min(axis=1).sum())
    yield from others[:_SECOND_TRIES]


def _by_counts(fit: Fit) -> Fit:
    labels = evenly_sorted(fit.costs, fit.sight.size)
    for _ in range(_SORTINGS):
        fit, earlier = fit.refitted(labels), labels
        labels = evenly_sorted(fit.costs, fit.sight.size)
        if np.array_equal(labels, earlier):
            break
    return fit.refitted(labels).refitted(labels)


def _as_a_cube(fit: Fit, places: Places) -> Trial:
    labels, trial = evenly_sorted(fit.costs, fit.sight.size), _placed(fit, places)
    for _ in range(_PLACINGS):
        if (labels == trial.best.labels)[fit.sight.is_read].all():
            break
        labels = trial.best.labels
        trial = _placed(trial.fit.refitted(labels).refitted(labels), places)
    return trial


def _is_settled(trials: list[Trial]) -> bool:
    """The more stickers the best cube overrules, the more guesses must have led to it."""
    fit, best = trials[0].fit, trials[0].best
    overruled = np.mean((fit.costs.argmin(axis=1) != best.labels)[fit.sight.is_read])
    agreeing = sum(trial.best.cost < best.cost + MARGIN for trial in trials)
    return bool(overruled < (agreeing - 0.5) / 24 and fit.is_close)


def _beforehand(fit: Fit) -> Floats:
    """What each scheme costs before any sticker is looked at."""
    return scheme_costs(np.exp(fit.palette.colours), SCHEMES) + fit.gain_cost


def _least_cost(fit: Fit, places: Places) -> float:
    """No cube costs less under these colours."""
    if places.may_be_shuffled:
        return float(fit.costs.min(axis=1).sum()) + fit.gain_cost
    return next(in_layouts(fit.costs, fit.sight.size, places.layouts, _beforehand(fit))).bound


def _placed(fit: Fit, places: Places) -> Trial:
    costs, size, beforehand = fit.costs, fit.sight.size, _beforehand(fit)
    ranking = Ranking(fit)
    laid_out = list(in_layouts(costs, size, places.layouts, beforehand))
    # The search of every order is slow, so the layouts that may spare it come first.
    least_if_shuffled = _least_cost(fit, places) + ANY_WAY_COST if places.may_be_shuffled else inf
    ranking.consider(placing for placing in laid_out if placing.bound < least_if_shuffled)
    if least_if_shuffled < ranking.ceiling:
        ranking.consider(in_any_way(costs, size, beforehand))
    ranking.consider(placing for placing in laid_out if placing.bound >= least_if_shuffled)
    return Trial(fit, ranking.hypotheses, ranking.is_complete)
