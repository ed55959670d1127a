"""A robot's poses, and shortest paths through them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.intrinsics import trailing_zeros
from untwist.engine.kernels import Array, inline, kernel, reads, writes
from untwist.engine.monitor import Monitor
from untwist.errors import InputError
from untwist.notation.alg import Alg
from untwist.notation.cubes import CubeDialect, cube_dialect
from untwist.notation.solution import Action
from untwist.robots.frames import AS_HELD, Effect, Orientation, effect_of
from untwist.robots.machine import Machine

Flags = NDArray[np.bool_]

IMPOSSIBLE = 1 << 60
#: The amounts that an axis's two faces can turn: four times the first's, plus the second's.
AMOUNTS = 16
_NO_AXIS, _STAY = 3, -1
# Prices are whole numbers, with the dearest action at this. Each is a little more, so that of two
# ways that cost the same, the one with fewer actions wins.
_DEAREST, _FOR_EACH_ACTION = 1 << 40, 100

_EDGE = np.dtype(
    [("price", "i8"), *[(name, "i4") for name in ("source", "to", "action", "axis", "amounts")]]
)
#: From a pose, with some amounts left to turn: the price, the first edge, and the last pose.
WAY = np.dtype([("price", "i8"), ("edge", "i4"), ("end", "i4")])


class Run(NamedTuple):
    axis: int
    amounts: int


@inline
def _added(amounts: int, more: int) -> int:
    return ((amounts + (more & 12)) & 12) | ((amounts + more) & 3)


@inline
def _lead_back(edges: Array, number: int, changed: int, ways: Array, news: Array) -> None:
    """Try an edge before each of the ways that have changed."""
    edge = edges[number]
    while changed:
        rest = trailing_zeros(changed)
        changed &= changed - 1
        left = _added(rest, edge.amounts)
        way, onward = ways[edge.source, left], ways[edge.to, rest]
        if onward.price + edge.price < way.price:
            way.price, way.edge, way.end = onward.price + edge.price, number, onward.end
            news[edge.source] |= 1 << left


@kernel(reads(_EDGE), reads(np.int64), reads(np.int64), writes(WAY, 2), writes(np.int64))
def find_ways(
    edges: Array, first_edges: Array, final_prices: Array, ways: Array, news: Array, axis: int
) -> int:
    """Bellman and Ford's search, back from each pose's price for when nothing is left to turn.

    `news` has a bit for each of a pose's ways that has changed since its edges were last tried.
    """
    for pose in range(len(ways)):
        news[pose] = 1
        for left in range(AMOUNTS):
            way = ways[pose, left]
            way.price, way.edge, way.end = IMPOSSIBLE if left else final_prices[pose], _STAY, pose
    has_news = True
    while has_news:
        has_news = False
        for pose in range(len(ways) - 1, -1, -1):
            changed, news[pose] = news[pose], 0
            for number in range(first_edges[pose], first_edges[pose + 1] if changed else 0):
                if edges[number].axis == axis or not edges[number].amounts:
                    _lead_back(edges, number, changed, ways, news)
                    has_news = True
    return 0


class PoseGraph:
    """Pose 0 is the start."""

    def __init__(self, edges: NDArray[Any], may_end: Flags, actions: Sequence[Action]) -> None:
        self.edges, self.may_end, self.actions = np.sort(edges, order="to"), may_end, actions
        self._first_edges = self.edges["to"].searchsorted(range(len(may_end) + 1)).astype(np.int64)

    def backward(self) -> PoseGraph:
        """With time running the other way. Its pose 0 is a new one, which leads to every end."""
        turned, openings = self.edges.copy(), np.zeros(self.may_end.sum(), _EDGE)
        turned["source"], turned["to"] = self.edges["to"] + 1, self.edges["source"] + 1
        openings["to"] = np.flatnonzero(self.may_end) + 1
        is_start = np.arange(len(self.may_end) + 1) == 1
        return PoseGraph(np.concatenate([turned, openings]), is_start, ())

    def ways(self, axis: int, final_prices: NDArray[np.int64]) -> NDArray[Any]:
        """By pose, then amounts."""
        ways, news = np.empty((len(self.may_end), AMOUNTS), WAY), np.empty_like(final_prices)
        search = find_ways.load(Monitor()).on(self.edges, self._first_edges)
        search.on(np.ascontiguousarray(final_prices), ways, news)(axis)
        return ways

    def ways_to_end(self) -> NDArray[Any]:
        return self.ways(_NO_AXIS, np.where(self.may_end, 0, IMPOSSIBLE))

    def cheapest(self, moves: Alg) -> tuple[Action, ...] | None:
        """The actions that make these face turns, and then bring the robot to where it may end."""
        later = [(self.ways_to_end(), 0)]
        for axis, amounts in reversed(list(_runs(moves))):
            ways, left = later[-1]
            later.append((self.ways(axis, ways["price"][:, left]), amounts))
        ways, left = later[-1]
        if ways["price"][0, left] >= IMPOSSIBLE:
            return None
        pose, actions = 0, []
        for ways, left in reversed(later):
            while (number := ways.item(pose, left)[1]) != _STAY:
                _, _, pose, action, _, amounts = self.edges.item(number)
                left = _added(left, (-(amounts & 12) & 12) | (-amounts & 3))
                actions.append(self.actions[action])
        return tuple(actions)


@lru_cache(maxsize=8)
def pose_graph(machine: Machine, size: int) -> PoseGraph:
    """It starts in the robot's first state, with the cube as it is held."""
    dearest = max((each.cost for own in machine.transitions for each in own), default=0) or 1
    poses, numbers, edges, actions = [(0, AS_HELD)], {(0, AS_HELD): 0}, [], list[Action]()
    for source, (state, orientation) in enumerate(poses):  # which grows as poses are found
        for name, text, cost, to in machine.transitions[state]:
            if known := _effect(text, orientation, size):
                moves, (turned, axis, first, second) = known
                if numbers.setdefault((to, turned), len(poses)) == len(poses):
                    poses.append((to, turned))
                price, amounts = (
                    round(cost / dearest * _DEAREST) + _FOR_EACH_ACTION,
                    4 * first + second,
                )
                edges.append((price, source, numbers[to, turned], len(actions), axis, amounts))
                actions.append(Action(name, moves, cost))
    may_end = np.array([machine.may_end[state] for state, _ in poses])
    return PoseGraph(np.array(edges, _EDGE), may_end, actions)


@cache
def _effect(text: str, orientation: Orientation, size: int) -> tuple[Alg, Effect] | None:
    """None for a slice move on a 2x2x2."""
    with suppress(InputError):
        moves = Alg(text, puzzle=cube_dialect(size).name)
        return moves, effect_of(moves.sequence, orientation, size)
    return None


def _runs(moves: Alg) -> Iterator[Run]:
    assert isinstance(moves.dialect, CubeDialect)
    orientation, axis, size = AS_HELD, moves.dialect.axis, moves.dialect.size
    for _, together in groupby(moves, lambda move: axis(move.face)):
        orientation, own_axis, first, second = effect_of(list(together), orientation, size)
        if first or second:
            yield Run(own_axis, 4 * first + second)
