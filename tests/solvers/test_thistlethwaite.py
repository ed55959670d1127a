import json
from random import Random

import numpy as np
import oracle
import pytest
from published import COUNTS
from support import assert_solves, outside, random_cubes

import untwist
from untwist.search.cube3.table_search import NO_RADIUS, CoordinateSearch
from untwist.solvers.thistlethwaite import SEARCHES

AXES = {"up and down": "UD", "right and left": "RL", "front and back": "FB"}


def solve(cube, **options):
    return untwist.solve(cube, method="thistlethwaite", **options)


def level_sizes(number):
    search = list(SEARCHES.values())[number - 1]
    distances = CoordinateSearch(search.moves, search.parts).distances
    return np.bincount(distances[distances <= NO_RADIUS]).tolist()


@pytest.mark.parametrize("number", [1, 2, 4])
@pytest.mark.slow
def test_phases_have_the_published_counts(number):
    assert level_sizes(number) == COUNTS[f"thistlethwaite {number}"]


def test_pochmanns_third_phase_has_every_slice_pairing_and_parity():
    assert sum(level_sizes(3)) == 70 * 2520 * 2


def test_each_phase_does_what_it_says():
    for cube in random_cubes(15):
        solution = solve(cube)
        assert_solves(solution, cube)
        parts = [str(phase.moves).split() for phase in solution.phases]
        assert [move for part in parts for move in part] == str(solution).split()
        for number in (0, 1):
            claim = solution.phases[number].achieved.split(": ")[1]
            (faces,) = [faces for words, faces in AXES.items() if words in claim]
            later = [move for part in parts[number + 1 :] for move in part]
            assert all(move[1:] == "2" for move in later if move[0] in faces)
        assert all(move[1:] == "2" for move in parts[3])


def test_the_lower_bound_is_the_longest_way_to_orient_the_edges_on_any_axis():
    bounds = set()
    for seed in range(30):
        cube = oracle.play(oracle.scramble(Random(seed), 1 + seed % 5))
        held = [untwist.read(cube).apply(rotation) for rotation in ("", "x", "y")]
        both = [each for one in held for each in (one, one.inverse())]
        orienting = [len(untwist.solve(each, goal="eo")) for each in both]
        bound = solve(cube).lower_bound
        assert max(orienting[::2]) <= bound <= max(orienting) <= oracle.distance(cube)
        bounds.add(bound)
    assert len(bounds) > 3


@pytest.mark.slow
def test_the_contest():
    cubes = outside("contest-cubes.txt").read_text().splitlines()
    lengths = [len(solve(cube)) for cube in cubes]
    assert sum(lengths) / 100 <= 15
    assert sum(lengths[54:]) / 46 <= 30


def test_solved_cubes_goals_and_bounds():
    first, second = random_cubes(2)
    assert str(solve(oracle.SOLVED)) == ""
    assert_solves(solve(first, goal=second), first, second)
    with pytest.raises(untwist.NoSolutionError, match="this method found no solution"):
        solve(first, max_length=19)


def test_the_contests_command_line(command):
    options = "solve", "--method", "thistlethwaite", "--notation", "numeric"
    tokens = untwist.Cube().apply("F R2 U'").reid.split()
    assert command(*options, *tokens) == (0, "U1 R2 F3\n", "")
    record = json.loads(command(*options, "--json", *tokens)[1])
    shown = command(*options, "--steps", *tokens)[1]
    assert len(record["phases"]) == 4
    assert all(phase["achieved"] in shown and phase["moves"] in shown for phase in record["phases"])
