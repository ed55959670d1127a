import json
import pydoc
import re
import subprocess
import sys
import typing

import numpy as np
import pytest
from support import ROOT, python

import untwist
from untwist import Alg, Cube, InputError, Puzzle, UntwistError, kociemba
from untwist.api.options import OPTIONS
from untwist.api.request import request_for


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


def test_help_tells_of_every_option(command):
    in_python, flags = pydoc.render_doc(untwist.solve), command("solve", "--help")[1]
    for name, option in OPTIONS.items():
        assert re.search(rf"{name} +{re.escape(option.help)}", in_python)
        assert f"  --{name.replace('_', '-')} " in flags


@pytest.mark.parametrize("name", [name for name in OPTIONS if name != "goal"])
def test_every_option_is_checked(name):
    with pytest.raises(InputError):
        request_for(**{name: object()})


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="max_lenght"):
        untwist.solve("R", max_lenght=3)


def test_a_new_option_needs_only_its_declaration(tmp_path):
    cubes, results = tmp_path / "cubes.txt", tmp_path / "results.jsonl"
    cubes.write_text("R\n")
    code = f"""
import pickle, sys, untwist
from untwist.api.options import OPTIONS, Option
OPTIONS["top_speed"] = Option("In turns a second.", int, "N")
from untwist import cli
cli.run(["solve", "--help"])
assert "numpy" not in sys.modules
from untwist.api.request import request_for
from untwist.engine.monitor import Monitor
from untwist.web import endpoints
assert pickle.loads(pickle.dumps(request_for(top_speed=3))).top_speed == 3
assert str(untwist.solve("R", top_speed=3)) == "R'"
assert endpoints.solve(dict(cube="R", top_speed=3), Monitor())["solution"] == "R'"
cli.run(["solve", "--file", {str(cubes)!r}, "--output", {str(results)!r}, "--top-speed", "3"])
"""
    assert "In turns a second." in python(code)
    assert json.loads(results.read_text())["options"]["top_speed"] == 3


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
    command = [sys.executable, "-m", "mypy", tmp_path / "user.py"]
    # In the checkout, mypy can use what it has cached about the source.
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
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
