"""Identical pieces that a chain tells apart. Any of them may still take another's part."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Monitor
from untwist.solvers.stages.points import Partition, Places
from untwist.solvers.stages.table import Table

_MOST_SWAPS, _ROUNDS = 40, 2


def are_solvable(
    tables: Sequence[Table], colours: Partition, states: Places, monitor: Monitor
) -> NDArray[np.bool_]:
    ends = states.copy()
    for table in tables:
        table.descend(ends, monitor, is_shortest=False)
    return np.asarray((colours[ends] == colours).all(axis=1))


def swaps_for(
    tables: Sequence[Table], colours: Partition, parted: Partition, monitor: Monitor
) -> Places:
    """Exchanges of the first table's points with others alike, which keep a state solvable."""
    points = np.arange(len(colours), dtype=np.uint16)
    is_open = (tables[0].images != points).any(axis=0)
    pairs = [
        [home, other]
        for home in tables[0].tracked.homes
        for other in np.flatnonzero(is_open & (colours == colours[home]) & (parted != parted[home]))
    ][:_MOST_SWAPS]
    swaps = np.tile(points, (len(pairs), 1))
    for swap, pair in zip(swaps, pairs, strict=True):
        swap[pair] = pair[::-1]
    return swaps[are_solvable(tables, parted, swaps, monitor)] if pairs else swaps


def relabel(states: Places, table: Table, swaps: Places) -> None:
    """Make each exchange that brings a state nearer in the table."""
    homes = table.tracked.homes
    distances = table.distances_of(states[:, homes])
    for swap in list(swaps) * _ROUNDS:
        swapped = table.distances_of(states[:, swap[homes]])
        rows, moved = (
            np.flatnonzero(swapped < distances),
            np.flatnonzero(swap != np.arange(len(swap))),
        )
        states[rows[:, None], moved] = states[rows[:, None], swap[moved]]
        distances[rows] = swapped[rows]
