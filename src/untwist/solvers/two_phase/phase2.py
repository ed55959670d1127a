"""The kernel's steps in phase 2, from a cube in the subgroup to a written answer."""

from __future__ import annotations

from untwist.engine.intrinsics import prefetch, shared_min
from untwist.engine.kernels import Array, Record, inline, signed
from untwist.search.cube3.coordinates import ORDERINGS
from untwist.search.cube3.cube_kernels import (
    MOVE_BITS,
    MOVE_MASK,
    list_moves,
)
from untwist.search.cube3.extended_pruning import promising
from untwist.search.cube3.symmetry import UPRIGHT
from untwist.solvers.two_phase.near_states import least_phase2
from untwist.solvers.two_phase.records import BATCH, LIMIT, Known


@inline
def push_phase2(known: Known, space: Record, count: int) -> None:
    """Make the nodes just written the top level, and start loading their entries."""
    level = space.subgroup_height
    nodes, span = space.subgroup_nodes[level], space.subgroup_spans[level]
    span.start, span.end = 0, count
    space.subgroup_height += 1
    for index in range(count):
        node = nodes[index]
        if known.is_reduced:
            found = known.classes.corner_class[node.corners]
            edges = known.classes.edge_image[found % UPRIGHT, node.edges]
            node.entry = found // UPRIGHT * ORDERINGS + edges
            prefetch(known.phase2, node.entry >> 3 if known.is_near else node.entry)
        else:
            node.entry = 0
            prefetch(known.tables.corner_slice_entry, node.slice * ORDERINGS + node.corners)
            prefetch(known.tables.edge_slice_entry, node.slice * ORDERINGS + node.edges)


@inline
def _least_distance(known: Known, entry: int) -> int:
    return least_phase2(known.phase2, entry) if known.is_near else signed(known.phase2[entry])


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
    moves = promising(tables.subgroup_of_faces, with_corners, to_go)
    return moves & promising(tables.subgroup_of_faces, with_edges, to_go)


@inline
def list_phase2_steps(
    known: Known, share: Record, job: Record, answers: Array, space: Record, to_go: int
) -> int:
    """Take a batch off the top level, write down any solution in it, and list the moves to make."""
    tables, level = known.tables, space.subgroup_height - 1
    span = space.subgroup_spans[level]
    start = span.start
    span.start = min(start + BATCH, span.end)
    may_follow = tables.subgroup_after if level else tables.subgroup_openers
    length = share.pre_length + level + share.depth
    for index in range(start, span.start):
        node = space.subgroup_nodes[level, index]
        moves = 0
        if _least_distance(known, node.entry) <= to_go:
            if node.corners | node.edges | node.slice:
                moves = _phase2_moves(tables, node, to_go) & may_follow[node.move]
            elif job.collects or shared_min(job.shared, LIMIT, length - 1) >= length:
                _write_answer(tables, share, space, index, answers[space.job + space.collected])
                space.collected += job.collects
        space.masks[index - start] = moves
    return list_moves(space.steps, space.masks, start, span.start)


@inline
def make_phase2_children(tables: Record, space: Record, count: int) -> None:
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
