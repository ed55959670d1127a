"""The kernel's work on one level: choosing steps, making nodes, and trying them on a table."""

from __future__ import annotations

from typing import NamedTuple

from untwist.engine.intrinsics import prefetch, shared_min
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
from untwist.engine.vectors import differences, load, store, word
from untwist.search.cube3.coordinates import FLIPS, ORDERINGS
from untwist.search.cube3.cube_kernels import (
    CORNER_WORD,
    EDGE_WORD,
    MOVE_BITS,
    MOVE_MASK,
    compose,
    list_moves,
    ordering,
    orientations,
)
from untwist.search.cube3.face_turns import NO_MOVE
from untwist.search.cube3.symmetry import UPRIGHT
from untwist.solvers.any_metric.records import (
    BATCH,
    MOST_GROUPS,
)
from untwist.solvers.two_phase.near_states import (
    hint_number,
    prefetch_directory,
    reduced_entry,
)
from untwist.solvers.two_phase.records import LIMIT, TWIST_BITS

# From inside the subgroup, the only ways back in so few steps are those of phase 2.
_IDLE_DETOUR = 2
_ANY_STEP = -1


class Setting(NamedTuple):
    """All that the kernel's steps read."""

    tables: Record
    near: Record
    hints: Array
    phase2: Array
    poses: Array
    quest: Record
    portion: Record
    #: The most that a solution may cost, with the portion's margin.
    limit: int


@inline
def _promising_steps(setting: Setting, node: Record, to_go: int) -> int:
    """As `hints.promising`, for a hint of any width, and back through the node's symmetry."""
    tables, hints = setting.tables, setting.hints
    hint = signed(hints[node.entry, 0])
    if hints.shape[1] > 1:
        hint |= signed(hints[node.entry, 1]) << 32
    distance = hint >> (tables.count + tables.groups)
    groups = (hint >> tables.count) & ((1 << tables.groups) - 1)
    closer = hint & (tables.steps_of_groups[groups] if tables.groups <= MOST_GROUPS else groups)
    with_slack = ~(hint ^ closer) if to_go == distance + 1 else _ANY_STEP
    seen = closer if to_go == distance else with_slack
    steps = 0
    for byte in range((tables.count + 7) >> 3):
        steps |= tables.steps_back[node.symmetry, byte, (seen >> (8 * byte)) & 255]
    return 0 if (to_go < distance) | ((distance == 0) & (to_go <= _IDLE_DETOUR)) else steps


@inline
def list_steps(setting: Setting, stack: Record) -> int:
    """Take a batch off the top level, and list the steps worth taking from it."""
    level = stack.height - 1
    start, to_go = stack.starts[level], setting.portion.depth - level
    stop = stack.starts[level] = min(start + BATCH, stack.ends[level])
    firsts = _ANY_STEP if level else setting.portion.first_steps
    for index in range(start, stop):
        node = stack.nodes[level, stack.kept[level, index]]
        steps = _promising_steps(setting, node, to_go) if to_go > 0 else setting.tables.in_phase2
        steps &= setting.tables.allowed[node.context] & setting.poses[node.pose].possible
        stack.masks[index - start] = steps & firsts
    return list_moves(stack.steps, stack.masks, start, stop)


@inline
def make_children(setting: Setting, stack: Record, count: int) -> int:
    """Return how many were made: those that are not too dear already."""
    tables, portion, level = setting.tables, setting.portion, stack.height
    to_go, most, made = portion.depth - level, setting.limit, 0
    if to_go >= 0 and portion.is_steered:
        most = min(most, portion.round - setting.quest.ahead[0, to_go])
    for index in range(count):
        step, parent = stack.steps[index] & MOVE_MASK, stack.steps[index] >> MOVE_BITS
        parent = stack.kept[level - 1, parent]
        node, child = stack.nodes[level - 1, parent], stack.nodes[level, unsigned(made)]
        pose = setting.poses[node.pose]
        store(child.cube, compose(tables.basics, load(node.cube), load(tables.cubes[step])))
        cost = child.cost = node.cost + pose.price[step]
        child.pose = pose.next[step]
        child.parent = parent
        child.step = step
        child.context = tables.next_context[node.context, step]
        child.length = node.length + tables.lengths[step]
        made += cost <= most
    return made


