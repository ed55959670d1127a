"""What a search is told about prices, and the tariffs of the plain metrics."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.notation.cubes import FACES
from untwist.search.cube3 import coordinates
from untwist.search.cube3.cube_layout import as_lanes
from untwist.search.cube3.symmetry import AXES, VIEWS, from_view
from untwist.solvers.any_metric.moves import AxisStep, MetricSteps, steps_of
from untwist.solvers.any_metric.records import (
    LEVELS,
    MOST_PRE_STEPS,
    NO_ROUND,
    PORTION,
    POSE,
    PRE_STEPS,
)
from untwist.solvers.any_metric.tables import SIZES

#: No solution that is looked for is longer.
LONGEST = 50
#: What a step that cannot be made is priced at.
DEAREST_PRICE = (1 << 16) - 1
_MOST_PRE_SEQUENCES = 25_000
# Extra views and pre-steps only pay while a second phase this long is allowed.
_USEFUL_PHASE2 = 2
# Once its phase 1 goes this far beyond the hints, a round is worth dividing among threads.
_DIVIDED_BEYOND = 3
_PARTS = 6


class Portion(NamedTuple):
    """See PORTION."""

    round: int
    depth: int = 0
    longest: int = 0
    least_limit: int = 0
    margin: int = 0
    is_steered: bool = True
    views: int = 1
    pre_length: int = 0
    first_pre: int = 0
    end_pre: int = 1
    first_steps: int = -1

    def divided(self, beyond_hints: int) -> Iterator[Portion]:
        if beyond_hints < _DIVIDED_BEYOND:
            yield self._replace(views=(1 << VIEWS) - 1)
            return
        for portion in (self._replace(views=1 << view) for view in range(VIEWS)):
            if self.pre_length:
                cuts = np.linspace(self.first_pre, self.end_pre, _PARTS + 1, dtype=int).tolist()
                yield from (portion._replace(first_pre=a, end_pre=b) for a, b in pairwise(cuts))
            else:
                every = sum(1 << step for step in range(0, 8 * _PARTS, _PARTS))
                yield from (portion._replace(first_steps=every << n) for n in range(_PARTS))


class CostModel(NamedTuple):
    metric: str
    poses: NDArray[Any]
    #: For each view.
    first_poses: list[int]
    #: By phase, then distance: what the rest of the phase is taken to cost.
    ahead: NDArray[Any]
    pre_steps: NDArray[Any]
    schedule: NDArray[Any]
    #: The least by which one solution can better another.
    granularity: int = 1
    #: Two views that look the same also cost the same, so one of them will do.
    is_symmetric: bool = False


def as_schedule(portions: list[Portion]) -> NDArray[Any]:
    return np.array([*portions, Portion(NO_ROUND)], PORTION)


def on_the_cube(step: AxisStep, view: int) -> AxisStep:
    return AxisStep.of(list(from_view(bytes(step.moves), view)))


class PreSteps(NamedTuple):
    """Sequences that begin by leaving the subgroup, shortest first."""

    table: NDArray[Any]
    #: Where those of each length begin, and where the last end.
    starts: list[int]

    def portion(self, whole: Portion, length: int) -> Portion:
        first, end = self.starts[length : length + 2]
        return whole._replace(pre_length=length, first_pre=first, end_pre=end)


def pre_steps_for(metric: MetricSteps, poses: NDArray[Any], usual_poses: NDArray[Any]) -> PreSteps:
    """Each is priced by its mean from the `usual_poses`, which are by view and then by sample."""
    contexts, steps, cubes = metric.contexts, metric.steps[: metric.count], metric.cubes()
    after = np.array([[contexts.index(metric.after(c, step)) for step in steps] for c in contexts])
    after[0, [step.is_in_subgroup for step in steps]] = 0
    level, ends, pieces = np.zeros(1, PRE_STEPS), np.zeros(1, int), coordinates.solved()
    levels, reached = [], usual_poses[None]
    for length in range(MOST_PRE_STEPS + 1):
        level["cube"] = as_lanes(pieces)
        levels.append(level)
        parents, last = np.nonzero(after[ends])
        if length == MOST_PRE_STEPS or len(parents) > _MOST_PRE_SEQUENCES:
            break
        level, ends = level[parents], after[ends[parents], last]
        taken = reached[parents], last[:, None, None]
        level["steps"][:, length], reached = last, poses["next"][taken]
        level["prices"] += poses["price"][taken].mean(axis=2).astype(np.int32)
        pieces = coordinates.composed(pieces[parents], cubes[last])
    return PreSteps(np.concatenate(levels, dtype=PRE_STEPS), [0, *accumulate(map(len, levels))])


def _round(moves: int, metric: str, pre_steps: PreSteps) -> Iterator[Portion]:
    """Once the rounds below n are done, no solution shorter than n has been missed."""
    radius, usual = SIZES[metric].radius, SIZES[metric].phase2
    longest = min(LONGEST, moves + usual)
    for pre_length in range(min(len(pre_steps.starts) - 2, max(0, moves - radius)) + 1):
        whole = pre_steps.portion(Portion(moves, moves - pre_length, longest), pre_length)
        for portion in whole.divided(moves - radius):
            # The first view with no pre-steps covers everything, so it is never skipped.
            is_needed = portion.views & 1 and not pre_length
            yield portion._replace(least_limit=0 if is_needed else moves + _USEFUL_PHASE2)
    # Longer second phases cost more than they find, and are tried only when a proof needs them.
    yield from (Portion(moves, depth, moves) for depth in range(moves - usual))


@cache
def metric_cost_model(name: str, faces: str) -> CostModel:
    metric = steps_of(name)
    poses = np.zeros(VIEWS, POSE)
    for view, pose in enumerate(poses):
        for number, step in enumerate(metric.steps):
            is_possible = all(FACES[move // 3] in faces for move in on_the_cube(step, view).moves)
            pose["possible"] |= is_possible << number
            pose["price"][number] = metric.lengths[number] if is_possible else DEAREST_PRICE
        pose["next"] = view
    pre_steps = pre_steps_for(metric, poses, np.arange(VIEWS)[:, None])
    schedule = as_schedule(
        [each for moves in range(LONGEST + 1) for each in _round(moves, name, pre_steps)]
    )
    ahead = np.tile(np.arange(LEVELS), (2, 1))
    # Every quarter turn changes the corners' parity, so all solutions are odd or all are even.
    granularity = 2 if name == "qtm" else 1
    is_symmetric = len(faces) == 2 * AXES
    return CostModel(
        name, poses, [*range(VIEWS)], ahead, pre_steps.table, schedule, granularity, is_symmetric
    )
