"""Scrambles: to a uniformly random state where that can be solved, and random moves elsewhere."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from math import log as logarithm
from os import PathLike
from random import Random
from typing import NamedTuple, SupportsIndex

from untwist.api.pipeline import Attempt, Pipeline
from untwist.api.request import request_for
from untwist.cube import pieces
from untwist.cube.cube import Cube
from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.methods.two_phase import TwoPhaseSolver
from untwist.notation.alg import Alg
from untwist.notation.catalogue import BuiltIn, built_in
from untwist.notation.cubes import THREE
from untwist.notation.moves import Move
from untwist.puzzle.builtin.any_cube import CubeDefinition
from untwist.puzzle.costs import Costs, costs_for
from untwist.puzzle.group import Allowance
from untwist.puzzle.puzzle import Puzzle, randomness
from untwist.search.watch import Budget

log = logging.getLogger("untwist")

RANDOM_STATE, RANDOM_MOVES = "random-state", "random-moves"
_MOST_STATES = 200_000_000
_MOVES_PER_LAYER = 20


class Scrambles(NamedTuple):
    kind: str
    algs: Iterator[Alg]


def scramble(
    puzzle: str | PathLike[str] | Puzzle = "3x3x3",
    *,
    seed: SupportsIndex | None = None,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
) -> Alg:
    """Moves that lead to a uniformly random state; on a large puzzle, random moves, with a note.

    Without a seed they come from the system's randomness. A seed gives the same text whatever
    tables are installed.
    """
    return next(scrambles(Puzzle.load(puzzle), seed, Monitor(progress, cancel)).algs)


def scrambles(puzzle: Puzzle, seed: SupportsIndex | None, monitor: Monitor) -> Scrambles:
    random, definition, costs = randomness(seed), puzzle.definition, costs_for(puzzle.definition)
    rules = None if puzzle.dialect.exact else built_in(puzzle.name)
    rules = rules or BuiltIn(puzzle.dialect, family="")
    if puzzle.dialect is THREE:
        attempts = _random_cubes(random, is_seeded=seed is not None)
        return Scrambles(RANDOM_STATE, _undone(attempts, rules, random, monitor))
    if isinstance(definition, CubeDefinition) and definition.size > 3:
        length = _MOVES_PER_LAYER * (definition.size - 2)
    elif (size := puzzle.count_states(costs, Allowance(monitor.check))) <= _MOST_STATES:
        attempts = _random_states(puzzle, rules, random)
        return Scrambles(RANDOM_STATE, _undone(attempts, rules, random, monitor))
    else:
        length = 10 + round(2 * logarithm(size, max(2, len(costs.moves) / 2)))
    log.info(
        "The %s is too large for a random state, so this is %d random moves.", puzzle.name, length
    )
    return Scrambles(RANDOM_MOVES, _random_moves(costs, length, random))


def _random_cubes(random: Random, is_seeded: bool) -> Iterator[Attempt]:
    pipeline, solver = Pipeline(request_for()), TwoPhaseSolver(only_first_use_tables=is_seeded)
    while True:
        cube = Cube.of(pieces.facelets_from_tokens(pieces.spell(pieces.random_pieces(random))), 3)
        yield pipeline.read(cube)._replace(solver=solver)


def _random_states(puzzle: Puzzle, rules: BuiltIn, random: Random) -> Iterator[Attempt]:
    faces = [face for face in puzzle.moves if face not in tuple(rules.tips)]
    pipeline = Pipeline(request_for(moves=faces))
    while True:
        yield pipeline.read(puzzle.random_state(moves=faces, seed=random.getrandbits(128)))


def _undone(
    attempts: Iterator[Attempt], rules: BuiltIn, random: Random, monitor: Monitor
) -> Iterator[Alg]:
    for attempt in attempts:
        solution = attempt.solve(Budget(monitor, threads=1))
        if len(solution) >= rules.fewest_moves:
            tips = [
                Move(tip, amount) for tip in rules.tips if (amount := random.choice((0, 1, -1)))
            ]
            yield Alg.of([*solution.inverse(), *tips], solution.dialect)


def _random_moves(costs: Costs, length: int, random: Random) -> Iterator[Alg]:
    """Commuting moves come in any order, so this bans less than `Costs.choices` does."""
    while True:
        moves, banned = [], 0
        for _ in range(length):
            allowed = [move for move, face in enumerate(costs.faces) if not (banned >> face) & 1]
            moves.append(random.choice(allowed or range(len(costs.moves))))
            face = costs.faces[moves[-1]]
            banned = (banned & costs.commuting[face]) | (1 << face)
        yield costs.written(moves)
