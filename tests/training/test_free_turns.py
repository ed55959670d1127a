"""`auf`: U turns before and after an algorithm are free."""

import json
from random import Random

import numpy as np
import oracle
import pytest
from support import outside

import untwist
from untwist import Alg, Cube, InputError, NoSolutionError, Puzzle, arrays

UP_TURNS = ("", "U", "U2", "U'")
CASE = "U R U R' U R U2 R' U2"


def plain(solution):
    return str(solution).replace("(", "").replace(")", "")


def counted(solution):
    return oracle.standard(word for word in str(solution).split() if "(" not in word)


def is_at_an_end(moves):
    """Whether a U turn is first or last, or can be made so."""
    return any(
        "U" in "".join(move[0] for move in order).lstrip("D")[:1] for order in (moves, moves[::-1])
    )


def algorithms(scramble, length, is_done, moves=tuple(oracle.TURNS)):
    return {
        path
        for before in UP_TURNS
        for path, state in oracle.walks(oracle.play(f"{scramble} {before}"), length, moves)
        if not is_at_an_end(path) and any(is_done(oracle.play(turn, state)) for turn in UP_TURNS)
    }


@pytest.mark.parametrize("options", [{}, {"method": "optimal"}, {"moves": "R,U,F"}])
def test_the_answer_solves_the_cube_and_its_free_turns_are_not_counted(options):
    solution = untwist.solve(CASE, auf=True, **options)
    assert oracle.play(f"{CASE} {plain(solution)}") == oracle.SOLVED
    assert Cube().apply(CASE).apply(solution).is_solved()
    assert Alg(str(solution)) == solution
    assert (solution.cost, len(counted(solution)), solution.optimal) == (7, 7, True)
    assert len(solution) > 7


def test_how_free_turns_are_written(command):
    assert command("solve", "U R F U2", "--auf")[1] == "(U2) F' R' (U')\n"
    assert command("solve", "U R", "--auf", "--notation", "numeric")[1] == "R3 (U3)\n"
    assert command("solve", "U", "--auf")[1] == "(U')\n"
    record = json.loads(command("solve", "R F U2", "--auf", "--json", "--max-length", 2)[1])
    assert (record["length"], record["auf"]) == (2, {"before": "U2", "after": ""})


def test_a_list_has_each_algorithm_once():
    turns = tuple(move for move in oracle.TURNS if move[0] in "RU")
    expected = algorithms(CASE, 7, oracle.SOLVED.__eq__, turns)
    found = list(untwist.solutions(CASE, auf=True, moves="R,U", max_length=13))
    assert {counted(solution) for solution in found if solution.cost == 7} == expected
    assert len({counted(solution) for solution in found}) == len(found) > len(expected)
    for solution in found:
        assert oracle.play(f"{CASE} {plain(solution)}") == oracle.SOLVED
        assert not is_at_an_end(counted(solution))


def test_a_turn_of_the_down_face_hides_no_free_turn():
    found = untwist.solutions("U D R2 D' U2", auf=True, max_length=3)
    assert list(map(str, found)) == ["(U2) D R2 D' (U')"]


def test_a_symmetric_case_lists_no_algorithm_twice():
    found = untwist.solutions("M2 U M2 U2 M2 U M2 U", auf=True, moves="M,U", max_length=7)
    listed = list(map(counted, found))
    assert len(set(listed)) == len(listed) > 1


def test_a_goal_that_the_last_turn_changes():
    wanted = oracle.play("F")
    goal = "".join(s if n in (7, 19, 5, 10) else "?" for n, s in enumerate(wanted))

    def is_done(state):
        return all(a in ("?", b) for a, b in zip(goal, state, strict=True))

    for scramble in (oracle.scramble(Random(seed), 3) for seed in range(3)):
        solution = untwist.solve(scramble, goal=goal, auf=True)
        assert is_done(oracle.play(f"{scramble} {plain(solution)}"))
        assert not any(algorithms(scramble, length, is_done) for length in range(solution.cost))


def test_another_cube_as_the_goal():
    solution = untwist.solve("R D F U", goal=Alg("R D L U2"), auf=True)
    assert oracle.play(f"R D F U {plain(solution)}") == oracle.play("R D L U2")
    assert str(solution) == "(U') F' L (U2)"


def test_the_last_turn_is_of_the_face_that_is_then_on_top():
    solution = untwist.solve("U Rw' F", auf=True, moves="Rw,F")
    assert Cube().apply("U Rw' F").apply(solution).is_solved()
    assert solution.cost == 2


def test_the_2x2x2():
    solution = untwist.solve("U R F U2", puzzle="2x2x2", auf=True)
    assert Puzzle.load("2x2x2").solved.apply("U R F U2").apply(solution).is_solved()
    assert solution.cost == 2


def test_a_random_cube_and_the_limits():
    scramble = oracle.scramble(Random(1), 30)
    for limits in ({}, {"time_limit": 0.05}):
        solution = untwist.solve(scramble, auf=True, threads=1, **limits)
        assert oracle.play(f"{scramble} {plain(solution)}") == oracle.SOLVED
        assert not is_at_an_end(counted(solution))
    with pytest.raises(NoSolutionError, match="no solution of 6 moves"):
        untwist.solve(CASE, auf=True, method="optimal", max_length=6)


def test_rows_hold_the_free_turns_and_distances_do_not_count_them():
    states = arrays.apply(np.arange(6, dtype=np.uint8).repeat(9)[None], CASE)
    moves, _ = arrays.solve(states, auf=True)
    assert arrays.is_solved(arrays.apply(states, moves)).all()
    assert arrays.distances(states, auf=True).tolist() == [7]


@pytest.mark.slow
def test_the_shortest_plls_are_as_published():
    shortest = {"Aa": 9, "H": 9, "Ua": 9, "Ja": 10, "T": 10, "Z": 12, "Ga": 12}
    rows = [line.split("\t") for line in outside("named-cases.tsv").read_text().splitlines()]
    algs = {row[1].split()[0]: row[-1] for row in rows if row[0] == "PLL"}
    for name, length in shortest.items():
        cube = Cube().apply("U").apply(Alg(algs[name]).inverse())
        assert untwist.solve(cube, auf=True, method="optimal", threads=1).cost == length, name


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"inverse": True}, "choose one"),
        ({"robot": "cubotino"}, "no auf"),
        ({"method": "thistlethwaite"}, "optimal or two-phase"),
        ({"puzzle": "skewb"}, "2x2x2 and 3x3x3"),
        ({"puzzle": "4x4x4"}, "2x2x2 and 3x3x3"),
        ({"auf": "no"}, "True or False"),
    ],
)
def test_what_auf_does_not_go_with(options, words):
    with pytest.raises(InputError, match=words):
        untwist.solve("R U", **{"auf": True, **options})
    with pytest.raises(InputError, match=words):
        untwist.solve_many(["R U"], **{"puzzle": "3x3x3", "auf": True, **options})
