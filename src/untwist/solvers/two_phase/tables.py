"""The stored tables.

COMMON has the move tables, pre-moves and tails, and phase 2's filters. Beside it, phase 1 needs one
of two pruning tables, both reduced by symmetry. FAST has the exact distance of every state, and
NEAR is the part of it that lies near the subgroup.
"""

from __future__ import annotations

import numpy as np

from untwist.engine.kernels import compile_ahead
from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.notation.cubes import FACE_TURNS, FACES
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.coordinates import TWISTS, move_cubes
from untwist.search.cube3.cubie import fill_cubie_tables
from untwist.search.cube3.extended_pruning import fill_extended
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, SUBGROUP, turns_of
from untwist.search.pruning import sweep
from untwist.solvers.two_phase.filters import add_products, fill_filters
from untwist.solvers.two_phase.kernel import search
from untwist.solvers.two_phase.near_table import NEAR_LOOKUPS, fill_near_table, write_near_entries
from untwist.solvers.two_phase.records import NEAR_RADIUS, TABLES
from untwist.solvers.two_phase.sym_coordinates import (
    CLASS_LOOKUPS,
    FLIP_SLICE_CLASSES,
    phase1_move_tables,
)
from untwist.solvers.two_phase.tails import fill_pre_moves, fill_tails

#: How many entries are within reach. A symmetric cube has several.
_NEAR_ENTRIES = 8_802_059


def _fill_common(sections: Sections, _threads: int, meter: Meter) -> None:
    compile_ahead(add_products, sweep, write_near_entries, search)
    tables, in_subgroup = sections["tables"][0], sum(1 << move for move in SUBGROUP)
    meter.part(30)
    fill_cubie_tables(tables["cubie"])
    tables["subgroup_after"] = tables["cubie"]["after"] & in_subgroup
    # Phase 2 may open on the opposite face in either order, as no tail ends with such a half turn.
    openers = [~turns_of(move.face) for move in FACE_TURNS]
    tables["subgroup_openers"] = [mask & in_subgroup for mask in (*openers, ALL_MOVES)]
    six_bits = (np.arange(1 << 6)[:, None] >> np.arange(6)) & 1
    tables["moves_of_faces"] = six_bits @ [turns_of(face) for face in FACES]
    for number, seen in enumerate(symmetry.ud_symmetries()):
        back = 1 << np.argsort(list(symmetry.move_images(seen)))
        tables["moves_back"][number] = back.reshape(3, 6) @ six_bits.T
    tables["flip_move"] = coordinates.FLIP.move_table(range(MOVE_COUNT))
    tables["twist_move"] = coordinates.TWIST.move_table(range(MOVE_COUNT))
    tables["slice_move"] = coordinates.SLICE.move_table(range(MOVE_COUNT))
    fill_pre_moves(tables["pre_moves"])
    fill_tails(tables)
    meter.part(70)
    fill_filters(sections["tables"], meter)


def _fill_near(sections: Sections, threads: int, meter: Meter) -> None:
    lookups, entries = sections["lookups"][0], sections["phase1"][:, None]
    faces = [move // 3 for move in range(MOVE_COUNT)]
    moves, border = move_cubes(), sections["border"]
    fill_near_table(lookups, entries, moves, faces, NEAR_RADIUS, threads, meter, 100, border)


def _fill_fast(sections: Sections, threads: int, meter: Meter) -> None:
    pair = phase1_move_tables(sections["classes"][0], move_cubes())
    fill_extended(sections["phase1"], pair, threads, meter)


COMMON = TableSpec(
    name="two-phase",
    version=2,
    purpose="20-move solutions; built on first use",
    sections={"tables": (TABLES, 1)},
    fill=_fill_common,
    working_memory=150_000_000,
)
NEAR = TableSpec(
    name="two-phase-near",
    version=2,
    purpose="their first phase; built on first use",
    sections={
        "lookups": (NEAR_LOOKUPS, 1),
        "phase1": (np.dtype(np.uint32), 1 + _NEAR_ENTRIES),
        "border": (np.dtype(np.uint8), -(-FLIP_SLICE_CLASSES * TWISTS // 8)),
    },
    fill=_fill_near,
    working_memory=250_000_000,
)
FAST = TableSpec(
    name="two-phase-fast",
    version=2,
    purpose="the same, faster; used whenever it is there",
    sections={
        "classes": (CLASS_LOOKUPS, 1),
        "phase1": (np.dtype(np.uint32), FLIP_SLICE_CLASSES * TWISTS),
    },
    fill=_fill_fast,
    working_memory=250_000_000,
)
