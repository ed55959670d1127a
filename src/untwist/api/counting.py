"""How many states lie at each distance from solved."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from os import PathLike
from typing import SupportsIndex

from untwist.advice import advice
from untwist.api.options import memory_in_bytes
from untwist.core.group import Allowance, Undecided
from untwist.core.move_set import MoveList, move_set_for
from untwist.core.puzzle import Puzzle, puzzle_for
from untwist.engine.cache import free_memory, in_words
from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.engine.workers import thread_count
from untwist.errors import InputError, whole_number
from untwist.search.general.breadth_first import BreadthFirstSearch, bytes_per_state
from untwist.search.general.complete import empty_table, patterns_to_number
from untwist.search.general.shuffles import shuffles_for
from untwist.search.general.space import Projection, Space

_USUAL_MEMORY = "2GB"
_FEW_STATES = 200_000


def census(
    puzzle: str | PathLike[str] | Puzzle,
    *,
    moves: MoveList | None = None,
    metric: str = "htm",
    max_depth: SupportsIndex | None = None,
    memory: SupportsIndex | str | None = None,
    threads: SupportsIndex | None = None,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
) -> list[int]:
    """The number of states at distance 0, 1, 2 and so on, up to `max_depth` if that is given."""
    deepest = None if max_depth is None else whole_number(max_depth, "the greatest depth", least=0)
    definition, monitor = puzzle_for(puzzle).definition, Monitor(progress, cancel)
    count = thread_count(threads)
    limit = memory_in_bytes(_USUAL_MEMORY if memory is None else memory)
    limit = min(limit, free_memory())
    space = Space(move_set_for(definition, moves, metric), definition.solved)
    states = _most_states(space, deepest, Allowance(monitor.check, limit))
    if states > _FEW_STATES and (patterns := patterns_to_number(space, limit, limit)):
        table = empty_table(space, patterns, limit, limit, monitor)
        if table and table.fill(count, monitor, "counting", deepest):
            return table.counts()
    return _explored(space, states, limit, deepest, monitor)


def _most_states(space: Space, max_depth: int | None, allowance: Allowance) -> float:
    most = 1e300
    if max_depth is not None:
        most = min(most, 2 * sum(map(space.sequences, range(min(max_depth, 1000) + 1))))
    if most > _FEW_STATES:
        with suppress(Undecided):
            most = min(most, space.move_set.group(allowance).state_count(space.goal, allowance))
    return most


def _explored(
    space: Space, states: float, limit: int, max_depth: int | None, monitor: Monitor
) -> list[int]:
    projection = Projection(space.patterns, space.move_set, space.goal)
    shuffles = shuffles_for(projection.permutations)
    capacity = min(int(limit / bytes_per_state(shuffles)), 1 << 30)
    if states > capacity and max_depth is None:
        raise InputError(
            f"that many states do not fit in {in_words(limit)}" + advice("; give a {max_depth}")
        )
    start = projection.bytes_of(space.goal)
    found = BreadthFirstSearch(
        shuffles, len(projection.permutations), start, int(min(states, capacity)), False
    )
    counts = [1]
    try:
        for count in islice(found.levels(monitor), max_depth and min(max_depth, 1 << 60)):
            counts.append(count)
            monitor.tell("counting", f"Counting distance {len(counts)}")
    except MemoryError:
        raise InputError(
            f"only distances up to {len(counts) - 1} fit in {in_words(limit)} "
            f"({', '.join(map(str, counts))})"
            + advice("; give a smaller {max_depth} or more {memory}")
        ) from None
    return counts
