"""IDA* on one cube, an iteration at a time, with the roots reduced by the cube's own symmetry."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.core.move_set import Moves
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
from untwist.solvers.optimal.records import ANSWER, MOST_ANSWERS, ROOT, ROOT_DEPTH, STACK

_PACE = Pace(usual=60_000, first=60_000, timed=60_000)


@cache
def _openings() -> tuple[NDArray[np.uint8], coordinates.Cubes]:
    """Every sequence of the first few moves, and what each does to a solved cube."""
    return next(islice(sequences_from(range(MOVE_COUNT)), ROOT_DEPTH - 1, None))


class IdaStar:
    def __init__(self, tables: Sections, pieces: bytes) -> None:
        self.probes = 0
        cube = coordinates.as_cubes([pieces])
        #: What each symmetry that leaves the cube as it is does to the moves.
        self.symmetries = [
            symmetry.move_images(seen)
            for seen in symmetry.all_symmetries()
            if (coordinates.conjugated(cube, seen) == cube).all()
        ]
        self.openings, opened = _openings()
        allowed = following()
        if len(self.symmetries) > 1:
            is_kept = self._first_of_their_kind()
            self.openings, opened = self.openings[is_kept], opened[is_kept]
            # A symmetry may exchange opposite faces, so either may come first after an opening.
            allowed = tuple(ALL_MOVES & ~turns_of(move.face) for move in FACE_TURNS)
        cubes = coordinates.after(cube, opened)
        roots = np.zeros(len(cubes), ROOT)
        roots["cubes"] = np.stack([as_lanes(cubes), as_lanes(coordinates.inverted(cubes))], 1)
        roots["allowed"] = np.take(allowed, self.openings[:, -1])
        self.kernel = tables.derived["kernel"].on(roots)

    def _first_of_their_kind(self) -> list[bool]:
        in_standard_order = face_turn_set().in_standard_order
        seen: set[Moves] = set()
        firsts = []
        for opening in map(tuple, self.openings.tolist()):
            firsts.append(opening not in seen)
            if firsts[-1]:
                seen.update(map(in_standard_order, self._images(opening)))
        return firsts

    def _images(self, moves: Moves) -> list[bytes]:
        return [bytes(images[move] for move in moves) for images in self.symmetries]

    def solutions(self, length: int, tracker: Tracker) -> Iterator[Moves]:
        """Every solution of this length, some more than once and some with moves that merge."""
        next_root, roots = np.zeros(1, np.int64), len(self.openings)
        searchers: list[_RootSearcher] = []

        def new_searcher() -> _RootSearcher:
            searchers.append(_RootSearcher(self, next_root, length - ROOT_DEPTH))
            return searchers[-1]

        def report() -> None:
            tracker.tell(min(int(next_root[0]), roots), roots)

        try:
            for moves in drive(new_searcher, _PACE, tracker.budget.threads, tracker, report):
                yield from self._images(moves)
        finally:
            self.probes += sum(int(searcher.stack["probes"][0]) for searcher in searchers)


class _RootSearcher:
    def __init__(self, ida: IdaStar, next_root: NDArray[np.int64], depth: int) -> None:
        self.openings = ida.openings
        self.depth = depth
        self.answers = np.zeros(MOST_ANSWERS, ANSWER)
        self.stack = np.zeros(1, STACK)
        self.kernel = ida.kernel.on(next_root, self.answers, self.stack)

    def step(self, nodes: int) -> list[Moves] | None:
        count = self.kernel(self.depth, nodes)
        return None if count < 0 else [self._moves(answer) for answer in self.answers[:count]]

    def _moves(self, answer: Any) -> Moves:
        moves, sides = answer["moves"][: self.depth], answer["sides"][: self.depth]
        head = [*self.openings[answer["root"]].tolist(), *moves[sides == 0].tolist()]
        return head + [symmetry.inverse_move(move) for move in moves[sides == 1].tolist()[::-1]]
