"""The records that the search kernel reads and writes."""

from __future__ import annotations

import struct
from typing import NamedTuple

import numpy as np

from untwist.engine.kernels import Array, Record
from untwist.search.cube3.coordinates import FLIPS, PERMS, SLICE_PERMS, SLICES, TWISTS
from untwist.search.cube3.cubie import CUBIE_TABLES, LANES
from untwist.search.cube3.face_turns import MOVE_COUNT, SUBGROUP
from untwist.search.cube3.symmetry import DIRECTIONS, UD_SYMMETRIES
from untwist.solvers.two_phase.sym_coordinates import CLASS_LOOKUPS

SUBGROUP_MOVES = len(SUBGROUP)
#: No cube needs more, by Rokicki, Kociemba, Davidson and Dethridge's proof.
GODS_NUMBER = 20
#: Phase 1 never needs more than 12 moves, nor phase 2 more than 18.
LONGEST = 30
#: Every search goes on until it has ruled out shorter solutions up to this length.
ALWAYS_PROVED = 8
#: How many pre-move sequences there are of each length.
PRE_MOVE_COUNTS = (1, 4, 52, 696, 9288)
MOST_PRE_MOVES = len(PRE_MOVE_COUNTS) - 1

# The small phase-1 table is three: slice and flip, slice and twist, twist and flip.
SLICE_TWIST_START = SLICES * FLIPS
TWIST_FLIP_START = SLICE_TWIST_START + SLICES * TWISTS

#: How far from its goal the near table knows each phase.
NEAR_PHASE1, NEAR_PHASE2 = 8, 9

PRE_MOVE = np.dtype([("cube", "u1", LANES), ("moves", "u1", MOST_PRE_MOVES)])
TABLES = np.dtype(
    [
        ("cubie", CUBIE_TABLES),
        ("is_exact", "u8"),  # whether the large tables are the fast ones
        ("subgroup", "u1", SUBGROUP_MOVES),
        ("subgroup_after", "u2", MOVE_COUNT + 1),
        ("subgroup_openers", "u2", MOVE_COUNT + 1),
        ("moves_of_faces", "u4", 1 << 6),
        ("subgroup_of_faces", "u4", 1 << 6),
        ("moves_back", "u4", (UD_SYMMETRIES, 3, 1 << 6)),  # undoes a symmetry, six moves at a time
        ("flip_move", "u2", (FLIPS, MOVE_COUNT)),
        ("twist_move", "u2", (TWISTS, MOVE_COUNT)),
        ("slice_move", "u2", (SLICES, MOVE_COUNT)),
        ("corner_move", "u2", (PERMS, SUBGROUP_MOVES)),
        ("edge_move", "u2", (PERMS, SUBGROUP_MOVES)),
        ("slice_perm_move", "u1", (SLICE_PERMS, SUBGROUP_MOVES)),
        ("corner_slice_distance", "u1", (SLICE_PERMS, PERMS)),
        ("corner_slice_entry", "u4", (SLICE_PERMS, PERMS)),
        ("edge_slice_entry", "u4", (SLICE_PERMS, PERMS)),
        ("pre_moves", PRE_MOVE, sum(PRE_MOVE_COUNTS)),
        ("classes", CLASS_LOOKUPS),  # only the fast tables fill this
    ],
    align=True,
)


class Lookups(NamedTuple):
    """In the kernel: the tables that it runs on. Those that are absent are all zeros."""

    tables: Record
    near: Record
    classes: Record
    phase1: Array
    phase2: Array
    #: The phases' tables are the near ones or the fast ones, which are both reduced by symmetry.
    is_reduced: bool
    is_near: bool


# What the threads on one cube have in common: the longest solution still wanted, the next unit,
# and whether to go on.
LIMIT, NEXT_UNIT, RUNNING = range(3)
JOB = np.dtype(
    [
        ("cube", "u1", LANES),
        ("shared", "i8", 3),
        ("target", "i8"),  # a solution this short ends the search
        ("effort", "i8"),  # as does visiting this many nodes
        ("collects", "i8"),  # keep every solution, and never lower the limit
    ]
)
JOB_FORMAT = struct.Struct(f"={LANES}s6q")

ANSWER = np.dtype(
    [
        ("iteration", "u1"),
        ("found", "u1"),
        ("direction", "u1"),
        ("length", "u1"),
        ("moves", "u1", 32),
    ]
)

BATCH = 32
_ROOM = BATCH * MOVE_COUNT + 5
_LEVELS = GODS_NUMBER + 2
NODE1 = np.dtype(
    [
        ("cube", "u1", LANES),  # only where the pieces are; their turns are in the coordinates
        ("entry", "u4"),
        ("flip", "u2"),
        ("twist", "u2"),
        ("slice", "u2"),
        ("parent", "u2"),  # for a root, its pre-move sequence
        ("move", "u1"),
        ("symmetry", "u1"),
        ("direction", "u1"),
        ("twin", "u1"),  # the half turn that reverses the first pre-move
    ],
    align=True,
)
NODE2 = np.dtype(
    [
        ("entry", "u4"),
        ("corners", "u2"),
        ("edges", "u2"),
        ("parent", "u2"),  # for a root, the phase-1 node before it
        ("slice", "u1"),
        ("move", "u1"),
        ("is_twin", "u1"),
        ("is_near", "u1"),
    ],
    align=True,
)
#: One phase's stack, as `search.batches` keeps it.
_PHASE = np.dtype(
    [("starts", "u4", _LEVELS), ("ends", "u4", _LEVELS), ("height", "u1")], align=True
)
STACK = np.dtype(
    [
        ("nodes1", NODE1, (_LEVELS, _ROOM)),
        ("nodes2", NODE2, (_LEVELS, 2 * _ROOM)),
        ("phase1", _PHASE),
        ("phase2", _PHASE),
        ("masks", "u4", BATCH),
        ("branches", "u4", 2 * _ROOM),
        ("entries", "u4", _ROOM),
        ("directions", "u1", (DIRECTIONS, LANES)),
        ("visited", "i8"),
        ("job", "u4"),
        ("unit", "u4"),
        ("next_pre_move", "u4"),
        ("collected", "u4"),
        ("distinct_directions", "u1"),  # 0 between jobs
    ],
    align=True,
)
