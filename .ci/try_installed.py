"""Try the installed untwist from an empty cache, with the Python that runs this script.

Usage: try_installed.py MACHINE TABLE [COMMAND...]

MACHINE is what `platform.machine()` must say. TABLE is a two-phase.table from another system.
COMMAND starts this Python, where its path is not enough.
"""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from untwist import Cube, Puzzle

PYTHON = sys.argv[3:] or [sys.executable]
ANSWER_SECONDS = 120
RUN_SECONDS = 900
SCRAMBLES = [
    "R U2 F' L D B2 R' U F2 D' L2 B U' R2 F D2",
    "D2 F' U L2 B R' D F2 U' R B2 L' D' F R2 U B' L D2 R' F",
    "B L' D2 R F' U B2 D' L F2 R' U2 B' D R2 F U' L2 D B R",
]


def solve(*arguments: str) -> tuple[str, bool]:
    """What `untwist solve` prints, and whether it imported Numba."""
    command = [*PYTHON, "-X", "importtime", "-m", "untwist", "solve", *arguments]
    ended = subprocess.run(command, input="", capture_output=True, text=True, timeout=RUN_SECONDS)
    remarks = re.sub(r"(?m)^import time:.*\n", "", ended.stderr)
    print(remarks, end="")
    assert ended.returncode == 0, f"the exit status is {ended.returncode}"
    return ended.stdout.strip(), bool(re.search(r"(?m)\| +numba$", ended.stderr))


def verify(scramble: str, answer: str, longest: int = 20) -> None:
    assert Cube().apply(f"{scramble} {answer}") == Cube(), f"{answer!r} does not solve {scramble}"
    assert len(answer.split()) <= longest, f"{answer} is too long"


def table() -> Path:
    return Path(os.environ["UNTWIST_CACHE"], "two-phase.table")


def cold_solve() -> None:
    answer, has_compiled = solve(SCRAMBLES[0], "--threads", "2")
    verify(SCRAMBLES[0], answer)
    assert has_compiled, "Numba's import was not seen, so the warm checks would prove nothing"


def table_is_the_same_on_every_system() -> None:
    assert table().read_bytes() == Path(sys.argv[2]).read_bytes(), "the tables differ"


def warm_solve() -> None:
    answer, has_compiled = solve(SCRAMBLES[1], "--threads", "1")
    verify(SCRAMBLES[1], answer)
    assert not has_compiled, "Numba was imported"


def two_threads() -> None:
    # The time limit keeps the search going, so that both threads take part.
    answer, _ = solve(SCRAMBLES[2], "--threads", "2", "--time-limit", "3")
    verify(SCRAMBLES[2], answer, longest=23)  # a slow machine may not reach 20 in that time


def pipe_answers_each_line() -> None:
    command = [*PYTHON, "-m", "untwist", "solve", "--file", "-", "--json"]
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as child,
    ):
        try:
            for scramble in SCRAMBLES:
                print(scramble, file=child.stdin, flush=True)
                line = reader.submit(child.stdout.readline).result(ANSWER_SECONDS)
                verify(scramble, json.loads(line)["solution"])
            child.stdin.close()
            assert child.wait(ANSWER_SECONDS) == 0, f"the exit status is {child.returncode}"
        finally:
            child.kill()


def general_search() -> None:
    scramble, skewb = "R U L' B R' U B' L R B U' L", Puzzle.load("skewb")
    for is_cold in (True, False):
        answer, has_compiled = solve(scramble, "--puzzle", "skewb", "--threads", "2")
        assert skewb.solved.apply(f"{scramble} {answer}").is_solved(), answer
        assert len(answer.split()) == 9, f"{answer} is not a shortest solution"
        assert has_compiled == is_cold, f"Numba was {'not ' * is_cold}imported"


def damaged_table_is_replaced() -> None:
    sound = table().read_bytes()
    with table().open("r+b") as file:
        file.seek(len(sound) // 2)
        file.write(b"damage" * 1000)
    answer, _ = solve(SCRAMBLES[0])
    verify(SCRAMBLES[0], answer)
    assert table().read_bytes() == sound, "the table on disk is still damaged"


def output_resumes() -> None:
    cubes, output = table().with_name("cubes.txt"), table().with_name("results.jsonl")
    cubes.write_text("\n".join(SCRAMBLES[:2]))
    solve("--file", str(cubes), "--output", str(output))
    first, second = output.read_bytes().splitlines(keepends=True)
    # The added space shows that the line was kept; the next is torn, as by a kill.
    kept = first.replace(b"{", b"{ ", 1)
    output.write_bytes(kept + second[: len(second) // 2])
    cubes.write_text("\n".join(SCRAMBLES))
    solve("--file", str(cubes), "--output", str(output))
    lines = output.read_bytes().splitlines(keepends=True)
    assert lines[0] == kept, "the first result was written again"
    for scramble, line in zip(SCRAMBLES, lines, strict=True):
        verify(scramble, json.loads(line)["solution"])


def main() -> None:
    sys.stdout.reconfigure(line_buffering=True)
    assert platform.machine() == sys.argv[1], f"this is {platform.machine()}"
    checks = [
        cold_solve,
        table_is_the_same_on_every_system,
        warm_solve,
        two_threads,
        pipe_answers_each_line,
        general_search,
    ]
    if sys.platform == "win32":  # where a file that is open or mapped cannot be replaced
        checks += [output_resumes, damaged_table_is_replaced]
    failed = 0
    with tempfile.TemporaryDirectory(dir=Path.cwd(), ignore_cleanup_errors=True) as folder:
        os.environ["UNTWIST_CACHE"] = folder
        for check in checks:
            start, verdict = time.monotonic(), "passed"
            try:
                check()
            except Exception as error:
                failed, verdict = failed + 1, f"FAILED: {error!r}"
            print(f"{check.__name__} ({time.monotonic() - start:.0f} s) {verdict}")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
