"""Kociemba's sym-coordinates, which make each phase's pruning table 16 times smaller.

Cubes that a symmetry about the UD axis turns into each other are equally far from a phase's goal.
So a table has a row only for each symmetry class of one coordinate: flip and slice in phase 1, the
corners' permutation in phase 2. Its column is the other coordinate, conjugated by the symmetry that
leads to the class's representative.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from untwist.engine.kernels import Record, inline, unsigned
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.coordinates import FLIPS, PERMS, SLICES, TWISTS, Cubes, Numbers
from untwist.search.cube3.symmetry import UD_SYMMETRIES, SymmetryClasses
from untwist.search.pruning import MoveTables

#: Room for a twist below a flip and slice, in one word.
TWIST_BITS = 12
FLIP_SLICE_CLASSES, CORNER_CLASSES = 64430, 2768
#: For each phase: a coordinate's class and symmetry, and the other coordinate's conjugates.
CLASS_LOOKUPS = np.dtype(
    [
        ("flip_slice_class", "u4", SLICES * FLIPS),
        ("twist_image", "u2", (UD_SYMMETRIES, TWISTS)),
        ("corner_class", "u2", PERMS),
        ("edge_image", "u2", (UD_SYMMETRIES, PERMS)),
    ],
    align=True,
)


@inline
def phase1_entry(classes: Record, flip_slice: int, twist: int) -> tuple[int, int]:
    """Its place in the table, and the symmetry that leads there."""
    found = classes.flip_slice_class[unsigned(flip_slice)]
    symmetry = found % UD_SYMMETRIES
    return found // UD_SYMMETRIES * TWISTS + classes.twist_image[symmetry, twist], symmetry


@inline
def phase2_entry(classes: Record, corners: int, edges: int) -> int:
    found = classes.corner_class[corners]
    entry: int = found // UD_SYMMETRIES * PERMS + classes.edge_image[found % UD_SYMMETRIES, edges]
    return entry


def phase1_move_tables(lookups: Any, moves: Cubes) -> MoveTables:
    """Flips and slices, by twists."""
    symmetries = symmetry.ud_symmetries()
    classes = symmetry.classes_of(symmetry.flip_slice_images().combined())
    lookups["flip_slice_class"] = classes.lookup
    lookups["twist_image"] = coordinates.TWIST.symmetry_table(symmetries)
    slices, flips = np.divmod(classes.representatives, FLIPS)
    moved = coordinates.SLICE.move_table_for(moves)[slices].astype(np.int64) * FLIPS
    moved += coordinates.FLIP.move_table_for(moves)[flips]
    return _move_tables(
        classes, moved, coordinates.TWIST.move_table_for(moves), lookups["twist_image"]
    )


def phase2_move_tables(lookups: Any, moves: Cubes) -> MoveTables:
    """Permutations of the corners, by those of the eight edges outside the middle layer."""
    symmetries = symmetry.ud_symmetries()
    classes = symmetry.classes_of(coordinates.CORNER_PERM.symmetry_table(symmetries))
    lookups["corner_class"] = classes.lookup
    lookups["edge_image"] = coordinates.UD_EDGE_PERM.symmetry_table(symmetries)
    moved = coordinates.CORNER_PERM.move_table_for(moves)[classes.representatives]
    return _move_tables(
        classes, moved, coordinates.UD_EDGE_PERM.move_table_for(moves), lookups["edge_image"]
    )


def _move_tables(
    classes: SymmetryClasses, row_moves: Numbers, column_moves: Numbers, images: Numbers
) -> MoveTables:
    columns = np.ascontiguousarray(images[:, column_moves.T].swapaxes(0, 1))
    stabilised = [
        (np.flatnonzero(classes.stabilisers[:, s]), images[s]) for s in range(1, UD_SYMMETRIES)
    ]
    return MoveTables(np.ascontiguousarray(classes.lookup[row_moves]), columns, stabilised)
