"""Each metric's tables: a near table for phase 1, and distances for phase 2.

Five faces and robots use those of a whole metric, whose distances can only be too low for them.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.search.cube3.coordinates import PERMS, bit_mask
from untwist.search.cube3.cubie import as_lanes, fill_cubie_tables
from untwist.search.cube3.symmetry import ud_symmetries
from untwist.search.pruning import fill_costs
from untwist.solvers.any_metric.moves import MetricMoves, moves_of
from untwist.solvers.any_metric.records import MASK_BYTES, METRIC_TABLES, MOST_GROUPS
from untwist.solvers.two_phase.near_table import NEAR_LOOKUPS, fill_near_table
from untwist.solvers.two_phase.sym_coordinates import CORNER_CLASSES, phase2_move_tables


class MetricSizes(NamedTuple):
    #: How far the first-use table reaches in phase 1. The fast table reaches one further.
    radius: int
    #: How many entries that is, for each of the two.
    entries: tuple[int, int]
    #: Words in an entry.
    words: int
    #: The distances that four bits tell apart in phase 2. Any other is taken for the next below.
    levels: Sequence[int]

    @property
    def phase2(self) -> int:
        """How far phase 2 is measured, which is as far as it is usually searched."""
        return self.levels[-1] - 1


SIZES = {
    "htm": MetricSizes(8, (8_802_059, 60_900_935), 1, range(14)),
    "qtm": MetricSizes(9, (10_138_830, 58_321_108), 1, range(0, 21, 2)),
    "atm": MetricSizes(6, (2_484_799, 42_290_571), 2, range(12)),
    "aqtm": MetricSizes(7, (3_116_313, 34_270_007), 2, (0, 2, 4, *range(6, 19))),
}


def _fill_moves(tables: Any, metric: MetricMoves) -> None:
    moves, states = metric.moves, metric.states
    fill_cubie_tables(tables["cubie"])
    tables["cubes"][: len(moves)] = as_lanes(metric.cubes())
    tables["lengths"][: len(moves)] = metric.lengths
    tables["count"], tables["groups"] = metric.count, max(metric.groups) + 1
    tables["in_phase2"] = sum(1 << move for move in metric.in_phase2)
    bits = (np.arange(256)[:, None] >> np.arange(8)) & 1
    if tables["groups"] <= MOST_GROUPS:
        tables["moves_of_groups"] = bit_mask(bits[: 1 << MOST_GROUPS, metric.groups] == 1)
    for number, symmetry in enumerate(ud_symmetries()):
        back = np.zeros(8 * MASK_BYTES, np.int64)
        for own, move in enumerate(moves[: metric.count]):
            back[moves.index(move.conjugated(symmetry))] = 1 << own
        tables["moves_back"][number] = back.reshape(MASK_BYTES, 8) @ bits.T
    for number, state in enumerate(states):
        following = [states.index(metric.after(state, move)) for move in moves]
        tables["next_state"][number, : len(moves)] = following
        tables["allowed"][number] = sum(1 << n for n, after in enumerate(following) if after)


def _fill(name: str, radius: int, sections: Sections, threads: int, meter: Meter) -> None:
    metric, sizes, tables = moves_of(name), SIZES[name], sections["steps"][0]
    _fill_moves(tables, metric)
    tables["radius"] = radius
    lookups, cubes = sections["lookups"][0], metric.cubes()
    phase1 = sections["phase1"].reshape(-1, sizes.words)
    moves1 = cubes[: metric.count]
    fill_near_table(lookups, phase1, moves1, metric.groups, radius, threads, meter, 70)

    meter.part(30)
    by_length: dict[int, list[int]] = {}
    for move in metric.in_phase2:
        by_length.setdefault(metric.lengths[move], []).append(move)
    by_cost = {
        n: phase2_move_tables(lookups["classes"], cubes[moves]) for n, moves in by_length.items()
    }
    distances = np.empty(by_cost[1].shape, np.uint8)
    fill_costs(distances, by_cost, threads, meter, sizes.phase2)
    tables["levels"][: len(sizes.levels)] = sizes.levels
    codes = (np.searchsorted(sizes.levels, range(256), "right") - 1).astype(np.uint8)
    for pairs, row in zip(sections["phase2"].reshape(len(distances), -1), distances, strict=True):
        pairs[:] = codes.take(row[::2]) | (codes << 4).take(row[1::2])


def _table(name: str, is_fast: bool) -> TableSpec:
    sizes, uses = SIZES[name], "five faces and robots" if name == "htm" else f"the metric {name}"
    return TableSpec(
        name=f"two-phase-{name}{'-fast' * is_fast}",
        version=2 if name == "aqtm" else 1,
        purpose="the same, faster" if is_fast else f"{uses}; built on first use",
        sections={
            "steps": (METRIC_TABLES, 1),
            "lookups": (NEAR_LOOKUPS, 1),
            "phase1": (np.dtype(np.uint32), (1 + sizes.entries[is_fast]) * sizes.words),
            "phase2": (np.dtype(np.uint8), CORNER_CLASSES * PERMS // 2),
        },
        fill=partial(_fill, name, sizes.radius + is_fast),
        working_memory=250_000_000,
    )


#: For each metric: its first-use table, and its fast one.
TABLES_OF = {name: (_table(name, False), _table(name, True)) for name in SIZES}
