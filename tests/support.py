"""Fixtures' files, and ways to run the product as a user would."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import oracle
import pytest

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "untwist"]
unix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals or fork")


def cases(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def outside(name):
    """A path in the outside test data, which is kept beside the checkout."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip("the outside test data (../shared/data) is absent")
    return path


def random_cubes(count, seed=1):
    random = Random(seed)
    return [oracle.play(oracle.scramble(random, 40)) for _ in range(count)]


def assert_solves(solution, cube, goal=oracle.SOLVED):
    assert oracle.play(solution, cube) == goal
    assert oracle.standard(str(solution).split()) is not None, "two moves merge"


def start(*arguments, **environment):
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def finish(process):
    try:
        out, err = process.communicate(timeout=300)
    finally:
        process.kill()
    assert "Traceback" not in err, err
    return process.returncode, out, err


def interrupt(process):
    process.send_signal(signal.SIGINT)
    return finish(process)


def python(code, **environment):
    """What a fresh interpreter prints."""
    environment = {**os.environ, **{name: str(value) for name, value in environment.items()}}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
