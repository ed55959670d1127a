"""A robot's tariff: what steers the two-phase search toward solutions that are cheap for it.

The search cannot try every way that a robot could make a step. So from each pose it takes the one
way that looks best, given what a pose is *worth*: how dear the steps from it are on average.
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
from untwist.search.cube3.symmetry import AXES, VIEWS
from untwist.solvers.any_metric.cost_model import (
    DEAREST_PRICE,
    CostModel,
    Portion,
    PreSteps,
    as_schedule,
    on_the_cube,
    pre_steps_for,
)
from untwist.solvers.any_metric.moves import AxisStep, steps_of
from untwist.solvers.any_metric.records import LEVELS, MOST_PRE_STEPS, POSE
from untwist.solvers.any_metric.tables import SIZES
from untwist.solvers.robot.configurations import IMPOSSIBLE, ConfigGraph

#: In a tariff, a step of the average price costs this.
USUAL_COST = 100
_LOOK_AHEAD, _WALKS, _WALK_LENGTH, _SAMPLES = 4, 2000, 12, 16
#: For a huge robot: the most to spend on looking ahead or back, and on finding its dead ends.
_LOOKING_SECONDS, _CHECKING_SECONDS = 0.3, 1.5
#: The first steps of a walk may include getting ready.
_UNUSUAL_STEPS = 2
#: Solutions up to this length are all tried, with no steering.
_UNSTEERED = {"htm": 7, "qtm": 8, "atm": 5, "aqtm": 6}
#: Each round lets phase 1 cost this much more, which makes it two or three times the work.
_ROUNDS, _ROUND_GAP = 30, 35
#: A price is only near the true cost, so solutions this much dearer than the best are kept too.
_MARGIN = 30


class Policy(NamedTuple):
    """By axis, pose, then amounts: the price of the way that is taken, and that way."""

    prices: NDArray[np.int64]
    ways: NDArray[Any]
    #: By pose: the price of bringing the robot to an end.
    finish: NDArray[np.int64]
    faces: str

    def of(self, steps: list[AxisStep]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """By pose, then step."""
        axes, amounts = np.array([(s.axis, 4 * s.first + s.second) for s in steps]).T
        return self.prices[axes, :, amounts].T, self.ways["end"][axes, :, amounts].T


def _face_turns(faces: str) -> list[AxisStep]:
    return [AxisStep.of([3 * FACES.index(face) + turn]) for face in faces for turn in range(3)]


def _rounds(graph: ConfigGraph, seconds: float) -> int:
    """How often the ways on every axis can be found in that time."""
    return int(seconds / (AXES * graph.seconds))


def _policy(graph: ConfigGraph, faces: str, rounds: Iterator[int]) -> Policy | None:
    """None unless the robot can go on turning these faces for ever, and can always end."""
    worth = finish = graph.ways_to_end["price"][:, 0]
    ways, look_ahead = graph.last_ways, min(_LOOK_AHEAD, _rounds(graph, _LOOKING_SECONDS))
    while True:
        totals, _ = Policy(ways["price"], ways, finish, faces).of(_face_turns(faces))
        is_stuck, look_ahead = totals.max(axis=1) >= IMPOSSIBLE, look_ahead - 1
        if is_stuck[0]:
            return None
        if look_ahead <= 0 and (worth[is_stuck] >= IMPOSSIBLE).all():
            prices = np.where(
                ways["price"] < IMPOSSIBLE, ways["price"] - worth[ways["end"]], IMPOSSIBLE
            )
            return Policy(prices, ways, finish, faces)
        if next(rounds, None) is None:
            raise InputError("too many of its states lead to a dead end, where it cannot go on")
        worth = np.where(is_stuck, IMPOSSIBLE, totals.mean(axis=1).astype(np.int64))
        ways = np.array([graph.ways(axis, worth) for axis in range(AXES)])


@lru_cache(maxsize=8)
def policy_for(graph: ConfigGraph, size: int) -> Policy:
    """Raises InputError for a robot that lacks the turns that solving takes."""
    every = FACES if size == 3 else FACES[:AXES]
    rounds = iter(range(_rounds(graph, _CHECKING_SECONDS)))
    for faces in (every, *(every.replace(face, "") for face in every if size == 3)):
        if policy := _policy(graph, faces, rounds):
            return policy
    lacking = [face for face in every if _policy(graph, face, rounds) is None]
    if graph.ways_to_end["price"][0, 0] >= IMPOSSIBLE:
        cause = "no actions lead from its start to an end"
    elif len(lacking) > (size == 3):
        cause = f"it cannot keep making quarter turns of {', '.join(lacking)}, each by itself"
    else:
        cause = "some turns leave it where it cannot make others"
    needed = "five faces" if size == 3 else "a face on each axis"
    raise InputError(f"it cannot solve every cube here, as untwist needs {needed}: {cause}")


def _walks(policy: Policy, steps: list[AxisStep]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """The usual prices on random walks, each step on another axis than the last; and their ends."""
    prices, ends = policy.of(steps)
    axes, random = np.array([step.axis for step in steps]), np.random.default_rng(0)
    poses, last_axes, met = np.zeros(_WALKS, np.intp), np.full(_WALKS, -1), []
    made = np.zeros(_WALKS, int)
    for _ in range(_WALK_LENGTH):
        taken = random.integers(len(steps), size=_WALKS)
        is_made = (axes[taken] != last_axes) & (prices[poses, taken] < IMPOSSIBLE)
        met.append(prices[poses, taken][is_made & (made >= _UNUSUAL_STEPS)])
        made += is_made
        poses = np.where(is_made, ends[poses, taken], poses)
        last_axes = np.where(is_made, axes[taken], last_axes)
    every = np.concatenate(met)
    # A face that is far dearer than the rest is simply avoided, so it is not what is usual.
    return every[every <= 3 * np.quantile(every, 0.75)] if len(every) else every, poses


def _without_fixed_costs(policies: list[Policy], dearest: int) -> list[Policy]:
    """What every solution pays, such as a slow first grip, would make every node look too dear."""
    moved = []
    for policy in policies:
        prices = policy.prices.copy()
        opening = max(0, int(prices[:, 0, 1:].min()) - dearest)
        prices[:, 0][prices[:, 0] < IMPOSSIBLE] -= opening
        moved.append(policy._replace(prices=prices, finish=policy.finish + opening))
    least = min(each.finish[_walks(each, _face_turns(FACES))[1]].min() for each in moved)
    return [policy._replace(finish=policy.finish - least) for policy in moved]


def _nearest_metric(policy: Policy) -> str:
    """The one whose tables say most about this robot's costs."""

    def mean(*amounts: tuple[int, int]) -> float:
        steps = [AxisStep(axis, *pair) for axis in range(AXES) for pair in amounts]
        return float(_walks(policy, steps)[0].mean())

    quarter, half, both = mean((1, 0), (0, 3)), mean((2, 0), (0, 2)), mean((1, 1), (1, 3))
    is_axial, is_quarters = both < 1.4 * quarter, half > 1.5 * quarter
    return [["htm", "qtm"], ["atm", "aqtm"]][is_axial][is_quarters]


