"""Every public value can be passed to another process."""

import pickle

import oracle
import pytest
from support import ROOT

import untwist
from untwist import Alg, Cube, Puzzle, lab, pen

MISCOLOURED = "R" + oracle.SOLVED[1:]
WHEELS = ROOT / "tests" / "released" / "stored" / "wheels.tws"


def raised(cube, **options):
    with pytest.raises(untwist.UntwistError) as caught:
        untwist.solve(cube, **options)
    return caught.value


def equal(make, use):
    """The value equals a new one, hashes like it, and gives the same in use."""
    return (
        make,
        lambda loaded: (loaded, hash(loaded), use(loaded)) == (new := make(), hash(new), use(new)),
    )


def solution_holds(loaded):
    return (
        oracle.play(f"R2 U F R {loaded}") == oracle.SOLVED
        and Cube().apply(loaded.inverse()) == Cube().apply("R2 U F R")
        and (loaded.optimal, loaded.read_as, loaded.lower_bound <= 4) == (False, "moves", True)
        and [str(phase.moves) for phase in loaded.phases] == ["R' F'", "", "U' R2", ""]
        and all(phase.name and phase.achieved for phase in loaded.phases)
    )


def report_holds(loaded):
    return (
        (loaded.valid, loaded.problems[0].code, loaded.stickers[0]) == (False, "colour-count", "R")
        and loaded.repairs[0].facelets == oracle.SOLVED
        and loaded.problems[0].message in str(loaded)
    )


def puzzle(name, moves):
    return equal(lambda: Puzzle.load(name), lambda p: (p.name, p.moves, p.solved.apply(moves)))


def state(name, moves):
    return equal(
        lambda: Puzzle.load(name).solved.apply(moves),
        lambda s: (s.pattern, s.puzzle, s.apply(untwist.solve(s)).is_solved()),
    )


def error(kind):
    return lambda: kind("why"), lambda loaded: (type(loaded), str(loaded)) == (kind, "why")


# How each value is made, and what must be true of it once it is loaded.
VALUES = {
    "alg": equal(lambda: Alg("R U2 M' x"), lambda a: (a.mirror(), Cube().apply(a + a))),
    "alg-pyraminx": equal(
        lambda: Alg("R R u'", puzzle="pyraminx"),
        lambda a: (str(a.simplify()), Puzzle.load("pyraminx").solved.apply(a)),
    ),
    "move": equal(lambda: Alg("R'")[0], lambda m: (m.face, m.amount, Cube().apply(m))),
    "solution": (lambda: untwist.solve("R2 U F R", method="thistlethwaite"), solution_holds),
    "cube": equal(lambda: Cube().apply("R U"), lambda c: (c.reid, c.apply("F").stickers)),
    "cube-4": equal(lambda: Cube(4).apply("Rw"), lambda c: (c.size, c.apply("2U").stickers)),
    "cube-labels": equal(lambda: Cube.from_stickers(range(54)), lambda c: c.apply("U").stickers),
    "puzzle-cube": puzzle("3x3x3", "R U"),
    "puzzle-skewb": puzzle("skewb", "R U"),
    "puzzle-file": puzzle(WHEELS, "A B"),
    "state-cube": state("3x3x3", "R U"),
    "state-skewb": state("skewb", "R U"),
    "state-file": state(WHEELS, "A B"),
    "report": (lambda: untwist.check(MISCOLOURED), report_holds),
    "progress": equal(lambda: untwist.Progress("Work", 1, None), lambda p: (*p, p.stage)),
    "untwist-error": error(untwist.UntwistError),
    "input-error": error(untwist.InputError),
    "table-error": error(untwist.TableError),
    "unsolvable-error": (
        lambda: raised(MISCOLOURED),
        lambda loaded: type(loaded) is untwist.UnsolvableError and report_holds(loaded.report),
    ),
    "no-solution-error": (
        lambda: untwist.NoSolutionError("why", "time", untwist.solve("R U"), 1),
        lambda e: (str(e), e.reason, str(e.best), e.lower_bound) == ("why", "time", "U' R'", 1),
    ),
    "interrupted": (
        lambda: untwist.Interrupted(untwist.solve("R U"), 1),
        lambda e: (type(e), str(e.best), e.lower_bound) == (untwist.Interrupted, "U' R'", 1),
    ),
    "face": equal(lambda: lab.Face([[1, 2, 3], [4, 5, 6], [7, 8, 9]]), lab.Face.rotateRight),
    "rubik": equal(lambda: lab.Rubik.from_cube(Cube().apply("R")), lab.Rubik.upfaceHalf),
    "pen-solution": (
        lambda: pen.PenPuzzle().steps(["ABA", "BCC"]),
        lambda s: (s.seconds, s.rows, s.moves[1].text in str(s)) == (2, ("ABA", "BCC"), True),
    ),
}


@pytest.mark.parametrize("name", VALUES)
def test_a_pickle_loads_and_behaves(name):
    make, holds = VALUES[name]
    assert holds(pickle.loads(pickle.dumps(make())))
