"""Arithmetic on cubes and algs, and the forms in which programs take them away."""

import json
from random import Random

import numpy as np
import oracle
import pytest

import untwist
from untwist import Alg, Cube, InputError
from untwist.cube.pieces import facelets_of_cubies

SCRAMBLES = [oracle.scramble(Random(seed), 25) for seed in range(10)]


@pytest.mark.parametrize("size", [2, 3])
def test_cubes_compose_and_invert_as_their_scrambles_do(size):
    for first, second in zip(SCRAMBLES, SCRAMBLES[::-1], strict=True):
        a, b = Cube(size).apply(first), Cube(size).apply(second)
        assert a.apply(b).stickers == Cube(size).apply(f"{first} {second}").stickers
        assert a.inverse().stickers == Cube(size).apply(oracle.undo(first.split())).stickers
        assert a.apply(a.inverse()).is_solved()


def test_the_inverse_keeps_the_cubes_own_colours():
    colours = str.maketrans("URFDLB", "yobwrg")
    cube = Cube.from_stickers(oracle.play("R U F2").translate(colours))
    assert cube.inverse().stickers == oracle.play("F2 U' R'").translate(colours)


def test_pieces_are_in_kociembas_numbering():
    # The two moves as his CubieCube defines them.
    assert Cube().apply("R").pieces == (
        (4, 1, 2, 0, 7, 5, 6, 3),
        (2, 0, 0, 1, 1, 0, 0, 2),
        (8, 1, 2, 3, 11, 5, 6, 7, 4, 9, 10, 0),
        (0,) * 12,
    )
    front = Cube().apply("F").pieces
    assert (front.cp, front.co) == ((1, 5, 2, 3, 0, 4, 6, 7), (1, 2, 0, 0, 2, 1, 0, 0))
    assert front.ep == (0, 9, 2, 3, 4, 8, 6, 7, 1, 5, 10, 11)
    assert front.eo == (0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0)
    for scramble in SCRAMBLES:
        assert facelets_of_cubies(Cube().apply(scramble).pieces) == oracle.play(scramble)


@pytest.mark.parametrize(
    ("moves", "met", "unmet"),
    [
        ("U", "cross xcross f2l oll eo dr first-block", ""),
        ("R U R' U R U2 R'", "cross f2l eo", "oll dr"),
        ("R U R'", "cross eoline 2x2x3-block", "xcross f2l"),
        ("F", "2x2x3-block", "cross eo first-block"),
        ("R2 D F2", "dr eo", "cross"),
        ("U x2", "eo", "cross"),
    ],
)
def test_goals_by_name(moves, met, unmet):
    cube = Cube().apply(moves)
    assert [goal for goal in f"{met} {unmet}".split() if cube.is_solved(goal=goal)] == met.split()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Cube(4).inverse(), "not on a 4x4x4"),
        (lambda: Cube(2).pieces, "not on a 2x2x2"),
        (lambda: Cube().apply(Cube(2)), "2x2x2 cannot be applied to a 3x3x3"),
        (lambda: Cube.from_stickers(range(54)).inverse(), "real cube"),
        (lambda: Cube().is_solved(goal="f3l"), "choose from cross"),
        (lambda: Alg("R U") * 10**9, "limit"),
    ],
)
def test_what_has_no_meaning_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_repeating_an_alg():
    alg = Alg("Rw U", puzzle="4x4x4")
    assert alg * 3 == 3 * alg == alg * np.int8(3) == Alg("(Rw U)3", puzzle="4x4x4")
    assert (str(alg * -2), str(alg * 0)) == ("U' Rw' U' Rw'", "")
    with pytest.raises(TypeError):
        alg * 1.5


def test_a_solutions_cost_and_dictionary(command):
    solution = untwist.solve("R U2", metric="qtm")
    assert (len(solution), solution.cost) == (2, 3)
    assert solution.to_dict() == json.loads(
        command("solve", "R U2", "--metric", "qtm", "--json")[1]
    )


@pytest.mark.parametrize("scramble", ["", "R U R'"])
def test_moves_never_turn_into_a_dict(scramble):
    """Web frameworks try `dict`, and then `vars`, on a value that they do not know."""
    for moves in (untwist.Alg(scramble), untwist.solve(scramble)):
        for convert in (dict, vars):
            with pytest.raises(TypeError):
                convert(moves)


@pytest.mark.parametrize(
    "cube", ["R U", "w" * 10 + "r" * 8 + "g" * 9 + "y" * 9 + "o" * 9 + "b" * 9]
)
def test_a_report_as_a_dict_is_what_the_command_prints(command, cube):
    record = untwist.check(cube).to_dict()
    assert record == json.loads(command("check", cube, "--json")[1])
    assert record["valid"] == (cube == "R U")


def test_a_solution_and_its_phases_never_change():
    solution = untwist.solve("R2 U F R", method="thistlethwaite")
    phase = solution.phases[0]
    assert tuple(phase) == (phase.name, phase.moves, phase.achieved)
    for value, name in ((solution, "cost"), (solution, "phases"), (phase, "name"), (phase, "case")):
        with pytest.raises(AttributeError):
            setattr(value, name, None)
    assert len({*solution.phases, *solution.phases}) == len(solution.phases)
