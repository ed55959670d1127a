"""Which stickers to look at again. There are three reasons."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.optimize import linear_sum_assignment

from untwist.cube.scheme import centre_places
from untwist.scanning.assignment import cheapest_pieces, margins
from untwist.scanning.candidates import MARGIN, Candidate
from untwist.scanning.holding import whole_turns
from untwist.scanning.laws import LawfulPieces
from untwist.scanning.palette import Integers, Marks
from untwist.scanning.recognition import Attempt

#: How much more a sticker costs than its cheapest colour: to be counted, and in all to be doubted.
_PLAINLY, _CLEARLY = 2.5, 7.0


def interchangeable(attempt: Attempt) -> Marks:
    """Stickers that other pieces would explain nearly as well."""
    best, size = attempt.best, attempt.fit.sight.size
    costs, faces = attempt.costs, best.faces
    marks = margins(costs, size) < MARGIN
    # The laws rule out half of the exchanges, but asking them takes longer than all the rest.
    if best.is_real and (marks.any() or (faces != cheapest_pieces(costs, size)).any()):
        return LawfulPieces(costs, size).narrowed(marks, faces, MARGIN)
    return marks


def overruled(attempt: Attempt) -> Marks:
    """Stickers that clearly show another colour than the cube needs.

    Fixed centres may, as they carry logos. So may a few stickers that glare would explain.
    """
    fit, best, costs = attempt.fit, attempt.best, attempt.costs
    waste = costs[np.arange(len(costs)), best.faces] - costs.min(axis=1)
    marks: Marks = waste > _PLAINLY
    marks[centre_places(fit.sight.size)] = False
    is_glare = marks & fit.is_glare[best.placing.order, best.placing.scheme[best.faces]]
    if is_glare.sum() < fit.sight.size:
        marks &= ~is_glare
    return marks if waste[marks].sum() > _CLEARLY else np.zeros_like(marks)


def rivals(attempts: list[Attempt]) -> Iterator[tuple[Candidate, Marks]]:
    """Each other cube that costs little more than the best, with the stickers where it differs."""
    best, size = attempts[0].best, attempts[0].fit.sight.size
    for candidate in (candidate for attempt in attempts for candidate in attempt.candidates):
        if candidate is not best and candidate.cost < best.cost + MARGIN:
            marks = _differences(best.faces, candidate.faces, size)
            if marks.any():
                yield candidate, marks


def sort_alike(labels: Integers, other: Integers) -> bool:
    """Whether the two differ only in what they call the colours."""
    return len(np.unique(6 * labels + other)) == 6


def _differences(colours: Integers, other: Integers, size: int) -> Marks:
    """The fewest that remain when the other cube is turned and its colours are renamed."""
    fewest = np.ones(len(colours), np.bool_)
    for turned in other[whole_turns(size)]:
        meetings = np.bincount(6 * turned + colours, minlength=36).reshape(6, 6)
        renamed = linear_sum_assignment(meetings, maximize=True)[1]
        fewest = min(fewest, renamed[turned] != colours, key=np.count_nonzero)
        if not fewest.any():
            break
    return fewest
