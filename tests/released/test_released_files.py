"""Result files, tables and pickles that release 0.1.0 wrote still serve."""

import json
import pickle
import shutil
from pathlib import Path

import oracle
import pytest
from support import assert_solves, finish, start

import untwist
from untwist import Alg, Cube, Puzzle, lab, pen

STORED = Path(__file__).with_name("stored")
CUBES = ["R U", "U2 R'", "R U R2"]
FLIPPED = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"
MISCOLOURED = "R" + oracle.SOLVED[1:]
# The flags and the cubes. The release was given all but the last cube.
RUNS = {
    "plain": ([], ["R U", oracle.play("F D"), "L2 B", "D"]),
    "cross": (["--goal", "cross"], CUBES),
    "goal-state": (["--goal", oracle.play("F")], CUBES),
    "goal-moves": (["--goal-moves", "R F"], CUBES),
    "skewb": (["--puzzle", "skewb"], ["R U", "L B'", "U"]),
    "pyraminx": (["--puzzle", "pyraminx"], ["R u", "L B'", "U"]),
    "2x2x2": (["--puzzle", "2x2x2"], CUBES),
    "wheels": (["--puzzle", "wheels.tws"], ["A B", "B' A", "A"]),
    "wheels-goal": (["--puzzle", "wheels.tws", "--goal", "wheels.scr"], ["A", "B' A", "B"]),
    "qtm": (["--moves", "R,U", "--metric", "qtm"], CUBES),
    "max-length": (["--max-length", "5"], CUBES),
    "optimal": (["--method", "optimal", "--time-limit", "50", "--read-as", "moves"], CUBES),
    "numeric": (["--notation", "numeric"], CUBES),
    "errors": (["--max-length", "2"], ["R U", "R Q", FLIPPED, "R U F", "F", "D"]),
    "json-list": ([], CUBES),
}


def solve_into(output, name, cubes, command, *more):
    is_json = name == "json-list"
    source = output.with_name("cubes.json" if is_json else "cubes.txt")
    source.write_text(json.dumps(cubes) if is_json else "\n".join(["# practice", *cubes, ""]))
    return command("solve", "--file", source, "--output", output, *RUNS[name][0], *more)[0]


@pytest.fixture(autouse=True)
def beside_the_stored_files(monkeypatch):
    monkeypatch.chdir(STORED)


@pytest.mark.parametrize("torn", [0, 25])
@pytest.mark.parametrize("name", RUNS)
def test_a_result_file_is_carried_on(name, torn, command, tmp_path):
    cubes, stored, output = RUNS[name][1], Path(f"{name}.jsonl").read_bytes(), tmp_path / "out"
    # A space that no run would write tells a kept record from one that was solved again.
    left = stored.replace(b"}\n", b"} \n", 1)[: -torn or None]
    output.write_bytes(left)
    for _ in range(2):
        assert solve_into(output, name, cubes, command) == (name == "errors")
        assert output.read_bytes().startswith(left[: left.rindex(b"\n") + 1])
        records = [json.loads(line) for line in output.read_bytes().splitlines()]
        assert [record["cube"] for record in records] == cubes
    old = json.loads(stored.splitlines()[-1])
    assert records[-1].keys() >= old.keys()
    assert all(records[-2][field] == old[field] for field in ("line", "length", "optimal"))


