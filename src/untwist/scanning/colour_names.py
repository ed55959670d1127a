"""Names for the six colours that were found. They also say which schemes are likely."""

from __future__ import annotations

import numpy as np
from scipy.optimize import linear_sum_assignment

from untwist.draw.colours import STANDARD
from untwist.scanning.assignment import HOLDS
from untwist.scanning.palette import DARK, Floats, Integers

#: As cameras see them, which is duller than they are drawn. The usual six come first.
AS_SEEN = {
    "white": (220, 225, 230),
    "red": (150, 25, 25),
    "green": (35, 135, 80),
    "yellow": (195, 200, 65),
    "orange": (210, 80, 35),
    "blue": (25, 70, 165),
    "black": (28, 28, 30),
    "purple": (110, 50, 150),
}
TYPICAL = np.array(list(AS_SEEN.values())) / 230
LETTERS = {name: name[0] for name in AS_SEEN} | {"black": "k"}
_UNUSUAL_NAME_COST = 0.3
#: How much worse the usual scheme may fit, and still be taken: dark blue can look quite black.
_NEARLY, _NEARLY_IF_UNUSUAL = 0.15, 0.75
#: How unlikely it is that a cube in the usual colours has them in another order. A camera may
#: mirror its pictures, so that order is always near enough to be a rival.
_OTHER_SCHEME_COST, _MIRRORED_COST = 6.0, 4.5
_MIRROR = [0, 4, 2, 3, 1, 5]


def _relative(light: Floats) -> Floats:
    """To the palest colour, which takes out the exposure and most of the lamp's own colour."""
    palest = light[np.log(light + DARK).sum(axis=1).argmax()]
    relative: Floats = np.log(light / np.sqrt(palest * palest.mean()) + 2 * DARK)
    return relative


def _naming_costs(light: Floats) -> Floats:
    """By colour, and by name in the order of `AS_SEEN`."""
    misses = _relative(light)[:, None] - _relative(TYPICAL)
    shade = misses.mean(axis=2, keepdims=True)
    costs: Floats = ((misses - shade / 2) ** 2).sum(axis=2)
    costs[:, len(STANDARD) :] += _UNUSUAL_NAME_COST
    return costs


def names_of(light: Floats) -> list[str]:
    """For the faces' colours in URFDLB order. Where the usual scheme nearly fits, it decides."""
    costs = _naming_costs(light)
    faces, names = linear_sum_assignment(costs)
    usual = costs[faces, HOLDS].sum(axis=1)
    nearly = _NEARLY if names.max() < len(STANDARD) else _NEARLY_IF_UNUSUAL
    if usual.min() < costs[faces, names].sum() + nearly:
        names = HOLDS[usual.argmin()]
    return [list(AS_SEEN)[name] for name in names]


def is_mirrored(names: list[str]) -> bool:
    """Whether faces of these colours are the usual cube as a mirror shows it."""
    return names in np.array(STANDARD)[HOLDS[:, _MIRROR]].tolist()


def scheme_costs(light: Floats, schemes: Integers) -> Floats:
    """How unlikely each scheme is. Nothing is expected of a cube in unusual colours."""
    names = linear_sum_assignment(_naming_costs(light))[1][schemes][:, None]
    if names.max() >= len(STANDARD):
        return np.zeros(len(schemes))
    kinds = [(names == holds).all(axis=2).any(axis=1) for holds in (HOLDS, HOLDS[:, _MIRROR])]
    return np.select(kinds, [0.0, _MIRRORED_COST], _OTHER_SCHEME_COST)
