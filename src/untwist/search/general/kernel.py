"""The kernel that walks every move sequence of one length, depth-first over batches.

It has two uses. From the goal, it fills a Bloom filter with each state and its depth. From the
scrambled puzzle, it drops every node that the filter has not seen at the depth that is left. A
filter can only err by letting a node through, so no solution is lost.

All threads walk the first levels alike, and share out the batches of the *split* level.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.intrinsics import prefetch, shared_add, shared_or
from untwist.engine.kernels import Array, Record, inline, kernel, reads, unsigned, writes
from untwist.engine.vectors import WIDTH
from untwist.limits import MAX_PUZZLE_MOVES
from untwist.search.general.shuffles import LOW_HALF, RECIPE, are_equal, finished, make_move

DEEPEST = 200
#: Children made in one step.
ROOM = MAX_PUZZLE_MOVES
FINISHED = -1
#: In place of a filter's radius, while the walk fills it.
FILLING = -1
_MOVE_BITS = 16
_MOVE_MASK = (1 << _MOVE_BITS) - 1

#: A move is left out while its face is banned, unless it repeats the last and may do so.
RULE = np.dtype([("face_bit", "i8"), ("commuting", "i8"), ("most_in_a_row", "i8")])
NODE = np.dtype(
    [("banned", "i8"), ("slot", "u2"), ("parent", "u2"), ("move", "u2"), ("in_a_row", "u2")]
)
WALK = np.dtype(
    [
        ("depth", "i8"),
        ("split", "i8"),
        ("batch", "i8"),  # nodes expanded in one step
        ("radius", "i8"),  # the filter's
        ("height", "i8"),
        ("batches_seen", "i8"),
        ("ticket", "i8"),
        ("visited", "i8"),
        ("starts", "u4", DEEPEST + 1),
        ("ends", "u4", DEEPEST + 1),
        ("steps", "u4", ROOM + 1),
        ("hashes", "i8", ROOM),
        ("is_kept", "u1", ROOM),
    ],
    align=True,
)


@inline
def _word_of(words: Array, hashed: int) -> int:
    return (((hashed >> 32) & LOW_HALF) * len(words)) >> 32


@inline
def _bits_of(hashed: int) -> int:
    """Four bits of one word, so that a test costs one cache miss."""
    bits = 0
    for shift in range(0, 24, 6):
        bits |= 1 << ((hashed >> shift) & 63)
    return bits


@inline
def _list_steps(rules: Array, nodes: Array, walk: Record, start: int, stop: int) -> int:
    count = 0
    for index in range(start, stop):
        node = nodes[index]
        banned = node.banned
        may_repeat = 0 < node.in_a_row < rules[node.move].most_in_a_row
        again = node.move if may_repeat else -1
        for move in range(len(rules)):
            walk.steps[unsigned(count)] = (index << _MOVE_BITS) | move
            count += ((rules[move].face_bit & banned) == 0) | (move == again)
    return count


@inline
def _make_states(
    recipe: Record, picks: Array, nodes: Array, states: Array, walk: Record, count: int, salt: int
) -> None:
    """A move that changes nothing is never part of a solution, and is not kept."""
    width = recipe.vectors * WIDTH
    for index in range(count):
        source = (walk.height - 1) * ROOM + nodes[walk.steps[index] >> _MOVE_BITS].slot
        move, target = walk.steps[index] & _MOVE_MASK, walk.height * ROOM + index
        total, has_changed = make_move(recipe, picks, move, states, source * width, target * width)
        walk.hashes[index] = finished(total, salt)
        walk.is_kept[index] = has_changed


@inline
def _meet_filter(words: Array, walk: Record, count: int) -> None:
    for index in range(count):
        prefetch(words, _word_of(words, walk.hashes[index]))
    for index in range(count):
        place, bits = _word_of(words, walk.hashes[index]), _bits_of(walk.hashes[index])
        if walk.radius == FILLING:
            shared_or(words, place, bits)
        else:
            walk.is_kept[index] &= (words[unsigned(place)] & bits) == bits


@inline
def _make_nodes(rules: Array, parents: Array, children: Array, walk: Record, count: int) -> int:
    kept = 0
    for index in range(count):
        if walk.is_kept[index]:
            move = walk.steps[index] & _MOVE_MASK
            parent = parents[walk.steps[index] >> _MOVE_BITS]
            child, rule = children[kept], rules[move]
            earlier_faces = rule.face_bit - 1
            child.banned = ((parent.banned | earlier_faces) & rule.commuting) | rule.face_bit
            child.slot = index
            child.parent = walk.steps[index] >> _MOVE_BITS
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
    walk: Record,
    count: int,
    answers: Array,
) -> int:
    """Each is the number of its start, and then its moves."""
    found = 0
    for index in range(count):
        at = (walk.depth * ROOM + nodes[walk.depth, index].slot) * recipe.vectors * WIDTH
        if are_equal(recipe, states, at, goal, 0):
            place = index
            for level in range(walk.depth, 0, -1):
                answers[found, level] = nodes[level, place].move
                place = nodes[level, place].parent
            answers[found, 0] = place
            found += 1
    return found


@inline
def _is_own_batch(walk: Record, next_ticket: Array) -> bool:
    if walk.ticket < walk.batches_seen:
        walk.ticket = shared_add(next_ticket, 0, 1)
    walk.batches_seen += 1
    is_own: bool = walk.ticket == walk.batches_seen - 1
    return is_own


@inline
def _push(walk: Record, count: int) -> None:
    """Make the nodes just written the top level."""
    walk.starts[walk.height] = 0
    walk.ends[walk.height] = count
    walk.height += 1


@kernel(
    reads(RECIPE),
    reads(np.uint8),
    reads(RULE),
    reads(np.uint8),
    writes(np.int64),
    writes(np.int64),
    writes(WALK),
    writes(NODE, 2),
    writes(np.uint8),
    writes(np.uint16, 2),
)
def walk_on(
    recipes: Array,
    picks: Array,
    rules: Array,
    goal: Array,
    words: Array,
    next_ticket: Array,
    walks: Array,
    nodes: Array,
    states: Array,
    answers: Array,
    budget: int,
) -> int:
    """Return how many answers were written, or FINISHED."""
    recipe, walk = recipes[0], walks[0]
    is_filling = walk.radius == FILLING
    found = 0
    while walk.height and budget > 0 and not found:
        level, to_go = walk.height - 1, walk.depth - walk.height
        start = walk.starts[level]
        stop = walk.starts[level] = min(start + walk.batch, walk.ends[level])
        budget -= 1
        if start == stop:
            walk.height = level
            continue
        if level == walk.split and not _is_own_batch(walk, next_ticket):
            continue

        count = _list_steps(rules, nodes[level], walk, start, stop)
        distance_from_goal = walk.height if is_filling else to_go
        _make_states(recipe, picks, nodes[level], states, walk, count, distance_from_goal)
        if is_filling or 0 < to_go <= walk.radius:
            _meet_filter(words, walk, count)
        budget -= count
        walk.visited += count
        if is_filling and not to_go:
            continue

        count = _make_nodes(rules, nodes[level], nodes[walk.height], walk, count)
        if to_go:
            _push(walk, count)
        else:
            found = _write_answers(recipe, goal, nodes, states, walk, count, answers)
    return found if walk.height else FINISHED
