"""Both phases in the kernel: expanding a batch of nodes, and pruning their children."""

from __future__ import annotations

from typing import NamedTuple

from untwist.engine.intrinsics import prefetch, shared_min
from untwist.engine.kernels import Array, Record, inline, signed, unsigned
from untwist.engine.vectors import differences, load, store, word
from untwist.search.batches import MOVE_BITS, MOVE_MASK, list_branches, take_batch
from untwist.search.cube3.coordinates import FLIPS
from untwist.search.cube3.cubie import (
    CORNER_WORD,
    EDGE_WORD,
    compose,
    orientations,
    perm_coordinate,
)
from untwist.search.cube3.face_turns import NO_MOVE
from untwist.solvers.any_metric.records import BATCH, MOST_GROUPS
from untwist.solvers.two_phase.near_table import entry_rank, prefetch_bitmap
from untwist.solvers.two_phase.records import LIMIT
from untwist.solvers.two_phase.sym_coordinates import TWIST_BITS, phase1_entry, phase2_entry

# From inside the subgroup, the only ways back in so few moves are those of phase 2.
_IDLE_DETOUR = 2
_ANY_MOVE = -1


class Setting(NamedTuple):
    """All that the kernel reads while it is on one work unit."""

    tables: Record
    near: Record
    phase1: Array
    phase2: Array
    configs: Array
    job: Record
    unit: Record
    #: The most that a solution may cost, with the unit's margin.
    limit: int


@inline
def _promising_moves(setting: Setting, node: Record, to_go: int) -> int:
    """As in `extended_pruning`, for an entry of any width, and with the symmetry undone."""
    tables, phase1 = setting.tables, setting.phase1
    entry = signed(phase1[node.entry, 0])
    if phase1.shape[1] > 1:
        entry |= signed(phase1[node.entry, 1]) << 32
    distance = entry >> (tables.count + tables.groups)
    groups = (entry >> tables.count) & ((1 << tables.groups) - 1)
    closer = entry & (tables.moves_of_groups[groups] if tables.groups <= MOST_GROUPS else groups)
    with_slack = ~(entry ^ closer) if to_go == distance + 1 else _ANY_MOVE
    seen = closer if to_go == distance else with_slack
    moves = 0
    for byte in range((tables.count + 7) >> 3):
        moves |= tables.moves_back[node.symmetry, byte, (seen >> (8 * byte)) & 255]
    return 0 if (to_go < distance) | ((distance == 0) & (to_go <= _IDLE_DETOUR)) else moves


@inline
def expand_batch(setting: Setting, stack: Record) -> int:
    """Take a batch off the top level, and list the moves worth taking from it."""
    level = stack.height - 1
    (start, stop), to_go = take_batch(stack, BATCH), setting.unit.depth - level
    firsts = _ANY_MOVE if level else setting.unit.first_moves
    for index in range(start, stop):
        node = stack.nodes[level, stack.kept[level, index]]
        moves = _promising_moves(setting, node, to_go) if to_go > 0 else setting.tables.in_phase2
        moves &= setting.tables.allowed[node.state] & setting.configs[node.config].possible
        stack.masks[index - start] = moves & firsts
    return list_branches(stack.branches, stack.masks, start, stop)


@inline
def make_children(setting: Setting, stack: Record, count: int) -> int:
    """Return how many were made: those that are not too dear already."""
    tables, unit, level = setting.tables, setting.unit, stack.height
    to_go, most, made = unit.depth - level, setting.limit, 0
    if to_go >= 0 and unit.is_guided:
        most = min(most, unit.iteration - setting.job.heuristic[0, to_go])
    for index in range(count):
        move, parent = stack.branches[index] & MOVE_MASK, stack.branches[index] >> MOVE_BITS
        parent = stack.kept[level - 1, parent]
        node, child = stack.nodes[level - 1, parent], stack.nodes[level, unsigned(made)]
        config = setting.configs[node.config]
        store(child.cube, compose(tables.cubie, load(node.cube), load(tables.cubes[move])))
        cost = child.cost = node.cost + config.cost[move]
        child.config = config.next[move]
        child.parent = parent
        child.move = move
        child.state = tables.next_state[node.state, move]
        child.length = node.length + tables.lengths[move]
        made += cost <= most
    return made


