"""The commands, flags, JSON fields and exit statuses of release 0.1.0."""

import json
import shlex
import signal
from pathlib import Path

import oracle
import pytest
from support import finish, start, unix_only

import untwist

WRONG = "R" + oracle.SOLVED[1:]
LAB = " ".join(map(str, range(1, 55)))
SOLVE = "solution length optimal lower_bound phases read_as"
CHECK = "valid facelets read_as colours problems.code problems.message problems.stickers "
CHECK += "repairs.message repairs.facelets repairs.stickers"
PEN = "seconds rows removal moves.action moves.row moves.side moves.direction moves.text moves.rows"


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cubes.csv").write_text("first,second\nR U,F\n")
    Path("bad.txt").write_text("R U\nR Q\n")
    return lambda line, stdin="": command(*shlex.split(line), stdin=stdin)[:2]


@pytest.mark.parametrize(
    ("line", "out"),
    {
        "solve R U --method optimal --max-length 2 --time-limit 50 --threads 1": "U' R'",
        "solve R U --goal eo --memory 64MB": "",
        f"solve R U --goal {oracle.play('R F')}": "U' F",
        "solve R U --goal-moves 'R F' --notation numeric": "U3 F1",
        "solve R U --puzzle skewb": "U' R'",
        "solve M --moves M,U": "M'",
        "solve R U --all": "U' R'",
        f"solve {'R' * 21} --read-as moves": "R'",
        "solve -": "F'",
        "solve --file -": "F'",
        "solve --file cubes.csv --column second": "F'",
        "solve --file cubes.csv --column 1": "U' R'",
        "show R --apply U --format facelets": oracle.play("R U"),
        "show --size 2 --format facelets": "UUUURRRRFFFFDDDDLLLLBBBB",
        "show --format reid": "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR",
        f"show {'R' * 21} --read-as moves --format facelets": oracle.play("R"),
        "alg R U --invert --notation numeric": "U3 R3",
        "alg R U --mirror": "L' U'",
        "alg R R --simplify": "R2",
        "alg R R --simplify --puzzle skewb": "R'",
        "census 3x3x3 --moves R,U --metric qtm --max-depth 1 --memory 1GB --threads 1": "0 1\n1 4",
        "pen ABA BCC": "2",
    }.items(),
)
def test_output(line, out, run):
    assert run(line, stdin="F") == (0, f"{out}\n")


@pytest.mark.parametrize(
    ("line", "status", "fields", "values"),
    [
        ("solve R U2 --metric qtm", 0, SOLVE, {"solution": "U2 R'", "length": 3, "optimal": True}),
        ("solve R --method thistlethwaite", 0, "phases.name phases.moves phases.achieved", {}),
        ("solve --file bad.txt", 1, SOLVE, {"line": 1, "lower_bound": 2, "read_as": "moves"}),
        ("solve R Q", 2, "error", {}),
        ("solve R U --max-length 1", 1, "error best", {"reason": "length", "lower_bound": 2}),
        (f"solve {WRONG}", 1, f"error {CHECK}", {"valid": False}),
        (f"check {WRONG}", 1, CHECK, {"valid": False, "facelets": WRONG}),
        (f"check {'R' * 21} --read-as moves", 0, "", {"valid": True, "facelets": oracle.play("R")}),
        ("scramble", 0, "scramble length", {"kind": "random-state"}),
        ("scramble --puzzle 4x4x4", 0, "scramble length", {"kind": "random-moves"}),
        ("census skewb --max-depth 2", 0, "", {"counts": [1, 8, 48]}),
        ("pen ABA BCC", 0, PEN, {"seconds": 2, "rows": ["ABA", "BCC"]}),
        ("alg R U2 --info", 0, "cycles", {"moves": "R U2", "htm": 2, "qtm": 3, "order": 30}),
        ("alg M x --info", 0, "", {"stm": 1, "etm": 2}),
        ("tables list", 0, "bytes installed path", {"name": "two-phase"}),
    ],
)
def test_json(line, status, fields, values, run):
    """A field `a.b` is `b` in the first item of the list `a`."""
    got, out = run(f"{line} --json")
    record = json.loads(out.splitlines()[0])
    assert (got, {name: record[name] for name in values}) == (status, values)
    for outer, _, inner in (field.rpartition(".") for field in fields.split()):
        assert inner in (record[outer][0] if outer else record)


@pytest.mark.parametrize("line", ["solve R --no-such-flag", "no-such-command", "check R Q", "lab"])
def test_wrong_usage_and_unreadable_input(line, run):
    assert run(line) == (2, "")


def test_flags_that_add_to_the_output(run):
    assert [len(run(f"solve R U {flag}")[1].splitlines()) for flag in ("", "--steps")] == [1, 3]
    assert len(run("solve R U --count 2")[1].splitlines()) == 2
    assert len(run("solve R2 L2 U2 D2 --all")[1].splitlines()) == 2
    assert run("pen ABA BCC --steps")[1].count("_") == 3
    assert run("solve R U --sheet moves.svg") == (0, "U' R'\n")
    assert "<svg" in Path("moves.svg").read_text(encoding="utf-8")
    assert run("lab", stdin=f"{LAB} F")[1].splitlines()[2] == "......181512......"


def test_layout(run):
    cube = oracle.play("R")
    text = "".join(cube[9 * "URFDLB".index(face) :][:9] for face in "BLDFRU")
    assert run(f"solve {text} --layout BLDFRU") == (0, "R'\n")
    assert run(f"show {text} --layout BLDFRU --format facelets") == (0, f"{cube}\n")
    assert json.loads(run(f"check {text} --layout BLDFRU --json")[1])["facelets"] == cube


def test_pictures(run):
    assert run("show R --format net")[1].split() == str(untwist.read("R")).split()
    styles = [("view", "three-face"), ("view", "last-layer"), ("top", "yellow"), ("mask", "f2l")]
    for name, value in [*styles, ("scheme", "japanese"), ("scheme", "colour-blind")]:
        picture = run(f"show R --format svg --{name} {value}")[1]
        assert picture == untwist.svg("R", **{name: value}) != untwist.svg("R")
    pytest.importorskip("resvg_py")
    assert run("show R --output cube.png") == (0, "")
    assert Path("cube.png").read_bytes().startswith(b"\x89PNG")


def test_tables(own_cache, run):
    names = {json.loads(line)["name"] for line in run("tables list --json")[1].splitlines()}
    assert names >= {"two-phase-fast", "optimal-small", "optimal-medium", "optimal-large"}
    assert run("tables remove two-phase")[0] == 0
    assert run("tables verify two-phase")[0] == 1
    assert run("tables build two-phase --threads 2")[0] == 0
    assert run("tables verify") == (0, "two-phase: sound\ntwo-phase-near: sound\n")


@unix_only
def test_ctrl_c():
    process = start("solve", "--file", "-")
    process.stdin.write("R\n")
    process.stdin.flush()
    assert process.stdout.readline() == "R'\n"
    process.send_signal(signal.SIGINT)
    process.wait(60)
    assert finish(process)[0] == 130


@pytest.mark.slow
def test_cluster(run):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        line = f"solve --file cubes.csv --column 2 --cluster {cluster.scheduler_address}"
        assert run(line) == (0, "F'\n")
        assert cluster.scheduler.n_tasks > 0