def _poses(policy: Policy, metric: str, view: int, first: int, unit: float) -> NDArray[Any]:
    """One view's, numbered from `first`."""
    steps = steps_of(metric).steps
    prices, ends = policy.of([on_the_cube(step, view) for step in steps])
    poses = np.zeros(len(prices), POSE)
    poses["possible"] = (prices < IMPOSSIBLE) @ (1 << np.arange(len(steps)))
    poses["price"][:, : len(steps)] = (prices / unit).round().clip(1, DEAREST_PRICE)
    poses["next"][:, : len(steps)] = first + ends
    poses["finish"] = (policy.finish / unit).round().clip(0, DEAREST_PRICE)
    return poses


def _ahead(typical: NDArray[np.floating], radius: int) -> NDArray[np.int32]:
    """The cheap ways are the ones that count, so a step ahead is taken to cost less than usual.

    Within the hints a node has about one way on, and the nearer its end, the less work it is to see
    it through. Beyond them it has many, of which some are cheap. The factors were found by trial,
    and matter little.
    """
    distances, spread = np.arange(LEVELS), min(typical.std(), USUAL_COST / 2)
    within = np.minimum(distances, radius)
    first = within * (USUAL_COST - 0.1 * spread) + 1.5 * spread * np.log1p(within)
    first += (distances - within) * (USUAL_COST - spread)
    return np.array([first, distances * (USUAL_COST - 0.7 * spread)], np.int32)


