"""A robot's cost model, which guides the two-phase search to solutions that are cheap for it.

The search cannot try every path by which a robot could make a move. So value iteration finds a
policy: from each configuration, the one path that looks best, given how dear the moves are on
average from the configuration where it ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.errors import InputError
from untwist.notation.cubes import FACES
from untwist.search.cube3.symmetry import AXES, DIRECTIONS
from untwist.solvers.any_metric.cost_model import (
    MAX_COST,
    CostModel,
    PreMoves,
    divided,
    on_the_cube,
    pre_moves_for,
)
from untwist.solvers.any_metric.moves import AxialMove, moves_of
from untwist.solvers.any_metric.records import CONFIG, LEVELS, MOST_PRE_MOVES
from untwist.solvers.any_metric.tables import SIZES
from untwist.solvers.robot.configurations import IMPOSSIBLE, ConfigGraph
from untwist.solvers.two_phase.schedule import WorkUnit, as_schedule

#: In a cost model, a move of the average weight costs this.
USUAL_COST = 100
_LOOK_AHEAD, _WALKS, _WALK_LENGTH, _SAMPLES = 4, 2000, 12, 16
#: For a huge robot: the most to spend on looking ahead or back, and on finding its dead ends.
_LOOKING_SECONDS, _CHECKING_SECONDS = 0.3, 1.5
#: The first moves of a walk may include getting ready.
_UNUSUAL_MOVES = 2
#: Solutions up to this length are all tried, with no heuristic.
_UNGUIDED = {"htm": 7, "qtm": 8, "atm": 5, "aqtm": 6}
#: Each iteration lets phase 1 cost this much more, which makes it two or three times the work.
_ITERATIONS, _ITERATION_GAP = 30, 35
#: The model is only near the true cost, so solutions this much dearer than the best are kept too.
_MARGIN = 30


class Policy(NamedTuple):
    """By axis, configuration, then amounts: the weight of the path that is taken, and that path."""

    weights: NDArray[np.int64]
    paths: NDArray[Any]
    #: By configuration: the weight of bringing the robot to an end.
    finish: NDArray[np.int64]
    faces: str

    def of(self, moves: list[AxialMove]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """By configuration, then move."""
        axes, amounts = np.array([(s.axis, 4 * s.first + s.second) for s in moves]).T
        return self.weights[axes, :, amounts].T, self.paths["end"][axes, :, amounts].T


def _face_turns(faces: str) -> list[AxialMove]:
    return [AxialMove.of([3 * FACES.index(face) + turn]) for face in faces for turn in range(3)]


def _passes(graph: ConfigGraph, seconds: float) -> int:
    """How often the paths on every axis can be found in that time."""
    return int(seconds / (AXES * graph.seconds))


def _policy(graph: ConfigGraph, faces: str, passes: Iterator[int]) -> Policy | None:
    """None unless the robot can go on turning these faces for ever, and can always end."""
    value = finish = graph.paths_to_end["weight"][:, 0]
    paths, look_ahead = graph.last_paths, min(_LOOK_AHEAD, _passes(graph, _LOOKING_SECONDS))
    while True:
        totals, _ = Policy(paths["weight"], paths, finish, faces).of(_face_turns(faces))
        is_stuck, look_ahead = totals.max(axis=1) >= IMPOSSIBLE, look_ahead - 1
        if is_stuck[0]:
            return None
        if look_ahead <= 0 and (value[is_stuck] >= IMPOSSIBLE).all():
            weights = np.where(
                paths["weight"] < IMPOSSIBLE, paths["weight"] - value[paths["end"]], IMPOSSIBLE
            )
            return Policy(weights, paths, finish, faces)
        if next(passes, None) is None:
            raise InputError("too many of its states lead to a dead end, where it cannot go on")
        value = np.where(is_stuck, IMPOSSIBLE, totals.mean(axis=1).astype(np.int64))
        paths = np.array([graph.paths(axis, value) for axis in range(AXES)])


@lru_cache(maxsize=8)
def policy_for(graph: ConfigGraph, size: int) -> Policy:
    """Raises InputError for a robot that lacks the turns that solving takes."""
    every = FACES if size == 3 else FACES[:AXES]
    passes = iter(range(_passes(graph, _CHECKING_SECONDS)))
    for faces in (every, *(every.replace(face, "") for face in every if size == 3)):
        if policy := _policy(graph, faces, passes):
            return policy
    lacking = [face for face in every if _policy(graph, face, passes) is None]
    if graph.paths_to_end["weight"][0, 0] >= IMPOSSIBLE:
        cause = "no actions lead from its start to an end"
    elif len(lacking) > (size == 3):
        cause = f"it cannot keep making quarter turns of {', '.join(lacking)}, each by itself"
    else:
        cause = "some turns leave it where it cannot make others"
    needed = "five faces" if size == 3 else "a face on each axis"
    raise InputError(f"it cannot solve every cube here, as untwist needs {needed}: {cause}")


def _walks(policy: Policy, moves: list[AxialMove]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """The usual weights on random walks that change axis at each move, and where they end."""
    weights, ends = policy.of(moves)
    axes, random = np.array([move.axis for move in moves]), np.random.default_rng(0)
    configs, last_axes, met = np.zeros(_WALKS, np.intp), np.full(_WALKS, -1), []
    made = np.zeros(_WALKS, int)
    for _ in range(_WALK_LENGTH):
        taken = random.integers(len(moves), size=_WALKS)
        is_made = (axes[taken] != last_axes) & (weights[configs, taken] < IMPOSSIBLE)
        met.append(weights[configs, taken][is_made & (made >= _UNUSUAL_MOVES)])
        made += is_made
        configs = np.where(is_made, ends[configs, taken], configs)
        last_axes = np.where(is_made, axes[taken], last_axes)
    every = np.concatenate(met)
    # A face that is far dearer than the rest is simply avoided, so it is not what is usual.
    return every[every <= 3 * np.quantile(every, 0.75)] if len(every) else every, configs


def _without_fixed_costs(policies: list[Policy], dearest: int) -> list[Policy]:
    """What every solution pays, such as a slow first grip, would make every node look too dear."""
    moved = []
    for policy in policies:
        weights = policy.weights.copy()
        opening = max(0, int(weights[:, 0, 1:].min()) - dearest)
        weights[:, 0][weights[:, 0] < IMPOSSIBLE] -= opening
        moved.append(policy._replace(weights=weights, finish=policy.finish + opening))
    least = min(each.finish[_walks(each, _face_turns(FACES))[1]].min() for each in moved)
    return [policy._replace(finish=policy.finish - least) for policy in moved]


def _nearest_metric(policy: Policy) -> str:
    """The one whose tables say most about this robot's costs."""

    def mean(*amounts: tuple[int, int]) -> float:
        moves = [AxialMove(axis, *pair) for axis in range(AXES) for pair in amounts]
        return float(_walks(policy, moves)[0].mean())

    quarter, half, both = mean((1, 0), (0, 3)), mean((2, 0), (0, 2)), mean((1, 1), (1, 3))
    is_axial, is_quarters = both < 1.4 * quarter, half > 1.5 * quarter
    return [["htm", "qtm"], ["atm", "aqtm"]][is_axial][is_quarters]


