"""Solving the centres of a cube of modest size by sorting their colours, in three beam searches.

The first brings two opposite colours to the top and bottom. The second sorts the other four to
their axes, and leaves no wings odd. The third parts each colour from its opposite. Each uses only
the moves that keep what was done, and needs only one bit for each sticker.

Each orbit's remoteness alone is a poor guide, since a wide move carries neighbours together. So the
score is mostly the length of the *seams* between unlike neighbours: the beam first grows blocks,
which are then cheap to bring home. If it stalls, a second beam that cares little for seams goes on,
and `rectangles` does the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.cube import geometry
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS
from untwist.search.beam import Frontier, Indices, States, Terrain, levels
from untwist.solvers.reduction.centre_kernels import BLOCK, key_masks, score_sorting, turn_masks
from untwist.solvers.reduction.centre_tables import (
    CENTRES,
    SORTINGS,
    Masks,
    Sorting,
    kind_of,
    ranking,
    turners,
)
from untwist.solvers.reduction.commutators import solved_centres
from untwist.solvers.reduction.moves import LayerMoves, layer_moves
from untwist.solvers.reduction.orbits import centre_orbits, evening_out, faces_of

#: A seam's score in each beam, while they stall. An orbit's remoteness is at most 250.
_SEAMS = (300, 10)
#: Of the states that differ only in how their faces are spun.
_SPINS_KEPT = 64
#: It has stalled when so many moves have brought no better score.
_PATIENCE = 14
#: Each rectangle gets so many tries for each state of the beam's width.
_TRIES_A_STATE = 20

#: For each face, the colour that it is to have.
Scheme = tuple[int, ...]


def sorted_centres(
    layers: LayerMoves, state: bytes, core_size: int, width: int, monitor: Monitor
) -> tuple[list[int], Scheme]:
    """Moves that solve the middle of each face, as if the cube were of `core_size`."""
    core, skipped = layer_moves(core_size), (layers.size - core_size) // 2
    lines = [0, *range(skipped + 1, skipped + core_size - 1), -1]
    state = faces_of(state)[:, lines][:, :, lines].tobytes()
    moves: list[int] = []
    schemes = _schemes(core_size)
    for done, sorting in enumerate(SORTINGS):
        report = partial(monitor.step, "searching", "Sorting the centres", done, len(SORTINGS))
        way, schemes = _sorted(core, sorting, state, schemes, width, report, monitor)
        state = core.after(state, way)
        moves += way
    return [layers.like(core, move) for move in moves], schemes[0]


def _sorted(
    layers: LayerMoves,
    sorting: Sorting,
    state: bytes,
    schemes: list[Scheme],
    width: int,
    report: Callable[[], None],
    monitor: Monitor,
) -> tuple[list[int], list[Scheme]]:
    """Each beam goes on from where the last one stalled, and commutators can finish any of them."""
    so_far: list[int] = []
    ways = []
    for seam in _SEAMS:
        centres = _Centres(layers, sorting, seam, monitor)
        way, schemes = centres.best_way(state, schemes, width, report)
        so_far, state = so_far + way, layers.after(state, way)
        rest = [*evening_out(layers, state)] if sorting.evens_wings else []
        nearly = layers.after(state, rest)
        tries = _TRIES_A_STATE * width
        rest += solved_centres(layers, nearly, schemes[0], tries, monitor, sorting.groups)
        ways.append(([*layers.cancelled(so_far + rest)], schemes))
        if not rest:
            break
    return min(ways, key=lambda each: len(each[0]))


@cache
def _schemes(size: int) -> list[Scheme]:
    """With no fixed centres, the cube may end up held in any way."""
    rotations = [frame for frame in geometry.frames() if geometry.is_rotation(frame)]
    return [geometry.whole_cube(1, frame) for frame in rotations[: 1 if size % 2 else None]]


class _Steps(NamedTuple):
    moves: list[Moves]
    by_length: dict[int, slice]
    turners: Masks
    #: For each step: which turner each orbit takes.
    effects: NDArray[np.int32]


@cache
def _steps(layers: LayerMoves, sorting: Sorting) -> _Steps:
    """A face turn changes no seam, so each is also tried together with the move after it."""
    singles, face_turns = sorting.moves(layers), range(len(FACE_TURNS))
    ways: list[Moves] = [[move] for move in singles]
    ways += [
        [turn, move]
        for move in singles[len(face_turns) :]
        for turn in face_turns
        if layers.axis(turn) != layers.axis(move)
    ]
    effects = np.concatenate([sorting.effects(layers, way) for way in ways])
    distinct, which = np.unique(effects, axis=0, return_inverse=True)
    by_length = {1: slice(0, len(singles)), 2: slice(len(singles), len(ways))}
    return _Steps(ways, by_length, turners(distinct), which.reshape(len(ways), -1).astype(np.int32))


@cache
def _neighbours(size: int) -> NDArray[np.int32]:
    """Pairs of orbits that lie side by side, and whether the second is a quarter turn on.

    The fixed centres count as one more orbit, which is always at its goal.
    """
    rows, columns = size // 2 - 1, (size - 1) // 2
    grid = np.arange(rows * columns).reshape(rows, columns)
    sides = [(grid[:, :-1], grid[:, 1:], 0), (grid[:-1], grid[1:], 0)]
    if size % 2:
        sides.append((grid[-1, :-1], grid[:, -1], 1))
        sides.append((grid[-1, -1:], np.array([grid.size]), 0))
    pairs = [
        (a, b, is_spun)
        for *ends, is_spun in sides
        for a, b in zip(ends[0].flat, ends[1].flat, strict=True)
    ]
    return np.array(pairs, np.int32).reshape(-1, 3)


class _Centres(Terrain):
    def __init__(self, layers: LayerMoves, sorting: Sorting, seam: int, monitor: Monitor) -> None:
        self.seam = seam
        self.size = size = layers.size
        self.sorting = sorting
        self.steps = steps = _steps(layers, sorting)
        self.steps_by_length = steps.by_length
        kinds = np.array([kind_of(place, size) for place in centre_orbits(size)[:, 0]], np.int32)
        remoteness = store.ensure(CENTRES, monitor)[sorting.name].reshape(-1, sorting.masks)
        guides = ranking(sorting.goal.bit_count()), remoteness, kinds, _neighbours(size)
        room = np.full((len(kinds) + 1, BLOCK), sorting.goal, np.int32), np.zeros(BLOCK, np.int32)
        self.score = score_sorting.load(monitor).on(steps.turners, steps.effects, *guides, *room)
        self.turn = turn_masks.load(monitor).on(steps.turners, steps.effects)
        self.key = key_masks.load(monitor)

    def best_way(
        self, state: bytes, schemes: list[Scheme], width: int, report: Callable[[], None]
    ) -> tuple[list[int], list[Scheme]]:
        """With the schemes that it suits."""
        roots = np.array([self.sorting.masks_of(state, each, self.size) for each in schemes])
        start, steps = np.array(self.sorting.goal), list[int]()
        if not (roots == start).all(axis=1).any():
            root, steps = self._lowest(roots, width, report).way_to(0)
            start = roots[root]
        suited = compress(schemes, (roots == start).all(axis=1))
        return [move for step in steps for move in self.steps.moves[step]], list(suited)

    def _lowest(self, roots: States, width: int, report: Callable[[], None]) -> Frontier:
        best = None
        for level in islice(levels(self, roots, width), 1, None):
            report()
            if best is None or level.score < best.score:
                best = level
            if not best.score or level.moves >= best.moves + _PATIENCE:
                break
        assert best is not None
        return best

    def scores(self, states: States) -> NDArray[np.int32]:
        scores = np.empty((len(states), len(self.steps.moves)), np.int32)
        self.score.on(states, scores)(self.sorting.colour_bits, self.seam)
        return scores

    def after(self, states: States, steps: Indices) -> States:
        after = states.copy()
        self.turn.on(after, steps.astype(np.intp))()
        return after

    def keys(self, states: States) -> NDArray[np.int64]:
        keys = np.empty(len(states), np.int64)
        self.key.on(states, keys)(_SPINS_KEPT)
        return keys
