"""The stored move tables and pruning tables.

SMALL bounds each phase by pairs of coordinates. FAST has the exact distance for phase 1, and for
phase 2 that of all corners and eight edges, both reduced by symmetry. NEAR is the part of FAST that
lies near each phase's goal, and is used together with SMALL.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.notation.cubes import FACE_TURNS, FACES
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.coordinates import FLIPS, PERMS, TWISTS, move_cubes
from untwist.search.cube3.cubie import as_lanes, fill_cubie_tables
from untwist.search.cube3.extended_pruning import DISTANCE_SHIFT, fill_extended
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, SUBGROUP, following, turns_of
from untwist.search.pruning import UNKNOWN, fill_distances, paired_move_tables
from untwist.solvers.two_phase.near_table import NEAR_LOOKUPS, fill_near_table
from untwist.solvers.two_phase.records import (
    MOST_PRE_MOVES,
    NEAR_PHASE1,
    NEAR_PHASE2,
    SLICE_TWIST_START,
    TABLES,
    TWIST_FLIP_START,
)
from untwist.solvers.two_phase.sym_coordinates import (
    CORNER_CLASSES,
    FLIP_SLICE_CLASSES,
    phase1_move_tables,
    phase2_move_tables,
)


def _fill_common(tables: Any, threads: int, meter: Meter, percent: float) -> None:
    def in_subgroup(mask: int) -> int:
        return sum(1 << n for n, move in enumerate(SUBGROUP) if (mask >> move) & 1)

    meter.part(percent / 2)
    fill_cubie_tables(tables["cubie"])
    tables["subgroup"] = SUBGROUP
    tables["subgroup_after"] = [in_subgroup(int(mask)) for mask in tables["cubie"]["after"]]
    # Phase 2 may open on the opposite face in either order, as phase 1 skips those detours.
    openers = [~turns_of(move.face) for move in FACE_TURNS]
    tables["subgroup_openers"] = [in_subgroup(mask) for mask in (*openers, ALL_MOVES)]
    six_bits = (np.arange(1 << 6)[:, None] >> np.arange(6)) & 1
    tables["moves_of_faces"] = six_bits @ [turns_of(face) for face in FACES]
    tables["subgroup_of_faces"] = [in_subgroup(int(mask)) for mask in tables["moves_of_faces"]]
    for number, seen in enumerate(symmetry.ud_symmetries()):
        back = 1 << np.argsort(list(symmetry.move_images(seen)))
        tables["moves_back"][number] = back.reshape(3, 6) @ six_bits.T
    for name, coordinate, used in (
        ("flip_move", coordinates.FLIP, range(MOVE_COUNT)),
        ("twist_move", coordinates.TWIST, range(MOVE_COUNT)),
        ("slice_move", coordinates.SLICE, range(MOVE_COUNT)),
        ("corner_move", coordinates.CORNER_PERM, SUBGROUP),
        ("edge_move", coordinates.UD_EDGE_PERM, SUBGROUP),
        ("slice_perm_move", coordinates.SLICE_PERM, SUBGROUP),
    ):
        tables[name] = coordinate.move_table(used)
        meter.advance(0)
    _fill_pre_moves(tables["pre_moves"])
    for pieces in ("corner", "edge"):
        pair = paired_move_tables(tables["slice_perm_move"], tables[f"{pieces}_move"])
        fill_extended(tables[f"{pieces}_slice_entry"], pair, SUBGROUP, threads, meter, percent / 4)
    tables["corner_slice_distance"] = tables["corner_slice_entry"] >> DISTANCE_SHIFT


def _fill_pre_moves(pre_moves: Any) -> None:
    """Sequences that start with a clockwise turn out of the subgroup, shortest first.

    One that could start with a subgroup move instead would only lengthen phase 2.
    """
    outside = [move for move in range(MOVE_COUNT) if move not in SUBGROUP]
    after = following()

    def may_follow(sequence: tuple[int, ...], move: int) -> bool:
        if not sequence:
            return move in outside and FACE_TURNS[move].amount == 1
        commutes = len(sequence) == 1 and move // 3 % 3 == sequence[0] // 3 % 3
        return bool((after[sequence[-1]] >> move) & 1) and (move in outside or not commutes)

    sequences: list[tuple[int, ...]] = [()]
    cubes = coordinates.solved()
    done = 0
    for length in range(MOST_PRE_MOVES + 1):
        if length:
            kept = np.array([[may_follow(s, m) for s in sequences] for m in range(MOVE_COUNT)])
            cubes = coordinates.turned(cubes, range(MOVE_COUNT))[kept.ravel()]
            sequences = [(*sequences[index], move) for move, index in np.argwhere(kept).tolist()]
        block = pre_moves[done : done + len(cubes)]
        block["cube"] = as_lanes(cubes)
        block["moves"][:, :length] = sequences
        done += len(cubes)
    assert done == len(pre_moves)


def _fill_small(sections: Sections, threads: int, meter: Meter) -> None:
    tables = sections["tables"][0]
    _fill_common(tables, threads, meter, 60)
    parts = np.split(sections["phase1"], [SLICE_TWIST_START, TWIST_FLIP_START])
    pairs = (("slice", "flip", 8), ("slice", "twist", 8), ("twist", "flip", 24))
    for part, (rows, columns, percent) in zip(parts, pairs, strict=True):
        pair = paired_move_tables(tables[f"{rows}_move"], tables[f"{columns}_move"])
        fill_extended(part, pair, range(MOVE_COUNT), threads, meter, percent)


def _fill_fast(sections: Sections, threads: int, meter: Meter) -> None:
    tables = sections["tables"][0]
    tables["is_exact"] = 1
    _fill_common(tables, threads, meter, 10)
    pair = phase1_move_tables(tables["classes"], move_cubes())
    fill_extended(sections["phase1"], pair, range(MOVE_COUNT), threads, meter, 55)
    meter.part(35)
    pair = phase2_move_tables(tables["classes"], move_cubes()[list(SUBGROUP)])
    fill_distances(sections["phase2"].reshape(pair.shape), pair, threads, meter)


def _sections(phase1: int, phase2: int) -> dict[str, tuple[np.dtype[Any], int]]:
    return {
        "tables": (TABLES, 1),
        "phase1": (np.dtype(np.uint32), phase1),
        "phase2": (np.dtype(np.uint8), phase2),
    }


SMALL = TableSpec(
    name="two-phase",
    version=1,
    purpose="20-move solutions; built on first use",
    sections=_sections(TWIST_FLIP_START + TWISTS * FLIPS, phase2=1),
    fill=_fill_small,
)
FAST = TableSpec(
    name="two-phase-fast",
    version=1,
    purpose="the same, many times faster; used whenever it is there",
    sections=_sections(FLIP_SLICE_CLASSES * TWISTS, CORNER_CLASSES * PERMS),
    fill=_fill_fast,
    working_memory=250_000_000,
)


#: How many entries are within reach. A symmetric cube has several.
_NEAR_ENTRIES = 8_802_059


def _fill_near(sections: Sections, threads: int, meter: Meter) -> None:
    lookups, entries = sections["lookups"][0], sections["phase1"][:, None]
    faces = [move // 3 for move in range(MOVE_COUNT)]
    fill_near_table(lookups, entries, move_cubes(), faces, NEAR_PHASE1, threads, meter)
    meter.part(30)
    pair = phase2_move_tables(lookups["classes"], move_cubes()[list(SUBGROUP)])
    distances = np.empty(pair.shape, np.uint8)
    fill_distances(distances, pair, threads, meter, NEAR_PHASE2)
    for bits, row in zip(sections["phase2"].reshape(len(distances), -1), distances, strict=True):
        bits[:] = np.packbits(row != UNKNOWN, bitorder="little")


NEAR = TableSpec(
    name="two-phase-near",
    version=1,
    purpose="adds to two-phase, and is built with it",
    sections={
        "lookups": (NEAR_LOOKUPS, 1),
        "phase1": (np.dtype(np.uint32), 1 + _NEAR_ENTRIES),
        "phase2": (np.dtype(np.uint8), CORNER_CLASSES * PERMS // 8),
    },
    fill=_fill_near,
    working_memory=250_000_000,
)