@inline
def sift_phase1(setting: Setting, stack: Record, count: int, to_go: int) -> int:
    """Find the new level's hints, a cache miss at a time. Return how many nodes are kept."""
    near, nodes, kept = setting.near, stack.nodes[stack.height], stack.kept[stack.height]
    for index in range(count):
        flip, twist, slice_ = orientations(setting.tables.basics, load(nodes[index].cube))
        prefetch(near.classes.flip_slice_class, slice_ * FLIPS + flip)
        stack.keys[index] = ((slice_ * FLIPS + flip) << TWIST_BITS) | twist
    for index in range(count):
        node, key = nodes[index], stack.keys[index]
        twist = key & ((1 << TWIST_BITS) - 1)
        node.entry, node.symmetry = reduced_entry(near.classes, key >> TWIST_BITS, twist)
        prefetch_directory(near, node.entry)
    may_be_unlisted, total = to_go > setting.tables.radius, 0
    for index in range(count):
        number = nodes[index].entry = hint_number(near, nodes[index].entry)
        prefetch(setting.hints, number * setting.hints.shape[1])
        kept[unsigned(total)] = index
        total += may_be_unlisted | (number != 0)
    return total


@inline
def _offer(setting: Setting, stack: Record, index: int, pre_steps: Array) -> None:
    """Follow a solved node's parents back, add the pre-steps, and keep it if it is cheap enough."""
    found, portion, quest = stack.found[stack.found_count], setting.portion, setting.quest
    node = stack.nodes[stack.height, index]
    cost, pose = signed(node.cost), node.pose
    for level in range(stack.height - 1, -1, -1):
        found.steps[level] = node.step
        node = stack.nodes[level, node.parent]
    cost -= node.cost
    for place in range(portion.pre_length):
        step = found.steps[stack.height + place] = pre_steps[node.parent].steps[place]
        cost += setting.poses[pose].price[step]
        pose = setting.poses[pose].next[step]
    cost += setting.poses[pose].finish
    found.cost, found.viewpoint, found.count = cost, node.step, stack.height + portion.pre_length
    stack.found_count += cost - portion.margin <= shared_min(
        quest.shared, LIMIT, cost - quest.granularity
    )


@inline
def sift_phase2(setting: Setting, stack: Record, count: int, pre_steps: Array) -> int:
    """Write down the new level's solutions. Return how many of its other nodes are kept."""
    basics, classes, portion = setting.tables.basics, setting.near.classes, setting.portion
    nodes, kept, quest = stack.nodes[stack.height], stack.kept[stack.height], setting.quest
    for index in range(count):
        cube = load(nodes[index].cube)
        found = classes.corner_class[ordering(basics, word(cube, CORNER_WORD))]
        edges = classes.edge_image[found % UPRIGHT, ordering(basics, word(cube, EDGE_WORD))]
        stack.keys[index] = found // UPRIGHT * ORDERINGS + edges
        prefetch(setting.phase2, stack.keys[index] >> 1)
    total = 0
    for index in range(count):
        node, entry = nodes[index], stack.keys[index]
        distance = setting.tables.levels[(setting.phase2[entry >> 1] >> (4 * (entry & 1))) & 15]
        least = node.cost + quest.ahead[1, distance] * portion.is_steered
        is_kept = (node.length + distance <= portion.longest) & (least <= setting.limit)
        if distance == 0 and not differences(load(node.cube), load(basics.moves[NO_MOVE])):
            _offer(setting, stack, index, pre_steps)
            is_kept = False
        kept[unsigned(total)] = index
        total += is_kept
    return total
