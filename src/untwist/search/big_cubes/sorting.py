"""Solving the centres of a cube of modest size by sorting their colours, in three beam searches.

The first brings two opposite colours to the top and bottom. The second sorts the other four to
their axes, and leaves no wings odd. The third parts each colour from its opposite. Each uses only
the moves that keep what was done, and needs only one bit for each sticker.

Each orbit's remoteness alone is a poor guide, since a wide move carries neighbours together. So the
score is mostly the length of the *seams* between unlike neighbours: the beam first grows blocks,
which are then cheap to bring home. It may stall short of its goal, and `rectangles` does the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import compress, islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine import store
from untwist.engine.intrinsics import count_ones
from untwist.engine.kernels import Array, inline, kernel, reads, signed, writes
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS
from untwist.puzzle.costs import Moves
from untwist.search.big_cubes.beam import Frontier, Indices, States, Terrain, levels
from untwist.search.big_cubes.borders import centre_orbits, faces_of, odd_wings
from untwist.search.big_cubes.centre_masks import CENTRES, SLOTS, SORTINGS, Masks, Sorting, kind_of, rank, ranking, turned, turners
from untwist.search.big_cubes.layers import AXES, Layers, layers_of, stickers_of
from untwist.cube import geometry

#: Scores, beside remoteness: for each seam, and each cut that is odd.
_SEAM, _ODD_CUT = 200, 500
#: It has stalled when so many moves have brought no better score.
_PATIENCE = 14
_BLOCK = 64

#: For each face, the colour that it is to have.
Scheme = tuple[int, ...]


def sorted_centres(
    layers: Layers, position: bytes, core_size: int, width: int, monitor: Monitor
) -> tuple[Moves, Scheme]:
    """Moves that solve most of the middle of each face, as if the cube were of `core_size`."""
    core, skipped = layers_of(core_size), (layers.size - core_size) // 2
    lines = [0, *range(skipped + 1, skipped + core_size - 1), -1]
    position = faces_of(position)[:, lines][:, :, lines].tobytes()
    moves: list[int] = []
    schemes = _schemes(core_size)
    for done, sorting in enumerate(SORTINGS):
        report = partial(monitor.step, "searching", "Sorting the centres", done, len(SORTINGS))
        way, schemes = _Centres(core, sorting, monitor).best_way(position, schemes, width, report)
        position = core.after(position, way)
        moves += way
    return [layers.like(core, move) for move in moves], schemes[0]


@cache
def _schemes(size: int) -> list[Scheme]:
    """With no fixed centres, the cube may end up held in any way."""
    rotations = [frame for frame in geometry.frames() if geometry.is_rotation(frame)]
    return [geometry.whole_cube(1, frame) for frame in rotations[: 1 if size % 2 else None]]


class _Steps(NamedTuple):
    moves: list[Moves]
    by_length: dict[int, slice]
    turners: Masks
    #: For each step: which turner each orbit takes, and then a bit for each cut that it makes odd.
    effects: NDArray[np.int32]


@cache
def _steps(layers: Layers, sorting: Sorting) -> _Steps:
    """A face turn changes no seam, so each is also tried together with the move after it."""
    singles, face_turns = sorting.moves(layers), range(len(FACE_TURNS))
    ways: list[Moves] = [[move] for move in singles]
    ways += [
        [turn, move]
        for move in singles[len(face_turns) :]
        for turn in face_turns
        if layers.axis(turn) != layers.axis(move)
    ]
    orbits = centre_orbits(layers.size)
    on_orbits = np.array([layers.effect_on(orbits.ravel(), way) for way in ways]) % SLOTS
    distinct, which = np.unique(on_orbits.reshape(-1, SLOTS), axis=0, return_inverse=True)
    solved = bytes(np.arange(6).repeat(layers.size**2).tolist())
    odd = {move: _odd_cuts(layers.after(solved, [move]), sorting) for move in singles}
    effects = np.column_stack([which.reshape(len(ways), -1), [odd[way[-1]] for way in ways]])
    by_length = {1: slice(0, len(singles)), 2: slice(len(singles), len(ways))}
    return _Steps(ways, by_length, turners(distinct), effects.astype(np.int32))


def _odd_cuts(position: bytes, sorting: Sorting) -> int:
    """They matter in the last sorting that has quarter turns, each of which changes one cut."""
    columns = sum(1 << column for column in odd_wings(position))
    return (columns ^ (columns << 1)) >> 2 if len(sorting.free_axes) == 1 else 0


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
    pairs = [(a, b, is_spun) for *ends, is_spun in sides for a, b in zip(ends[0].flat, ends[1].flat, strict=True)]
    return np.array(pairs, np.int32).reshape(-1, 3)


class _Centres(Terrain):
    """A state is a mask for each orbit, and then the odd cuts."""

    def __init__(self, layers: Layers, sorting: Sorting, monitor: Monitor) -> None:
        self.sorting = sorting
        self.steps = steps = _steps(layers, sorting)
        self.steps_by_length = steps.by_length
        self.orbits = centre_orbits(layers.size)
        self.goal = [*[sorting.goal] * len(self.orbits), 0]
        kinds = np.array([kind_of(place, layers.size) for place in self.orbits[:, 0]], np.int32)
        remoteness = store.ensure(CENTRES, monitor)[sorting.name].reshape(-1, sorting.masks)
        guides = ranking(sorting.goal.bit_count()), remoteness, kinds, _neighbours(layers.size)
        room = np.full((len(self.goal), _BLOCK), sorting.goal, np.int32), np.zeros(_BLOCK, np.int32)
        self.score = score_sorting.load(monitor).on(steps.turners, steps.effects, *guides, *room)
        self.turn = turn_masks.load(monitor).on(steps.turners, steps.effects)

    def best_way(
        self, position: bytes, schemes: list[Scheme], width: int, report: Callable[[], None]
    ) -> tuple[Moves, list[Scheme]]:
        """With the schemes that it suits."""
        roots = np.array([self._state_of(position, scheme) for scheme in schemes])
        reached, steps = np.array(self.goal), list[int]()
        if not (roots == reached).all(axis=1).any():
            root, steps = self._lowest(roots, width, report).way_to(0)
            reached = roots[root]
        suited = compress(schemes, (roots == reached).all(axis=1))
        return [move for step in steps for move in self.steps.moves[step]], list(suited)

    def _lowest(self, roots: States, width: int, report: Callable[[], None]) -> Frontier:
        search = islice(levels(self, roots, width), 1, None)
        best = next(search)
        while best.score and (level := next(search, None)) and level.moves <= best.moves + _PATIENCE:
            report()
            best = min(best, level, key=attrgetter("score"))
        return best

    def _state_of(self, position: bytes, scheme: Scheme) -> Masks:
        colours = [scheme[face] for face in self.sorting.faces]
        masks = np.isin(stickers_of(position)[self.orbits], colours) @ (1 << np.arange(SLOTS))
        return np.array([*masks, _odd_cuts(position, self.sorting)], np.int32)

    def scores(self, states: States) -> NDArray[np.int32]:
        scores = np.empty((len(states), len(self.steps.moves)), np.int32)
        self.score.on(states, scores)(_SEAM, _ODD_CUT)
        return scores

    def after(self, states: States, steps: Indices) -> States:
        after = states.copy()
        self.turn.on(after, steps.astype(np.intp))()
        return after

    def keys(self, states: States) -> NDArray[np.int64]:
        return states @ np.cumprod(np.full(len(self.goal), 0x2545F4914F6CDD1D))


@inline
def _spun(mask: int) -> int:
    return ((mask << 1) & 0xEEEEEE) | ((mask >> 3) & 0x111111)


_STEPS = reads(np.int32, 3), reads(np.int32, 2)
_GUIDES = reads(np.int32, 2), reads(np.uint8, 2), reads(np.int32), reads(np.int32, 2)


@kernel(*_STEPS, *_GUIDES, writes(np.int32, 2), writes(np.int32), reads(np.int32, 2), writes(np.int32, 2))
def score_sorting(
    turners: Array, effects: Array, ranks: Array, remoteness: Array, kinds: Array, neighbours: Array,
    masks: Array, totals: Array, states: Array, scores: Array, seam: int, odd: int
) -> int:
    """States go a block at a time, so that each turner is used many times while it is at hand."""
    orbits = len(kinds)
    for first in range(0, len(states), _BLOCK):
        block = states[first : first + _BLOCK]
        for step in range(len(effects)):
            for row in range(len(block)):
                totals[row] = odd * count_ones(block[row, orbits] ^ effects[step, orbits])
            for orbit in range(orbits):
                turner, table = turners[effects[step, orbit]], remoteness[kinds[orbit]]
                for row in range(len(block)):
                    masks[orbit, row] = mask = turned(turner, signed(block[row, orbit]))
                    totals[row] += table[rank(ranks, mask)]
            for pair in range(len(neighbours)):
                own, other = masks[neighbours[pair, 0]], masks[neighbours[pair, 1]]
                is_spun = neighbours[pair, 2]
                for row in range(len(block)):
                    beside = _spun(signed(other[row])) if is_spun else signed(other[row])
                    totals[row] += seam * count_ones(own[row] ^ beside)
            for row in range(len(block)):
                scores[first + row, step] = totals[row]
    return 0


@kernel(*_STEPS, writes(np.int32, 2), reads(np.intp))
def turn_masks(turners: Array, effects: Array, states: Array, steps: Array) -> int:
    orbits = states.shape[1] - 1
    for row in range(len(states)):
        effect, state = effects[steps[row]], states[row]
        for orbit in range(orbits):
            state[orbit] = turned(turners[effect[orbit]], signed(state[orbit]))
        state[orbits] ^= effect[orbits]
    return 0
