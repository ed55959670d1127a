"""The records that the kernel reads and writes."""

from __future__ import annotations

import numpy as np

from untwist.search.cube3.cubie import CUBIE_TABLES, LANES
from untwist.search.cube3.symmetry import DIRECTIONS, UD_SYMMETRIES

#: A set of moves is a bit mask of this many bytes.
MASK_BYTES = 6
MOST_MOVES, MOST_STATES, MOST_GROUPS = 8 * MASK_BYTES, 46, 6
MOST_PRE_MOVES, LEVELS = 4, 56

#: Stored with a metric's tables.
METRIC_TABLES = np.dtype(
    [
        ("cubie", CUBIE_TABLES),
        ("cubes", "u1", (MOST_MOVES, LANES)),
        ("lengths", "u1", MOST_MOVES),
        ("levels", "u1", 16),  # what four bits of the second phase's table stand for
        ("count", "i8"),  # of the moves of phase 1
        ("groups", "i8"),
        ("radius", "i8"),  # of the near table
        ("in_phase2", "i8"),
        ("moves_of_groups", "i8", 1 << MOST_GROUPS),
        ("moves_back", "i8", (UD_SYMMETRIES, MASK_BYTES, 256)),  # undoes a symmetry, by bytes
        ("allowed", "i8", MOST_STATES),  # by the state of the automaton for canonical sequences
        ("next_state", "u1", (MOST_STATES, MOST_MOVES)),
    ],
    align=True,
)
PRE_MOVE = np.dtype(
    [
        ("cube", "u1", LANES),
        ("costs", "i4", DIRECTIONS),  # estimates: pre-moves come last, in an unknown configuration
        ("moves", "u1", MOST_PRE_MOVES),
    ],
    align=True,
)

#: Each direction has configurations of its own, as it sees the faces in other places.
CONFIG = np.dtype(
    [
        ("possible", "i8"),
        ("finish", "i4"),  # the cost of ending here
        ("cost", "u2", MOST_MOVES),
        ("next", "u2", MOST_MOVES),
    ],
    align=True,
)

JOB = np.dtype(
    [
        ("shared", "i8", 2),  # LIMIT and NEXT_UNIT, as in a two-phase job
        ("cube", "u1", LANES),
        ("granularity", "i8"),  # the least by which one solution can better another
        ("kept_directions", "i8"),  # searched even where they repeat another
        ("first_configs", "u2", DIRECTIONS),
        # By phase, then distance: what the rest of the phase is taken to cost.
        ("heuristic", "i4", (2, LEVELS)),
    ],
    align=True,
)
FOUND = np.dtype(
    [("cost", "i4"), ("direction", "u1"), ("count", "u1"), ("moves", "u1", LEVELS + MOST_PRE_MOVES)]
)
MOST_FOUND = 32

BATCH = 32
ROOM = BATCH * MOST_MOVES
NODE = np.dtype(
    [
        ("cube", "u1", LANES),
        ("cost", "i4"),
        ("entry", "u4"),
        ("config", "u2"),
        ("parent", "u2"),  # for a root, its pre-moves
        ("move", "u1"),  # for a root, its direction
        ("state", "u1"),
        ("length", "u1"),
        ("symmetry", "u1"),
    ],
    align=True,
)
STACK = np.dtype(
    [
        ("nodes", NODE, (LEVELS, ROOM)),
        # The nodes of a level that passed its table. Those from `starts` to `ends` still wait.
        ("kept", "u2", (LEVELS, ROOM + 1)),
        ("starts", "u4", LEVELS),
        ("ends", "u4", LEVELS),
        ("masks", "i8", BATCH),
        ("branches", "u4", ROOM + 5),
        ("keys", "u4", ROOM),
        ("directions", "u1", (DIRECTIONS, LANES)),
        ("found", FOUND, MOST_FOUND + ROOM),
        ("found_count", "i8"),
        ("visited", "i8"),
        ("unit", "i8"),
        ("next_pre_move", "i8"),
        ("height", "i8"),
        ("distinct_directions", "i8"),
    ],
    align=True,
)
