"""The moves that a search or a count may use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from math import gcd

import numpy as np

from untwist.errors import InputError
from untwist.limits import MAX_PUZZLE_MOVES
from untwist.notation.alg import moves_for
from untwist.notation.moves import Move
from untwist.puzzle.definition import Definition, Permutation
from untwist.puzzle.group import Group

MoveList = str | Iterable[str | Move]
SEARCH_METRICS = ("htm", "qtm")
_MOST_FACES = 63


class Generators:
    """Each allowed face with its least step, and the moves of cost one that the metric gives.

    Moves are numbered face by face. Sets of faces are bit masks.
    """

    def __init__(self, definition: Definition, steps: tuple[Move, ...], metric: str) -> None:
        self.definition = definition
        self.steps = steps
        self.metric = metric

    @cached_property
    def group(self) -> Group:
        return Group([self.definition.permutation(step) for step in self.steps])

    def order(self, step: Move) -> int:
        return self.definition.dialect.order(step.face) // step.amount

    @cached_property
    def moves(self) -> list[Move]:
        def multiples(step: Move) -> Sequence[int]:
            order = self.order(step)
            return (
                (1, -1)[: order - 1]
                if self.metric == "qtm"
                else range(1, min(order, 2 * MAX_PUZZLE_MOVES))
            )

        turn = self.definition.dialect.turn
        moves = [turn(step.face, step.amount * n) for step in self.steps for n in multiples(step)]
        if len(self.steps) > _MOST_FACES or len(moves) > MAX_PUZZLE_MOVES:
            raise InputError(
                f"a search can turn {_MOST_FACES} faces in {MAX_PUZZLE_MOVES} ways at most; "
                "choose fewer with --moves, or count quarter turns"
            )
        return moves

    @cached_property
    def permutations(self) -> Permutation:
        return np.array([self.definition.permutation(move) for move in self.moves])

    @cached_property
    def faces(self) -> list[int]:
        """Each move's face, by number."""
        number = {step.face: n for n, step in enumerate(self.steps)}
        return [number[move.face] for move in self.moves]

    @cached_property
    def most_in_a_row(self) -> list[int]:
        """For each move. A half turn is two quarter turns clockwise, never anticlockwise."""
        orders = [self.order(self.steps[face]) for face in self.faces]
        pairs = zip(self.moves, orders, strict=True)
        return [
            (order - (move.amount < 0)) // 2 if self.metric == "qtm" else 1 for move, order in pairs
        ]

    @cached_property
    def commuting(self) -> list[int]:
        """For each face, the others that commute with it."""
        turns = [self.definition.permutation(step) for step in self.steps]
        return [
            sum(1 << n for n, b in enumerate(turns) if a is not b and (a[b] == b[a]).all())
            for a in turns
        ]

    def banned_after(self, banned: int, face: int) -> int:
        """Of all the orders that commuting allows, only the first in a dictionary is searched."""
        return (banned | (1 << face) - 1) & self.commuting[face] | 1 << face

    def merged(self, numbers: Sequence[int]) -> list[Move]:
        runs = ((self.moves[number], len(list(run))) for number, run in groupby(numbers))
        return [
            self.definition.dialect.turn(move.face, move.amount * times) for move, times in runs
        ]


def moves_text(moves: MoveList) -> str:
    if not isinstance(moves, Iterable):
        raise InputError(f"the allowed moves are text or a list, not {type(moves).__name__}")
    text = moves if isinstance(moves, str) else " ".join(map(str, moves))
    return " ".join(text.strip("<> ").replace(",", " ").split())


def generators_for(
    definition: Definition, moves: MoveList | None, metric: str = "htm"
) -> Generators:
    if metric not in SEARCH_METRICS:
        raise InputError(f"a search counts in htm or qtm, not {metric!r}")
    dialect = definition.dialect
    if moves is None:
        return _generators(definition, tuple(map(Move, definition.usual_faces)), metric)
    text = moves_text(moves)
    if re.search(r"[\[(:]", text.strip("[]()")) or re.search(r"[\])].", text):
        raise InputError("the allowed moves are single moves, as in R,U, not groups")
    steps: dict[str, int] = {}
    for move in moves_for(text, dialect):
        steps[move.face] = gcd(steps.get(move.face, 0), move.amount, dialect.order(move.face))
    if not steps:
        raise InputError("give at least one move to use, as in R,U")
    if metric == "qtm" and max(steps.values()) > 1:
        raise InputError(
            "in quarter turns each allowed move must be a single step, such as R, not R2"
        )
    return _generators(definition, tuple(Move(*step) for step in steps.items()), metric)


_generators = lru_cache(maxsize=32)(Generators)
