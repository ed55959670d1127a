"""A robot's poses, and shortest paths through them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.orientations import ORIENTATIONS, UNROTATED
from untwist.engine.intrinsics import smaller, trailing_zeros
from untwist.engine.kernels import Array, inline, kernel, reads, writes
from untwist.engine.monitor import Monitor
from untwist.errors import InputError
from untwist.forking import cached_property
from untwist.notation.alg import Alg
from untwist.notation.cubes import CubeNotation, cube_notation
from untwist.notation.solution import Action
from untwist.robots.frames import effect_of
from untwist.robots.machine import Machine, Transition

Flags = NDArray[np.bool_]

IMPOSSIBLE = 1 << 60
#: The amounts that an axis's two faces can turn: four times the first's, plus the second's.
AMOUNTS = 16
_NO_AXIS, _STAY = 3, -1
# Prices are whole numbers, with the dearest action at this. Each is a little more, so that of two
# ways that cost the same, the one with fewer actions wins.
_DEAREST, _FOR_EACH_ACTION = 1 << 40, 100

#: Roughly the seconds that a search for ways takes, for each edge, for each pose, and at least.
_EDGE_SECONDS, _POSE_SECONDS, _CALL_SECONDS = 1e-7, 2e-6, 1e-4

_EDGE = np.dtype(
    [
        ("price", "i8"),
        ("source", "i2"),
        ("to", "i2"),
        ("action", "u2"),
        ("axis", "u1"),
        ("amounts", "u1"),
    ]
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
def _enqueue(queue: Array, pose: int, price: int) -> None:
    """The queue is a binary tree. Its leaves are the poses, and a node has the least below it."""
    node = len(queue) // 2 + pose
    while node and price < queue[node]:
        queue[node] = price
        node >>= 1


@inline
def _take_cheapest(queue: Array) -> int:
    node, leaves = 1, len(queue) // 2
    while node < leaves:
        node = 2 * node + (queue[2 * node] != queue[node])
    queue[node], pose = IMPOSSIBLE, node - leaves
    while node > 1:
        node >>= 1
        queue[node] = smaller(queue[2 * node], queue[2 * node + 1])
    return pose


@inline
def _lead_back(
    edges: Array, number: int, changed: int, ways: Array, news: Array, queue: Array
) -> None:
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
            _enqueue(queue, edge.source, way.price)


@kernel(
    reads(_EDGE),
    reads(np.int64),
    reads(np.int64),
    writes(WAY, 2),
    writes(np.int64),
    writes(np.int64),
)
def find_ways(
    edges: Array,
    first_edges: Array,
    final_prices: Array,
    ways: Array,
    news: Array,
    queue: Array,
    axis: int,
) -> int:
    """Dijkstra's search, back from each pose's price for when nothing is left to turn.

    `news` has a bit for each of a pose's ways that has changed since its edges were last tried.
    """
    for pose in range(len(ways)):
        news[pose] = 1
        _enqueue(queue, pose, final_prices[pose])
        for left in range(AMOUNTS):
            way = ways[pose, left]
            way.price, way.edge, way.end = IMPOSSIBLE if left else final_prices[pose], _STAY, pose
    while queue[1] < IMPOSSIBLE:
        pose = _take_cheapest(queue)
        changed, news[pose] = news[pose], 0
        for number in range(first_edges[pose], first_edges[pose + 1]):
            if edges[number].axis == axis or not edges[number].amounts:
                _lead_back(edges, number, changed, ways, news, queue)
    return 0


class ConfigGraph:
    """Pose 0 is the start."""

    def __init__(self, edges: NDArray[Any], may_end: Flags, actions: Sequence[Transition]) -> None:
        self.edges = edges.take(edges["to"].argsort(kind="stable"))
        self.may_end, self.actions = may_end, actions
        self._first_edges = self.edges["to"].searchsorted(range(len(may_end) + 1)).astype(np.int64)
        #: Roughly how long `ways` takes.
        self.seconds = len(edges) * _EDGE_SECONDS + len(may_end) * _POSE_SECONDS + _CALL_SECONDS

    def backward(self) -> ConfigGraph:
        """With time running the other way. Its pose 0 is a new one, which leads to every end."""
        turned, openings = self.edges.copy(), np.zeros(self.may_end.sum(), _EDGE)
        turned["source"], turned["to"] = self.edges["to"] + 1, self.edges["source"] + 1
        openings["to"] = np.flatnonzero(self.may_end) + 1
        is_start = np.arange(len(self.may_end) + 1) == 1
        return ConfigGraph(np.concatenate([turned, openings]), is_start, ())

    def ways(self, axis: int, final_prices: NDArray[np.int64]) -> NDArray[Any]:
        """By pose, then amounts."""
        ways, news = np.empty((len(self.may_end), AMOUNTS), WAY), np.empty_like(final_prices)
        queue = np.full(2 * len(ways), IMPOSSIBLE, np.int64)
        search = find_ways.load(Monitor()).on(self.edges, self._first_edges)
        search.on(np.ascontiguousarray(final_prices), ways, news, queue)(axis)
        return ways

    @cached_property
    def ways_to_end(self) -> NDArray[Any]:
        return self.ways(_NO_AXIS, np.where(self.may_end, 0, IMPOSSIBLE))

    @cached_property
    def last_ways(self) -> NDArray[Any]:
        """By axis: the ways to make one last run, and then end."""
        return np.array(
            [self.ways(axis, self.ways_to_end["price"][:, 0]) for axis in range(_NO_AXIS)]
        )

    def cheapest(self, moves: Alg) -> tuple[Action, ...] | None:
        """The actions that make these face turns, and then bring the robot to where it may end."""
        later = [(self.ways_to_end, 0)]
        for axis, amounts in reversed(list(_runs(moves))):
            ways, left = later[-1]
            later.append((self.ways(axis, ways["price"][:, left]), amounts))
        return self._along(reversed(later), moves)

    def by_habit(self, moves: Alg, ways: NDArray[Any]) -> tuple[Action, ...] | None:
        """As `cheapest`, with no search: each run is made in its axis's way, whatever follows."""
        runs = list(_runs(moves))
        taken = [(ways[axis], amounts) for axis, amounts in runs[:-1]]
        taken += [(self.last_ways[axis], amounts) for axis, amounts in runs[-1:]]
        return self._along([*taken, (self.ways_to_end, 0)], moves)

    def _along(
        self, runs: Iterable[tuple[NDArray[Any], int]], moves: Alg
    ) -> tuple[Action, ...] | None:
        pose, actions = 0, []
        for ways, left in runs:
            if ways.item(pose, left)[0] >= IMPOSSIBLE:
                return None
            while (number := ways.item(pose, left)[1]) != _STAY:
                _, _, pose, action, _, amounts = self.edges.item(number)
                left = _added(left, (-(amounts & 12) & 12) | (-amounts & 3))
                name, text, cost, _ = self.actions[action]
                actions.append(Action(name, _alg(text, moves.notation.name), cost))
        return tuple(actions)


