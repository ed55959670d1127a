"""Scrambles for a subset or a case, written so that they do not give the case away."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from untwist.cases.case_names import case_named
from untwist.cases.states import cube_in
from untwist.cases.subsets import checked_subset, random_in_subset, random_of_case
from untwist.cube.cube import Cube
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACE_TURNS, THREE
from untwist.notation.solution import Case

LENGTH = 20
_FEWEST_RANDOM_MOVES, _USUAL_RANDOM_MOVES = 2, 6


def drawer_of(subset: str | None, case: str | Case) -> Callable[[Random], Cube]:
    """What draws a random cube of the subset, or of the case if there is none."""
    if subset is not None:
        name = checked_subset(subset)
        return lambda random: cube_in(random_in_subset(name, random))
    named = case_named(case)
    return lambda random: cube_in(random_of_case(named, random))


def disguised(cube: Cube, moves_to: Callable[[Cube], Alg], random: Random) -> Alg:
    """Moves that make the cube: always as many, and others each time.

    A solver left to itself would write the case's algorithm backwards. So both ends are random
    moves, and it only joins them. It is apt to undo short ends, which makes the whole too short,
    so their length is steered. The cube is never drawn again, as that would favour some cubes.
    """
    ends = _USUAL_RANDOM_MOVES
    while True:
        turns = Alg.of(random.choices(FACE_TURNS, k=ends), THREE)
        first, last = turns[: ends // 2], turns[ends // 2 :]
        between = Cube().apply(first.inverse()).apply(cube).apply(last.inverse())
        moves = (first + moves_to(between) + last).simplify()
        if len(moves) == LENGTH:
            return moves
        ends = max(_FEWEST_RANDOM_MOVES, ends + (1 if len(moves) < LENGTH else -1))
