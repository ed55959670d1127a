"""IDA* on one cube, an iteration at a time, with the roots reduced by the cube's own symmetry."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
from untwist.engine.kernels import Call
from untwist.engine.table_file import Sections
from untwist.notation.cubes import FACE_TURNS
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.cubie import as_lanes
from untwist.search.cube3.face_turns import (
    ALL_MOVES,
    MOVE_COUNT,
    face_turn_set,
    following,
    sequences_from,
    turns_of,
)
from untwist.search.driver import Pace, drive
from untwist.search.tracker import Tracker
from untwist.solvers.optimal.records import (
    ANSWER,
    MOST_ANSWERS,
    ROOT,
    ROOT_DEPTH,
    STACK,
    WITHIN_BASE,
)
from untwist.solvers.optimal.runs import ALL_AXES, NO_RUNS, Runs, streaks_after

_PACE = Pace(usual=60_000, first=60_000, timed=60_000)
#: Roots are not pruned, so up to this length fewer of them are quicker.
_SHORT = 15


@cache
def _openings(depth: int) -> tuple[NDArray[np.uint8], coordinates.Cubes, coordinates.Cubes]:
    """Every sequence of the first few moves, the cube that each makes, and its inverse."""
    moves, cubes = next(islice(sequences_from(range(MOVE_COUNT)), depth - 1, None))
    return moves, cubes, coordinates.inverted(cubes)


class Roots(NamedTuple):
    openings: NDArray[np.uint8]
    #: A ROOT for each.
    records: NDArray[Any]


class IdaStar:
    def __init__(self, tables: Sections, pieces: bytes) -> None:
        self.probes = 0
        #: Stacks that no search is using. Making one takes as long as a shallow iteration.
        self.idle: list[NDArray[Any]] = tables.derived.setdefault("idle", [])
        self._kernel: Call = tables.derived["kernel"]
        self.pieces = pieces
        #: The greatest distance that the table tells apart.
        self.reach = int(tables["tables"][0]["subtables"][-1]["base"]) + WITHIN_BASE
        self._cube = coordinates.as_cubes([pieces])
        self._roots_at: dict[int, Roots] = {}
        #: What each symmetry that leaves the cube as it is does to the moves.
        self.symmetries = list(map(symmetry.move_images, symmetry.symmetries_of(pieces)))

    def _roots(self, depth: int) -> Roots:
        (openings, opened, undone), allowed = _openings(depth), following()
        if len(self.symmetries) > 1:
            is_kept = self._first_of_their_kind(openings)
            openings, opened, undone = openings[is_kept], opened[is_kept], undone[is_kept]
            # A symmetry may exchange opposite faces, so either may come first after an opening.
            allowed = tuple(ALL_MOVES & ~turns_of(move.face) for move in FACE_TURNS)
        cubes = coordinates.after(self._cube, opened)
        inverses = coordinates.after(undone, coordinates.inverted(self._cube))
        roots = np.zeros(len(cubes), ROOT)
        roots["cubes"] = np.stack([as_lanes(cubes), as_lanes(inverses)], 1)
        roots["allowed"] = np.take(allowed, openings[:, -1])
        return Roots(openings, roots)

    def _first_of_their_kind(self, openings: NDArray[np.uint8]) -> list[bool]:
        in_standard_order = face_turn_set().in_standard_order
        seen: set[Moves] = set()
        firsts = []
        for opening in map(tuple, openings.tolist()):
            firsts.append(opening not in seen)
            if firsts[-1]:
                seen.update(map(in_standard_order, self.images(opening)))
        return firsts

    def images(self, moves: Moves) -> list[bytes]:
        return [bytes(images[move] for move in moves) for images in self.symmetries]

    def solutions(self, length: int, tracker: Tracker, runs: Runs = NO_RUNS) -> Iterator[Moves]:
        """Every solution of this length, some more than once and some with moves that merge.

        It may leave out those that have one of the `runs`.
        """
        depth = ROOT_DEPTH - (length <= _SHORT)
        roots = self._roots_at[depth] = self._roots_at.get(depth) or self._roots(depth)
        skipped = runs.record(depth)
        roots = _without_runs(roots, skipped[0])
        next_root, count = np.zeros(1, np.int64), len(roots.openings)
        kernel = self._kernel.on(roots.records, skipped, next_root)
        searchers: list[_RootSearcher] = []

        def new_searcher() -> _RootSearcher:
            searchers.append(_RootSearcher(self.idle, kernel, roots.openings, length - depth))
            return searchers[-1]

        def report() -> None:
            tracker.tell(min(int(next_root[0]), count), count)

        try:
            for moves in drive(new_searcher, _PACE, tracker.budget.threads, tracker, report):
                yield from self.images(moves)
        finally:
            self.probes += sum(int(searcher.stack["probes"][0]) for searcher in searchers)
            self.idle += [searcher.stack for searcher in searchers]


def _without_runs(roots: Roots, runs: Any) -> Roots:
    """What the kernel does for later moves."""
    records, is_kept = roots.records.copy(), np.ones(len(roots.records), bool)
    outside = np.full(len(records), ALL_MOVES)
    for moves in roots.openings.T:
        is_kept &= (outside >> moves) & 1 == 1
        records["streaks"] = streaks_after(records["streaks"], runs["subgroups"][moves])
        outside = runs["moves_outside"][(records["streaks"] >> runs["shift"]) & ALL_AXES]
    if runs["last_level"] >= 0:
        records["allowed"] &= outside
    return Roots(roots.openings[is_kept], records[is_kept])


class _RootSearcher:
    def __init__(
        self, idle: list[NDArray[Any]], kernel: Call, openings: NDArray[np.uint8], depth: int
    ) -> None:
        self.openings = openings
        self.depth = depth
        self.answers = np.zeros(MOST_ANSWERS, ANSWER)
        try:
            self.stack = idle.pop()
        except IndexError:
            self.stack = np.zeros(1, STACK)
        self.stack["height"] = self.stack["probes"] = 0
        self.kernel = kernel.on(self.answers, self.stack)

    def step(self, nodes: int) -> list[Moves] | None:
        count = self.kernel(self.depth, nodes)
        return None if count < 0 else [self._moves(answer) for answer in self.answers[:count]]

    def _moves(self, answer: Any) -> Moves:
        moves, sides = answer["moves"][: self.depth], answer["sides"][: self.depth]
        head = [*self.openings[answer["root"]].tolist(), *moves[sides == 0].tolist()]
        return head + [symmetry.inverse_move(move) for move in moves[sides == 1].tolist()[::-1]]
