"""Solving the centres of a cube of modest size in three stages, each a beam search.

The first brings two opposite colours to the top and bottom. The second brings the other four to
their axes, and leaves no wings odd. The third parts each colour from its opposite. Each uses only
the moves that keep what was done, and needs only one bit for each sticker.

Each orbit's heuristic alone is a poor guide, since a wide move carries neighbours together. So the
score is mostly the number of *mismatches* between neighbours: the beam first builds bars and
blocks, which are then cheap to bring home. If it stalls, a second beam that cares little for
mismatches goes on, and commutators do the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.cube.orientations import ORIENTATIONS
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS
from untwist.search.beam import Beam, SearchSpace, score_of
from untwist.solvers.reduction.centre_kernels import BLOCK, make_centres, score_centres
from untwist.solvers.reduction.centre_tables import (
    CENTRES,
    STAGES,
    CentreStage,
    Masks,
    byte_tables,
    kind_of,
    ranking,
)
from untwist.solvers.reduction.commutators import solved_centres
from untwist.solvers.reduction.moves import LayerMoves, layer_moves, state_of
from untwist.solvers.reduction.orbits import centre_orbits, faces_of, parity_fix

#: A mismatch's score in each beam, while they stall. An orbit's heuristic is at most 250.
_MISMATCH_SCORES = (300, 10)
#: A beam has stalled when so many moves have brought no better score.
_PATIENCE = 14
#: It ends anyhow after so many moves for each sticker of a face, which is far more than it needs.
_MOVES_A_STICKER = 3
#: Each commutator gets so many tries for each state of the beam's width.
_TRIES_A_STATE = 20

#: For each face, the colour that it is to have.
Scheme = tuple[int, ...]


def solved_core(
    move_set: LayerMoves, state: bytes, core_size: int, width: int, monitor: Monitor
) -> tuple[list[int], Scheme]:
    """Moves that solve the middle of each face, as if the cube were of `core_size`."""
    core, skipped = layer_moves(core_size), (move_set.size - core_size) // 2
    lines = [0, *range(skipped + 1, skipped + core_size - 1), -1]
    state = faces_of(state)[:, lines][:, :, lines].tobytes()
    moves: list[int] = []
    # With no fixed centres, the cube may end up held in any way.
    schemes = [tuple(state_of(each.faces)) for each in ORIENTATIONS[: 1 if core_size % 2 else None]]
    for done, stage in enumerate(STAGES):
        report = partial(monitor.step, "searching", "Sorting the centres", done, len(STAGES))
        path, schemes = _solved_stage(core, stage, state, schemes, width, report, monitor)
        state = core.after(state, path)
        moves += path
    return [move_set.like(core, move) for move in moves], schemes[0]


def _solved_stage(
    move_set: LayerMoves,
    stage: CentreStage,
    state: bytes,
    schemes: list[Scheme],
    width: int,
    report: Callable[[], None],
    monitor: Monitor,
) -> tuple[list[int], list[Scheme]]:
    """Its moves, and the colour schemes that they suit.

    Each beam goes on from where the last one stalled, and commutators can finish any of them.
    """
    size, so_far, found = move_set.size, list[int](), []
    for mismatch in _MISMATCH_SCORES:
        starts = np.array([stage.masks_of(state, scheme, size) for scheme in schemes])
        chosen = np.array(stage.goal)
        if not (starts == chosen).all(axis=1).any():
            space = _space(move_set, stage, mismatch, monitor)
            beam = Beam(
                space, starts, np.zeros(len(starts), int), width, _MOVES_A_STICKER * size**2
            )
            path = beam.path(_best_child(beam, report, monitor))
            moves = [move for _, step in path for move in _steps(move_set, stage).moves[step]]
            chosen, so_far, state = starts[path[0][0]], so_far + moves, move_set.after(state, moves)
        schemes = list(compress(schemes, (starts == chosen).all(axis=1)))
        rest = [*parity_fix(move_set, state)] if stage.fixes_parity else []
        nearly, tries = move_set.after(state, rest), _TRIES_A_STATE * width
        rest += solved_centres(move_set, nearly, schemes[0], tries, monitor, stage.groups)
        found.append(([*move_set.cancelled(so_far + rest)], schemes))
        if not rest:
            break
    return min(found, key=lambda each: len(each[0]))


def _best_child(beam: Beam, report: Callable[[], None], monitor: Monitor) -> int:
    """The one with the lowest score, once the beam is at the goal or has stalled."""
    best, best_length = None, 0
    for children in beam.levels(monitor):
        report()
        if len(children) and (best is None or score_of(children[0]) < score_of(best)):
            best, best_length = int(children[0]), beam.length
            if not score_of(best):
                break
        if beam.length >= best_length + _PATIENCE:
            break
    assert best is not None
    return best


def _space(
    move_set: LayerMoves, stage: CentreStage, mismatch: int, monitor: Monitor
) -> SearchSpace:
    size, steps = move_set.size, _steps(move_set, stage)
    kinds = np.array([kind_of(place, size) for place in centre_orbits(size)[:, 0]], np.int32)
    heuristics = store.ensure(CENTRES, monitor)[stage.name].reshape(-1, stage.masks)
    guides = ranking(stage.goal.bit_count()), heuristics, kinds, _neighbours(size)
    counted = np.array([stage.colour_bits, mismatch])
    room = np.full((len(kinds) + 1, BLOCK), stage.goal, np.int32), np.zeros(BLOCK, np.int32)
    moving = steps.byte_tables, steps.effects
    score = score_centres.load(monitor).on(*moving, *guides, counted, *room)
    return SearchSpace(steps.by_length, score, make_centres.load(monitor).on(*moving))


class _Steps(NamedTuple):
    moves: list[Moves]
    by_length: tuple[range, ...]
    byte_tables: Masks
    #: For each step: which byte table each orbit takes.
    effects: NDArray[np.int32]


@cache
def _steps(move_set: LayerMoves, stage: CentreStage) -> _Steps:
    """A face turn changes no mismatch, so each is also tried together with the move after it."""
    singles, face_turns = stage.moves(move_set), range(len(FACE_TURNS))
    steps: list[Moves] = [[move] for move in singles]
    steps += [
        [turn, move]
        for move in singles[len(face_turns) :]
        for turn in face_turns
        if move_set.axis(turn) != move_set.axis(move)
    ]
    effects = np.concatenate([stage.effects(move_set, step) for step in steps])
    distinct, which = np.unique(effects, axis=0, return_inverse=True)
    by_length = range(len(singles)), range(len(singles), len(steps))
    return _Steps(
        steps, by_length, byte_tables(distinct), which.reshape(len(steps), -1).astype(np.int32)
    )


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
        (a, b, is_turned)
        for *ends, is_turned in sides
        for a, b in zip(ends[0].flat, ends[1].flat, strict=True)
    ]
    return np.array(pairs, np.int32).reshape(-1, 3)
