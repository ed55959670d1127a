"""The search's loop. Each phase has a stack of batches, and phase 2 goes first if it has any."""

from __future__ import annotations

from typing import Annotated

import numpy as np

from untwist.engine.intrinsics import shared_load
from untwist.engine.kernels import Array, Record, inline, kernel, reads, writes
from untwist.search.batches import is_top_spent
from untwist.search.cube3.cubie import write_directions
from untwist.solvers.two_phase.near_table import NEAR_LOOKUPS
from untwist.solvers.two_phase.phase1 import (
    keep_branches_inward,
    list_phase1_branches,
    list_tails,
    make_endings,
    make_phase1_children,
    make_roots,
    push_last_level,
    push_phase1,
)
from untwist.solvers.two_phase.phase2 import list_phase2_branches, make_phase2_children, push_phase2
from untwist.solvers.two_phase.records import (
    ALWAYS_PROVED,
    ANSWER,
    JOB,
    LIMIT,
    LONGEST,
    LONGEST_TAIL,
    NEAR_RADIUS,
    RUNNING,
    STACK,
    TABLES,
    Lookups,
)
from untwist.solvers.two_phase.schedule import WORK_UNIT, claim_work_unit
from untwist.solvers.two_phase.sym_coordinates import CLASS_LOOKUPS


@inline
def _begin_job(tables: Record, job: Record, stack: Record) -> None:
    stack.distinct_directions = write_directions(tables.cubie, job.cube, stack.directions)
    stack.phase1.height = 0
    stack.phase2.height = 0
    stack.visited = 0


@inline
def _is_over(unit: Record, job: Record, stack: Record, limit: int) -> bool:
    is_met = limit < job.target and unit.iteration > ALWAYS_PROVED
    is_halted = stack.visited > job.effort or not shared_load(job.shared, RUNNING)
    is_over: bool = is_met or is_halted or unit.iteration > limit
    return is_over


@kernel
def search(
    all_tables: Annotated[Array, reads(TABLES)],
    all_near: Annotated[Array, reads(NEAR_LOOKUPS)],
    classes: Annotated[Array, reads(CLASS_LOOKUPS)],
    phase1: Annotated[Array, reads(np.uint32)],
    border: Annotated[Array, reads(np.uint8)],
    stacks: Annotated[Array, writes(STACK)],
    schedule: Annotated[Array, reads(WORK_UNIT)],
    answers: Annotated[Array, writes(ANSWER)],
    jobs: Annotated[Array, writes(JOB)],
    is_fresh: int,
    budget: int,
) -> int:
    """Work through the jobs for about `budget` nodes, and return how many are finished."""
    tables, stack, is_near = all_tables[0], stacks[0], all_near[0].is_present != 0
    lookups = Lookups(tables, all_near[0], classes[0], phase1, border, is_near)
    if is_fresh:
        stack.job = 0
        stack.distinct_directions = 0
    stack.collected = 0
    while stack.job < len(jobs) and budget > 0 and not stack.collected:
        job = jobs[stack.job]
        if not stack.distinct_directions:
            _begin_job(tables, job, stack)
            claim_work_unit(schedule, job, stack)
        unit = schedule[stack.unit]
        answers[stack.job].iteration = min(unit.iteration, LONGEST + 1)
        limit = shared_load(job.shared, LIMIT)
        # The moves that are left in each phase, for a node on its next level.
        to_go1 = unit.depth - stack.phase1.height
        to_go2 = min(limit, unit.longest) - unit.pre_length - unit.depth - stack.phase2.height
        count1 = count2 = tried = 0

        is_in_phase2 = stack.phase2.height > 0
        if _is_over(unit, job, stack, limit):
            stack.job += 1
            stack.distinct_directions = 0
        elif is_in_phase2 and is_top_spent(stack.phase2):
            stack.phase2.height -= 1
        elif is_in_phase2:
            count2 = list_phase2_branches(tables, unit, job, answers, stack, to_go2 + 1)
            make_phase2_children(tables, stack, count2)
        elif not stack.phase1.height and stack.next_pre_move == unit.end_pre_move:
            claim_work_unit(schedule, job, stack)
        elif not stack.phase1.height:
            count1 = make_roots(tables, unit, stack)
        elif is_top_spent(stack.phase1):
            stack.phase1.height -= 1
        elif to_go1 >= LONGEST_TAIL:
            count1 = list_phase1_branches(lookups, unit, stack)
            if is_near and to_go1 == NEAR_RADIUS:
                tried, count1 = count1, keep_branches_inward(lookups, stack, count1)
            make_phase1_children(tables, stack, count1)
        else:
            count2 = make_endings(tables, unit, stack, list_tails(tables, stack))

        if count1 and to_go1 > LONGEST_TAIL:
            push_phase1(lookups, stack, count1, to_go1)
        elif count1:
            push_last_level(tables, stack, count1, to_go1)
        if count2:
            push_phase2(tables, stack, count2, to_go2)
        nodes = count1 + count2 + tried // 2  # a move that is only tried takes half the time
        stack.visited += nodes
        budget -= nodes + 1
    finished: int = stack.job
    return finished
