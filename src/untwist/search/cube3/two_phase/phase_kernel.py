"""The search kernel: depth-first over batches of nodes.

A search waits on memory, not on arithmetic. So each step takes a batch of nodes from one level,
makes all their children and prefetches the children's table entries, which the next step reads.
One array for each level is the whole stack, so the kernel can return at any step and resume.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import prefetch, shared_add, shared_load, shared_min
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.vectors import differences, load, shuffle, store, word
from untwist.search.cube3.coordinates import FLIPS, ORDERINGS, TWISTS
from untwist.search.cube3.cube_kernels import (
    CORNER_WORD,
    EDGE_WORD,
    MOVE_BITS,
    MOVE_MASK,
    SLICE_WORD,
    compose,
    list_moves,
    ordering,
    orientations,
    pack,
    write_views,
)
from untwist.search.cube3.face_turns import ALL_MOVES, NO_MOVE
from untwist.search.cube3.hints import CLOSER_SHIFT, DISTANCE_SHIFT
from untwist.search.cube3.symmetry import UPRIGHT, VIEWS
from untwist.search.cube3.two_phase.phase_records import (
    ALWAYS_PROVED,
    ANSWER,
    BATCH,
    JOB,
    LIMIT,
    NEXT_SHARE,
    RUNNING,
    SHARE,
    SLICE_TWIST_START,
    TABLES,
    TWIST_FLIP_START,
    WORKSPACE,
)

# Leaving the subgroup and coming back takes five moves, so shorter detours only reorder moves.
_SHORTEST_DETOUR = 5
_SIX_BITS, _ANY_MOVE = 63, -1
_PRE_MOVES_AT_ONCE = 2 * BATCH // VIEWS


@inline
def _promising(moves_of_faces: Array, hint: int, to_go: int) -> int:
    """The moves after which this hint's distance still fits."""
    slack = to_go - (hint >> DISTANCE_SHIFT)
    closer = hint & moves_of_faces[(hint >> CLOSER_SHIFT) & _SIX_BITS]
    farther = hint ^ closer
    with_slack = ~farther if slack == 1 else _ANY_MOVE
    moves = closer if slack == 0 else with_slack
    return 0 if slack < 0 else moves


@inline
def _without_symmetry(tables: Record, moves: int, symmetry: int) -> int:
    """A hint in the fast table is for the cube as seen through a symmetry, and so are its moves."""
    back = tables.moves_back[symmetry]
    first, second, third = moves & _SIX_BITS, (moves >> 6) & _SIX_BITS, (moves >> 12) & _SIX_BITS
    return signed(back[0, first] | back[1, second] | back[2, third])


@inline
def _phase1_moves(tables: Record, phase1: Array, node: Record, to_go: int) -> int:
    hint = signed(phase1[node.entry])
    moves = _promising(tables.moves_of_faces, hint, to_go)
    if tables.is_exact:
        moves = _without_symmetry(tables, moves, node.symmetry)
    else:
        with_flip = signed(phase1[node.slice * FLIPS + node.flip])
        with_twist = signed(phase1[SLICE_TWIST_START + node.slice * TWISTS + node.twist])
        moves &= _promising(tables.moves_of_faces, with_flip, to_go)
        moves &= _promising(tables.moves_of_faces, with_twist, to_go)
        hint = max(hint, with_flip, with_twist)
    distance = hint >> DISTANCE_SHIFT
    is_idle_detour = (distance < to_go) & (distance + to_go < _SHORTEST_DETOUR)
    return 0 if is_idle_detour else moves


@inline
def _prefetch_phase1(tables: Record, phase1: Array, nodes: Array, count: int) -> None:
    for index in range(count):
        node = nodes[index]
        if tables.is_exact:
            found = tables.flip_slice_class[node.slice * FLIPS + node.flip]
            node.symmetry = found % UPRIGHT
            node.entry = found // UPRIGHT * TWISTS + tables.twist_image[found % UPRIGHT, node.twist]
        else:
            node.entry = TWIST_FLIP_START + node.twist * FLIPS + node.flip
            prefetch(phase1, node.slice * FLIPS + node.flip)
            prefetch(phase1, SLICE_TWIST_START + node.slice * TWISTS + node.twist)
        prefetch(phase1, node.entry)


@inline
def _make_roots(tables: Record, share: Record, space: Record) -> int:
    """Level 0: each view after each of the next few pre-move sequences."""
    first = space.next_pre_move
    space.next_pre_move = min(first + _PRE_MOVES_AT_ONCE, share.end_pre_move)
    count = 0
    for sequence in range(first, space.next_pre_move):
        pre_move = tables.pre_moves[sequence]
        for view in range(VIEWS):
            if ((share.views & space.distinct_views) >> view) & 1:
                cube = compose(tables.basics, load(pre_move.cube), load(space.views[view]))
                root = space.nodes[0, count]
                store(root.cube, cube)
                root.flip, root.twist, root.slice = orientations(tables.basics, cube)
                root.parent = sequence
                root.move = NO_MOVE
                root.viewpoint = view
                root.twin = pre_move.moves[0] + 1 if share.pre_length else NO_MOVE
                count += 1
    return count


