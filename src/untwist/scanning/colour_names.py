"""Names for the six colours that were found. They also say which schemes are likely."""

from __future__ import annotations

import numpy as np
from scipy.optimize import linear_sum_assignment

from untwist.draw.colours import STANDARD
from untwist.scanning.assignment import ORIENTED_FACES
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
#: How much worse the usual scheme may fit and still be taken, and the usual six colours in any
#: order: dark blue can look quite black.
_NEARLY, _NEARLY_IF_UNUSUAL = 0.15, 0.75
#: How unlikely it is that a cube in the usual colours has them in another order. A mirroring camera
#: and a Japanese cube are common enough that their orders are always rivals.
_OTHER_SCHEME_COST, _RIVAL_SCHEME_COST = 6.0, 4.5
_MIRROR = [0, 4, 2, 3, 1, 5]
#: Held every way. It is the usual scheme with blue and yellow exchanged.
_JAPANESE = np.array([0, 1, 2, 5, 4, 3])[ORIENTED_FACES]
_SOLD = np.concatenate([ORIENTED_FACES, _JAPANESE])


def _relative(light: Floats) -> Floats:
    """To the palest colour, which takes out the exposure and most of the lamp's own colour."""
    palest = light[np.log(light + DARK).sum(axis=1).argmax()]
    relative: Floats = np.log(light / np.sqrt(palest * palest.mean()) + 2 * DARK)
    return relative


def _naming_costs(light: Floats) -> Floats:
    """By colour, and by name in the order of `AS_SEEN`."""
    residuals = _relative(light)[:, None] - _relative(TYPICAL)
    shade = residuals.mean(axis=2, keepdims=True)
    costs: Floats = ((residuals - shade / 2) ** 2).sum(axis=2)
    costs[:, len(STANDARD) :] += _UNUSUAL_NAME_COST
    return costs


def names_of(light: Floats) -> list[str]:
    """For the faces' colours in URFDLB order. Where the usual scheme nearly fits, it decides."""
    costs = _naming_costs(light)
    faces, names = linear_sum_assignment(costs)
    in_usual_colours = linear_sum_assignment(costs[:, : len(STANDARD)])[1]
    in_usual_scheme = ORIENTED_FACES[costs[faces, ORIENTED_FACES].sum(axis=1).argmin()]
    for usual, nearly in ((in_usual_colours, _NEARLY_IF_UNUSUAL), (in_usual_scheme, _NEARLY)):
        if costs[faces, usual].sum() < costs[faces, names].sum() + nearly:
            names = usual
    return [list(AS_SEEN)[name] for name in names]


def is_mirrored(names: list[str]) -> bool:
    """Whether faces of these colours are sold only as their mirror image.

    Black and purple may stand for any colour.
    """
    colours = np.array([list(AS_SEEN).index(name) for name in names])
    as_seen, in_a_mirror = (
        ((sold == colours) | (colours >= len(STANDARD))).all(axis=1).any()
        for sold in (_SOLD, _SOLD[:, _MIRROR])
    )
    return bool(in_a_mirror and not as_seen)


def scheme_costs(light: Floats, schemes: Integers) -> Floats:
    """How unlikely each scheme is. Nothing is expected of a cube in unusual colours."""
    names = linear_sum_assignment(_naming_costs(light))[1][schemes][:, None]
    if names.max() >= len(STANDARD):
        return np.zeros(len(schemes))
    rivals = np.concatenate([ORIENTED_FACES[:, _MIRROR], _JAPANESE])
    kinds = [(names == holds).all(axis=2).any(axis=1) for holds in (ORIENTED_FACES, rivals)]
    return np.select(kinds, [0.0, _RIVAL_SCHEME_COST], _OTHER_SCHEME_COST)
