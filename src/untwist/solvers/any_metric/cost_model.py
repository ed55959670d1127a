"""What a search is told about costs, and the cost models of the plain metrics."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.notation.cubes import FACES
from untwist.search.cube3 import coordinates
from untwist.search.cube3.cubie import as_lanes
from untwist.search.cube3.symmetry import DIRECTIONS, from_direction
from untwist.solvers.any_metric.moves import AxialMove, MetricMoves, moves_of
from untwist.solvers.any_metric.records import CONFIG, LEVELS, MOST_PRE_MOVES, PRE_MOVE
from untwist.solvers.any_metric.tables import SIZES
from untwist.solvers.two_phase.schedule import WorkUnit, as_schedule

#: No solution that is looked for is longer.
LONGEST = 50
#: The cost of a move that cannot be made.
MAX_COST = (1 << 16) - 1
_MOST_PRE_SEQUENCES = 25_000
# Extra directions and pre-moves only pay while a second phase this long is allowed.
_USEFUL_PHASE2 = 2
# With a phase 1 this far beyond the near table, an iteration is worth dividing among threads.
_DIVIDED_BEYOND = 3
_PARTS = 6


def divided(whole: WorkUnit, beyond_radius: int) -> Iterator[WorkUnit]:
    """For all directions, in enough parts to keep several threads busy."""
    if beyond_radius < _DIVIDED_BEYOND:
        yield whole._replace(directions=(1 << DIRECTIONS) - 1)
        return
    for unit in (whole._replace(directions=1 << direction) for direction in range(DIRECTIONS)):
        if whole.pre_length:
            first, end = whole.first_pre_move, whole.end_pre_move
            cuts = np.linspace(first, end, _PARTS + 1, dtype=int).tolist()
            yield from (unit._replace(first_pre_move=a, end_pre_move=b) for a, b in pairwise(cuts))
        else:
            every = sum(1 << move for move in range(0, 8 * _PARTS, _PARTS))
            yield from (unit._replace(first_moves=every << n) for n in range(_PARTS))


class CostModel(NamedTuple):
    metric: str
    configs: NDArray[Any]
    #: For each direction.
    first_configs: list[int]
    #: By phase, then distance: what the rest of the phase is taken to cost.
    heuristic: NDArray[Any]
    pre_moves: NDArray[Any]
    schedule: NDArray[Any]
    #: The least by which one solution can better another.
    granularity: int = 1
    #: Two directions that look the same also cost the same, so one of them will do.
    is_symmetric: bool = False


def on_the_cube(move: AxialMove, direction: int) -> AxialMove:
    return AxialMove.of(list(from_direction(bytes(move.turns), direction)))


class PreMoves(NamedTuple):
    """Sequences that begin by leaving the subgroup, shortest first."""

    table: NDArray[Any]
    #: Where those of each length begin, and where the last end.
    starts: list[int]

    def unit(self, whole: WorkUnit, length: int) -> WorkUnit:
        first, end = self.starts[length : length + 2]
        return whole._replace(pre_length=length, first_pre_move=first, end_pre_move=end)


def pre_moves_for(
    metric: MetricMoves, configs: NDArray[Any], usual_configs: NDArray[Any]
) -> PreMoves:
    """Each costs its mean from the `usual_configs`, which are by direction and then by sample."""
    states, moves, cubes = metric.states, metric.moves[: metric.count], metric.cubes()
    after = np.array([[states.index(metric.after(c, move)) for move in moves] for c in states])
    after[0, [move.is_in_subgroup for move in moves]] = 0
    level, ends, pieces = np.zeros(1, PRE_MOVE), np.zeros(1, int), coordinates.solved()
    levels, reached = [], usual_configs[None]
    for length in range(MOST_PRE_MOVES + 1):
        level["cube"] = as_lanes(pieces)
        levels.append(level)
        parents, last = np.nonzero(after[ends])
        if length == MOST_PRE_MOVES or len(parents) > _MOST_PRE_SEQUENCES:
            break
        level, ends = level[parents], after[ends[parents], last]
        taken = reached[parents], last[:, None, None]
        level["moves"][:, length], reached = last, configs["next"][taken]
        level["costs"] += configs["cost"][taken].mean(axis=2).astype(np.int32)
        pieces = coordinates.composed(pieces[parents], cubes[last])
    return PreMoves(np.concatenate(levels, dtype=PRE_MOVE), [0, *accumulate(map(len, levels))])


def _iteration(length: int, metric: str, pre_moves: PreMoves) -> Iterator[WorkUnit]:
    """Once the iterations below n are done, no solution shorter than n has been missed."""
    radius, usual = SIZES[metric].radius, SIZES[metric].phase2
    longest = min(LONGEST, length + usual)
    for pre_length in range(min(len(pre_moves.starts) - 2, max(0, length - radius)) + 1):
        whole = pre_moves.unit(WorkUnit(length, length - pre_length, longest), pre_length)
        for unit in divided(whole, length - radius):
            # The first direction with no pre-moves covers everything, so it is never skipped.
            is_needed = unit.directions & 1 and not pre_length
            yield unit._replace(least_limit=0 if is_needed else length + _USEFUL_PHASE2)
    # Longer second phases cost more than they find, and are tried only when a proof needs them.
    yield from (WorkUnit(length, depth, length) for depth in range(length - usual))


@cache
def metric_cost_model(name: str, faces: str) -> CostModel:
    metric = moves_of(name)
    configs = np.zeros(DIRECTIONS, CONFIG)
    for direction, config in enumerate(configs):
        for number, move in enumerate(metric.moves):
            is_possible = all(FACES[face] in faces for face in on_the_cube(move, direction).faces)
            config["possible"] |= is_possible << number
            config["cost"][number] = metric.lengths[number] if is_possible else MAX_COST
        config["next"] = direction
    pre_moves = pre_moves_for(metric, configs, np.arange(DIRECTIONS)[:, None])
    schedule = as_schedule(u for n in range(LONGEST + 1) for u in _iteration(n, name, pre_moves))
    heuristic = np.tile(np.arange(LEVELS), (2, 1))
    model = CostModel(name, configs, [*range(DIRECTIONS)], heuristic, pre_moves.table, schedule)
    # Every quarter turn changes the corners' parity, so all solutions are odd or all are even.
    return model._replace(granularity=2 if name == "qtm" else 1, is_symmetric=len(faces) == 6)
