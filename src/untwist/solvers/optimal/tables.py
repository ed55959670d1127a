"""The three sizes of table. They differ only in what their rows know of the corners' places."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.cube.pieces import TURNED
from untwist.engine.monitor import Meter
from untwist.engine.table_file import Sections, TableSpec
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.coordinates import (
    CORNER_PERM,
    CORNER_SLOTS,
    FLIPS,
    TWIST,
    TWISTS,
    Coordinate,
    Cubes,
    Numbers,
    as_number,
    bit_mask,
    parity,
    rank,
)
from untwist.search.cube3.cubie import as_lanes, fill_cubie_tables
from untwist.search.cube3.face_turns import ALL_MOVES, MOVE_COUNT, turns_of
from untwist.search.cube3.symmetry import AXES, UD_SYMMETRIES
from untwist.solvers.optimal.breadth_first import fill_subtable
from untwist.solvers.optimal.records import COLUMNS, ENTRIES_PER_WORD, LAYER_MASKS, TABLES

_ROW_WORDS = COLUMNS // ENTRIES_PER_WORD


class CornerRows(NamedTuple):
    """Symmetry classes of the corners' twists together with a label for their places.

    Turning U or D first must leave the label as it is, so that it names a coset.
    """

    label: Callable[[Numbers], Numbers]
    labels: int
    classes: int

    def coordinate(self) -> Coordinate:
        def label(cubes: Cubes) -> Numbers:
            return self.label(cubes[:, CORNER_SLOTS] % TURNED)

        known, firsts = np.unique(label(CORNER_PERM.cubes), return_index=True)
        numbers = firsts.argsort().argsort()
        return Coordinate(
            lambda c: numbers[known.searchsorted(label(c))], lambda: CORNER_PERM.cubes
        )


def _layers(corners: Numbers) -> Numbers:
    """Which slots hold corners of one layer, never mind which layer."""
    return bit_mask((corners < 4) == (corners[:, :1] < 4))


def _diagonals(corners: Numbers) -> Numbers:
    """Which slots hold the pairs that lie across a diagonal of U or D, and one bit of parity."""
    partners = np.take_along_axis(corners.argsort(axis=1), corners ^ 2, axis=1)
    leaders = corners[partners > np.arange(8)].reshape(-1, 4) & 5
    labels: Numbers = as_number(partners, 8) * 2 + (parity(corners) ^ parity(leaders))
    return labels


_TWISTS_ONLY = CornerRows(lambda corners: np.zeros(len(corners), int), 1, 168)
_LAYER_LABELS = 35
_LOW_BASES = (2, 5)


def _fill_lookups(tables: Any) -> None:
    fill_cubie_tables(tables["cubie"])
    turns = coordinates.move_cubes()
    tables["axis_moves"] = as_lanes(symmetry.directions_of(turns).reshape(-1, 20)).reshape(
        2, AXES, MOVE_COUNT, -1
    )
    # The moves on a direction's own axis are those that it sees as turns of U and D.
    seen = np.array(
        [list(symmetry.move_images(rotation)) for rotation in symmetry.axis_rotations()]
    )
    is_own = ((turns_of("UD") >> seen) & 1) == 1
    tables["probe_axis"] = (is_own.argmax(axis=0) + np.arange(1, AXES + 1)[:, None]) % AXES
    barred = (np.arange(1 << AXES)[:, None] >> np.arange(AXES)) & 1
    tables["moves_left"] = ALL_MOVES - barred @ bit_mask(is_own)
    images = symmetry.flip_slice_images()
    tables["flip_image"] = images.flips
    tables["slice_column"] = images.slices.astype(np.uint32) * FLIPS + images.offsets


def _classes(rows: CornerRows) -> tuple[Numbers, Numbers, Numbers]:
    """Each corner permutation's label, each label and twist's class, and the move table."""
    symmetries, moves, coset = symmetry.ud_symmetries(), range(MOVE_COUNT), rows.coordinate()
    images = coset.symmetry_table(symmetries).astype(np.int32)[:, :, None] * TWISTS
    images = images + TWIST.symmetry_table(symmetries)[:, None]
    classes = symmetry.classes_of(images.reshape(UD_SYMMETRIES, -1))
    assert (len(coset.cubes), len(classes.representatives)) == (rows.labels, rows.classes)
    labels, twists = np.divmod(classes.representatives, TWISTS)
    moved = (
        coset.move_table(moves).astype(np.int32)[labels] * TWISTS + TWIST.move_table(moves)[twists]
    )
    return coset.of(CORNER_PERM.cubes), classes.lookup, np.ascontiguousarray(classes.lookup[moved])


def _fill(main: CornerRows, main_base: int, sections: Sections, threads: int, meter: Meter) -> None:
    tables = sections["tables"][0]
    meter.part(1)
    _fill_lookups(tables)
    first_word = 0
    for base in (*_LOW_BASES, main_base):
        is_main = base == main_base
        rows, first_class = (main, TWISTS) if is_main else (_TWISTS_ONLY, 0)
        tables["corner_coset"], lookup, next_rows = _classes(rows)
        sections["classes"][first_class : first_class + len(lookup)] = lookup
        subtable = base, first_word * ENTRIES_PER_WORD, first_class, TWISTS * is_main
        tables["subtables"][base if first_word else 0 :] = subtable
        words = sections["entries"][first_word : first_word + rows.classes * _ROW_WORDS]
        fill_subtable(words, next_rows, base, threads, meter, 97 if is_main else 1)
        first_word += len(words)


def quickest_cosets(sections: Sections) -> NDArray[np.uint8]:
    """The kernel's `cosets`. Only the large table's labels need the corners' whole permutation."""
    by_perm: NDArray[np.uint8] = sections["tables"][0]["corner_coset"]
    if by_perm.max() >= _LAYER_LABELS:
        return by_perm
    are_low = (np.arange(LAYER_MASKS)[:, None] >> np.arange(8)) & 1
    return by_perm[rank(are_low.argsort(axis=1, kind="stable").argsort(axis=1))]


def _table(size: str, purpose: str, rows: CornerRows, base: int) -> TableSpec:
    all_rows = len(_LOW_BASES) * _TWISTS_ONLY.classes + rows.classes
    sections: dict[str, tuple[np.dtype[Any], int]] = {
        "tables": (TABLES, 1),
        "classes": (np.dtype(np.uint32), (1 + rows.labels) * TWISTS),
        "entries": (np.dtype(np.uint64), all_rows * _ROW_WORDS),
    }
    return TableSpec(
        f"optimal-{size}", 1, purpose, sections, partial(_fill, rows, base), 200_000_000
    )


SMALL = _table("small", "shortest solutions; built on first use", _TWISTS_ONLY, 7)
MEDIUM = _table(
    "medium", "the same, several times faster", CornerRows(_layers, _LAYER_LABELS, 5112), 8
)
LARGE = _table("large", "the same, faster again", CornerRows(_diagonals, 210, 29460), 8)
LARGEST_FIRST = (LARGE, MEDIUM, SMALL)