@inline
def _list_phase1_steps(tables: Record, phase1: Array, share: Record, space: Record) -> int:
    """Take a batch off the top level, and list the moves worth making from it."""
    level = space.height - 1
    span = space.spans[level]
    start = span.start
    span.start = min(start + BATCH, span.end)
    allowed = share.first_moves if level == 0 else ALL_MOVES
    for index in range(start, span.start):
        node = space.nodes[level, index]
        moves = _phase1_moves(tables, phase1, node, share.depth - level)
        moves &= allowed & tables.basics.after[node.move]
        if share.depth == 0 and (node.flip | node.twist | node.slice) == 0:
            moves = 1 << NO_MOVE
        space.masks[index - start] = moves
    return list_moves(space.steps, space.masks, start, span.start)


@inline
def _make_children(tables: Record, space: Record, count: int) -> None:
    level = space.height
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        node = space.nodes[level - 1, space.steps[index] >> MOVE_BITS]
        child = space.nodes[level, index]
        flip = tables.flip_move[node.flip, move]
        slice_ = tables.slice_move[node.slice, move]
        prefetch(tables.flip_slice_class, (slice_ * FLIPS + flip) * tables.is_exact)
        child.flip = flip
        child.slice = slice_
        child.twist = tables.twist_move[node.twist, move]
        store(child.cube, shuffle(load(node.cube), load(tables.basics.moves[move])))
        child.parent = space.steps[index] >> MOVE_BITS
        child.move = move
        child.twin = node.twin


@inline
def _make_endings(tables: Record, share: Record, space: Record, count: int, to_go: int) -> int:
    """Make the last move of phase 1, and keep the cubes whose corners are near enough to solved.

    Reversing the first pre-move changes nothing in phase 1, so each ending stands for two cubes.
    """
    basics = tables.basics
    endings = space.subgroup_nodes[0]
    made = 0
    for index in range(count):
        move = space.steps[index] & MOVE_MASK
        node = space.nodes[space.height - 1, space.steps[index] >> MOVE_BITS]
        cube = shuffle(load(node.cube), load(basics.moves[move]))
        for is_twin in range(2 if share.pre_length else 1):
            ending = endings[made]
            corners = ordering(basics, word(cube, CORNER_WORD))
            slice_ = basics.tail_rank[pack(word(cube, SLICE_WORD)) & 4095]
            ending.corners = corners
            ending.slice = slice_
            ending.edges = ordering(basics, word(cube, EDGE_WORD))
            ending.parent = space.steps[index] >> MOVE_BITS
            ending.move = move
            ending.is_twin = is_twin
            ending.is_near = tables.corner_slice_distance[slice_, corners] <= to_go
            made += 1
            cube = shuffle(load(basics.moves[node.twin]), cube)
    kept = 0
    for index in range(made):
        space.steps[unsigned(kept)] = index
        kept += endings[index].is_near
    for index in range(kept):
        endings[index] = endings[space.steps[index]]
    return kept


@inline
def _prefetch_phase2(tables: Record, phase2: Array, nodes: Array, count: int) -> None:
    for index in range(count):
        node = nodes[index]
        if tables.is_exact:
            found = tables.corner_class[node.corners]
            node.entry = (
                found // UPRIGHT * ORDERINGS + tables.edge_image[found % UPRIGHT, node.edges]
            )
            prefetch(phase2, node.entry)
        else:
            node.entry = 0
            prefetch(tables.corner_slice_entry, node.slice * ORDERINGS + node.corners)
            prefetch(tables.edge_slice_entry, node.slice * ORDERINGS + node.edges)


@inline
def _write_answer(tables: Record, share: Record, space: Record, index: int, answer: Record) -> None:
    """Follow the parents of a solved node back through both phases, and add the pre-moves."""
    end = share.depth + space.subgroup_height - 1
    node = space.subgroup_nodes[space.subgroup_height - 1, index]
    for level in range(space.subgroup_height - 2, -1, -1):
        answer.moves[share.depth + level] = node.move
        node = space.subgroup_nodes[level, node.parent]
    move = node.move
    index = node.parent
    for level in range(share.depth - 1, -1, -1):
        answer.moves[level] = move
        if level:
            move = space.nodes[level, index].move
            index = space.nodes[level, index].parent
    root = space.nodes[0, index]
    for place in range(share.pre_length):
        answer.moves[end + place] = tables.pre_moves[root.parent].moves[place]
    answer.moves[end] += 2 * node.is_twin
    answer.length = end + share.pre_length
    answer.viewpoint = root.viewpoint
    answer.found = 1


@inline
def _phase2_moves(tables: Record, node: Record, to_go: int) -> int:
    with_corners = signed(tables.corner_slice_entry[node.slice, node.corners])
    with_edges = signed(tables.edge_slice_entry[node.slice, node.edges])
    moves = _promising(tables.subgroup_of_faces, with_corners, to_go)
    return moves & _promising(tables.subgroup_of_faces, with_edges, to_go)


