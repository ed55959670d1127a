"""Where on the cube the readings belong, and which colours are opposite.

An *arrangement* is an order of the readings together with a colour scheme. Each first gets a lower
bound, from the cheapest real piece for each slot, as if pieces could be used twice. That is quick,
and leaves few that are worth a true assignment.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from untwist.cube.surface import cube_surface
from untwist.io.stickers import layouts
from untwist.scanning.assignment import ORIENTED_FACES, piece_sets
from untwist.scanning.palette import Floats, Integers

#: The colour of each face, in the 30 ways that no turn of the whole cube makes alike.
SCHEMES = np.unique(
    [min(np.array(p)[ORIENTED_FACES].tolist()) for p in permutations(range(6))], axis=0
)
#: About the logarithm of the number of ways to order and turn six faces.
ANY_WAY_COST = 12.0
#: How many ways the beam keeps, and how much more than its cheapest they may cost.
_BEAM_WIDTH, _BEAM_THRESHOLD = 4000, 25.0


class Arrangement(NamedTuple):
    #: For each place on the cube, the number of its reading.
    order: Integers
    scheme: Integers
    #: Its prior cost, and the layout that it follows, if any.
    cost: float
    layout: str | None
    #: No assignment of pieces to it costs less.
    bound: float


@cache
def order_of(layout: str, size: int) -> Integers:
    return np.array(layouts.arrange(range(6 * size * size), layout, cube_surface(size)))


def _excess(costs: Floats) -> Floats:
    excess: Floats = costs - costs.min(axis=1, keepdims=True)
    return excess


def _slot_costs(excess: Floats, stickers: Integers, size: int) -> Floats:
    """For each row of stickers that may make a corner or an edge, its cost in each scheme."""
    kind = next(k for k in piece_sets(size) if k.slots.shape[1] == stickers.shape[-1])
    width = stickers.shape[-1]
    colourings = excess[stickers[..., 0]]
    for position in range(1, width):
        more = excess[stickers[..., position]]
        colourings = (colourings[..., None] + more[..., None, :]).reshape(*more.shape[:-1], -1)
    real = SCHEMES[:, kind.colourings.reshape(-1, width)] @ 6 ** np.arange(width)[::-1]
    least: Floats = colourings[..., real.T].min(axis=-2)
    return least


@cache
def _outer_slots(size: int) -> list[Integers]:
    """The corners' places, and then the edges' if there are any."""
    by_width = [[k.slots for k in piece_sets(size) if k.slots.shape[1] == w] for w in (3, 2)]
    return [np.concatenate(slots) for slots in by_width if slots]


def in_layouts(
    costs: Floats, size: int, layout_costs: Mapping[str, float], scheme_costs: Floats
) -> Iterator[Arrangement]:
    """Every scheme in each of these layouts, the most promising first."""
    names, excess = list(layout_costs), _excess(costs)
    if not names:
        return
    orders = np.array([order_of(name, size) for name in names])
    prior = np.array(list(layout_costs.values()))[:, None] + scheme_costs
    bounds = prior + costs.min(axis=1).sum()
    for slots in _outer_slots(size):
        bounds += _slot_costs(excess, orders[:, slots], size).sum(axis=1)
    for at in zip(*np.unravel_index(bounds.argsort(axis=None), bounds.shape), strict=True):
        layout, scheme = at
        yield Arrangement(orders[layout], SCHEMES[scheme], prior[at], names[layout], bounds[at])


@cache
def _poses(size: int) -> Integers:
    """The readings of face `n // 4` after `n % 4` quarter turns, in row `n`."""
    faces = np.arange(6 * size * size).reshape(6, size, size)
    return np.array([np.rot90(face, turn).ravel() for face in faces for turn in range(4)])


def _distinct_poses(costs: Floats, size: int) -> Integers:
    """A face of one colour is the same every way up, and four of it would crowd the beam."""
    colourings = costs.argmin(axis=1)[_poses(size)]
    by_colouring = {
        (pose // 4, colourings[pose].tobytes()): pose for pose in reversed(range(len(colourings)))
    }
    return np.array(sorted(by_colouring.values()))


def in_any_way(costs: Floats, size: int, scheme_costs: Floats) -> Iterator[Arrangement]:
    """The best orders and turns of the six faces, by a beam search that lays them down one by one.

    The first face lies on top as it is, since turning the whole cube changes nothing.
    """
    excess, poses, area = _excess(costs), _poses(size), size * size
    choices, schemes = _distinct_poses(costs, size), np.arange(len(SCHEMES))
    laid, bounds = np.zeros((len(schemes), 1), np.intp), scheme_costs
    for face in range(1, 6):
        rows, choice = (laid[:, :, None] // 4 != choices // 4).all(axis=1).nonzero()
        laid = np.column_stack([laid[rows], choices[choice]])
        schemes, bounds = schemes[rows], bounds[rows]
        for slots in _outer_slots(size):
            for slot in slots[(slots // area).max(axis=1) == face]:
                # Few of the ways so far differ in the two or three faces that this slot touches.
                shape = (len(poses),) * len(slot)
                keys = np.ravel_multi_index(tuple(laid[:, slot // area].T), shape)
                distinct, which = np.unique(keys, return_inverse=True)
                stickers = poses[np.transpose(np.unravel_index(distinct, shape)), slot % area]
                bounds = bounds + _slot_costs(excess, stickers, size)[which, schemes]
        kept = (bounds < bounds.min() + _BEAM_THRESHOLD).nonzero()[0]
        kept = kept[bounds[kept].argsort()[:_BEAM_WIDTH]]
        laid, schemes, bounds = laid[kept], schemes[kept], bounds[kept]
    bounds += costs.min(axis=1).sum() + ANY_WAY_COST
    for faces, scheme, bound in zip(laid, schemes, bounds, strict=True):
        cost = ANY_WAY_COST + scheme_costs[scheme]
        yield Arrangement(poses[faces].ravel(), SCHEMES[scheme], cost, None, bound)
