"""The general search, for callers that have labels in hand and want them reached exactly."""

from __future__ import annotations

from collections.abc import Sequence

from untwist.core.definition import Labels
from untwist.core.move_set import MoveSet
from untwist.core.puzzle import State
from untwist.notation.alg import Alg
from untwist.search.task import Goal, Start, Task


class _ExactGoal(Goal):
    """Unlike a user's goal, it never names the faces afresh when centres move."""

    def __init__(self, states: Sequence[Labels], target: Labels) -> None:
        self.states, self.target = list(states), target

    def relabellings(self, labels: Labels, move_set: MoveSet) -> list[Labels]:
        return self.states

    def is_reached(self, start: Start, moves: Alg) -> bool:
        after = start.task.puzzle.after
        return any((after(state, moves) == self.target).all() for state in self.states)


def start_from(states: Sequence[Labels], target: Labels, move_set: MoveSet) -> Start:
    """A solution takes any one of the states to the target."""
    task = Task(move_set.definition, _ExactGoal(states, target), move_set)
    return Start(task, State(move_set.definition, states[0]), "a state")
