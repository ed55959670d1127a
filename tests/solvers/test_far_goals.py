"""`f2l` and `oll` with no method: a shortest solution where one is near, and else a short one."""

from random import Random

import hand_oracle as hand
import oracle
import pytest
from support import random_cubes

import untwist
from untwist import NoSolutionError

CUBES = random_cubes(3)


def is_oriented(cube):
    return hand.has_two_layers(cube) and cube[:9] == "U" * 9


def test_a_random_cube_gets_a_short_way_to_oll():
    solution = untwist.solve(CUBES[0], goal="oll")
    assert is_oriented(oracle.play(solution, CUBES[0]))
    assert not is_oriented(oracle.play(solution[:-1], CUBES[0]))
    assert 10 < solution.lower_bound < len(solution) <= 18
    assert not solution.optimal


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"metric": "qtm"}, {"metric": "atm"}, {"side": "any"}])
def test_so_it_does_with_other_options(options):
    solution = untwist.solve(CUBES[1], goal="oll", **options)
    cube = oracle.play(solution, CUBES[1])
    tilts = ["", "x", "x2", "x'", "z", "z'"] if "side" in options else [""]
    held = (hand.play(tilt, cube) for tilt in tilts)
    assert any(hand.has_two_layers(each) and len(set(each[:9])) == 1 for each in held)
    assert solution.cost == solution.count(options.get("metric", "htm"))


@pytest.mark.slow
def test_running_out_of_time_still_gives_an_answer():
    for goal in ("f2l", "oll"):
        solution = untwist.solve(CUBES[2], goal=goal, time_limit=0)
        assert hand.has_two_layers(oracle.play(solution, CUBES[2]))
        assert not solution.optimal


@pytest.mark.slow
def test_a_near_cube_gets_a_shortest_solution():
    random = Random(1)
    near = [oracle.play(oracle.scramble(random, length)) for length in (11, 12, 13)]
    last_slot = oracle.play(oracle.scramble(random, 30, ("R", "R'", "U", "U'", "U2")))
    for cube, goal in [*((cube, "oll") for cube in [*near, last_slot]), (CUBES[0], "f2l")]:
        solution = untwist.solve(cube, goal=goal)
        assert solution.optimal
        assert len(solution) == len(untwist.solve(cube, goal=goal, method="optimal"))


def test_a_named_method_or_a_greatest_length_gets_no_longer_answer():
    with pytest.raises(NoSolutionError, match="time ran out"):
        untwist.solve(CUBES[0], goal="oll", method="optimal", time_limit=0)
    with pytest.raises(NoSolutionError, match="there is no solution of 6 moves"):
        untwist.solve(CUBES[0], goal="oll", max_length=6)
