"""The 3x3x3 that a reduced cube has become: its corners, its edges and the middle of each face."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from untwist.core.move_set import Moves
from untwist.cube.pieces import pieces_of
from untwist.cube.scheme import facelets_of
from untwist.engine.monitor import Monitor
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.reduction.moves import LayerMoves
from untwist.solvers.reduction.orbits import faces_of
from untwist.solvers.two_phase.records import LONGEST
from untwist.solvers.two_phase.search import Limits, TwoPhaseSearch, load_two_phase

#: The last stage's name, and what it achieves.
IN_WORDS = "3x3x3", "the cube is solved"


def skeleton_of(state: bytes) -> bytes | None:
    """Its pieces, named by its centres, or None if no face turns solve them."""
    faces = faces_of(state)
    rows = [0, len(faces[0]) // 2, -1]
    facelets = facelets_of(faces[:, rows][:, :, rows].ravel().tolist())
    return None if facelets is None else pieces_of(facelets)


def is_solved(state: bytes) -> bool:
    return all((face == face[0, 0]).all() for face in faces_of(state))


def finishes(
    layers: LayerMoves, states: Sequence[bytes], nodes: int, monitor: Monitor
) -> Iterator[tuple[int, Moves, bytes]]:
    """For each reduced position, the shortest face turns that about so many nodes find."""
    search = load_two_phase(monitor)
    for number, state in enumerate(states):
        moves = finish(search, state, LONGEST, nodes, monitor)
        assert moves is not None
        yield number, moves, layers.after(state, moves)


def finish(
    search: TwoPhaseSearch, state: bytes, longest: int, nodes: int, monitor: Monitor
) -> Moves | None:
    """It may find none, unless `longest` allows any solution."""
    pieces = skeleton_of(state)
    assert pieces is not None
    tracker = Tracker(Budget(Monitor(cancel=monitor.cancel)))
    search.improve(pieces, Limits(longest, 0, nodes), tracker, threads=1)
    if tracker.stopped == "interrupted":
        raise KeyboardInterrupt
    monitor.check()
    return (
        search.any_solution(pieces) if tracker.best is None and longest == LONGEST else tracker.best
    )
