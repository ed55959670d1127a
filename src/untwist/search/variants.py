"""A goal that can be met in several ways: on one of several sides, or between free U turns."""

from __future__ import annotations

from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from untwist.core.definition import Definition, Labels, Permutation
from untwist.core.move_set import MoveSet, move_set_for
from untwist.cube.named_goals import GoalSides
from untwist.cube.orientations import Orientation
from untwist.notation.alg import Alg
from untwist.notation.moves import Move
from untwist.notation.solution import FreeTurns
from untwist.search.task import Ending, Goal, Start, Task

# In the order in which they are preferred: the fewest turns, and a quarter before a half.
_AMOUNTS = (0, 1, -1, 2)
_FREE_AMOUNTS = sorted(
    ((before, after) for before in _AMOUNTS for after in _AMOUNTS),
    key=lambda pair: (bool(pair[0]) + bool(pair[1]), bool(pair[0])),
)


class Variant(NamedTuple):
    """One way to meet the goal. Its labels are at the places where the user holds them."""

    orientation: Orientation
    free_turns: FreeTurns | None
    #: The state after the first free turn.
    relabellings: Labels
    #: What it must come to before the second.
    target: Labels

    def is_met_after(self, permutation: Permutation) -> bool:
        return bool((self.relabellings[:, permutation] == self.target).all(axis=1).any())


class VariedGoal(Goal):
    def __init__(self, plain: Task, sides: GoalSides, has_free_turns: bool) -> None:
        self.plain = plain
        self.sides = sides
        self.has_free_turns = has_free_turns
        self.target = plain.goal.target

    def start(self, plain: Start) -> VariedStart:
        return VariedStart(self, plain)

    def relabellings(self, labels: Labels, move_set: MoveSet) -> list[Labels]:
        return [
            relabelling for variant in self.variants(labels) for relabelling in variant.relabellings
        ]

    def variants(self, labels: Labels) -> list[Variant]:
        puzzle, variants = self.plain.puzzle, []
        for orientation in self.sides:
            rotation = permutation_of(orientation.rotation, puzzle)
            back, move_set = rotation.argsort(), rotated_move_set(self.plain.move_set, orientation)
            relabellings = np.array(self.plain.goal.relabellings(labels[rotation], move_set))[
                :, back
            ]
            if not self.has_free_turns:
                variants.append(Variant(orientation, None, relabellings, self.target[back]))
            for amounts in _FREE_AMOUNTS * self.has_free_turns:
                turns = FreeTurns(*(_up_turn(amount, puzzle) for amount in amounts))
                first, last = (permutation_of(turn, puzzle) for turn in turns)
                target = self.target[back][last.argsort()]
                variants.append(Variant(orientation, turns, relabellings[:, first], target))
        return variants

    def counted(self, moves: Alg) -> Alg:
        if not self.has_free_turns:
            return moves
        axis = moves.notation.axis
        first, last = (
            len(list(takewhile(lambda move: axis(move.face) == axis("U"), order)))
            for order in (moves.sequence, moves.sequence[::-1])
        )
        kept = (m for n, m in enumerate(moves) if m.face != "U" or first <= n < len(moves) - last)
        return Alg.of(kept, moves.notation)

    def ending(self, start: Start, moves: Alg) -> Ending | None:
        assert isinstance(start, VariedStart)
        permutation = permutation_of(moves, self.plain.puzzle)
        met = (variant for variant in start.variants if variant.is_met_after(permutation))
        return next((Ending(self.sides[each.orientation], each.free_turns) for each in met), None)

    def is_reached(self, start: Start, moves: Alg) -> bool:
        return self.ending(start, moves) is not None


class VariedStart(Start):
    def __init__(self, goal: VariedGoal, plain: Start) -> None:
        task = plain.task._replace(goal=goal)
        super().__init__(task, plain.state, plain.read_as, plain.is_inverse)
        self.variants = goal.variants(self.state.labels)
        self.relabellings = [
            relabelling for variant in self.variants for relabelling in variant.relabellings
        ]

    @property
    def targets(self) -> Labels:
        return np.array([variant.target for variant in self.variants for _ in variant.relabellings])


def permutation_of(moves: Alg, puzzle: Definition) -> Permutation:
    return puzzle.after(np.arange(len(puzzle.solved)), moves)


def _up_turn(amount: int, puzzle: Definition) -> Alg:
    return Alg.of([Move("U", amount)] if amount else [], puzzle.notation)


@lru_cache(maxsize=128)
def rotated_move_set(move_set: MoveSet, orientation: Orientation) -> MoveSet:
    """The same turns by their names after the rotation. If the set is unchanged, it is shared."""
    renamed = map(orientation.move_after, move_set.generators)
    generators = sorted(Move(face, abs(amount)) for face, amount in renamed)
    if generators == sorted(move_set.generators):
        return move_set
    return move_set_for(move_set.definition, generators, move_set.metric)


@lru_cache(maxsize=128)
def numbers_before(move_set: MoveSet, orientation: Orientation) -> list[int]:
    """For each move of `rotated_move_set`, the number of the same turn before the rotation."""
    rotation = permutation_of(orientation.rotation, move_set.definition)
    numbers = {turn.tobytes(): n for n, turn in reversed(list(enumerate(move_set.permutations)))}
    turns = rotation[rotated_move_set(move_set, orientation).permutations][:, rotation.argsort()]
    return [numbers[turn.tobytes()] for turn in turns]