def _configs(policy: Policy, metric: str, direction: int, first: int, scale: float) -> NDArray[Any]:
    """One direction's, numbered from `first`."""
    moves = moves_of(metric).moves
    weights, ends = policy.of([on_the_cube(move, direction) for move in moves])
    configs = np.zeros(len(weights), CONFIG)
    configs["possible"] = (weights < IMPOSSIBLE) @ (1 << np.arange(len(moves)))
    configs["cost"][:, : len(moves)] = (weights / scale).round().clip(1, MAX_COST)
    configs["next"][:, : len(moves)] = first + ends
    configs["finish"] = (policy.finish / scale).round().clip(0, MAX_COST)
    return configs


def _heuristic(typical: NDArray[np.floating], radius: int) -> NDArray[np.int32]:
    """The cheap solutions are what counts, so a move ahead is taken to cost less than usual.

    Within the near table a node has about one way on, and the nearer its end, the less work it is
    to see it through. Beyond it a node has many, of which some are cheap. The factors were found by
    trial, and matter little.
    """
    distances, spread = np.arange(LEVELS), min(typical.std(), USUAL_COST / 2)
    within = np.minimum(distances, radius)
    first = within * (USUAL_COST - 0.1 * spread) + 1.5 * spread * np.log1p(within)
    first += (distances - within) * (USUAL_COST - spread)
    return np.array([first, distances * (USUAL_COST - 0.7 * spread)], np.int32)


