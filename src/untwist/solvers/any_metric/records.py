"""The records that the kernel reads and writes."""

from __future__ import annotations

import numpy as np

from untwist.search.cube3.cube_layout import BASICS, LANES
from untwist.search.cube3.symmetry import UPRIGHT, VIEWS

#: A set of steps is a bit mask of this many bytes.
MASK_BYTES = 6
MOST_STEPS, MOST_CONTEXTS, MOST_GROUPS = 8 * MASK_BYTES, 46, 6
MOST_PRE_STEPS, LEVELS = 4, 56
NO_ROUND = (1 << 31) - 1

#: Stored with a metric's tables.
STEP_TABLES = np.dtype(
    [
        ("basics", BASICS),
        ("cubes", "u1", (MOST_STEPS, LANES)),
        ("lengths", "u1", MOST_STEPS),
        ("levels", "u1", 16),  # what four bits of the second phase's table stand for
        ("count", "i8"),  # of the steps of phase 1
        ("groups", "i8"),
        ("radius", "i8"),  # of the hints
        ("in_phase2", "i8"),
        ("steps_of_groups", "i8", 1 << MOST_GROUPS),
        ("steps_back", "i8", (UPRIGHT, MASK_BYTES, 256)),  # undoes a symmetry, a byte at a time
        ("allowed", "i8", MOST_CONTEXTS),
        ("next_context", "u1", (MOST_CONTEXTS, MOST_STEPS)),
    ],
    align=True,
)
PRE_STEPS = np.dtype(
    [
        ("cube", "u1", LANES),
        ("prices", "i4", VIEWS),  # about: they are made last, from a pose that is not yet known
        ("steps", "u1", MOST_PRE_STEPS),
    ],
    align=True,
)

#: Each view has poses of its own, as it sees the faces in other places.
POSE = np.dtype(
    [
        ("possible", "i8"),
        ("finish", "i4"),  # the price of ending here
        ("price", "u2", MOST_STEPS),
        ("next", "u2", MOST_STEPS),
    ],
    align=True,
)

#: Some of the work of one round, which threads claim in turn.
PORTION = np.dtype(
    [
        ("round", "i4"),  # the most that pre-steps and phase 1 may cost
        ("depth", "i4"),
        ("longest", "i4"),  # for both phases together, in the metric
        ("least_limit", "i4"),
        ("margin", "i4"),  # what is this far over the limit is still a solution
        ("is_steered", "i4"),
        ("views", "i4"),
        ("pre_length", "i4"),
        ("first_pre", "i4"),
        ("end_pre", "i4"),
        ("first_steps", "i8"),
    ],
    align=True,
)

QUEST = np.dtype(
    [
        ("shared", "i8", 2),  # LIMIT and NEXT_SHARE, as in a two-phase job
        ("cube", "u1", LANES),
        ("granularity", "i8"),  # the least by which one solution can better another
        ("kept_views", "i8"),  # searched even where they repeat another
        ("first_poses", "u2", VIEWS),
        # By phase, then distance: what the rest of the phase is taken to cost.
        ("ahead", "i4", (2, LEVELS)),
    ],
    align=True,
)
FOUND = np.dtype(
    [("cost", "i4"), ("viewpoint", "u1"), ("count", "u1"), ("steps", "u1", LEVELS + MOST_PRE_STEPS)]
)
MOST_FOUND = 32

BATCH = 32
ROOM = BATCH * MOST_STEPS
NODE = np.dtype(
    [
        ("cube", "u1", LANES),
        ("cost", "i4"),
        ("entry", "u4"),
        ("pose", "u2"),
        ("parent", "u2"),  # for a root, its pre-steps
        ("step", "u1"),  # for a root, its view
        ("context", "u1"),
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
        ("steps", "u4", ROOM + 5),
        ("keys", "u4", ROOM),
        ("views", "u1", (VIEWS, LANES)),
        ("found", FOUND, MOST_FOUND + ROOM),
        ("found_count", "i8"),
        ("visited", "i8"),
        ("portion", "i8"),
        ("next_pre", "i8"),
        ("height", "i8"),
        ("distinct_views", "i8"),
    ],
    align=True,
)
