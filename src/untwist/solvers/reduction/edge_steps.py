"""The steps that pair edges: a few face turns, and then one wide move.

A wide move breaks the centres into stripes, and the cube is then *open* on that axis. Face turns
keep the stripes if each of the four striped faces ends as it began, as in `R U R'`. Turning the
wide blocks back closes the cube, with its centres whole.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise, product, starmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine.kernels import Record
from untwist.notation.cubes import FACE_TURNS, FACES
from untwist.solvers.reduction.moves import AXES, LayerMoves, layer_moves
from untwist.solvers.reduction.orbits import SLOTS, edge_orbits

CLOSED = AXES
#: Five face turns can flip an edge in its place, which the last two edges may need.
_MOST_TURNS_OPEN, _MOST_TURNS_CLOSED = 5, 2
_IN_PLACE = bytes(range(SLOTS))

STEP = np.dtype(
    [
        # Where the halves in the outer orbit come from, and where those in the inner one go.
        ("outer_sources", np.uint8, SLOTS),
        ("inner_targets", np.uint8, SLOTS),
        # The partners that it would bring together.
        ("joins", np.uint8, SLOTS),
        # For each value of a state's `turned`, the next.
        ("turned", np.uint8, 16),
        ("face_turns", np.uint8, _MOST_TURNS_OPEN),
        # A length of 0 marks the gap after the last step of a length.
        *((name, np.uint8) for name in ("length", "axis", "side", "quarters")),
    ]
)


class PairingSteps(NamedTuple):
    #: A row for each axis that may be open, and one for the closed cube.
    records: NDArray[Any]
    by_length: tuple[range, ...]


def moves_of(step: Record, move_set: LayerMoves, depth: int) -> Moves:
    wide = move_set.wide(int(step["side"]), depth, int(step["quarters"]))
    return [*step["face_turns"][: step["length"] - 1].tolist(), wide]


@cache
def steps_for(is_middle: bool) -> PairingSteps:
    """Every depth acts as a 5x5x5's wide moves do, but for the middle, which is a 4x4x4's."""
    model = layer_moves(4 if is_middle else 5)
    found = [[list[Any]() for _ in range(CLOSED + 1)] for _ in range(_MOST_TURNS_OPEN + 1)]
    for axis in range(CLOSED + 1):
        for length, record in _shortest_steps(model, axis):
            found[length - 1][axis].append(record)
    ends = [0, *accumulate(max(map(len, rows)) for rows in found)]
    records = np.zeros((CLOSED + 1, ends[-1]), STEP)
    for start, rows in zip(ends, found, strict=False):
        for axis, row in enumerate(rows):
            records[axis, start : start + len(row)] = row
    return PairingSteps(records, tuple(starmap(range, pairwise(ends))))


def _shortest_steps(model: LayerMoves, axis: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """One for each wide move and each way to join the halves."""
    outer, inner = (
        [bytes(model.effect_on(places, [move]).tolist()) for move in range(len(model.moves))]
        for places in edge_orbits(model.size)[1:3]
    )
    sides = range(len(FACES) if model.size % 2 else AXES)
    wides = list(product((side for side in sides if axis in (CLOSED, side % AXES)), (1, 2, 3)))
    seen = set()
    for (turns, sources), (side, quarters) in product(_face_turns(axis, outer), wides):
        wide = model.wide(side, 2, quarters)
        outer_came, inner_came = outer[wide].translate(sources), inner[wide].translate(sources)
        joins = bytes.maketrans(outer_came, inner_came)[:SLOTS]
        if (joins, wide) not in seen:
            seen.add((joins, wide))
            targets = bytes.maketrans(inner_came, _IN_PLACE)[:SLOTS]
            padded, length = bytes(turns).ljust(_MOST_TURNS_OPEN), len(turns) + 1
            arrays = outer_came, targets, joins, _next_turned(side >= AXES, quarters), padded
            yield length, (*map(list, arrays), length, side % AXES, side, quarters)


@cache
def _next_turned(is_far: bool, quarters: int) -> bytes:
    near, far = (0, quarters) if is_far else (quarters, 0)
    return bytes((turned + near) % 4 + (turned // 4 + far) % 4 * 4 for turned in range(16))


def _face_turns(axis: int, effects: list[bytes]) -> Iterator[tuple[tuple[int, ...], bytes]]:
    """Those that keep the stripes, shortest first, each with a table of its slots' sources."""
    most = _MOST_TURNS_CLOSED if axis == CLOSED else _MOST_TURNS_OPEN
    # By the slots' sources, and how far each striped face is askew.
    level: dict[tuple[bytes, bytes], tuple[int, ...]] = {(_IN_PLACE, bytes(len(FACES))): ()}
    for length in range(most + 1):
        following: dict[tuple[bytes, bytes], tuple[int, ...]] = {}
        for (sources, askew), turns in level.items():
            table = sources.ljust(256)
            if not any(askew):
                yield turns, table
            last_side = turns[-1] // 3 if turns else None
            for move, now in _turns_that_can_end(axis, askew, most - length):
                if move // 3 != last_side:
                    following.setdefault((effects[move].translate(table), now), (*turns, move))
        level = following


@cache
def _turns_that_can_end(axis: int, askew: bytes, left: int) -> list[tuple[int, bytes]]:
    """Each with how far the faces are then askew, which the turns that are left must mend."""
    turns = []
    for move in range(len(FACE_TURNS)):
        side, now = move // 3, bytearray(askew)
        if axis not in (CLOSED, side % AXES):
            now[side] = (now[side] + move % 3 + 1) % 4
        if len(FACES) - now.count(0) < left:
            turns.append((move, bytes(now)))
    return turns
