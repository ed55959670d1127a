"""Solutions with an early *run* are left to two-phase, which spares IDA* a third of its work.

A run is a few moves in a row that all lie in two-phase's subgroup for one axis, such as R2 U F2 D.
Read backwards, a solution with a run is a first phase, the run as a second phase, and then
pre-moves. Two-phase lists all of those far sooner than IDA* could, as it looks the run up and does
not search it. IDA* then skips every sequence that has one.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine.kernels import inline
from untwist.search.cube3.coordinates import bit_mask
from untwist.search.cube3.face_turns import ALL_MOVES, SUBGROUP
from untwist.search.cube3.symmetry import AXES, axis_rotations, move_images
from untwist.search.tracker import Tracker
from untwist.solvers.optimal.records import RUNS
from untwist.solvers.two_phase.schedule import listing_schedule
from untwist.solvers.two_phase.search import TwoPhaseSearch

ALL_AXES = (1 << AXES) - 1
#: Three times the nodes that a random cube takes for 12 moves outside the run, and their growth.
_MOST_NODES, _GROWTH = 130_000, 13.35


class Runs(NamedTuple):
    #: The moves in one: 3 or 4.
    length: int
    #: The most moves that come before it.
    latest: int
    #: A bit for each axis.
    axes: int = ALL_AXES

    def record(self, root_depth: int) -> NDArray[Any]:
        by_axis = np.isin([list(move_images(rotation)) for rotation in axis_rotations()], SUBGROUP)
        axes_in = (np.arange(1 << AXES)[:, None] >> np.arange(AXES)) & 1
        last_level = self.latest + self.length - 1 - root_depth
        subgroups = (bit_mask(by_axis.T) & self.axes) * 0o111
        moves_outside = ALL_MOVES - bit_mask(axes_in @ by_axis > 0)
        return np.array([(last_level, AXES * (self.length - 2), subgroups, moves_outside)], RUNS)


NO_RUNS = Runs(4, 0, axes=0)


@inline
def streaks_after(streaks: Any, subgroups: Any) -> Any:
    """Three octal digits: the axes whose subgroup has the last move, the last two, and three."""
    return ((streaks << AXES) | ALL_AXES) & subgroups


def solutions_with(
    runs: Runs,
    two_phase: TwoPhaseSearch,
    cube: bytes,
    length: int,
    tracker: Tracker,
    finished: list[int],
) -> Iterator[Moves]:
    """Each axis that is done with goes in `finished`. Near its subgroup, there are too many."""
    schedule = listing_schedule(length, runs.length, runs.latest)
    effort = int(_MOST_NODES * _GROWTH ** max(0, length - runs.length - 12))
    for axis in range(AXES):
        if (yield from two_phase.listed(cube, AXES + axis, schedule, tracker, effort)):
            finished.append(axis)
