"""The records that the search kernel reads and writes."""

from __future__ import annotations

import struct
from typing import NamedTuple

import numpy as np

from untwist.engine.kernels import Array, Record
from untwist.search.cube3.coordinates import FLIPS, ORDERINGS, SLICE_ORDERINGS, SLICES, TWISTS
from untwist.search.cube3.cube_layout import BASICS, LANES
from untwist.search.cube3.face_turns import MOVE_COUNT, SUBGROUP
from untwist.search.cube3.symmetry import UPRIGHT, VIEWS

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
NO_ROUND = 255

# The small phase-1 table is three: slice and flip, slice and twist, twist and flip.
SLICE_TWIST_START = SLICES * FLIPS
TWIST_FLIP_START = SLICE_TWIST_START + SLICES * TWISTS

#: Room for a twist below a flip and slice, in one word.
TWIST_BITS = 12
FLIP_SLICE_CLASSES, CORNER_CLASSES = 64430, 2768
#: Where a cube is in the tables that are reduced by symmetry.
CLASS_LOOKUPS = np.dtype(
    [
        ("flip_slice_class", "u4", SLICES * FLIPS),
        ("twist_image", "u2", (UPRIGHT, TWISTS)),
        ("corner_class", "u2", ORDERINGS),
        ("edge_image", "u2", (UPRIGHT, ORDERINGS)),
    ],
    align=True,
)

#: How far from its goal the near table knows each phase.
NEAR_PHASE1, NEAR_PHASE2 = 8, 9
#: The rest of a directory's word counts the bits since the start of its block.
STATES_IN_WORD, WORDS_IN_BLOCK = 52, 64
_BLOCKS = -(-FLIP_SLICE_CLASSES * TWISTS // (STATES_IN_WORD * WORDS_IN_BLOCK))
NEAR_LOOKUPS = np.dtype(
    [
        ("is_present", "u8"),
        ("classes", CLASS_LOOKUPS),
        ("directory", "u8", _BLOCKS * WORDS_IN_BLOCK),
        ("block_starts", "u4", _BLOCKS),
    ],
    align=True,
)

PRE_MOVE = np.dtype([("cube", "u1", LANES), ("moves", "u1", MOST_PRE_MOVES)])
TABLES = np.dtype(
    [
        ("basics", BASICS),
        ("is_exact", "u8"),  # whether the large tables are the fast ones
        ("subgroup", "u1", SUBGROUP_MOVES),
        ("subgroup_after", "u2", MOVE_COUNT + 1),
        ("subgroup_openers", "u2", MOVE_COUNT + 1),
        ("moves_of_faces", "u4", 1 << 6),
        ("subgroup_of_faces", "u4", 1 << 6),
        ("moves_back", "u4", (UPRIGHT, 3, 1 << 6)),  # undoes a symmetry, six moves at a time
        ("flip_move", "u2", (FLIPS, MOVE_COUNT)),
        ("twist_move", "u2", (TWISTS, MOVE_COUNT)),
        ("slice_move", "u2", (SLICES, MOVE_COUNT)),
        ("corner_move", "u2", (ORDERINGS, SUBGROUP_MOVES)),
        ("edge_move", "u2", (ORDERINGS, SUBGROUP_MOVES)),
        ("slice_order_move", "u1", (SLICE_ORDERINGS, SUBGROUP_MOVES)),
        ("corner_slice_distance", "u1", (SLICE_ORDERINGS, ORDERINGS)),
        ("corner_slice_entry", "u4", (SLICE_ORDERINGS, ORDERINGS)),
        ("edge_slice_entry", "u4", (SLICE_ORDERINGS, ORDERINGS)),
        ("pre_moves", PRE_MOVE, sum(PRE_MOVE_COUNTS)),
        ("classes", CLASS_LOOKUPS),  # only the fast tables fill this
    ],
    align=True,
)


class Known(NamedTuple):
    """In the kernel: the tables that it runs on. Those that are absent are all zeros."""

    tables: Record
    near: Record
    classes: Record
    phase1: Array
    phase2: Array
    #: The phases' tables are the near ones or the fast ones, which are both reduced by symmetry.
    is_reduced: bool
    is_near: bool


#: See `plan`.
SHARE = np.dtype(
    [
        ("round", "u1"),
        ("least_limit", "u1"),
        ("pre_length", "u1"),
        ("depth", "u1"),
        ("longest_phase2", "u1"),
        ("views", "u1"),
        ("first_pre_move", "u2"),
        ("end_pre_move", "u2"),
        ("first_moves", "u4"),
    ],
    align=True,
)

# What the threads on one cube have in common: the longest solution still wanted, the next share,
# and whether to go on.
LIMIT, NEXT_SHARE, RUNNING = range(3)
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
    [("round", "u1"), ("found", "u1"), ("viewpoint", "u1"), ("length", "u1"), ("moves", "u1", 32)]
)

BATCH = 32
_ROOM = BATCH * MOVE_COUNT + 5
_LEVELS = GODS_NUMBER + 2
NODE = np.dtype(
    [
        ("cube", "u1", LANES),  # only where the pieces are; their turns are in the coordinates
        ("entry", "u4"),
        ("flip", "u2"),
        ("twist", "u2"),
        ("slice", "u2"),
        ("parent", "u2"),  # for a root, its pre-move sequence
        ("move", "u1"),
        ("symmetry", "u1"),
        ("viewpoint", "u1"),
        ("twin", "u1"),  # the half turn that reverses the first pre-move
    ],
    align=True,
)
SUBGROUP_NODE = np.dtype(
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
#: Nodes `start` to `end` of a level are still to be expanded.
_SPAN = np.dtype([("start", "u4"), ("end", "u4")])
WORKSPACE = np.dtype(
    [
        ("nodes", NODE, (_LEVELS, _ROOM)),
        ("subgroup_nodes", SUBGROUP_NODE, (_LEVELS, 2 * _ROOM)),
        ("spans", _SPAN, _LEVELS),
        ("subgroup_spans", _SPAN, _LEVELS),
        ("masks", "u4", BATCH),
        ("steps", "u4", 2 * _ROOM),
        ("entries", "u4", _ROOM),
        ("views", "u1", (VIEWS, LANES)),
        ("visited", "i8"),
        ("job", "u4"),
        ("share", "u4"),
        ("next_pre_move", "u4"),
        ("collected", "u4"),
        ("height", "u1"),  # levels in use
        ("subgroup_height", "u1"),
        ("distinct_views", "u1"),  # 0 between jobs
    ],
    align=True,
)
