"""The kernel: depth-first over batches of nodes, with both phases on one stack.

The levels up to a portion's `depth` are phase 1, and those beyond it are phase 2.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import shared_load
from untwist.engine.kernels import Array, Record, inline, kernel, reads, writes
from untwist.engine.vectors import load, store
from untwist.search.cube3.cube_kernels import compose, orientations, write_views
from untwist.search.cube3.symmetry import VIEWS
from untwist.solvers.any_metric.phases import (
    Setting,
    list_steps,
    make_children,
    sift_phase1,
    sift_phase2,
)
from untwist.solvers.any_metric.records import (
    MOST_FOUND,
    PORTION,
    POSE,
    PRE_STEPS,
    QUEST,
    STACK,
    STEP_TABLES,
)
from untwist.solvers.two_phase.kernel import next_of_plan
from untwist.solvers.two_phase.records import LIMIT, NEAR_LOOKUPS

_ROOTS_AT_ONCE = 512


@inline
def _claim_portion(schedule: Array, quest: Record, stack: Record) -> None:
    stack.portion = next_of_plan(schedule, quest.shared)
    stack.next_pre = schedule[stack.portion].first_pre


@inline
def _make_roots(setting: Setting, stack: Record, pre_steps: Array) -> int:
    """Level 0: each view after each of the next few sequences of pre-steps."""
    basics, portion, count = setting.tables.basics, setting.portion, 0
    most = portion.round - setting.quest.ahead[0, portion.depth] * portion.is_steered
    while stack.next_pre < portion.end_pre and count < _ROOTS_AT_ONCE:
        before = pre_steps[stack.next_pre]
        for view in range(VIEWS):
            if ((portion.views & stack.distinct_views) >> view) & (before.prices[view] <= most):
                cube = compose(basics, load(before.cube), load(stack.views[view]))
                root = stack.nodes[0, count]
                store(root.cube, cube)
                root.cost, root.length = before.prices[view], portion.pre_length
                root.pose = setting.quest.first_poses[view]
                root.parent, root.step, root.context = stack.next_pre, view, 0
                flip, twist, slice_ = orientations(basics, cube)
                count += (portion.depth > 0) | ((flip | twist | slice_) == 0)
        stack.next_pre += 1
    return count


@kernel(
    reads(STEP_TABLES),
    reads(NEAR_LOOKUPS),
    reads(np.uint32, 2),
    reads(np.uint8),
    reads(POSE),
    reads(PRE_STEPS),
    reads(PORTION),
    writes(STACK),
    writes(QUEST),
)
def search(
    all_tables: Array,
    all_near: Array,
    hints: Array,
    phase2: Array,
    poses: Array,
    pre_steps: Array,
    schedule: Array,
    stacks: Array,
    quests: Array,
    is_fresh: int,
    budget: int,
) -> int:
    """Work for about `budget` nodes. Return whether any work is left."""
    tables, stack, quest = all_tables[0], stacks[0], quests[0]
    if is_fresh:
        stack.distinct_views = (
            write_views(tables.basics, quest.cube, stack.views) | quest.kept_views
        )
        stack.height = stack.visited = 0
        _claim_portion(schedule, quest, stack)
    stack.found_count = 0
    while budget > 0 and stack.found_count < MOST_FOUND:
        portion = schedule[stack.portion]
        limit = shared_load(quest.shared, LIMIT) + portion.margin
        if portion.round > limit:
            return False
        setting = Setting(tables, all_near[0], hints, phase2, poses, quest, portion, limit)
        count = 0
        if not stack.height and stack.next_pre == portion.end_pre:
            _claim_portion(schedule, quest, stack)
        elif not stack.height:
            count = _make_roots(setting, stack, pre_steps)
        elif stack.starts[stack.height - 1] == stack.ends[stack.height - 1]:
            stack.height -= 1
        else:
            count = make_children(setting, stack, list_steps(setting, stack))

        if count:
            to_go = portion.depth - stack.height
            if to_go > 0:
                kept = sift_phase1(setting, stack, count, to_go)
            else:
                kept = sift_phase2(setting, stack, count, pre_steps)
            stack.starts[stack.height], stack.ends[stack.height] = 0, kept
            stack.height += 1
        stack.visited += count
        budget -= count + 1
    return True
