"""The records that the optimal search reads and writes."""

from __future__ import annotations

import numpy as np

from untwist.search.cube3.coordinates import FLIPS, PERMS, SLICES
from untwist.search.cube3.cubie import CUBIE_TABLES, LANES
from untwist.search.cube3.face_turns import MOVE_COUNT
from untwist.search.cube3.symmetry import AXES, DIRECTIONS, UD_SYMMETRIES

# A pruning table has a row for each symmetry class of the corners, and a column for each flip and
# slice. An entry is a code of two bits: 3 up to some *base* distance, then 2, then 1, and 0 for all
# beyond. A word holds the low bits of 32 entries and then their high bits.
COLUMNS = SLICES * FLIPS
ENTRIES_PER_WORD = 32
WITHIN_BASE = 3
#: A bit for each corner slot that holds a piece of the bottom layer.
LAYER_MASKS = 1 << 8

#: The longest solution that can be searched for.
DEEPEST = 24
#: How many moves lead to a root. Roots are what threads share out, and what symmetry thins.
ROOT_DEPTH = 3

#: Two bits tell apart only the few distances just above the base, so the last moves of a search
#: use small pruning tables with low bases. All are stored together.
SUBTABLE = np.dtype(
    [
        ("base", "i8"),
        ("first_entry", "i8"),
        ("first_class", "i8"),
        ("coset_stride", "i8"),  # 0 where the rows ignore the corners' places
    ]
)
TABLES = np.dtype(
    [
        ("cubie", CUBIE_TABLES),
        ("subtables", SUBTABLE, DEEPEST + 1),  # by the moves that are left
        ("axis_moves", "u1", (2, AXES, MOVE_COUNT, LANES)),  # the moves, then their inverses
        ("probe_axis", "u1", (AXES, MOVE_COUNT)),  # the axes after the move's own, in turn
        ("moves_left", "u4", 1 << AXES),  # by the barred axes
        ("corner_coset", "u1", PERMS),
        ("flip_image", "u2", (UD_SYMMETRIES, FLIPS)),
        ("slice_column", "u4", (UD_SYMMETRIES, SLICES)),  # XORed with the flip's image, the column
    ],
    align=True,
)

#: The runs that are skipped. See `runs`.
RUNS = np.dtype(
    [
        ("last_level", "i8"),  # of the nodes whose next move may not complete one
        ("shift", "i8"),  # to the digit of a node's streaks that is one move short of a run
        ("subgroups", "u2", MOVE_COUNT),  # by move: a bit for each axis, in each digit
        ("moves_outside", "u4", 1 << AXES),  # by a digit
    ],
    align=True,
)
ROOT = np.dtype([("cubes", "u1", (2, LANES)), ("allowed", "u4"), ("streaks", "u4")])
#: The root's number, and for each later move its number and whether it was made on the inverse.
ANSWER = np.dtype([("root", "u4"), ("moves", "u1", DEEPEST), ("sides", "u1", DEEPEST)])

BATCH = 128
_ROOM = BATCH * MOVE_COUNT + 5
MOST_ANSWERS = _ROOM
# A node's front is the side that moves are made on, and its back the inverse of that.
NODE = np.dtype(
    [
        ("directions", "u1", (DIRECTIONS, LANES)),  # the front's, then the back's
        ("allowed", "u4", 2),
        ("parent", "u4"),
        ("marks", "u2"),  # a bit for each exact probe, then for each that is one short
        ("move", "u1"),
        ("side", "u1"),  # 1 where the front is the inverse of the cube
        ("streaks", "u2"),  # of the front's last moves
        ("padding", "u1", 14),
    ],
    align=True,
)
STACK = np.dtype(
    [
        ("nodes", NODE, (DEEPEST, _ROOM)),
        ("starts", "u4", DEEPEST),
        ("ends", "u4", DEEPEST),
        ("masks", "u4", BATCH),
        ("branches", "u4", _ROOM),
        ("marks", "u4", _ROOM),
        ("entries", "i8", _ROOM),
        ("probes", "i8"),
        ("height", "u1"),
    ],
    align=True,
)