@inline
def _list_phase2_steps(
    tables: Record,
    phase2: Array,
    share: Record,
    job: Record,
    answers: Array,
    space: Record,
    to_go: int,
) -> int:
    """Take a batch off the top level, write down any solution in it, and list the moves to make."""
    level = space.subgroup_height - 1
    span = space.subgroup_spans[level]
    start = span.start
    span.start = min(start + BATCH, span.end)
    may_follow = tables.subgroup_after if level else tables.subgroup_openers
    length = share.pre_length + level + share.depth
    for index in range(start, span.start):
        node = space.subgroup_nodes[level, index]
        moves = 0
        if phase2[node.entry] <= to_go:
            if node.corners | node.edges | node.slice:
                moves = _phase2_moves(tables, node, to_go) & may_follow[node.move]
            elif job.collects or shared_min(job.shared, LIMIT, length - 1) >= length:
                _write_answer(tables, share, space, index, answers[space.job + space.collected])
                space.collected += job.collects
        space.masks[index - start] = moves
    return list_moves(space.steps, space.masks, start, span.start)


@inline
def _make_phase2_children(tables: Record, space: Record, count: int) -> None:
    level = space.subgroup_height
    for index in range(count):
        step = space.steps[index] & MOVE_MASK
        node = space.subgroup_nodes[level - 1, space.steps[index] >> MOVE_BITS]
        child = space.subgroup_nodes[level, index]
        child.corners = tables.corner_move[node.corners, step]
        child.edges = tables.edge_move[node.edges, step]
        child.slice = tables.slice_order_move[node.slice, step]
        child.parent = space.steps[index] >> MOVE_BITS
        child.move = tables.subgroup[step]


@inline
def _begin_job(tables: Record, job: Record, space: Record) -> None:
    write_views(tables.basics, job.cube, space.views)
    # A symmetric cube looks the same in several views.
    space.distinct_views = (1 << VIEWS) - 1
    for view in range(VIEWS):
        for earlier in range(view):
            if not differences(load(space.views[view]), load(space.views[earlier])):
                space.distinct_views &= ~(1 << view)
    space.height = 0
    space.subgroup_height = 0
    space.visited = 0


@inline
def _claim_share(plan: Array, job: Record, space: Record) -> None:
    while True:
        space.share = min(shared_add(job.shared, NEXT_SHARE, 1), len(plan) - 1)
        if plan[space.share].least_limit <= max(0, shared_load(job.shared, LIMIT)):
            space.next_pre_move = plan[space.share].first_pre_move
            return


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


@inline
def _push_phase1(tables: Record, phase1: Array, space: Record, count: int) -> None:
    """Make the nodes just written the top level, and start loading their hints."""
    _prefetch_phase1(tables, phase1, space.nodes[space.height], count)
    space.spans[space.height].start = 0
    space.spans[space.height].end = count
    space.height += 1


@inline
def _push_phase2(tables: Record, phase2: Array, space: Record, count: int) -> None:
    level = space.subgroup_height
    _prefetch_phase2(tables, phase2, space.subgroup_nodes[level], count)
    space.subgroup_spans[level].start = 0
    space.subgroup_spans[level].end = count
    space.subgroup_height += 1


@kernel(
    reads(TABLES),
    reads(np.uint32),
    reads(np.uint8),
    reads(SHARE),
    writes(JOB),
    writes(ANSWER),
    writes(WORKSPACE),
)
def search(
    all_tables: Array,
    phase1: Array,
    phase2: Array,
    plan: Array,
    jobs: Array,
    answers: Array,
    spaces: Array,
    is_fresh: int,
    budget: int,
) -> int:
    """Work through the jobs for about `budget` nodes, and return how many are finished."""
    tables = all_tables[0]
    space = spaces[0]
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
            subgroup_nodes = _list_phase2_steps(tables, phase2, share, job, answers, space, to_go)
            _make_phase2_children(tables, space, subgroup_nodes)
        elif not space.height and space.next_pre_move == share.end_pre_move:
            _claim_share(plan, job, space)
        elif not space.height:
            nodes = _make_roots(tables, share, space)
        elif _is_spent(space.spans, space.height):
            space.height -= 1
        elif space.height < share.depth:
            nodes = _list_phase1_steps(tables, phase1, share, space)
            _make_children(tables, space, nodes)
        else:
            last_steps = _list_phase1_steps(tables, phase1, share, space)
            subgroup_nodes = _make_endings(tables, share, space, last_steps, phase2_length)

        if nodes:
            _push_phase1(tables, phase1, space, nodes)
        if subgroup_nodes:
            _push_phase2(tables, phase2, space, subgroup_nodes)
        space.visited += nodes + subgroup_nodes
        budget -= nodes + subgroup_nodes + 1
    finished: int = space.job
    return finished
