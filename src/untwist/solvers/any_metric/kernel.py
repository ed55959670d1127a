"""The kernel: depth-first over batches of nodes, with both phases on one stack.

The levels up to a work unit's `depth` are phase 1, and those beyond it are phase 2.

It could search in face turns too, but `two_phase` keeps its own kernel for those. On the same cubes
and first-use tables, this one takes 2x the CPU time to reach 20 moves, and 1.5x to reach 19.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np

from untwist.engine.intrinsics import shared_load
from untwist.engine.kernels import Array, Record, inline, kernel, reads, writes
from untwist.engine.vectors import load, store
from untwist.search.batches import is_top_spent, push
from untwist.search.cube3.cubie import compose, orientations, write_directions
from untwist.search.cube3.symmetry import DIRECTIONS
from untwist.solvers.any_metric.phases import (
    Setting,
    expand_batch,
    make_children,
    prune_phase1,
    prune_phase2,
)
from untwist.solvers.any_metric.records import (
    CONFIG,
    JOB,
    METRIC_TABLES,
    MOST_FOUND,
    PRE_MOVE,
    STACK,
)
from untwist.solvers.two_phase.near_table import NEAR_LOOKUPS
from untwist.solvers.two_phase.records import LIMIT
from untwist.solvers.two_phase.schedule import WORK_UNIT, claim_work_unit

_ROOTS_AT_ONCE = 512


@inline
def _make_roots(setting: Setting, stack: Record, pre_moves: Array) -> int:
    """Level 0: each direction after each of the next few sequences of pre-moves."""
    cubie, unit, count = setting.tables.cubie, setting.unit, 0
    most = unit.iteration - setting.job.heuristic[0, unit.depth] * unit.is_guided
    directions = unit.directions & stack.distinct_directions
    while stack.next_pre_move < unit.end_pre_move and count < _ROOTS_AT_ONCE:
        before = pre_moves[stack.next_pre_move]
        for direction in range(DIRECTIONS):
            if (directions >> direction) & (before.costs[direction] <= most):
                cube = compose(cubie, load(before.cube), load(stack.directions[direction]))
                root = stack.nodes[0, count]
                store(root.cube, cube)
                root.cost, root.length = before.costs[direction], unit.pre_length
                root.config = setting.job.first_configs[direction]
                root.parent, root.move, root.state = stack.next_pre_move, direction, 0
                flip, twist, slice_ = orientations(cubie, cube)
                count += (unit.depth > 0) | ((flip | twist | slice_) == 0)
        stack.next_pre_move += 1
    return count


@kernel
def search(
    all_tables: Annotated[Array, reads(METRIC_TABLES)],
    all_near: Annotated[Array, reads(NEAR_LOOKUPS)],
    phase1: Annotated[Array, reads(np.uint32, 2)],
    phase2: Annotated[Array, reads(np.uint8)],
    configs: Annotated[Array, reads(CONFIG)],
    pre_moves: Annotated[Array, reads(PRE_MOVE)],
    schedule: Annotated[Array, reads(WORK_UNIT)],
    stacks: Annotated[Array, writes(STACK)],
    jobs: Annotated[Array, writes(JOB)],
    is_fresh: int,
    budget: int,
) -> int:
    """Work for about `budget` nodes. Return whether any work is left."""
    tables, stack, job = all_tables[0], stacks[0], jobs[0]
    if is_fresh:
        distinct = write_directions(tables.cubie, job.cube, stack.directions)
        stack.distinct_directions = distinct | job.kept_directions
        stack.height = stack.visited = 0
        claim_work_unit(schedule, job, stack)
    stack.found_count = 0
    while budget > 0 and stack.found_count < MOST_FOUND:
        unit = schedule[stack.unit]
        limit = shared_load(job.shared, LIMIT) + unit.margin
        if unit.iteration > limit:
            return False
        setting = Setting(tables, all_near[0], phase1, phase2, configs, job, unit, limit)
        count = 0
        if not stack.height and stack.next_pre_move == unit.end_pre_move:
            claim_work_unit(schedule, job, stack)
        elif not stack.height:
            count = _make_roots(setting, stack, pre_moves)
        elif is_top_spent(stack):
            stack.height -= 1
        else:
            count = make_children(setting, stack, expand_batch(setting, stack))

        if count:
            to_go = unit.depth - stack.height
            if to_go > 0:
                kept = prune_phase1(setting, stack, count, to_go)
            else:
                kept = prune_phase2(setting, stack, count, pre_moves)
            push(stack, kept)
        stack.visited += count
        budget -= count + 1
    return True