def _portions(
    metric: str, ahead: NDArray[np.int32], pre_steps: PreSteps, dearest: int
) -> Iterator[Portion]:
    sizes, unguided = SIZES[metric], _UNSTEERED[metric]
    for depth in range(unguided + 1):
        yield Portion(0, depth, unguided, margin=2 * USUAL_COST, is_steered=False)
    cheapest = [
        int(own.min()) for own in np.split(pre_steps.table["prices"], pre_steps.starts[1:-1])
    ]
    first, depths = int(ahead[0, sizes.radius]), range(LEVELS - sizes.phase2 - MOST_PRE_STEPS)
    for most in range(first, first + _ROUNDS * _ROUND_GAP, _ROUND_GAP):
        for (pre_length, price), depth in product(enumerate(cheapest), depths):
            length = pre_length + depth
            is_done = most > first and length * dearest <= most - _ROUND_GAP
            is_wasted = pre_length and depth < sizes.radius
            if price + ahead[0, depth] <= most and not (is_done or is_wasted):
                whole = Portion(most, depth, length + sizes.phase2, margin=_MARGIN)
                beyond_hints = (most - first) // USUAL_COST
                yield from pre_steps.portion(whole, pre_length).divided(beyond_hints)


@cache
def unguided_schedule(metric: str) -> NDArray[Any]:
    """It soon finds some solution, even for a robot whose prices are nothing like the estimates."""
    phase2 = SIZES[metric].phase2
    plain = Portion(0, is_steered=False, views=(1 << AXES) - 1)
    depths = range(LEVELS - phase2 - MOST_PRE_STEPS)
    return as_schedule([plain._replace(depth=depth, longest=depth + phase2) for depth in depths])


@lru_cache(maxsize=8)
def robot_cost_model(graph: ConfigGraph) -> CostModel:
    forward = policy_for(graph, 3)
    metric = _nearest_metric(forward)
    steps = steps_of(metric)
    typical, _ = _walks(forward, steps.steps[: steps.count])
    unit = float(typical.mean()) / USUAL_COST

    # A solution of the inverse is met last step first. A robot may have no such way back.
    backward = None
    if rounds := _rounds(graph, _LOOKING_SECONDS):
        with suppress(InputError):
            backward = _policy(graph.backward(), forward.faces, iter(range(rounds)))
    forward, *others = _without_fixed_costs([*filter(None, (forward, backward))], typical.max())
    barred = forward._replace(prices=np.full_like(forward.prices, IMPOSSIBLE))
    backward = others[0] if others else barred
    by_view = [forward] * AXES + [backward] * AXES
    firsts = [0, *accumulate(len(policy.finish) for policy in by_view[:-1])]
    each_view = [_poses(by_view[v], metric, v, firsts[v], unit) for v in range(VIEWS)]
    poses = np.concatenate(each_view, dtype=POSE)
    usual = [_walks(policy, _face_turns(FACES))[1][:_SAMPLES] for policy in (forward, backward)]
    pre_steps = pre_steps_for(steps, poses, np.repeat(usual, AXES, axis=0) + np.c_[firsts])
    ahead = _ahead(typical / unit, SIZES[metric].radius)
    dearest = int(poses["price"][poses["price"] < DEAREST_PRICE].max())
    schedule = as_schedule([*_portions(metric, ahead, pre_steps, dearest)])
    return CostModel(metric, poses, firsts, ahead, pre_steps.table, schedule)
