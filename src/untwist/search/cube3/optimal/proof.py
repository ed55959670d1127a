"""Deepens the optimal search, with two-phase supplying ever better solutions to stop at."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine import store, workers
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import Sections
from untwist.errors import NoSolutionError
from untwist.notation.cubes import FACE_TURNS
from untwist.search.cube3 import coordinates, symmetry
from untwist.search.cube3.cube_layout import as_lanes
from untwist.search.cube3.move_set import ALL_MOVES, HALF_TURN_METRIC, MOVE_COUNT
from untwist.search.cube3.optimal.proof_records import (
    ANSWER,
    DEEPEST,
    MOST_ANSWERS,
    ROOT,
    ROOT_DEPTH,
    WORKSPACE,
)
from untwist.search.cube3.optimal.proof_tables import LARGEST_FIRST, SMALL
from untwist.search.cube3.two_phase import phase_search as two_phase
from untwist.search.cube3.two_phase.phase_records import LONGEST
from untwist.search.cube3.two_phase.phase_search import Aim
from untwist.search.driver import Moves, hunt
from untwist.search.outcome import Limits, Outcome, Watch

#: Up to this length two-phase proves a solution shortest, so no large table is built.
WITHOUT_TABLES = 12
_SLICE = 60_000
_FIRST_EFFORT = 60_000
# Two-phase gets this many nodes for each probe of the last depth: a twentieth of the next's time.
_EFFORT_PER_PROBE = 0.15


class Engine(NamedTuple):
    kernel: Callable[..., int]
    sections: Sections


def load(monitor: Monitor, threads: int | None = None) -> Engine:
    """The kernel, with the largest table installed. Its checksum is verified once a process."""
    from untwist.search.cube3.optimal.proof_kernel import search

    installed = (store.installed(spec, monitor, read_through=True) for spec in LARGEST_FIRST)
    sections = next(filter(None, installed), None)
    sections = sections or store.ensure(SMALL, monitor, threads, read_through=True)
    return Engine(search.load(monitor), sections)


@cache
def _openings() -> tuple[NDArray[np.uint8], coordinates.Cubes]:
    """Every sequence of the first few moves, and what each does to a solved cube."""
    after = np.array([HALF_TURN_METRIC.after(move) for move in range(MOVE_COUNT)])
    sequences, cubes = np.arange(MOVE_COUNT, dtype=np.uint8)[:, None], coordinates.move_cubes()
    for _ in range(ROOT_DEPTH - 1):
        is_kept = after[sequences[:, -1]] >> np.arange(MOVE_COUNT)[:, None] & 1 == 1
        moves, parents = np.nonzero(is_kept)
        sequences = np.column_stack([sequences[parents], moves.astype(np.uint8)])
        cubes = coordinates.turned(cubes, range(MOVE_COUNT))[is_kept.ravel()]
    return sequences, cubes


class Deepening:
    """The search for one cube, a length at a time."""

    def __init__(self, engine: Engine, pieces: bytes) -> None:
        self.engine = engine
        self.probes = 0
        cube = np.frombuffer(pieces, np.uint8).reshape(1, -1)
        self.symmetries = [
            symmetry.move_images(seen)
            for seen in symmetry.all_symmetries()
            if (coordinates.seen_through(cube, seen) == cube).all()
        ]
        self.openings, opened = _openings()
        following = [HALF_TURN_METRIC.after(move) for move in range(MOVE_COUNT)]
        if len(self.symmetries) > 1:
            is_kept = self._first_of_their_kind()
            self.openings, opened = self.openings[is_kept], opened[is_kept]
            # A symmetry may exchange opposite faces, so either may come first after an opening.
            following = [ALL_MOVES & ~HALF_TURN_METRIC.of_face(move.face) for move in FACE_TURNS]
        cubes = coordinates.after(cube, opened)
        self.roots = np.zeros(len(cubes), ROOT)
        self.roots["cubes"] = np.stack([as_lanes(cubes), as_lanes(coordinates.inverted(cubes))], 1)
        self.roots["allowed"] = np.take(following, self.openings[:, -1])

    def _first_of_their_kind(self) -> list[bool]:
        seen: set[bytes] = set()
        firsts = []
        for opening in map(bytes, self.openings):
            firsts.append(opening not in seen)
            seen.update(
                map(symmetry.in_standard_order, self._images(opening) if firsts[-1] else ())
            )
        return firsts

    def _images(self, moves: Moves) -> list[bytes]:
        return [bytes(images[move] for move in moves) for images in self.symmetries]

    def solutions(
        self, length: int, threads: int | None, watch: Watch, best: int | None = None
    ) -> Iterator[Moves]:
        """Every solution of this length, some more than once and some with moves that merge."""
        next_root = np.zeros(1, np.int64)
        searchers: list[_Searcher] = []

        def new_searcher() -> _Searcher:
            searchers.append(_Searcher(self, next_root, length - ROOT_DEPTH))
            return searchers[-1]

        def tell() -> None:
            watch.tell_depth(length, best, min(int(next_root[0]), len(self.roots)), len(self.roots))

        try:
            for moves in hunt(new_searcher, threads, watch, tell):
                yield from self._images(moves)
        finally:
            self.probes += sum(int(searcher.workspace["probes"][0]) for searcher in searchers)


class _Searcher:
    def __init__(self, deepening: Deepening, next_root: NDArray[np.int64], depth: int) -> None:
        self.deepening = deepening
        self.next_root = next_root
        self.depth = depth
        self.answers = np.zeros(MOST_ANSWERS, ANSWER)
        self.workspace = np.zeros(1, WORKSPACE)

    def step(self) -> list[Moves] | None:
        kernel, sections = self.deepening.engine
        state = self.deepening.roots, self.next_root, self.answers, self.workspace
        count = kernel(*sections.values(), *state, self.depth, _SLICE)
        return None if count < 0 else [self._moves(answer) for answer in self.answers[:count]]

    def _moves(self, answer: Any) -> Moves:
        moves, sides = answer["moves"][: self.depth], answer["sides"][: self.depth]
        head = [*self.deepening.openings[answer["root"]].tolist(), *moves[sides == 0].tolist()]
        return head + [symmetry.undoing(move) for move in moves[sides == 1].tolist()[::-1]]


class _Proof:
    """What is known so far: the best solution, and a length that none is below."""

    def __init__(self, cube: bytes, limits: Limits) -> None:
        self.cube = cube
        self.limits = limits
        self.quick = two_phase.load(limits.monitor, limits.threads)
        self.watch = Watch(limits)
        self.best: Moves | None = None
        self.lower_bound = 0

    @property
    def longest(self) -> int:
        """The longest solution that would still be news."""
        return LONGEST if self.best is None else len(self.best) - 1

    @property
    def is_open(self) -> bool:
        most = self.longest if self.limits.max_length is None else self.limits.max_length
        return self.lower_bound <= min(self.longest, most) and self.watch.stopped is None

    def improve(self, aim: Aim, threads: int | None) -> None:
        outcome = two_phase.run(self.quick, self.cube, aim, self.watch, threads)
        self.best = self.best if outcome.moves is None else outcome.moves
        self.lower_bound = max(self.lower_bound, outcome.lower_bound)

    def settle(self, at_lower_bound: Iterator[Moves]) -> None:
        found = next(at_lower_bound, None)
        if found is not None:
            self.best = found
        elif self.watch.stopped is None:
            self.lower_bound += 1

    def complete(self) -> None:
        threads = self.limits.threads
        self.improve(Aim(LONGEST, 0, _FIRST_EFFORT), 1)
        has_table = any(map(store.is_installed, LARGEST_FIRST))
        is_near = self.longest <= WITHOUT_TABLES or self.lower_bound <= ROOT_DEPTH
        while self.is_open and self.lower_bound <= WITHOUT_TABLES and (is_near or not has_table):
            self.settle(
                two_phase.solutions_of_length(self.quick, self.cube, self.lower_bound, self.watch)
            )
        if not self.is_open:
            return
        with self.watch.paused():
            deepening = Deepening(load(self.limits.monitor, threads), self.cube)
        while self.is_open:
            best = None if self.best is None else len(self.best)
            self.settle(deepening.solutions(self.lower_bound, threads, self.watch, best))
            effort = int(deepening.probes * _EFFORT_PER_PROBE) // workers.thread_count(threads)
            if self.is_open and effort > _FIRST_EFFORT // 10:
                self.improve(Aim(self.longest, self.lower_bound, effort, is_helping=True), threads)


def solve(cube: bytes, limits: Limits) -> Outcome:
    proof = _Proof(cube, limits)
    try:
        proof.complete()
    except KeyboardInterrupt:
        proof.watch.stopped = "interrupted"
    except NoSolutionError:  # while a table was being built
        proof.watch.stopped = "cancelled"
    best = two_phase.any_solution(proof.quick, cube) if proof.best is None else proof.best
    return Outcome(best, proof.lower_bound, proof.watch.stopped)


def solutions_by_length(cube: bytes, limits: Limits, watch: Watch) -> Iterator[Iterator[Moves]]:
    """For each length from 0 up, its solutions: some more than once, some with moves that merge."""
    with watch.paused():
        quick = two_phase.load(limits.monitor, limits.threads)
    for length in range(WITHOUT_TABLES + 1):
        yield two_phase.solutions_of_length(quick, cube, length, watch)

    @cache
    def deepening() -> Deepening:
        with watch.paused():
            return Deepening(load(limits.monitor, limits.threads), cube)

    def of_length(length: int) -> Iterator[Moves]:
        yield from deepening().solutions(length, limits.threads, watch)

    yield from map(of_length, range(WITHOUT_TABLES + 1, DEEPEST + 1))
