"""The records that the search kernel reads and writes."""

from __future__ import annotations

import struct
from typing import NamedTuple

import numpy as np

from untwist.engine.kernels import Array, Record
from untwist.search.cube3.coordinates import FLIPS, PERMS, SLICES, TWISTS
from untwist.search.cube3.cubie import CUBIE_TABLES, LANES
from untwist.search.cube3.face_turns import MOVE_COUNT
from untwist.search.cube3.symmetry import DIRECTIONS, UD_SYMMETRIES

#: No cube needs more, by Rokicki, Kociemba, Davidson and Dethridge's proof.
GODS_NUMBER = 20
#: Phase 1 never needs more than 12 moves, nor phase 2 more than 18.
LONGEST = 30
#: Every search goes on until it has ruled out shorter solutions up to this length.
ALWAYS_PROVED = 8
#: How far from the subgroup the near table reaches.
NEAR_RADIUS = 8

#: How many sequences of each length leave the subgroup. They serve as pre-moves and as tails.
_WAYS_OUT = (1, 4, 52, 696, 9288, 123_984, 1_654_992)
MOST_PRE_MOVES, LONGEST_TAIL = 5, 6
PRE_MOVE_COUNTS = _WAYS_OUT[: MOST_PRE_MOVES + 1]
#: A short sequence is packed in a number. Its first move is lowest, and NO_MOVE follows its last.
PACKED_MOVE_BITS = 5
TAIL = np.dtype([("key", "u4"), ("moves", "u4")])
BUCKET_BITS, LARGEST_BUCKET = 20, 800

#: The size of phase 2's filter for each radius. The largest errs twice in 100 probes.
FILTER_WORDS = (1, 8, 16, 64, 256, 1024, 4096, 20_000, 100_000, 450_000, 1_900_000)
FILTER_RADIUS = len(FILTER_WORDS) - 1

TABLES = np.dtype(
    [
        ("cubie", CUBIE_TABLES),
        ("subgroup_after", "u4", MOVE_COUNT + 1),
        ("subgroup_openers", "u4", MOVE_COUNT + 1),
        ("moves_of_faces", "u4", 1 << 6),
        ("moves_back", "u4", (UD_SYMMETRIES, 3, 1 << 6)),  # undoes a symmetry, six moves at a time
        ("flip_move", "u2", (FLIPS, MOVE_COUNT)),
        ("twist_move", "u2", (TWISTS, MOVE_COUNT)),
        ("slice_move", "u2", (SLICES, MOVE_COUNT)),
        ("pre_moves", "u4", sum(PRE_MOVE_COUNTS)),
        ("symmetries", "u1", (2, UD_SYMMETRIES, LANES)),  # their inverses, and then themselves
        ("to_representative", "u2", PERMS),
        ("filter_starts", "i8", len(FILTER_WORDS) + 1),
        ("filters", "i8", sum(FILTER_WORDS)),
        # There is one more than is used, where an empty bucket may start.
        ("tails", TAIL, sum(_WAYS_OUT[: LONGEST_TAIL + 1]) + 1),
        ("bucket_starts", "u4", (1 << BUCKET_BITS) + 1),
    ],
    align=True,
)


class Lookups(NamedTuple):
    """In the kernel: the tables that it runs on."""

    tables: Record
    #: All zeros if `phase1` is the fast table's, and so has every entry.
    near: Record
    classes: Record
    phase1: Array
    #: With the near table: a bit for each state that is at most one move beyond it.
    border: Array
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
#: All of a job but its cube.
JOB_FORMAT = struct.Struct("=6q")

ANSWER = np.dtype(
    [
        ("iteration", "u1"),
        ("found", "u1"),
        ("direction", "u1"),
        ("length", "u1"),
        ("moves", "u1", 32),
    ]
)

#: Nodes that are expanded together. Phase 1 has fewer children for each.
BATCH1, BATCH2 = 128, 32
_ROOM = BATCH1 * MOVE_COUNT + 5
_LEVELS = GODS_NUMBER + 2
NODE1 = np.dtype(
    [
        ("cube", "u1", LANES),  # only where the pieces are; their turns are in the coordinates
        ("entry", "u4"),
        ("flip", "u2"),
        ("twist", "u2"),
        ("slice", "u2"),
        ("move", "u1"),
        ("symmetry", "u1"),
        ("direction", "u1"),  # a root's
        ("parent", "u4"),  # for a root, its pre-moves
        ("twin", "u1"),  # the half turn that reverses the first pre-move
    ],
    align=True,
)
NODE2 = np.dtype(
    [
        ("cube", "u1", LANES),
        ("parent", "u2"),  # for a root, the phase-1 node before its tail
        ("move", "u1"),
        ("is_twin", "u1"),  # this and the tail are a root's
        ("tail", "u4"),
    ],
    align=True,
)
#: Tails are listed until there are this many. Each makes up to four roots of phase 2.
TAILS_AT_ONCE = 128
_ROOM2 = 4 * (TAILS_AT_ONCE + LARGEST_BUCKET)
#: One phase's stack, as `search.batches` keeps it.
_PHASE = np.dtype(
    [("starts", "u4", _LEVELS), ("ends", "u4", _LEVELS), ("height", "u1")], align=True
)
STACK = np.dtype(
    [
        ("nodes1", NODE1, (_LEVELS, _ROOM)),
        ("nodes2", NODE2, (_LEVELS, _ROOM2)),
        ("phase1", _PHASE),
        ("phase2", _PHASE),
        ("masks", "u4", BATCH1),
        ("branches", "u4", _ROOM2),
        ("entries", "u4", _ROOM2),
        ("hashes", "i8", _ROOM2),
        ("words", "i8", _ROOM2),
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
