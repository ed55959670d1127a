"""The Python names of release 0.1.0. Later releases may add to them."""

import inspect
import pkgutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import oracle
import pytest

import untwist
from untwist import Alg, Cube, Puzzle, kociemba, lab, pen

STORED = Path(__file__).with_name("stored")
WATCHING = "progress=None, cancel=None"
# `self` is left out where a method is reached through its class.
SIGNATURES = {
    "read": "text, layout=None, read_as=None",
    "check": "text, layout=None, read_as=None",
    "solve": "cube, *, method=None, max_length=None, time_limit=None, goal=None, puzzle=None, "
    f"moves=None, metric='htm', memory=None, threads=None, layout=None, read_as=None, {WATCHING}",
    "solutions": f"cube, *, {WATCHING}",
    "solve_many": f"cubes, *, executor=None, {WATCHING}",
    "prepare": f"name=None, *, threads=None, {WATCHING}",
    "scramble": f"puzzle='3x3x3', *, seed=None, {WATCHING}",
    "census": "puzzle, *, moves=None, metric='htm', max_depth=None, memory=None, threads=None, "
    + WATCHING,
    "svg": "cube, *, view='net', scheme=None, top=None, mask=None",
    "Alg": "text='', *, puzzle=None",
    "Alg.count": "metric='htm'",
    "Move": "face, amount=1",
    "Cube": "size=3",
    "Cube.from_stickers": "stickers",
    "Cube.apply": "moves",
    "Puzzle.load": "name",
    "Puzzle.size": "*, moves=None",
    "Puzzle.random_state": "*, moves=None, seed=None",
    "Puzzle.state": "pattern",
    "Puzzle.read": "path",
    "State.apply": "moves",
    "State.is_reachable": "*, moves=None",
    "Progress": "stage, done, total",
    "UnsolvableError": "report",
    "NoSolutionError": "message, reason, best=None, lower_bound=0",
    "Interrupted": "best=None, lower_bound=0",
    "kociemba.solve": "cubestring, patternstring=None, max_depth=24",
    "lab.Face": "grid",
    "lab.Rubik": "grid",
    "lab.Rubik.from_cube": "cube",
    "pen.PenPuzzle.solve": "puzzle",
    "pen.PenPuzzle.steps": "puzzle",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters(name):
    old = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    new = dict(inspect.signature(pkgutil.resolve_name(f"untwist.{name}")).parameters)
    new.pop("self", None)
    for place, was in enumerate(old.values()):
        now = new[was.name]
        assert now.kind in (was.kind, now.POSITIONAL_OR_KEYWORD), was
        assert was.default is was.empty or now.default == was.default, was
        assert was.kind is was.KEYWORD_ONLY or list(new).index(was.name) == place, was
    for added in (new[key] for key in new.keys() - old.keys()):
        assert added.default is not added.empty or added.kind is added.VAR_KEYWORD, added


@pytest.mark.parametrize(
    ("name", "bases"),
    {
        "Solution": "Alg",
        "UntwistError": "Exception",
        "InputError": "UntwistError ValueError",
        "UnsolvableError": "UntwistError ValueError",
        "NoSolutionError": "UntwistError",
        "TableError": "UntwistError",
        "Interrupted": "KeyboardInterrupt",
    }.items(),
)
def test_base_classes(name, bases):
    assert {kind.__name__ for kind in getattr(untwist, name).__mro__} >= set(bases.split())
    assert name in untwist.__all__


def test_moves():
    alg = Alg("R R U2 M x")
    assert [alg.count(metric) for metric in ("htm", "qtm", "stm", "etm")] == [5, 6, 4, 5]
    assert (len(alg), str(alg[:2] + Alg("F")), str(alg.simplify())) == (5, "R R F", "R2 U2 M x")
    assert (str(Alg("R U").inverse()), str(Alg("R U").mirror())) == ("U' R'", "L' U'")
    move = Alg("3Rw3", puzzle="5x5x5")[0]
    assert (type(move), move.face, move.amount) == (untwist.Move, "3Rw", -1)
    solution = untwist.solve("R2 U F R", method="thistlethwaite")
    assert [type(phase) for phase in solution.phases] == [untwist.Phase] * 4
    assert oracle.play(" ".join(["R2 U F R", *(str(p.moves) for p in solution.phases)])) == (
        oracle.SOLVED
    )
    assert all(phase.name and phase.achieved for phase in solution.phases)


def test_cubes_and_puzzles():
    cube = untwist.read("R U")
    assert (cube.size, cube.is_solved(), Cube(4).is_solved()) == (3, False, True)
    assert cube.facelets == cube.stickers == oracle.play("R U")
    assert untwist.read(cube.reid) == untwist.read(str(cube)) == cube
    assert untwist.svg(cube, view="last-layer", top="yellow", mask="oll").endswith("</svg>\n")
    puzzle = Puzzle.load(STORED / "wheels.tws")
    state = puzzle.solved.apply("A B")
    assert (puzzle.name, tuple(puzzle.moves), puzzle.size(moves="A")) == ("Wheels", ("A", "B"), 3)
    assert [puzzle.state(state.pattern)] == puzzle.read(STORED / "wheels.scr") == [state]
    assert (type(state), state.puzzle, state.is_solved()) == (untwist.State, puzzle, False)
    assert (state.is_reachable(), state.is_reachable(moves="A")) == (True, False)
    assert untwist.census(puzzle, max_depth=1) == [1, 4]


def test_reports_and_errors():
    wrong = "R" + oracle.SOLVED[1:]
    with pytest.raises(untwist.UnsolvableError) as caught:
        untwist.solve(wrong)
    report = caught.value.report
    assert (type(report), report.valid, report.facelets) == (untwist.Report, False, wrong)
    assert (report, "".join(report.stickers)) == (untwist.check(wrong), wrong)
    assert "URFDLB" in report.read_as
    problem, repair = report.problems[1], report.repairs[0]
    assert (type(problem), type(repair)) == (untwist.Problem, untwist.Repair)
    assert (problem.code, 0 in problem.stickers) == ("impossible-piece", True)
    assert repair.facelets == "".join(repair.stickers) == oracle.SOLVED
    assert problem.message and repair.message
    with pytest.raises(untwist.NoSolutionError) as caught:
        untwist.solve("R U", max_length=1)
    assert (caught.value.reason, caught.value.lower_bound) == ("length", 2)


def test_progress_and_cancel():
    seen, cancel = [], threading.Event()

    def tracker(progress):
        seen.append(progress)
        cancel.set()

    with pytest.raises(untwist.NoSolutionError) as caught:
        untwist.solve(oracle.SUPERFLIP, max_length=19, progress=tracker, cancel=cancel)
    assert (caught.value.reason, type(seen[0])) == ("cancelled", untwist.Progress)
    stage, done, total = seen[0]
    assert seen[0] == (stage, done, total) == (seen[0].stage, seen[0].done, seen[0].total)


def one_of_many(cube, **options):
    with ThreadPoolExecutor(1) as executor:
        (result,) = untwist.solve_many([cube], executor=executor, **options)
    if isinstance(result, untwist.UntwistError):
        raise result
    return result


def first_listed(cube, **options):
    return next(untwist.solutions(cube, **options), None)


@pytest.mark.parametrize("solve", [untwist.solve, first_listed, one_of_many])
def test_every_solving_option_takes_effect(solve):
    usual = {"method": "optimal", "max_length": 2, "time_limit": 50, "threads": 1, "memory": "1GB"}
    solution = solve("R U", **usual, progress=lambda _: None, cancel=threading.Event())
    assert (str(solution), solution.optimal, solution.lower_bound) == ("U' R'", True, 2)
    assert (solution.read_as, solution.phases) == ("moves", ())
    assert str(solve("R U", goal=Alg("R F"))) == "U' F"
    assert str(solve("R U", goal="eo")) == ""
    assert str(solve("A B", puzzle=STORED / "wheels.tws")) == "B' A'"
    assert str(solve("M", moves="M,U")) == "M'"
    assert solve("R2", metric="qtm").lower_bound == 2
    assert str(solve("R" * 21, read_as="moves")) == "R'"
    assert "ULFRBD" in solve(oracle.SOLVED, layout="ULFRBD").read_as
    for name in usual:
        with pytest.raises(untwist.InputError):
            solve("R U", **{name: -1})


def test_kociemba_and_pen():
    assert kociemba.solve(oracle.play("R U"), oracle.play("R F"), 2) == "U' F"
    with pytest.raises(ValueError):
        kociemba.solve(oracle.play("R U"), max_depth=1)
    solution = pen.PenPuzzle().steps(["ABA", "BCC"])
    assert (type(solution), pen.PenPuzzle().solve(["ABA", "BCC"])) == (pen.PenSolution, 2)
    step = solution.removal
    assert (type(step), step.action, step.direction) == (pen.PenStep, "remove", None)
    assert step.rows[step.row][step.side] == "_" and step.text


def test_lab():
    face = lab.Face([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    assert face.rotateRight().toString() == "070401\n080502\n090603"
    assert (face.rotateLeft().getGrid()[0], face.rotateHalf().getGrid()[0][0]) == ([3, 6, 9], 9)
    turns = {"viewRight": "y", "viewLeft": "y'", "viewUp": "x'", "viewDown": "x"}
    for side in ("front", "right", "left", "up", "down", "back"):
        for way, amount in {"Right": "", "Left": "'", "Half": "2"}.items():
            turns[f"{side}face{way}"] = side[0].upper() + amount
    cube = Cube.from_stickers(range(1, 55))
    rubik = lab.Rubik(lab.Rubik.from_cube(cube).getGrid())
    assert rubik.toString().startswith("......010203......\n")
    for method, move in turns.items():
        assert getattr(rubik, method)().to_cube().stickers == cube.apply(move).stickers, method
