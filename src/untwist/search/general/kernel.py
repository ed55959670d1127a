"""The kernel that visits every canonical sequence of one length, depth-first over batches.

It has two uses. From the goal, it fills a Bloom filter with each state and its depth. From the
scrambled puzzle, it drops every node that the filter has not seen at the depth that is left. A
filter can only err by letting a node through, so no solution is lost.

All threads search the first levels alike, and share out the batches of the *split* level.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np

from untwist.engine.intrinsics import prefetch, shared_add, shared_or
from untwist.engine.kernels import Array, Record, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.vectors import WIDTH
from untwist.limits import MAX_PUZZLE_MOVES
from untwist.search.batches import gather, push, take_batch
from untwist.search.bloom import bits_of, holds, word_of
from untwist.search.general.shuffles import (
    RECIPE,
    are_equal,
    digest,
    finished,
    make_move,
    make_small_move,
)

DEEPEST = 200
#: Children made from one batch.
ROOM = MAX_PUZZLE_MOVES
FINISHED = -1
#: In place of a filter's radius, while the search fills it.
FILLING = -1
_MOVE_BITS = 16
_MOVE_MASK = (1 << _MOVE_BITS) - 1

#: A move is left out while its face is banned, unless it repeats the last and may do so.
CANONICAL_RULE = np.dtype([("face_bit", "i8"), ("commuting", "i8"), ("most_in_a_row", "i8")])
NODE = np.dtype(
    [("banned", "i8"), ("slot", "u2"), ("parent", "u2"), ("move", "u2"), ("in_a_row", "u2")]
)
STACK = np.dtype(
    [
        ("depth", "i8"),
        ("split", "i8"),
        ("batch", "i8"),  # nodes expanded together
        ("radius", "i8"),  # the filter's
        ("height", "i8"),
        ("batches_seen", "i8"),
        ("ticket", "i8"),
        ("visited", "i8"),
        ("starts", "u4", DEEPEST + 1),
        ("ends", "u4", DEEPEST + 1),
        ("branches", "u4", ROOM + 1),
        ("hashes", "i8", ROOM),
        ("places", "u4", ROOM),
        ("words", "i8", ROOM),
        ("is_kept", "u1", ROOM),
    ],
    align=True,
)


@inline
def _list_branches(rules: Array, nodes: Array, stack: Record, start: int, stop: int) -> int:
    count = 0
    for index in range(start, stop):
        node = nodes[index]
        banned = node.banned
        may_repeat = 0 < node.in_a_row < rules[node.move].most_in_a_row
        again = node.move if may_repeat else -1
        for move in range(len(rules)):
            stack.branches[unsigned(count)] = (index << _MOVE_BITS) | move
            count += ((rules[move].face_bit & banned) == 0) | (move == again)
    return count


@inline
def _make_states(
    recipe: Record, picks: Array, nodes: Array, states: Array, stack: Record, count: int, salt: int
) -> None:
    """A move that changes nothing is never part of a solution, and is not kept."""
    vectors, first = signed(recipe.vectors), signed(stack.height) * ROOM
    for index in range(count):
        source = (first - ROOM + nodes[stack.branches[index] >> _MOVE_BITS].slot) * vectors * WIDTH
        move, target = stack.branches[index] & _MOVE_MASK, (first + index) * vectors * WIDTH
        if vectors == 1:
            total, has_changed = make_small_move(1, picks, move, states, source, target)
        elif vectors == 2:
            total, has_changed = make_small_move(2, picks, move, states, source, target)
        else:
            total, has_changed = make_move(recipe, picks, move, states, source, target)
        stack.hashes[index], stack.is_kept[index] = total, has_changed
    for index in range(count):
        stack.hashes[index] = finished(stack.hashes[index], salt)


@inline
def _probe_filter(words: Array, stack: Record, count: int) -> None:
    for index in range(count):
        stack.places[index] = word_of(stack.hashes[index], len(words))
    for index in range(count):
        prefetch(words, stack.places[index])
    gather(words, stack.places, stack.words, count)
    if stack.radius == FILLING:
        for index in range(count):
            shared_or(words, stack.places[index], bits_of(stack.hashes[index]))
    else:
        for index in range(count):
            stack.is_kept[index] &= holds(stack.words[index], stack.hashes[index])


@inline
def _make_nodes(rules: Array, parents: Array, children: Array, stack: Record, count: int) -> int:
    kept = 0
    for index in range(count):
        if stack.is_kept[index]:
            move = stack.branches[index] & _MOVE_MASK
            parent = parents[stack.branches[index] >> _MOVE_BITS]
            child, rule = children[kept], rules[move]
            earlier_faces = rule.face_bit - 1
            child.banned = ((parent.banned | earlier_faces) & rule.commuting) | rule.face_bit
            child.slot = index
            child.parent = stack.branches[index] >> _MOVE_BITS
            child.move = move
            child.in_a_row = parent.in_a_row + 1 if move == parent.move else 1
            kept += 1
    return kept


@inline
def _write_answers(
    recipe: Record,
    goal: Array,
    nodes: Array,
    states: Array,
    stack: Record,
    count: int,
    answers: Array,
) -> int:
    """Each is the number of its start, and then its moves."""
    found = 0
    for index in range(count):
        at = (stack.depth * ROOM + nodes[stack.depth, index].slot) * recipe.vectors * WIDTH
        if are_equal(recipe, states, at, goal, 0):
            place = index
            for level in range(stack.depth, 0, -1):
                answers[found, level] = nodes[level, place].move
                place = nodes[level, place].parent
            answers[found, 0] = place
            found += 1
    return found


@inline
def _is_own_batch(stack: Record, next_ticket: Array) -> bool:
    if stack.ticket < stack.batches_seen:
        stack.ticket = shared_add(next_ticket, 0, 1)
    stack.batches_seen += 1
    is_own: bool = stack.ticket == stack.batches_seen - 1
    return is_own


@kernel
def search(
    recipes: Annotated[Array, reads(RECIPE)],
    picks: Annotated[Array, reads(np.uint8)],
    rules: Annotated[Array, reads(CANONICAL_RULE)],
    goal: Annotated[Array, reads(np.uint8)],
    words: Annotated[Array, writes(np.int64)],
    next_ticket: Annotated[Array, writes(np.int64)],
    stacks: Annotated[Array, writes(STACK)],
    nodes: Annotated[Array, writes(NODE, 2)],
    states: Annotated[Array, writes(np.uint8)],
    answers: Annotated[Array, writes(np.uint16, 2)],
    budget: int,
) -> int:
    """Return how many answers were written, or FINISHED."""
    recipe, stack = recipes[0], stacks[0]
    is_filling = stack.radius == FILLING
    found = 0
    while stack.height and budget > 0 and not found:
        level, to_go = stack.height - 1, stack.depth - stack.height
        start, stop = take_batch(stack, stack.batch)
        budget -= 1
        if start == stop:
            stack.height = level
            continue
        if level == stack.split and not _is_own_batch(stack, next_ticket):
            continue

        count = _list_branches(rules, nodes[level], stack, start, stop)
        distance_from_goal = stack.height if is_filling else to_go
        _make_states(recipe, picks, nodes[level], states, stack, count, distance_from_goal)
        if is_filling or 0 < to_go <= stack.radius:
            _probe_filter(words, stack, count)
        budget -= count
        stack.visited += count
        if is_filling and not to_go:
            continue

        count = _make_nodes(rules, nodes[level], nodes[stack.height], stack, count)
        if to_go:
            push(stack, count)
        else:
            found = _write_answers(recipe, goal, nodes, states, stack, count, answers)
    return found if stack.height else FINISHED


@kernel
def least_depth(
    recipes: Annotated[Array, reads(RECIPE)],
    words: Annotated[Array, reads(np.int64)],
    starts: Annotated[Array, reads(np.uint8, 2)],
    radius: int,
) -> int:
    """The least from 1 at which the filter has one of the starts, or else one past its radius."""
    for depth in range(1, radius + 1):
        for start in range(len(starts)):
            hashed = finished(digest(recipes[0], starts[start], 0), depth)
            if holds(words[word_of(hashed, len(words))], hashed):
                return depth
    return radius + 1