def _work_units(
    metric: str, heuristic: NDArray[np.int32], pre_moves: PreMoves, dearest: int
) -> Iterator[WorkUnit]:
    sizes, unguided = SIZES[metric], _UNGUIDED[metric]
    for depth in range(unguided + 1):
        yield WorkUnit(0, depth, unguided, margin=2 * USUAL_COST, is_guided=False)
    cheapest = [
        int(own.min()) for own in np.split(pre_moves.table["costs"], pre_moves.starts[1:-1])
    ]
    first, depths = int(heuristic[0, sizes.radius]), range(LEVELS - sizes.phase2 - MOST_PRE_MOVES)
    for most in range(first, first + _ITERATIONS * _ITERATION_GAP, _ITERATION_GAP):
        for (pre_length, cost), depth in product(enumerate(cheapest), depths):
            length = pre_length + depth
            is_done = most > first and length * dearest <= most - _ITERATION_GAP
            is_wasted = pre_length and depth < sizes.radius
            if cost + heuristic[0, depth] <= most and not (is_done or is_wasted):
                whole = WorkUnit(most, depth, length + sizes.phase2, margin=_MARGIN)
                beyond_radius = (most - first) // USUAL_COST
                yield from divided(pre_moves.unit(whole, pre_length), beyond_radius)


@cache
def unguided_schedule(metric: str) -> NDArray[Any]:
    """It soon finds some solution, even for a robot whose costs are nothing like the estimates."""
    phase2 = SIZES[metric].phase2
    plain = WorkUnit(0, is_guided=False, directions=(1 << AXES) - 1)
    depths = range(LEVELS - phase2 - MOST_PRE_MOVES)
    return as_schedule(plain._replace(depth=depth, longest=depth + phase2) for depth in depths)


@lru_cache(maxsize=8)
def robot_cost_model(graph: ConfigGraph) -> CostModel:
    forward = policy_for(graph, 3)
    metric = _nearest_metric(forward)
    moves = moves_of(metric)
    typical, _ = _walks(forward, moves.moves[: moves.count])
    scale = float(typical.mean()) / USUAL_COST

    # A solution of the inverse is met last move first. A robot may have no such way back.
    backward = None
    if passes := _passes(graph, _LOOKING_SECONDS):
        with suppress(InputError):
            backward = _policy(graph.backward(), forward.faces, iter(range(passes)))
    forward, *others = _without_fixed_costs([*filter(None, (forward, backward))], typical.max())
    barred = forward._replace(weights=np.full_like(forward.weights, IMPOSSIBLE))
    backward = others[0] if others else barred
    by_direction = [forward] * AXES + [backward] * AXES
    firsts = [0, *accumulate(len(policy.finish) for policy in by_direction[:-1])]
    parts = [_configs(by_direction[n], metric, n, firsts[n], scale) for n in range(DIRECTIONS)]
    configs = np.concatenate(parts, dtype=CONFIG)
    usual = [_walks(policy, _face_turns(FACES))[1][:_SAMPLES] for policy in (forward, backward)]
    pre_moves = pre_moves_for(moves, configs, np.repeat(usual, AXES, axis=0) + np.c_[firsts])
    heuristic = _heuristic(typical / scale, SIZES[metric].radius)
    dearest = int(configs["cost"][configs["cost"] < MAX_COST].max())
    schedule = as_schedule(_work_units(metric, heuristic, pre_moves, dearest))
    return CostModel(metric, configs, firsts, heuristic, pre_moves.table, schedule)
