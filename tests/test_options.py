import inspect
import subprocess
import sys
import typing

import numpy as np
import pytest

import untwist
from untwist import Alg, Cube, InputError, Puzzle, UntwistError, kociemba
from untwist.api.request import Options


@pytest.mark.parametrize("integer", [np.int64, np.uint8])
def test_every_integer_option_takes_numpys(integer):
    two, options = integer(2), {"max_length": integer(200), "memory": integer(99)}
    assert str(untwist.solve("R U F", threads=two, time_limit=integer(9), **options)) == "F' U' R'"
    assert len(next(untwist.solutions("R U F", moves="R U F", threads=two, **options))) == 3
    assert len(next(untwist.solve_many(["R"], threads=two, **options))) == 1
    assert untwist.census("skewb", max_depth=two, threads=two, memory=integer(99)) == [1, 8, 48]
    assert untwist.scramble(seed=two) == untwist.scramble(seed=2)
    assert Puzzle.load("skewb").random_state(seed=two) == Puzzle.load("skewb").random_state(seed=2)
    assert kociemba.solve(Cube(integer(3)).apply("R").facelets, max_depth=two) == "R'"
    assert len(Cube(integer(20)).stickers) == 2400
    untwist.prepare(threads=two)


def test_the_typed_options_are_those_of_solve():
    names = set(inspect.signature(untwist.solve).parameters) - {"cube", "progress", "cancel"}
    assert names == set(Options.__annotations__)


def test_annotations_can_be_read_at_run_time():
    for name in ("solve", "solutions", "solve_many", "read", "check", "census", "scramble"):
        assert "return" in typing.get_type_hints(getattr(untwist, name))


@pytest.mark.slow
def test_mypy_catches_a_misspelt_option(tmp_path):
    pytest.importorskip("mypy")
    calls = ['solve("R", {})', 'solutions("R", {})', 'solve_many(["R"], {})']
    options = ["max_length=numpy.int64(3)", "max_lenght=3", "threads='2'"]
    lines = [f"untwist.{call.format(option)}" for option in options for call in calls]
    (tmp_path / "user.py").write_text("\n".join(["import numpy, untwist", *lines]))
    command = [sys.executable, "-m", "mypy", "user.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    refused = {int(line.split(":")[1]) for line in printed.splitlines() if ": error:" in line}
    assert refused == set(range(5, 11)), printed


@pytest.mark.parametrize(
    ("options", "goal"),
    [
        ({}, Cube().facelets[1:]),
        ({"metric": "qtm"}, Cube().facelets[1:]),
        ({"puzzle": "2x2x2"}, "U" * 24),
        ({"puzzle": "4x4x4"}, Cube()),
        ({"puzzle": "skewb"}, "U" * 30),
        ({"puzzle": "skewb"}, Alg("F")),
        ({}, Cube(2)),
    ],
)
def test_a_bad_goal_is_not_blamed_on_the_cube(options, goal):
    with pytest.raises(UntwistError, match="the goal"):
        untwist.solve("R", goal=goal, **options)


def test_a_method_says_why_it_refuses():
    with pytest.raises(InputError, match="the method thistlethwaite solves only the whole 3x3x3"):
        untwist.solve("R", puzzle="2x2x2", method="thistlethwaite")
    assert str(untwist.solve("R U", moves="B,L,D,F,R,U", method="thistlethwaite")) == "U' R'"
