"""Which stickers to look at again, and why."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from untwist.cube.scheme import centre_places
from untwist.scanning.assignment import cheapest_pieces, margins, piece_sets
from untwist.scanning.hypotheses import MARGIN, Hypothesis
from untwist.scanning.laws import LawfulPieces
from untwist.scanning.orientation import rotations
from untwist.scanning.palette import Integers, Marks
from untwist.scanning.recognition import Trial

#: How much more a sticker costs than its cheapest colour: to be counted, and in all to be doubted.
_PLAINLY, _CLEARLY = 2.5, 7.0
_SLIGHTLY = 1.0
_MOST_LOGOS = 3
#: In each channel, as shares of the brightest reading. Glare washes any colour out to white.
_SAME_READING, _WASHED_OUT = 0.025, 0.7
#: In the logarithm of a face's gain.
_SAME_LIGHT = 0.1


def interchangeable(trial: Trial) -> Marks:
    """Stickers that other pieces would explain nearly as well."""
    best, size = trial.best, trial.fit.sight.size
    costs, faces = trial.costs, best.faces
    is_seen = _is_on_the_cube(trial)
    marks = (margins(costs, size) < MARGIN) & is_seen
    # The laws rule out half of the exchanges, but asking them takes longer than all the rest.
    if best.is_real and (marks.any() or (faces != cheapest_pieces(costs, size))[is_seen].any()):
        return LawfulPieces(costs, size).narrowed(marks, faces, MARGIN) & is_seen
    return marks


def _is_on_the_cube(trial: Trial) -> Marks:
    """Every sticker is, except on centres whose caps are off."""
    sight = trial.fit.sight
    return sight.is_read[trial.best.placing.order] | (not sight.is_capless)


def overruled(trial: Trial) -> Marks:
    """Stickers that clearly show another colour than the cube needs.

    A few fixed centres may, as they carry logos. So may a few stickers that glare would explain.
    """
    fit, best, costs = trial.fit, trial.best, trial.costs
    waste = costs[np.arange(len(costs)), best.faces] - costs.min(axis=1)
    marks: Marks = waste > _PLAINLY
    if marks[centres := centre_places(fit.sight.size)].sum() <= _MOST_LOGOS:
        marks[centres] = False
    is_glare = marks & fit.is_glare[best.placing.order, best.placing.scheme[best.faces]]
    if is_glare.sum() < fit.sight.size:
        marks &= ~is_glare
    if waste[marks].sum() > _CLEARLY:
        return marks
    return _exchanged(trial) | _told_apart(trial)


def _exchanged(trial: Trial) -> Marks:
    """Pairs of stickers that each show the other's colour, for which glare is no excuse."""
    costs = trial.costs[:, trial.best.faces]
    savings = costs.diagonal()[:, None] - costs
    pairs = np.minimum(savings, savings.T) > _SLIGHTLY
    corners = piece_sets(trial.fit.sight.size)[0].slots
    pairs[corners[:, :, None], corners[:, None]] = True  # even if only one of them is plain
    return np.asarray((pairs & (savings + savings.T > _PLAINLY)).any(axis=1))


def _told_apart(trial: Trial) -> Marks:
    """Stickers that read the same as one of another colour, in the same light.

    Costs do not show these, as two colours can be fitted so loosely that both cover them.
    """
    sight, faces, order = trial.fit.sight, trial.best.faces, trial.best.placing.order
    light, gains = sight.light[order], trial.fit.palette.gains[sight.faces[order]]
    counted = np.maximum(light, light / np.exp(gains)).min(axis=1) < _WASHED_OUT
    counted[centre_places(sight.size)] = False
    pairs = faces[:, None] != faces
    # On a solved cube a face's light is only a guess, and red in much of it can be near orange.
    is_solved = not np.ptp(faces.reshape(6, -1), axis=1).any()
    pairs &= cdist(light, light, "chebyshev") < _SAME_READING / (2 if is_solved else 1)
    pairs &= cdist(gains, gains, "chebyshev") < _SAME_LIGHT
    marks: Marks = counted & pairs[:, counted].any(axis=1)
    return marks


def rivals(trials: list[Trial]) -> Iterator[tuple[Hypothesis, Marks]]:
    """Each other cube that costs little more than the best, with the stickers where it differs."""
    best, size = trials[0].best, trials[0].fit.sight.size
    for hypothesis in (hypothesis for trial in trials for hypothesis in trial.hypotheses):
        if hypothesis is not best and hypothesis.cost < best.cost + MARGIN:
            marks = _differences(best, hypothesis, size, _is_on_the_cube(trials[0]))
            if marks.any():
                yield hypothesis, marks


def sort_alike(labels: Integers, other: Integers) -> bool:
    """Whether the two differ only in what they call the colours."""
    return len(np.unique(6 * labels + other)) == 6


def _differences(best: Hypothesis, other: Hypothesis, size: int, counted: Marks) -> Marks:
    """A layout fixes how the cube is held. Without one, people hold it by its colours."""
    are_solved = all(np.ptp(each.faces.reshape(6, -1), axis=1).max() == 0 for each in (best, other))
    if are_solved or (best.placing.layout and other.placing.layout):
        ways = _renaming(other.faces, best.faces)[other.faces][None] != best.faces
    else:
        colours = _renaming(other.labels, best.labels)[other.placing.scheme[other.faces]]
        ways = colours[rotations(size)] != best.placing.scheme[best.faces]
    ways &= counted
    fewest: Marks = ways[ways.sum(axis=1).argmin()]
    return fewest


def _renaming(labels: Integers, wanted: Integers) -> Integers:
    """New names for the six labels, which make most of them agree with those wanted."""
    meetings = np.bincount(6 * labels + wanted, minlength=36).reshape(6, 6)
    names: Integers = linear_sum_assignment(meetings, maximize=True)[1]
    return names
