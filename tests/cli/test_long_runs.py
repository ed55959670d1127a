import json
import subprocess
import sys
from itertools import permutations

import pytest
from support import assert_solves, finish, random_cubes, start, wait_until

CUBES = random_cubes(300)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "cubes.txt").write_text("\n".join(CUBES))
    return tmp_path / "cubes.txt", tmp_path / "out.jsonl"


def saved(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def assert_complete(path):
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert [(r["version"], r["line"], r["cube"]) for r in records] == [
        (1, line, cube) for line, cube in enumerate(CUBES, 1)
    ]
    for record in records:
        assert_solves(record["solution"], record["cube"])


def test_a_killed_run_is_carried_on(command, files):
    cubes, out = files
    arguments = "solve", "--file", "-", "--output", out
    process = start(*arguments)
    print(*CUBES[:30], sep="\n", file=process.stdin, flush=True)
    wait_until(lambda: saved(out) > 20)
    assert "another run" in command(*arguments, stdin=cubes.read_text())[2]
    process.kill()
    finish(process)
    kept = b"".join(out.read_bytes().splitlines(keepends=True)[:20])
    out.write_bytes(kept + b'{"version": 1, "cube": "UU')
    assert command(*arguments, stdin=cubes.read_text())[:2] == (0, "")
    assert out.read_bytes().startswith(kept)
    assert_complete(out)
    assert not out.with_name("out.jsonl.lock").exists()


def test_a_version_1_file_opens(command, tmp_path):
    (tmp_path / "in").write_text("R Q\nU\n")
    first = (
        '{"version": 1, "cube": "R Q", "line": 1, "error": "x", '
        '"options": {"notation": "standard"}}\n'
    )
    (tmp_path / "out").write_text(first)
    assert command("solve", "--file", tmp_path / "in", "--output", tmp_path / "out")[0] == 1
    kept, added = (tmp_path / "out").read_text().splitlines(keepends=True)
    assert (kept, json.loads(added)["solution"]) == (first, "U'")


@pytest.mark.parametrize(
    ("cubes", "options", "spoil", "message"),
    [
        ("R\nF\n", [], bytes, "other input"),
        ("R\n", [], bytes, "other input"),
        ("R\nU\n", ["--method", "optimal"], bytes, "other options"),
        ("R\nU\n", [], lambda saved: saved.replace(b'sion": 1', b'sion": 2'), "version 2"),
        ("R\nU\n", [], lambda _: b"my notes", "not a result"),
    ],
)
def test_other_work_is_refused_and_left_alone(command, tmp_path, cubes, options, spoil, message):
    arguments = "solve", "--file", "-", "--output", tmp_path / "out"
    command(*arguments, stdin="R\nU\n")
    (tmp_path / "out").write_bytes(content := spoil((tmp_path / "out").read_bytes()))
    status, _, err = command(*arguments, *options, stdin=cubes)
    assert (status, (tmp_path / "out").read_bytes()) == (2, content)
    assert message in err


@pytest.mark.parametrize(
    "content",
    [
        b'{"version": "1.2.0", "name": "my settings"}',
        b'{"version": 1, "name": "my sett',
        b'{"version": 1, "cube": "my favourite"}',
        b'{"version": 1, "cube": "R", "colour": "bl',
        b'{"version": ',
        b"{",
        bytes(5000),
    ],
)
def test_a_file_with_no_proof_that_it_is_ours_is_left_alone(command, tmp_path, content):
    (tmp_path / "out").write_bytes(content)
    status, _, err = command("solve", "--file", "-", "--output", tmp_path / "out", stdin="R\n")
    assert (status, (tmp_path / "out").read_bytes()) == (2, content)
    assert "not a result of untwist" in err


@pytest.mark.parametrize("zeros", [0, 300])
@pytest.mark.slow
def test_a_run_torn_at_any_byte_after_its_opening_is_carried_on(command, tmp_path, zeros):
    arguments = "solve", "--file", "-", "--output", tmp_path / "out"
    command(*arguments, stdin="R\nU\n")
    whole = (tmp_path / "out").read_bytes()
    for end in range(len(b'{"version": 1, "cube": '), len(whole) + 1):
        (tmp_path / "out").write_bytes(whole[:end] + bytes(zeros))
        assert command(*arguments, stdin="R\nU\n")[0] == 0
        assert (tmp_path / "out").read_bytes() == whole
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(
    ("before", "after"),
    [*permutations(["333", "222", "minx"], 2), ("", "222"), ("", "minx"), ("skewb", "")],
)
def test_a_row_whose_event_has_changed_is_not_resumed(command, tmp_path, before, after):
    def rows(event):
        return f"event,scramble\n{event},R U\n" if event else "scramble\nR U\n"

    arguments = "solve", "--file", "-", "--output", tmp_path / "out"
    command(*arguments, stdin=rows(before))
    content = (tmp_path / "out").read_bytes()
    assert "1 results already" in command(*arguments, stdin=rows(before))[2]
    status, _, err = command(*arguments, stdin=rows(after))
    assert (status, (tmp_path / "out").read_bytes()) == (2, content)
    assert "is for another puzzle than the input's line 2" in err


def test_an_old_answer_to_text_that_is_now_refused_is_not_resumed(command, tmp_path):
    old = {"version": 1, "cube": "3Rw U", "solution": "F'", "options": {"notation": "standard"}}
    (tmp_path / "out").write_text(json.dumps(old) + "\n")
    status, _, err = command(
        "solve", "--file", "-", "--output", tmp_path / "out", stdin="3Rw U\nR\n"
    )
    assert (status, saved(tmp_path / "out"), "3Rw is a move of a larger cube" in err) == (
        2,
        1,
        True,
    )


def test_what_someone_added_after_the_results_is_kept(command, tmp_path):
    arguments = "solve", "--file", "-", "--output", tmp_path / "out"
    command(*arguments, stdin="R\n")
    content = (tmp_path / "out").read_bytes() + b'{"version": 3, "note": "mine'
    (tmp_path / "out").write_bytes(content)
    assert command(*arguments, stdin="R\nU\n")[0] == 2
    assert (tmp_path / "out").read_bytes() == content


@pytest.mark.parametrize("content", [b"", b"my lock's combination"])
def test_someone_elses_lock_file_is_kept(command, tmp_path, content):
    (tmp_path / "out.lock").write_bytes(content)
    assert command("solve", "--file", "-", "--output", tmp_path / "out", stdin="R\n")[0] == 0
    assert (tmp_path / "out.lock").read_bytes() == content


@pytest.fixture
def cluster(tmp_path):
    """The command that solves a file on it, and its processes: the scheduler, then two workers."""
    pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"

    def dask(role, *options):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        program = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{role}",
            "--scheduler-file",
            contact,
        ]
        return subprocess.Popen([*program, *shared, *options], stderr=subprocess.DEVNULL)

    processes = [dask("scheduler", "--port", "0")]
    try:
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        processes += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        yield (
            ("solve", "--cluster", json.loads(contact.read_text())["address"], "--file"),
            processes,
        )
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker(files, cluster):
    (cubes, out), (on_cluster, processes) = files, cluster
    run = start(*on_cluster, cubes, "--output", out, "--time-limit", 0.05)
    wait_until(lambda: saved(out) > 40)
    processes[1].kill()
    assert saved(out) < len(CUBES)
    assert finish(run)[0] == 0
    assert_complete(out)
    cubes.write_text("R U F\n")
    for method in ("optimal", "thistlethwaite"):
        assert finish(start(*on_cluster, cubes, "--method", method))[:2] == (0, "F' U' R'\n")


@pytest.mark.slow
def test_a_cluster_that_has_gone_is_named(files, cluster):
    (cubes, out), (on_cluster, processes) = files, cluster
    run = start(*on_cluster, cubes, "--output", out, "--time-limit", 0.2)
    wait_until(lambda: saved(out) > 3)
    processes[0].kill()
    status, _, err = finish(run)
    assert status == 1
    assert "has gone" in err
