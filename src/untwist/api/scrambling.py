"""Scrambles: to a uniformly random state where that can be solved, and random moves elsewhere."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from math import log as logarithm
from os import PathLike
from random import Random
from typing import NamedTuple

from untwist.api.request import Request
from untwist.api.three import cube_problem
from untwist.cube import pieces
from untwist.engine.monitor import Cancel, Monitor, Progress
from untwist.notation.alg import Alg
from untwist.notation.moves import Move
from untwist.puzzle.builtin.any_cube import CubeDefinition
from untwist.puzzle.costs import Generators, generators_for
from untwist.puzzle.puzzle import Puzzle, randomness
from untwist.reading.reader import reading_of
from untwist.search.cube3.two_phase import phase_search as two_phase
from untwist.search.outcome import Limits

log = logging.getLogger("untwist")

RANDOM_STATE, RANDOM_MOVES = "random-state", "random-moves"
#: The WCA's least distances from solved.
_FEWEST_MOVES = {"3x3x3": 2, "2x2x2": 4, "pyraminx": 6, "skewb": 7}
_MOST_STATES = 200_000_000
_MOVES_PER_LAYER = 20


class Scrambles(NamedTuple):
    kind: str
    algs: Iterator[Alg]


def scramble(
    puzzle: str | PathLike[str] | Puzzle = "3x3x3",
    *,
    seed: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Alg:
    """Moves that lead to a uniformly random state; on a large puzzle, random moves, with a note.

    Without a seed they come from the system's randomness. A seed gives the same text whatever
    tables are installed.
    """
    return next(scrambles(Puzzle.load(puzzle), seed, Monitor(progress, cancel)).algs)


def scrambles(puzzle: Puzzle, seed: int | None, monitor: Monitor) -> Scrambles:
    random, definition = randomness(seed), puzzle.definition
    if puzzle == Puzzle.load("3x3x3"):
        return Scrambles(RANDOM_STATE, _random_cubes(random, seed is not None, monitor))
    generators = generators_for(definition, None)
    if isinstance(definition, CubeDefinition) and definition.size > 3:
        length = _MOVES_PER_LAYER * (definition.size - 2)
    elif puzzle.size() <= _MOST_STATES:
        return Scrambles(RANDOM_STATE, _random_states(puzzle, random, monitor))
    else:
        length = 10 + round(2 * logarithm(puzzle.size(), max(2, len(generators.moves) / 2)))
    log.info(
        "The %s is too large for a random state, so this is %d random moves.", puzzle.name, length
    )
    return Scrambles(RANDOM_MOVES, _random_moves(generators, length, random))


def _random_cubes(random: Random, is_seeded: bool, monitor: Monitor) -> Iterator[Alg]:
    while True:
        facelets = pieces.facelets_from_tokens(pieces.spell(pieces.random_pieces(random)))
        problem = cube_problem(reading_of(facelets, "URFDLB"), None)
        outcome = two_phase.solve(problem.pieces, Limits(monitor=monitor), small=is_seeded)
        solution = problem.conclude(outcome, Request())
        if len(solution) >= _FEWEST_MOVES["3x3x3"]:
            yield solution.inverse()


def _random_states(puzzle: Puzzle, random: Random, monitor: Monitor) -> Iterator[Alg]:
    from untwist.api.general import puzzle_problem

    is_built_in = not puzzle.dialect.exact
    # A Pyraminx's tips do not count towards its distance, and are turned at the end.
    tips = [face for face in puzzle.moves if is_built_in and face.islower()]
    request = Request(moves=[face for face in puzzle.moves if face not in tips], threads=1)
    while True:
        state = puzzle.random_state(moves=request.moves, seed=random.getrandbits(128))
        solution = puzzle_problem(state, puzzle, request).solve(request, monitor)
        if not is_built_in or len(solution) >= _FEWEST_MOVES[puzzle.name]:
            turned = [Move(tip, amount) for tip in tips if (amount := random.choice((0, 1, -1)))]
            yield Alg.of([*solution.inverse(), *turned], puzzle.dialect)


def _random_moves(generators: Generators, length: int, random: Random) -> Iterator[Alg]:
    while True:
        moves, banned = [], 0
        for _ in range(length):
            allowed = [n for n, face in enumerate(generators.faces) if not banned >> face & 1]
            moves.append(random.choice(allowed or range(len(generators.moves))))
            face = generators.faces[moves[-1]]
            banned = banned & generators.commuting[face] | 1 << face
        yield Alg.of(
            [generators.moves[move] for move in moves], generators.definition.dialect
        ).simplify()