@inline
def prune_phase1(setting: Setting, stack: Record, count: int, to_go: int) -> int:
    """Find the new level's entries, a cache miss at a time. Return how many nodes are kept."""
    near, nodes, kept = setting.near, stack.nodes[stack.height], stack.kept[stack.height]
    for index in range(count):
        flip, twist, slice_ = orientations(setting.tables.cubie, load(nodes[index].cube))
        prefetch(near.classes.flip_slice_class, slice_ * FLIPS + flip)
        stack.keys[index] = ((slice_ * FLIPS + flip) << TWIST_BITS) | twist
    for index in range(count):
        node, key = nodes[index], stack.keys[index]
        twist = key & ((1 << TWIST_BITS) - 1)
        node.entry, node.symmetry = phase1_entry(near.classes, key >> TWIST_BITS, twist)
        prefetch_bitmap(near, node.entry)
    may_be_far, total = to_go > setting.tables.radius, 0
    for index in range(count):
        number = nodes[index].entry = entry_rank(near, nodes[index].entry)
        prefetch(setting.phase1, number * setting.phase1.shape[1])
        kept[unsigned(total)] = index
        total += may_be_far | (number != 0)
    return total


@inline
def _offer(setting: Setting, stack: Record, index: int, pre_moves: Array) -> None:
    """Follow a solved node's parents back, add the pre-moves, and keep it if it is cheap enough."""
    found, unit, job = stack.found[stack.found_count], setting.unit, setting.job
    node = stack.nodes[stack.height, index]
    cost, config = signed(node.cost), node.config
    for level in range(stack.height - 1, -1, -1):
        found.moves[level] = node.move
        node = stack.nodes[level, node.parent]
    cost -= node.cost
    for place in range(unit.pre_length):
        move = found.moves[stack.height + place] = pre_moves[node.parent].moves[place]
        cost += setting.configs[config].cost[move]
        config = setting.configs[config].next[move]
    cost += setting.configs[config].finish
    found.cost, found.direction, found.count = cost, node.move, stack.height + unit.pre_length
    stack.found_count += cost - unit.margin <= shared_min(job.shared, LIMIT, cost - job.granularity)


@inline
def prune_phase2(setting: Setting, stack: Record, count: int, pre_moves: Array) -> int:
    """Write down the new level's solutions. Return how many of its other nodes are kept."""
    cubie, classes, unit = setting.tables.cubie, setting.near.classes, setting.unit
    nodes, kept, job = stack.nodes[stack.height], stack.kept[stack.height], setting.job
    for index in range(count):
        cube = load(nodes[index].cube)
        corners = perm_coordinate(cubie, word(cube, CORNER_WORD))
        edges = perm_coordinate(cubie, word(cube, EDGE_WORD))
        stack.keys[index] = phase2_entry(classes, corners, edges)
        prefetch(setting.phase2, stack.keys[index] >> 1)
    total = 0
    for index in range(count):
        node, entry = nodes[index], stack.keys[index]
        distance = setting.tables.levels[(setting.phase2[entry >> 1] >> (4 * (entry & 1))) & 15]
        least = node.cost + job.heuristic[1, distance] * unit.is_guided
        is_kept = (node.length + distance <= unit.longest) & (least <= setting.limit)
        if distance == 0 and not differences(load(node.cube), load(cubie.moves[NO_MOVE])):
            _offer(setting, stack, index, pre_moves)
            is_kept = False
        kept[unsigned(total)] = index
        total += is_kept
    return total