@lru_cache(maxsize=8)
def config_graph(machine: Machine, size: int, held: str) -> ConfigGraph:
    """It starts in the robot's first state, with the cube turned by `held`."""
    count, actions = len(ORIENTATIONS), [each for own in machine.transitions for each in own]
    texts = {text: n for n, text in enumerate({held, *(each.moves for each in actions)})}
    effects = np.array([_effects(text, size) for text in texts])
    costs = np.array([each.cost for each in actions], float)
    made = effects[np.array([texts[each.moves] for each in actions], int)].T

    # Every edge that there might be, by orientation and then action.
    edges = np.zeros((count, len(actions)), _EDGE)
    turned, edges["axis"], edges["amounts"] = made
    edges["price"] = (costs / (costs.max(initial=0) or 1) * _DEAREST).round() + _FOR_EACH_ACTION
    edges["to"] = np.array([each.to for each in actions]) * count + turned
    edges["action"] = np.arange(len(actions))

    firsts = [0, *accumulate(map(len, machine.transitions))]
    poses, found = [int(effects[texts[held], ORIENTATIONS.index(UNROTATED), 0])], []
    numbers = np.full(len(firsts) * count, -1, np.int16)
    numbers[poses[0]] = 0
    for source, pose in enumerate(poses):  # which grows as poses are found
        state, orientation = divmod(pose, count)
        span = orientation, slice(firsts[state], firsts[state + 1])
        own = edges[span].compress(turned[span] >= 0)
        for new in dict.fromkeys(own["to"][numbers[own["to"]] < 0].tolist()):
            numbers[new] = len(poses)
            poses.append(new)
        own["source"], own["to"] = source, numbers[own["to"]]
        found.append(own)
    may_end = np.array(machine.may_end)[np.array(poses) // count]
    return ConfigGraph(np.concatenate(found, dtype=_EDGE), may_end, actions)


@lru_cache(maxsize=1024)
def _alg(text: str, puzzle: str) -> Alg:
    return Alg(text, puzzle=puzzle)


def _effects(text: str, size: int) -> NDArray[np.int8]:
    """By orientation: the next one, the axis and the amounts; or -1 for a slice on a 2x2x2."""
    try:
        moves = _alg(text, cube_notation(size).name).sequence
        effects = [effect_of(moves, orientation, size) for orientation in ORIENTATIONS]
    except InputError:
        return np.full((len(ORIENTATIONS), 3), -1, np.int8)
    return np.array(
        [(ORIENTATIONS.index(to), axis, 4 * a + b) for to, axis, a, b in effects], np.int8
    )


def _runs(moves: Alg) -> Iterator[Run]:
    assert isinstance(moves.notation, CubeNotation)
    orientation, axis, size = UNROTATED, moves.notation.axis, moves.notation.size
    for _, together in groupby(moves, lambda move: axis(move.face)):
        orientation, own_axis, first, second = effect_of(list(together), orientation, size)
        if first or second:
            yield Run(own_axis, 4 * first + second)
