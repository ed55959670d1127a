"""Phase 2 in the kernel: from a cube in the subgroup to a written answer."""

from __future__ import annotations

from untwist.engine.intrinsics import prefetch, shared_min
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
from untwist.search.batches import MOVE_BITS, MOVE_MASK, list_branches, push, take_batch
from untwist.search.cube3.coordinates import PERMS
from untwist.search.cube3.extended_pruning import promising_moves
from untwist.solvers.two_phase.records import BATCH, LIMIT, NEAR_PHASE2, Lookups
from untwist.solvers.two_phase.sym_coordinates import phase2_entry


@inline
def push_phase2(lookups: Lookups, stack: Record, count: int) -> None:
    """Make the nodes just written the top level, and start loading their entries."""
    nodes = stack.nodes2[stack.phase2.height]
    push(stack.phase2, count)
    for index in range(count):
        node = nodes[index]
        if lookups.is_reduced:
            node.entry = phase2_entry(lookups.classes, node.corners, node.edges)
            prefetch(lookups.phase2, node.entry >> 3 if lookups.is_near else node.entry)
        else:
            node.entry = 0
            prefetch(lookups.tables.corner_slice_entry, node.slice * PERMS + node.corners)
            prefetch(lookups.tables.edge_slice_entry, node.slice * PERMS + node.edges)


@inline
def _least_distance(lookups: Lookups, entry: int) -> int:
    """For phase 2, the near table has only a bit that says whether a state is near."""
    if lookups.is_near:
        return 0 if (lookups.phase2[unsigned(entry >> 3)] >> (entry & 7)) & 1 else NEAR_PHASE2 + 1
    return signed(lookups.phase2[entry])


@inline
def _write_answer(tables: Record, unit: Record, stack: Record, index: int, answer: Record) -> None:
    """Follow the parents of a solved node back through both phases, and add the pre-moves."""
    end = unit.depth + stack.phase2.height - 1
    node = stack.nodes2[stack.phase2.height - 1, index]
    for level in range(stack.phase2.height - 2, -1, -1):
        answer.moves[unit.depth + level] = node.move
        node = stack.nodes2[level, node.parent]
    move = node.move
    index = node.parent
    for level in range(unit.depth - 1, -1, -1):
        answer.moves[level] = move
        if level:
            move = stack.nodes1[level, index].move
            index = stack.nodes1[level, index].parent
    root = stack.nodes1[0, index]
    for place in range(unit.pre_length):
        answer.moves[end + place] = tables.pre_moves[root.parent].moves[place]
    answer.moves[end] += 2 * node.is_twin
    answer.length = end + unit.pre_length
    answer.direction = root.direction
    answer.found = 1


@inline
def _phase2_moves(tables: Record, node: Record, to_go: int) -> int:
    with_corners = signed(tables.corner_slice_entry[node.slice, node.corners])
    with_edges = signed(tables.edge_slice_entry[node.slice, node.edges])
    moves = promising_moves(tables.subgroup_of_faces, with_corners, to_go)
    return moves & promising_moves(tables.subgroup_of_faces, with_edges, to_go)


@inline
def list_phase2_branches(
    lookups: Lookups, unit: Record, job: Record, answers: Array, stack: Record, to_go: int
) -> int:
    """Take a batch off the top level, write down any solution in it, and list the moves to make."""
    tables, level = lookups.tables, stack.phase2.height - 1
    start, stop = take_batch(stack.phase2, BATCH)
    may_follow = tables.subgroup_after if level else tables.subgroup_openers
    length = unit.pre_length + level + unit.depth
    for index in range(start, stop):
        node = stack.nodes2[level, index]
        moves = 0
        if _least_distance(lookups, node.entry) <= to_go:
            if node.corners | node.edges | node.slice:
                moves = _phase2_moves(tables, node, to_go) & may_follow[node.move]
            elif job.collects or shared_min(job.shared, LIMIT, length - 1) >= length:
                _write_answer(tables, unit, stack, index, answers[stack.job + stack.collected])
                stack.collected += job.collects
        stack.masks[index - start] = moves
    return list_branches(stack.branches, stack.masks, start, stop)


@inline
def make_phase2_children(tables: Record, stack: Record, count: int) -> None:
    level = stack.phase2.height
    for index in range(count):
        move = stack.branches[index] & MOVE_MASK
        node = stack.nodes2[level - 1, stack.branches[index] >> MOVE_BITS]
        child = stack.nodes2[level, index]
        child.corners = tables.corner_move[node.corners, move]
        child.edges = tables.edge_move[node.edges, move]
        child.slice = tables.slice_perm_move[node.slice, move]
        child.parent = stack.branches[index] >> MOVE_BITS
        child.move = tables.subgroup[move]
