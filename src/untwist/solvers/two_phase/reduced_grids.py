"""Each phase's states as a grid whose rows are symmetry classes. `lookups` is filled on the way."""

from __future__ import annotations

from typing import Any

import numpy as np

from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.coordinates import FLIPS, Cubes, Numbers
from untwist.search.cube3.symmetry import UPRIGHT, Classes
from untwist.search.pruning import MoveTables


def phase1_grid(lookups: Any, steps: Cubes) -> MoveTables:
    """Flips and slices, by twists."""
    upright = symmetry.upright_symmetries()
    classes = symmetry.classes_of(symmetry.flip_slice_images().combined())
    lookups["flip_slice_class"] = classes.lookup
    lookups["twist_image"] = coordinates.TWIST.symmetry_table(upright)
    slices, flips = np.divmod(classes.members, FLIPS)
    moved = coordinates.SLICE.step_table(steps)[slices].astype(np.int64) * FLIPS
    moved += coordinates.FLIP.step_table(steps)[flips]
    return _grid(classes, moved, coordinates.TWIST.step_table(steps), lookups["twist_image"])


def phase2_grid(lookups: Any, steps: Cubes) -> MoveTables:
    """Orderings of the corners, by those of the eight edges outside the middle layer."""
    upright = symmetry.upright_symmetries()
    classes = symmetry.classes_of(coordinates.CORNER_ORDER.symmetry_table(upright))
    lookups["corner_class"] = classes.lookup
    lookups["edge_image"] = coordinates.EDGE_ORDER.symmetry_table(upright)
    moved = coordinates.CORNER_ORDER.step_table(steps)[classes.members]
    return _grid(classes, moved, coordinates.EDGE_ORDER.step_table(steps), lookups["edge_image"])


def _grid(
    classes: Classes, member_moves: Numbers, column_moves: Numbers, images: Numbers
) -> MoveTables:
    columns = np.ascontiguousarray(images[:, column_moves.T].swapaxes(0, 1))
    stabilised = [(np.flatnonzero(classes.stabilisers[:, s]), images[s]) for s in range(1, UPRIGHT)]
    return MoveTables(np.ascontiguousarray(classes.lookup[member_moves]), columns, stabilised)
