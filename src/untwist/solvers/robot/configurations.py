"""A robot's configurations, and shortest paths through them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Annotated, Any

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
# Weights are whole numbers, with the dearest action at this. Each is a little more, so that of two
# paths that cost the same, the one with fewer actions wins.
_DEAREST, _FOR_EACH_ACTION = 1 << 40, 100

#: Roughly the seconds that finding paths takes: for each edge and configuration, and at least.
_EDGE_SECONDS, _CONFIG_SECONDS, _CALL_SECONDS = 1e-7, 2e-6, 1e-4

_EDGE = np.dtype(
    [
        ("weight", "i8"),
        ("source", "i2"),
        ("to", "i2"),
        ("action", "u2"),
        ("axis", "u1"),
        ("amounts", "u1"),
    ]
)
#: From a configuration, with some amounts left to turn: the weight, the first edge, and the end.
PATH = np.dtype([("weight", "i8"), ("edge", "i4"), ("end", "i4")])


@inline
def _added(amounts: int, more: int) -> int:
    return ((amounts + (more & 12)) & 12) | ((amounts + more) & 3)


@inline
def _enqueue(queue: Array, config: int, weight: int) -> None:
    """The queue is a binary tree. Leaves are configurations, and a node has the least below it."""
    node = len(queue) // 2 + config
    while node and weight < queue[node]:
        queue[node] = weight
        node >>= 1


@inline
def _take_cheapest(queue: Array) -> int:
    node, leaves = 1, len(queue) // 2
    while node < leaves:
        node = 2 * node + (queue[2 * node] != queue[node])
    queue[node], config = IMPOSSIBLE, node - leaves
    while node > 1:
        node >>= 1
        queue[node] = smaller(queue[2 * node], queue[2 * node + 1])
    return config


@inline
def _lead_back(
    edges: Array, number: int, changed: int, paths: Array, changes: Array, queue: Array
) -> None:
    """Try an edge before each of the paths that have changed."""
    edge = edges[number]
    while changed:
        rest = trailing_zeros(changed)
        changed &= changed - 1
        left = _added(rest, edge.amounts)
        path, onward = paths[edge.source, left], paths[edge.to, rest]
        if onward.weight + edge.weight < path.weight:
            path.weight, path.edge, path.end = onward.weight + edge.weight, number, onward.end
            changes[edge.source] |= 1 << left
            _enqueue(queue, edge.source, path.weight)


@kernel
def find_paths(
    edges: Annotated[Array, reads(_EDGE)],
    first_edges: Annotated[Array, reads(np.int64)],
    final_weights: Annotated[Array, reads(np.int64)],
    paths: Annotated[Array, writes(PATH, 2)],
    changes: Annotated[Array, writes(np.int64)],
    queue: Annotated[Array, writes(np.int64)],
    axis: int,
) -> int:
    """Dijkstra's search, back from each configuration's weight with nothing left to turn.

    `changes` has a bit for each of its paths that has changed since its edges were last tried.
    """
    for config in range(len(paths)):
        changes[config] = 1
        _enqueue(queue, config, final_weights[config])
        for left in range(AMOUNTS):
            path = paths[config, left]
            path.weight, path.edge, path.end = (
                IMPOSSIBLE if left else final_weights[config],
                _STAY,
                config,
            )
    while queue[1] < IMPOSSIBLE:
        config = _take_cheapest(queue)
        changed, changes[config] = changes[config], 0
        for number in range(first_edges[config], first_edges[config + 1]):
            if edges[number].axis == axis or not edges[number].amounts:
                _lead_back(edges, number, changed, paths, changes, queue)
    return 0


class ConfigGraph:
    """Configuration 0 is the start."""

    def __init__(self, edges: NDArray[Any], may_end: Flags, actions: Sequence[Transition]) -> None:
        self.edges = edges.take(edges["to"].argsort(kind="stable"))
        self.may_end, self.actions = may_end, actions
        self._first_edges = self.edges["to"].searchsorted(range(len(may_end) + 1)).astype(np.int64)
        #: Roughly how long `paths` takes.
        self.seconds = len(edges) * _EDGE_SECONDS + len(may_end) * _CONFIG_SECONDS + _CALL_SECONDS

    def backward(self) -> ConfigGraph:
        """With time running the other way. Its start is new, and leads to every end."""
        turned, openings = self.edges.copy(), np.zeros(self.may_end.sum(), _EDGE)
        turned["source"], turned["to"] = self.edges["to"] + 1, self.edges["source"] + 1
        openings["to"] = np.flatnonzero(self.may_end) + 1
        is_start = np.arange(len(self.may_end) + 1) == 1
        return ConfigGraph(np.concatenate([turned, openings]), is_start, ())

    def paths(self, axis: int, final_weights: NDArray[np.int64]) -> NDArray[Any]:
        """By configuration, then amounts."""
        paths, changes = np.empty((len(self.may_end), AMOUNTS), PATH), np.empty_like(final_weights)
        queue = np.full(2 * len(paths), IMPOSSIBLE, np.int64)
        search = find_paths.load(Monitor()).on(self.edges, self._first_edges)
        search.on(np.ascontiguousarray(final_weights), paths, changes, queue)(axis)
        return paths

    @cached_property
    def paths_to_end(self) -> NDArray[Any]:
        return self.paths(_NO_AXIS, np.where(self.may_end, 0, IMPOSSIBLE))

    @cached_property
    def last_paths(self) -> NDArray[Any]:
        """By axis: the paths to make one last axial move, and then end."""
        return np.array(
            [self.paths(axis, self.paths_to_end["weight"][:, 0]) for axis in range(_NO_AXIS)]
        )

    def cheapest(self, moves: Alg) -> tuple[Action, ...] | None:
        """The actions that make these face turns, and then bring the robot to where it may end."""
        later = [(self.paths_to_end, 0)]
        for axis, amounts in reversed(list(_axial_moves(moves))):
            paths, left = later[-1]
            later.append((self.paths(axis, paths["weight"][:, left]), amounts))
        return self._along(reversed(later), moves)

    def by_habit(self, moves: Alg, paths: NDArray[Any]) -> tuple[Action, ...] | None:
        """As `cheapest`, with no search: each axial move takes one fixed path, whatever follows."""
        axial = list(_axial_moves(moves))
        taken = [(paths[axis], amounts) for axis, amounts in axial[:-1]]
        taken += [(self.last_paths[axis], amounts) for axis, amounts in axial[-1:]]
        return self._along([*taken, (self.paths_to_end, 0)], moves)

    def _along(
        self, axial: Iterable[tuple[NDArray[Any], int]], moves: Alg
    ) -> tuple[Action, ...] | None:
        config, actions = 0, []
        for paths, left in axial:
            if paths.item(config, left)[0] >= IMPOSSIBLE:
                return None
            while (number := paths.item(config, left)[1]) != _STAY:
                _, _, config, action, _, amounts = self.edges.item(number)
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
    edges["weight"] = (costs / (costs.max(initial=0) or 1) * _DEAREST).round() + _FOR_EACH_ACTION
    edges["to"] = np.array([each.to for each in actions]) * count + turned
    edges["action"] = np.arange(len(actions))

    firsts = [0, *accumulate(map(len, machine.transitions))]
    configs, found = [int(effects[texts[held], ORIENTATIONS.index(UNROTATED), 0])], []
    numbers = np.full(len(firsts) * count, -1, np.int16)
    numbers[configs[0]] = 0
    for source, config in enumerate(configs):  # which grows as more are found
        state, orientation = divmod(config, count)
        span = orientation, slice(firsts[state], firsts[state + 1])
        own = edges[span].compress(turned[span] >= 0)
        for new in dict.fromkeys(own["to"][numbers[own["to"]] < 0].tolist()):
            numbers[new] = len(configs)
            configs.append(new)
        own["source"], own["to"] = source, numbers[own["to"]]
        found.append(own)
    may_end = np.array(machine.may_end)[np.array(configs) // count]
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


def _axial_moves(moves: Alg) -> Iterator[tuple[int, int]]:
    """The axis and the amounts of each."""
    assert isinstance(moves.notation, CubeNotation)
    orientation, axis, size = UNROTATED, moves.notation.axis, moves.notation.size
    for _, together in groupby(moves, lambda move: axis(move.face)):
        orientation, own_axis, first, second = effect_of(list(together), orientation, size)
        if first or second:
            yield own_axis, 4 * first + second
