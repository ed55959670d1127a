"""A goal's variants as starts of the plain goal.

Each variant is the plain goal for the cube held another way, or with its pieces renamed. So all of
them share that goal's tables, and the general search takes them as the relabellings of one start.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from untwist.core.definition import Labels
from untwist.core.move_set import Moves, MoveSet
from untwist.core.puzzle import State
from untwist.cube.orientations import UNROTATED, Orientation
from untwist.search.general.kernel import ROOM
from untwist.search.task import CubeGoal, PatternGoal, Start, Task
from untwist.search.variants import (
    Variant,
    VariedGoal,
    VariedStart,
    numbers_before,
    permutation_of,
    rotated_move_set,
)
from untwist.solvers.choose import solver_for
from untwist.solvers.default import GeneralSolver
from untwist.solvers.general import GeneralProver
from untwist.solvers.solver import Solver


class PlainStart(NamedTuple):
    """A start of the plain goal, which stands for one variant or for several."""

    start: Start
    solver: Solver
    #: Which orientation each of the start's relabellings is in.
    orientations: list[Orientation]

    def as_held(self, moves: Moves, move_set: MoveSet) -> Iterator[Moves]:
        """A solution as the user holds the cube. On a symmetric cube it may stand for several."""
        orientations = self.orientations
        if len(set(orientations)) > 1:
            task, states = self.start.task, np.array(self.start.relabellings)
            for move in moves:
                states = states[:, task.move_set.permutations[move]]
            orientations = list(compress(orientations, (states == task.goal.target).all(axis=1)))
        for orientation in dict.fromkeys(orientations):
            numbers = None if orientation == UNROTATED else numbers_before(move_set, orientation)
            yield [numbers[move] for move in moves] if numbers else moves


class PlainStarts:
    """Makes them, and chooses the solver of each task only once."""

    def __init__(self, goal: VariedGoal, method: str | None) -> None:
        self.goal, self.method = goal, method
        self._chosen: dict[tuple[MoveSet, bytes], tuple[Task, Solver]] = {}
        self.of = lru_cache(1)(self._of)  # one solve asks several times

    def _of(self, start: Start) -> list[PlainStart]:
        assert isinstance(start, VariedStart)
        plain_starts: list[PlainStart] = []
        with_room: dict[Solver, PlainStart] = {}
        known = set()
        for variant in start.variants:
            task, solver, relabellings = self._as_plain(variant)
            if (key := (solver, variant.orientation, relabellings.tobytes())) in known:
                continue  # a free turn that the goal does not notice
            known.add(key)
            plain = with_room.get(solver)
            if plain is None or len(plain.orientations) + len(relabellings) > ROOM:
                plain = PlainStart(_start_of(task, variant, relabellings, start), solver, [])
                plain_starts.append(plain)
            if type(solver) in (GeneralProver, GeneralSolver):
                with_room[solver] = plain
            plain.start.relabellings.extend(relabellings)
            plain.orientations.extend([variant.orientation] * len(relabellings))
        return plain_starts

    def _as_plain(self, variant: Variant) -> tuple[Task, Solver, Labels]:
        plain = self.goal.plain
        rotation = permutation_of(variant.orientation.rotation, plain.puzzle)
        relabellings, target = variant.relabellings[:, rotation], variant.target[rotation]
        renamed = plain.puzzle.renamed(relabellings, target, self.goal.target)
        if renamed is not None:
            relabellings, target = renamed, self.goal.target
        move_set = rotated_move_set(plain.move_set, variant.orientation)
        return *self.task_and_solver(move_set, target), relabellings

    def task_and_solver(self, move_set: MoveSet, target: Labels) -> tuple[Task, Solver]:
        if (key := (move_set, target.tobytes())) not in self._chosen:
            task = self.goal.plain._replace(move_set=move_set)
            if target is not self.goal.target:
                task = task._replace(goal=PatternGoal(task.puzzle, target))
            solver = solver_for(task, self.method)
            first = next(iter(self._chosen.values()), (task, solver))[1]
            if isinstance(solver, GeneralSolver) and not isinstance(first, GeneralSolver):
                solver = GeneralProver()  # the goal's own solver has a short answer, with no tables
            self._chosen[key] = task, solver
        return self._chosen[key]


def _start_of(task: Task, variant: Variant, relabellings: Labels, varied: VariedStart) -> Start:
    """With no relabellings yet. A search that knows the 3x3x3 reads its state instead."""
    labels = relabellings[0] if isinstance(task.goal, CubeGoal) else _whole_state(variant, varied)
    start = Start(task, State(task.puzzle, labels), varied.read_as)
    start.relabellings = []
    return start


def _whole_state(variant: Variant, varied: VariedStart) -> Labels:
    """Of which the variant's relabellings are masks. The last free turn renames its pieces."""
    puzzle, rotation = varied.task.puzzle, variant.orientation.rotation
    if variant.free_turns is None:
        return puzzle.after(varied.state.labels, rotation)
    before, after = variant.free_turns
    named = puzzle.relabellings(puzzle.after(varied.state.labels, before + rotation))[0]
    end = puzzle.after(puzzle.solved, rotation.inverse() + after.inverse() + rotation)
    renamed = puzzle.renamed(named[None], end, puzzle.solved)
    assert renamed is not None
    return np.asarray(renamed[0])
