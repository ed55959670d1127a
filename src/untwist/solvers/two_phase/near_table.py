"""The near table, which `near_states` describes and reads."""

from __future__ import annotations

import numpy as np

from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.search.cube3.coordinates import ORDERINGS, move_cubes
from untwist.search.cube3.face_turns import MOVE_COUNT, SUBGROUP
from untwist.search.grids import UNKNOWN, fill_distances
from untwist.solvers.two_phase.listed_hints import fill_listed_hints
from untwist.solvers.two_phase.records import (
    CORNER_CLASSES,
    NEAR_LOOKUPS,
    NEAR_PHASE1,
    NEAR_PHASE2,
)
from untwist.solvers.two_phase.reduced_grids import phase2_grid

#: How many entries are within reach. A symmetric cube has several.
_LISTED = 8_802_059


def _fill(sections: Sections, threads: int, meter: Meter) -> None:
    lookups, hints = sections["lookups"][0], sections["phase1"][:, None]
    faces = [move // 3 for move in range(MOVE_COUNT)]
    fill_listed_hints(lookups, hints, move_cubes(), faces, NEAR_PHASE1, threads, meter)
    meter.part(30)
    grid = phase2_grid(lookups["classes"], move_cubes()[list(SUBGROUP)])
    distances = np.empty(grid.shape, np.uint8)
    fill_distances(distances, grid, threads, meter, NEAR_PHASE2)
    for bits, row in zip(sections["phase2"].reshape(len(distances), -1), distances, strict=True):
        bits[:] = np.packbits(row != UNKNOWN, bitorder="little")


NEAR = TableSpec(
    name="two-phase-near",
    version=1,
    purpose="adds to two-phase, and is built with it",
    sections={
        "lookups": (NEAR_LOOKUPS, 1),
        "phase1": (np.dtype(np.uint32), 1 + _LISTED),
        "phase2": (np.dtype(np.uint8), CORNER_CLASSES * ORDERINGS // 8),
    },
    fill=_fill,
    working_memory=250_000_000,
)