@pytest.mark.parametrize(
    ("name", "cubes", "more"),
    [("cross", CUBES[::-1], []), ("cross", CUBES, ["--goal", "eo"]), ("qtm", CUBES[:1], [])],
)
def test_a_result_file_of_other_work_is_left_alone(name, cubes, more, command, tmp_path):
    output = shutil.copyfile(f"{name}.jsonl", tmp_path / "out")
    assert solve_into(output, name, cubes, command, *more) == 2
    assert output.read_bytes() == Path(f"{name}.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("two-phase", "two-phase"),
        pytest.param("two-phase-fast", "two-phase", marks=pytest.mark.slow),
        pytest.param("optimal-small", "optimal", marks=pytest.mark.slow),
    ],
)
def test_a_table_is_used_as_it_is(name, method, cache, with_tables, tmp_path):
    """The release's checksum holds only if the body that is built here is the release's."""
    untwist.prepare()
    if name != "two-phase":
        with_tables(name)
    built = (cache if name == "two-phase" else cache.with_name(name)) / f"{name}.table"
    folder = tmp_path / "cache"
    shutil.copytree(built.parent, folder, ignore=shutil.ignore_patterns("two-*", "optimal-*"))
    table = shutil.copyfile(built, folder / built.name)
    with table.open("r+b") as file:
        file.write(Path(f"{name}.header").read_bytes().ljust(4096))
    before = table.stat()
    cube = oracle.play("R U2 F' L D B2 R' U F2 D' L2 B U'")
    status, out, _ = finish(start("solve", cube, "--method", method, UNTWIST_CACHE=folder))
    assert status == 0
    assert_solves(out.strip(), cube)
    assert finish(start("tables", "verify", name, UNTWIST_CACHE=folder))[:2] == (
        0,
        f"{name}: sound\n",
    )
    assert (table.stat().st_ino, table.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    others = {path.stem for path in folder.glob("*.table")} - {name}
    assert method == "optimal" or not others
    assert not any(other.startswith("optimal") for other in others)
    shutil.rmtree(folder, ignore_errors=True)


def raised(cube, **options):
    with pytest.raises(untwist.UntwistError) as caught:
        untwist.solve(cube, **options)
    return caught.value


def equal(make, use):
    """The value equals a new one, hashes like it, and gives the same in use."""
    return make, lambda old: (old, hash(old), use(old)) == (new := make(), hash(new), use(new))


def solution_holds(old):
    return (
        oracle.play(f"R2 U F R {old}") == oracle.SOLVED
        and Cube().apply(old.inverse()) == Cube().apply("R2 U F R")
        and (old.optimal, old.read_as, old.lower_bound <= 4) == (False, "moves", True)
        and [str(phase.moves) for phase in old.phases] == ["R' F'", "", "U' R2", ""]
        and all(phase.name and phase.achieved for phase in old.phases)
    )


def report_holds(old):
    return (
        (old.valid, old.problems[0].code, old.stickers[0]) == (False, "colour-count", "R")
        and old.repairs[0].facelets == oracle.SOLVED
        and old.problems[0].message in str(old)
    )


def puzzle(name, moves):
    return equal(lambda: Puzzle.load(name), lambda p: (p.name, p.moves, p.solved.apply(moves)))


def state(name, moves):
    return equal(
        lambda: Puzzle.load(name).solved.apply(moves),
        lambda s: (s.pattern, s.puzzle, s.apply(untwist.solve(s)).is_solved()),
    )


def error(kind):
    return lambda: kind("why"), lambda old: (type(old), str(old)) == (kind, "why")


# How the release made each value, and what must be true of it once it is loaded.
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
    "puzzle-file": puzzle("wheels.tws", "A B"),
    "state-cube": state("3x3x3", "R U"),
    "state-skewb": state("skewb", "R U"),
    "state-file": state("wheels.tws", "A B"),
    "report": (lambda: untwist.check(MISCOLOURED), report_holds),
    "progress": equal(lambda: untwist.Progress("Work", 1, None), lambda p: (*p, p.stage)),
    "untwist-error": error(untwist.UntwistError),
    "input-error": error(untwist.InputError),
    "table-error": error(untwist.TableError),
    "unsolvable-error": (
        lambda: raised(MISCOLOURED),
        lambda old: type(old) is untwist.UnsolvableError and report_holds(old.report),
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
    old, holds = pickle.loads(Path(f"{name}.pickle").read_bytes()), VALUES[name][1]
    assert holds(old)
    assert holds(pickle.loads(pickle.dumps(old)))
