"""The last stage: a reduced cube is solved as the 3x3x3 of its corners, edges and centres."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from untwist.core.move_set import Moves
from untwist.cube.pieces import pieces_of
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS, FACES
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.reduction.orbits import faces_of
from untwist.solvers.two_phase.records import LONGEST
from untwist.solvers.two_phase.search import Limits, load_two_phase

NAME, ACHIEVED, MOVES = "3x3x3", "the cube is solved", range(len(FACE_TURNS))
#: How many times as many move sequences a 3x3x3 has with one move more.
_BRANCHING = 13.0


def as_cube3(state: bytes) -> bytes | None:
    """Its pieces, named by its centres, or None if it has a parity that no face turns solve."""
    faces = faces_of(state)
    rows = [0, len(faces[0]) // 2, -1]
    stickers = faces[:, rows][:, :, rows].tobytes()
    return pieces_of(stickers.translate(bytes.maketrans(stickers[4::9], FACES.encode())).decode())


def shortest_total(
    states: Iterable[bytes], lengths: Sequence[int], nodes: float, monitor: Monitor
) -> tuple[int, Moves]:
    """Of reduced cubes that took so many moves, fewest first: the one to finish, and its moves.

    The `nodes` are shared so that every cube is searched to about the same total length.
    """
    search, shares = load_two_phase(monitor), _BRANCHING ** (lengths[0] - np.array(lengths))
    allowed = np.ceil(nodes * shares / shares.sum()).astype(np.int64).tolist()
    best, longest = None, lengths[0] + LONGEST
    for row, (state, length) in enumerate(zip(states, lengths, strict=True)):
        if length > longest:
            break
        pieces, tracker = as_cube3(state), Tracker(Budget(Monitor(cancel=monitor.cancel)))
        assert pieces is not None
        search.improve(pieces, Limits(longest - length, 0, allowed[row]), tracker, threads=1)
        if tracker.stopped == "interrupted":
            raise KeyboardInterrupt
        monitor.check()
        moves = search.any_solution(pieces) if tracker.best is None and not row else tracker.best
        if moves is not None:
            best, longest = (row, moves), length + len(moves) - 1
    assert best is not None
    return best
