"""Depth-first search over batches of nodes, as the kernels do it.

A search waits on memory, not on arithmetic. So a kernel takes a batch of nodes from one level,
makes all their children and prefetches the children's pruning entries before it reads any. An array
of nodes for each level is the whole stack, so a kernel can return after any batch and resume.

A `stack` is a record with `height` levels in use. Nodes `starts` to `ends` of each still wait.
"""

from __future__ import annotations

from untwist.engine.intrinsics import count_ones, trailing_zeros
from untwist.engine.kernels import Array, Record, inline, signed, unsigned

#: A *branch* is a child that is not yet made: its parent's number, above these bits of a move.
MOVE_BITS = 8
MOVE_MASK = (1 << MOVE_BITS) - 1
#: `list_branches` may write this far past the end of its list.
_SLACK = 3


@inline
def push(stack: Record, count: int) -> None:
    """Make the nodes just written the top level."""
    stack.starts[stack.height] = 0
    stack.ends[stack.height] = count
    stack.height += 1


@inline
def is_top_spent(stack: Record) -> bool:
    is_spent: bool = stack.starts[stack.height - 1] == stack.ends[stack.height - 1]
    return is_spent


@inline
def take_batch(stack: Record, size: int) -> tuple[int, int]:
    """The numbers of the top level's next nodes, as a start and a stop."""
    level = stack.height - 1
    start = stack.starts[level]
    stack.starts[level] = min(start + size, stack.ends[level])
    return start, stack.starts[level]


@inline
def gather(table: Array, places: Array, values: Array, count: int) -> None:
    """Read so many places. In a loop with nothing else to do, many cache misses overlap.

    Prefetching is not enough, as a processor drops prefetches that come faster than memory answers.
    """
    for index in range(count):
        values[index] = table[unsigned(places[index])]


@inline
def list_branches(branches: Array, masks: Array, start: int, stop: int) -> int:
    """A branch for each move in the masks of nodes `start` to `stop`. Return how many.

    This is a pass of its own because a store whose address waits on a table read can hold up
    every later read. Most nodes have few moves, so three are written whatever the mask holds,
    which saves a misprediction.
    """
    count = 0
    for node in range(start, stop):
        moves = signed(masks[unsigned(node - start)])
        place = count
        count += count_ones(moves)
        while True:
            for extra in range(_SLACK):
                branches[unsigned(place + extra)] = (node << MOVE_BITS) | trailing_zeros(moves)
                moves &= moves - 1
            place += _SLACK
            if not moves:
                break
    return count
