"""Named goals on any side, against goals that are worked out from the oracle."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from random import Random

import goal_oracle
import numpy as np
import oracle
import pytest
from goal_oracle import is_met, sides_of
from support import outside

import untwist
from untwist import Cube, InputError, NoSolutionError, UnsolvableError, arrays
from untwist.cube.named_goals import NAMED_GOALS

SCRAMBLE = oracle.scramble(Random(1), 25)


def scrambles(count, length, seed=1, moves=tuple(oracle.TURNS)):
    random = Random(seed)
    return [oracle.scramble(random, length, moves) for _ in range(count)]


@pytest.mark.parametrize("goal", NAMED_GOALS)
def test_a_cube_knows_on_which_sides_it_meets_a_goal(goal):
    answers = set()
    for scramble in ["", "F", "U", "R2", "R U R'", "F R U R' U' F'", *scrambles(6, 2)]:
        cube, state = Cube().apply(scramble), goal_oracle.cube(scramble)
        expected = [is_met(state, goal, side) for side in sides_of(goal)]
        assert [cube.is_solved(goal, side) for side in sides_of(goal)] == expected, scramble
        assert cube.is_solved(goal, "any") == any(expected)
        answers.update(expected)
    assert answers == {True, False}


@pytest.mark.parametrize("goal", NAMED_GOALS)
def test_each_side_is_reached_as_the_cube_is_held(goal):
    scramble = scrambles(1, 6, seed=len(goal))[0]
    lengths = {}
    for side in sides_of(goal):
        solution = untwist.solve(scramble, goal=goal, side=side)
        assert is_met(goal_oracle.cube(f"{scramble} {solution}"), goal, side)
        assert (solution.side, solution.optimal) == (side, True)
        lengths[side] = len(solution)
    best = untwist.solve(scramble, goal=goal, side="any")
    assert is_met(goal_oracle.cube(f"{scramble} {best}"), goal, best.side)
    assert len(best) == min(lengths.values())
    assert best.optimal


@pytest.mark.slow
@pytest.mark.parametrize("goal", NAMED_GOALS)
def test_no_side_has_a_shorter_way(goal):
    for scramble in scrambles(3, 3, seed=5):
        for side in sides_of(goal):
            shortest = goal_oracle.distance(goal_oracle.cube(scramble), goal, [side])
            assert len(untwist.solve(scramble, goal=goal, side=side)) == shortest


@pytest.mark.parametrize("metric", ["htm", "qtm", "atm"])
def test_the_allowed_moves_are_as_the_cube_is_held(metric):
    turns = tuple(move for move in oracle.TURNS if move[0] in "RUD")
    for scramble in scrambles(2, 4, moves=turns):
        for side in ("F", "L", "RL", "any"):
            options = {"goal": "cross", "side": side, "moves": "R,U,D", "metric": metric}
            solution = untwist.solve(scramble, **options)
            assert set(str(solution).split()) <= set(turns)
            assert is_met(goal_oracle.cube(f"{scramble} {solution}"), "cross", solution.side)
            if metric == "htm":
                faces = "URFDLB" if side == "any" else side
                state = goal_oracle.cube(scramble)
                assert len(solution) == goal_oracle.distance(state, "cross", faces, turns)


def test_slices_and_wide_moves_are_as_the_cube_is_held():
    solution = untwist.solve("S' Fw R", goal="first-block", side="F", moves="S,Fw,R")
    assert {move.face for move in solution} <= {"S", "Fw", "R"}
    assert str(untwist.solve("E R", goal="cross", side="L", moves="E,R")) == "R' E'"


@pytest.mark.parametrize(
    ("scramble", "moves", "length"),
    [("M", "U,R,Rw,M,F,D,B", 1), ("M2 U'", "M,U", 1), ("F Rw U", "U,Rw,F", 3)],
)
def test_a_first_block_matches_the_centres_that_the_moves_carry(scramble, moves, length):
    solution = untwist.solve(scramble, goal="first-block", moves=moves)
    assert len(solution) == length
    assert untwist.Cube().apply(f"{scramble} {solution}").is_solved("first-block")


def test_only_sides_that_the_moves_can_reach_are_tried():
    solution = untwist.solve("F U D", goal="cross", side="any", moves="U,D")
    assert (solution.side, len(solution)) == ("B", 2)
    with pytest.raises(UnsolvableError, match="the moves U, D leads"):
        untwist.solve("F U D", goal="cross", side="RL", moves="U,D")


def test_a_colour_is_found_on_each_cube():
    assert untwist.solve(SCRAMBLE, goal="cross", side="white").side == "U"
    assert untwist.solve(f"{SCRAMBLE} x", goal="cross", side="White").side == "B"
    assert untwist.solve(f"{SCRAMBLE} z", goal="dr", side="white").side == "RL"
    assert untwist.solve(f"{SCRAMBLE} z", goal="eo", side="white", inverse=True).side == "RL"
    held = oracle.play("U").translate(str.maketrans("URFDLB", "gwrbyo"))
    assert untwist.read(held).is_solved("f2l", side="blue")
    assert not untwist.read(held).is_solved("f2l", side="yellow")


@pytest.mark.parametrize(
    ("goal", "scramble"), [("eo", "R F U L' B"), ("cross", "R2 L2 U2 D2"), ("cross", "F R2 U'")]
)
def test_a_list_has_the_shortest_ways_of_every_side(goal, scramble):
    state, sides = goal_oracle.cube(scramble), sides_of(goal)
    length = goal_oracle.distance(state, goal, sides)
    found = list(untwist.solutions(scramble, goal=goal, side="any", max_length=length))
    listed = [oracle.standard(str(solution).split()) for solution in found]
    assert sorted(listed) == sorted(goal_oracle.ways(state, goal, sides, length))
    for solution in islice(untwist.solutions(scramble, goal=goal, side="any"), 40):
        assert is_met(oracle.play(solution, state), goal, solution.side)


def test_limits_hold_over_all_sides():
    shortest = len(untwist.solve(SCRAMBLE, goal="xcross", side="any"))
    with pytest.raises(NoSolutionError) as caught:
        untwist.solve(SCRAMBLE, goal="xcross", side="any", max_length=shortest - 1)
    assert caught.value.lower_bound == shortest
    with pytest.raises(NoSolutionError) as caught:
        untwist.solve(SCRAMBLE, goal="xcross", side="any", moves="U,R,F,L,B", max_length=3)
    assert (caught.value.reason, caught.value.lower_bound) == ("length", 4)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"side": "D"}, "goes with a named goal"),
        ({"side": "D", "goal": oracle.SOLVED.replace("U", "?")}, "goes with a named goal"),
        ({"side": "D", "goal": "cross", "puzzle": "2x2x2"}, "for the built-in 3x3x3"),
        ({"side": "UF", "goal": "eo"}, "a side is a face"),
        ({"side": 3, "goal": "eo"}, "a side is a face"),
        ({"side": "purple", "goal": "cross"}, "no purple side"),
        ({"side": "white", "goal": "cross", "moves": "M,U,R"}, "carry the centres"),
    ],
)
def test_a_side_that_makes_no_sense_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        untwist.solve("R U", **options)


@pytest.mark.parametrize(
    "options",
    [
        {"side": "any"},
        {"side": "white"},
        pytest.param({"side": "FB", "moves": "U,R,F,D,L"}, marks=pytest.mark.slow),
    ],
)
def test_rows_get_what_single_cubes_get(options):
    states = arrays.random(12, seed=2)
    states[6:] = arrays.apply(states[6:], "x y")
    cubes = ["".join("URFDLB"[face] for face in row) for row in states]
    moves, lengths = arrays.solve(states, goal="cross", **options)
    alone = list(untwist.solve_many(cubes, goal="cross", **options))
    assert lengths.tolist() == list(map(len, alone))
    for after in arrays.apply(states, moves):
        cube = untwist.read("".join("URFDLB"[face] for face in after))
        assert cube.is_solved("cross", options["side"])


def test_rows_keep_to_a_limit_on_every_side():
    states = arrays.random(12, seed=2)
    exact = arrays.distances(states, goal="cross", side="any")
    limited = arrays.distances(states, goal="cross", side="any", max_length=4)
    assert limited.tolist() == np.where(exact > 4, -1, exact).tolist()
    assert -1 in limited
    assert 4 in limited


@pytest.mark.parametrize(
    ("name", "goal", "side"),
    [
        ("cross", "cross", "L"),
        ("cross_two_opposite_colours", "cross", "FB"),
        ("cross_colour_neutral", "cross", "any"),
        ("eo_one_axis", "eo", "RL"),
    ],
)
def test_distances_are_spread_as_published(name, goal, side):
    published = np.array(json.loads(outside("step-distances.json").read_text())[name], float)
    distances = arrays.distances(arrays.random(50_000, seed=3), goal=goal, side=side, threads=1)
    expected = len(distances) * published / published.sum()
    seen = np.bincount(distances, minlength=len(expected))
    assert (abs(seen - expected) <= 4 * expected**0.5 + 1).all()


def test_a_file_of_results_knows_its_options(command, tmp_path):
    cubes, output = tmp_path / "cubes.txt", tmp_path / "out.jsonl"
    cubes.write_text("\n".join(scrambles(3, 12)) + "\n")
    run = ("solve", "--file", cubes, "--output", output, "--goal", "eo")
    assert command(*run, "--side", "l/r", "--inverse")[0] == 0
    records = [json.loads(line) for line in output.read_text().splitlines()]
    assert [(each["side"], each["inverse"]) for each in records] == [("RL", True)] * 3
    assert "has 3 results already" in command(*run, "--side", "RL", "--inverse")[2]
    for others in (("--side", "RL"), ("--inverse",), ("--side", "RL", "--auf")):
        assert "other options" in command(*run, *others)[2]


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"auf": True}, {"inverse": True}])
def test_other_processes_give_the_same(more):
    cubes, options = scrambles(4, 20), {"goal": "cross", "side": "any", **more}
    with ProcessPoolExecutor(1) as pool:
        remote = list(untwist.solve_many(cubes, executor=pool, **options))
    here = [untwist.solve(cube, **options) for cube in cubes]
    assert [each.to_dict() for each in remote] == [each.to_dict() for each in here]


def test_the_command_says_which_side_it_chose(command):
    run = ("solve", "R U R' U R U2 R' F", "--goal", "f2l", "--side")
    assert command(*run, "any") == (0, "F'\n", "On D:\n")
    assert command(*run, "down") == (0, "F'\n", "")


def test_a_pickled_solution_keeps_its_side():
    solution = untwist.solve(SCRAMBLE, goal="eo", side="UD", inverse=True)
    assert pickle.loads(pickle.dumps(solution)).to_dict() == solution.to_dict()


def test_a_mask_goes_on_a_side(command):
    def shown(*options):
        picture = command("show", "--format", "svg", "--mask", "cross", *options)[1]
        return [picture.count(f'fill="{colour}"') for colour in ("#ffffff", "#ffd60a")]

    (white, yellow), turned = shown(), shown("--side", "white")
    assert turned == [white + 4, yellow - 4]
    assert "goes with a mask" in command("show", "--format", "svg", "--side", "U")[2]


@pytest.mark.parametrize("goal", ["f2l", "oll"])
def test_a_near_side_is_found_though_the_others_are_far(goal):
    t_perm_on_the_back = "R B R' B' R' U R2 B' R' B' R B R' U'"
    scramble = f"{t_perm_on_the_back} D R U' L"
    solution = untwist.solve(scramble, goal=goal, side="any", threads=1)
    assert is_met(goal_oracle.cube(f"{scramble} {solution}"), goal, "F")
    assert (solution.side, len(solution), solution.optimal) == ("F", 4, True)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"side": "L"}, {"side": "UD"}, {"side": "U", "auf": True}])
def test_oll_of_a_scrambled_cube_on_another_side(options):
    solution = untwist.solve(SCRAMBLE, goal="oll", threads=1, time_limit=0.2, **options)
    moves = " ".join(map(str, solution))
    assert is_met(goal_oracle.cube(f"{SCRAMBLE} {moves}"), "oll", solution.side)
