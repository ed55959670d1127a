"""How many states lie at each distance from solved."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from os import PathLike

from untwist.api.request import memory_in_bytes
from untwist.engine.cache import free_memory, in_words
from untwist.engine.monitor import Cancel, Monitor, Progress
from untwist.engine.workers import thread_count
from untwist.errors import InputError
from untwist.puzzle.costs import MoveList, generators_for
from untwist.puzzle.puzzle import Puzzle
from untwist.search.general.complete import complete_table
from untwist.search.general.explore import Exploration, bytes_per_state
from untwist.search.general.shuffles import shuffles_for
from untwist.search.general.space import Projection, Space

_USUAL_MEMORY = "2GB"
_FEW_STATES = 200_000


def census(
    puzzle: str | PathLike[str] | Puzzle,
    *,
    moves: MoveList | None = None,
    metric: str = "htm",
    max_depth: int | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> list[int]:
    """The number of states at distance 0, 1, 2 and so on, up to `max_depth` if that is given."""
    if max_depth is not None and not (isinstance(max_depth, int) and max_depth >= 0):
        raise InputError(f"the greatest depth is a whole number from 0 up, not {max_depth!r}")
    puzzle, monitor, threads = Puzzle.load(puzzle), Monitor(progress, cancel), thread_count(threads)
    limit = memory_in_bytes(_USUAL_MEMORY if memory is None else memory)
    limit = min(limit, free_memory() or limit)
    space = Space(generators_for(puzzle.definition, moves, metric), puzzle.definition.solved)
    states = float(min(puzzle.size(moves=moves), 10**300))
    if max_depth is not None:
        states = min(states, 2 * sum(map(space.sequences, range(min(max_depth, 1000) + 1))))
    table = complete_table(space, limit, limit, monitor) if states > _FEW_STATES else None
    if table and table.fill(threads, monitor, max_depth):
        return table.counts()
    return _explored(space, states, limit, max_depth, monitor)


def _explored(
    space: Space, states: float, limit: int, max_depth: int | None, monitor: Monitor
) -> list[int]:
    projection = Projection(space.aspects, space.generators, space.goal)
    shuffles = shuffles_for(projection.permutations)
    capacity = min(int(limit / bytes_per_state(shuffles)), 1 << 30)
    advice = "give a smaller --max-depth or more --memory"
    if states > capacity and max_depth is None:
        raise InputError(f"that many states do not fit in {in_words(limit)}; give a --max-depth")
    start = projection.bytes_of(space.goal)
    found = Exploration(
        shuffles, len(projection.permutations), start, int(min(states, capacity)), False
    )
    counts = [1]
    try:
        for count in islice(found.levels(monitor), max_depth and min(max_depth, 1 << 60)):
            counts.append(count)
            monitor.tell(f"Counting distance {len(counts)}", 0, None)
    except MemoryError:
        raise InputError(
            f"only distances up to {len(counts) - 1} fit in {in_words(limit)} "
            f"({', '.join(map(str, counts))}); {advice}"
        ) from None
    return counts
