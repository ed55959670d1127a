"""Phase 2 in the kernel: from a cube in the subgroup to a written answer."""

from __future__ import annotations

from untwist.engine.intrinsics import prefetch, shared_min
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
from untwist.engine.vectors import differences, load, shuffle, store
from untwist.search.batches import MOVE_BITS, MOVE_MASK, gather, list_branches, push, take_batch
from untwist.search.bloom import holds, word_of
from untwist.search.cube3.face_turns import NO_MOVE
from untwist.solvers.two_phase.filters import hash_of
from untwist.solvers.two_phase.records import BATCH2, FILTER_RADIUS, LIMIT, LONGEST_TAIL
from untwist.solvers.two_phase.tails import move_at


@inline
def push_phase2(tables: Record, stack: Record, count: int, to_go: int) -> None:
    """Of the nodes just written, make those that may be solved in time the top level."""
    nodes, kept = stack.nodes2[stack.phase2.height], count
    if to_go <= FILTER_RADIUS:
        first, kept = tables.filter_starts[to_go], 0
        words = tables.filter_starts[to_go + 1] - first
        for index in range(count):
            stack.hashes[index] = hash_of(tables, load(nodes[index].cube))
            stack.entries[index] = first + word_of(stack.hashes[index], words)
            prefetch(tables.filters, stack.entries[index])
        gather(tables.filters, stack.entries, stack.words, count)
        for index in range(count):
            if holds(stack.words[index], stack.hashes[index]):
                nodes[unsigned(kept)] = nodes[index]
                kept += 1
    push(stack.phase2, kept)


@inline
def _write_answer(unit: Record, stack: Record, index: int, answer: Record) -> None:
    """Follow the parents of a solved node back through both phases, and add the pre-moves."""
    end = unit.depth + stack.phase2.height - 1
    node = stack.nodes2[stack.phase2.height - 1, index]
    for level in range(stack.phase2.height - 2, -1, -1):
        answer.moves[unit.depth + level] = node.move
        node = stack.nodes2[level, node.parent]
    searched = max(0, unit.depth - LONGEST_TAIL)
    for place in range(searched, unit.depth):
        move = move_at(node.tail, place - searched)
        answer.moves[place] = node.move if place == unit.depth - 1 else move
    index = node.parent
    for level in range(searched, 0, -1):
        answer.moves[level - 1] = stack.nodes1[level, index].move
        index = stack.nodes1[level, index].parent
    root = stack.nodes1[0, index]
    for place in range(unit.pre_length):
        answer.moves[end + place] = move_at(root.parent, place)
    answer.moves[end] += 2 * node.is_twin
    answer.length = end + unit.pre_length
    answer.direction = root.direction
    answer.found = 1


@inline
def list_phase2_branches(
    tables: Record, unit: Record, job: Record, answers: Array, stack: Record, to_go: int
) -> int:
    """Take a batch off the top level, write down any solution in it, and list the moves to make."""
    level, (start, stop) = stack.phase2.height - 1, take_batch(stack.phase2, BATCH2)
    may_follow = tables.subgroup_after if level else tables.subgroup_openers
    length = unit.pre_length + level + unit.depth
    for index in range(start, stop):
        node = stack.nodes2[level, index]
        is_solved = not differences(load(node.cube), load(tables.cubie.moves[NO_MOVE]))
        if is_solved and (job.collects or shared_min(job.shared, LIMIT, length - 1) >= length):
            _write_answer(unit, stack, index, answers[stack.job + stack.collected])
            stack.collected += job.collects
        goes_on = (to_go > 0) & (job.collects | (not is_solved))
        stack.masks[index - start] = signed(may_follow[node.move]) * goes_on
    return list_branches(stack.branches, stack.masks, start, stop)


@inline
def make_phase2_children(tables: Record, stack: Record, count: int) -> None:
    parents, children = stack.nodes2[stack.phase2.height - 1], stack.nodes2[stack.phase2.height]
    for index in range(count):
        parent, move = stack.branches[index] >> MOVE_BITS, stack.branches[index] & MOVE_MASK
        child = children[index]
        store(child.cube, shuffle(load(parents[parent].cube), load(tables.cubie.moves[move])))
        child.parent = parent
        child.move = move
