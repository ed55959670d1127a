"""The search kernel: depth-first over batches of nodes.

A search waits on memory, not on arithmetic. So each step takes a batch of nodes from one level,
makes all their children and prefetches the children's table entries, which the next step reads.
One array for each level is the whole stack, so the kernel can return at any step and resume.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import shared_add, shared_load
from untwist.engine.kernels import Array, Record, inline, kernel, reads, writes
from untwist.search.cube3.cube_kernels import (
    write_views,
)
from untwist.solvers.two_phase.phase1 import (
    keep_steps_inward,
    list_phase1_steps,
    make_endings,
    make_phase1_children,
    make_roots,
    push_phase1,
)
from untwist.solvers.two_phase.phase2 import (
    list_phase2_steps,
    make_phase2_children,
    push_phase2,
)
from untwist.solvers.two_phase.records import (
    ALWAYS_PROVED,
    ANSWER,
    JOB,
    LIMIT,
    NEAR_LOOKUPS,
    NEAR_PHASE1,
    NEXT_SHARE,
    RUNNING,
    SHARE,
    TABLES,
    WORKSPACE,
    Known,
)


@inline
def _begin_job(tables: Record, job: Record, space: Record) -> None:
    space.distinct_views = write_views(tables.basics, job.cube, space.views)
    space.height = 0
    space.subgroup_height = 0
    space.visited = 0


@inline
def next_of_plan(plan: Array, shared: Array) -> int:
    """Claim the next part that is worth searching under the present limit. The last always is."""
    while True:
        number: int = min(shared_add(shared, NEXT_SHARE, 1), len(plan) - 1)
        if plan[number].least_limit <= max(0, shared_load(shared, LIMIT)):
            return number


@inline
def _claim_share(plan: Array, job: Record, space: Record) -> None:
    space.share = next_of_plan(plan, job.shared)
    space.next_pre_move = plan[space.share].first_pre_move


@inline
def _is_over(share: Record, job: Record, space: Record, limit: int) -> bool:
    is_met = limit < job.target and share.round > ALWAYS_PROVED
    is_halted = space.visited > job.effort or not shared_load(job.shared, RUNNING)
    is_over: bool = is_met or is_halted or share.round > limit
    return is_over


@inline
def _is_spent(spans: Array, height: int) -> bool:
    """Whether every node of the top level has been expanded."""
    is_spent: bool = spans[height - 1].start == spans[height - 1].end
    return is_spent


@kernel(
    reads(TABLES),
    reads(NEAR_LOOKUPS),
    reads(np.uint32),
    reads(np.uint8),
    writes(WORKSPACE),
    reads(SHARE),
    writes(ANSWER),
    writes(JOB),
)
def search(
    all_tables: Array,
    all_near: Array,
    phase1: Array,
    phase2: Array,
    spaces: Array,
    plan: Array,
    answers: Array,
    jobs: Array,
    is_fresh: int,
    budget: int,
) -> int:
    """Work through the jobs for about `budget` nodes, and return how many are finished."""
    tables, near, space = all_tables[0], all_near[0], spaces[0]
    is_near = near.is_present != 0
    classes = near.classes if is_near else tables.classes
    known = Known(tables, near, classes, phase1, phase2, is_near or tables.is_exact != 0, is_near)
    if is_fresh:
        space.job = 0
        space.distinct_views = 0
    space.collected = 0
    while space.job < len(jobs) and budget > 0 and not space.collected:
        job = jobs[space.job]
        if not space.distinct_views:
            _begin_job(tables, job, space)
            _claim_share(plan, job, space)
        share = plan[space.share]
        answers[space.job].round = share.round
        limit = shared_load(job.shared, LIMIT)
        phase2_length = min(limit - share.pre_length - share.depth, share.longest_phase2)
        nodes = subgroup_nodes = 0

        is_in_phase2 = space.subgroup_height > 0
        if _is_over(share, job, space, limit):
            space.job += 1
            space.distinct_views = 0
        elif is_in_phase2 and _is_spent(space.subgroup_spans, space.subgroup_height):
            space.subgroup_height -= 1
        elif is_in_phase2:
            to_go = phase2_length + 1 - space.subgroup_height
            subgroup_nodes = list_phase2_steps(known, share, job, answers, space, to_go)
            make_phase2_children(tables, space, subgroup_nodes)
        elif not space.height and space.next_pre_move == share.end_pre_move:
            _claim_share(plan, job, space)
        elif not space.height:
            nodes = make_roots(tables, share, space)
        elif _is_spent(space.spans, space.height):
            space.height -= 1
        elif space.height < share.depth:
            nodes = list_phase1_steps(known, share, space)
            if is_near and share.depth - space.height == NEAR_PHASE1:
                nodes = keep_steps_inward(known, space, nodes)
            make_phase1_children(known, space, nodes)
        else:
            last_steps = list_phase1_steps(known, share, space)
            subgroup_nodes = make_endings(tables, share, space, last_steps, phase2_length)

        if nodes:
            push_phase1(known, space, nodes)
        if subgroup_nodes:
            push_phase2(known, space, subgroup_nodes)
        space.visited += nodes + subgroup_nodes
        budget -= nodes + subgroup_nodes + 1
    finished: int = space.job
    return finished
