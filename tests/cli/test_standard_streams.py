"""Pipes, closed streams and consoles."""

import io
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from support import COMMAND, unix_only

import untwist
from untwist.cli import run, terminal


@unix_only
@pytest.mark.parametrize(
    ("arguments", "closing", "status", "out", "message"),
    [
        ("solve R", ">&-", 2, "", "standard output is closed"),
        ("solve -", "<&-", 2, "", "standard input is closed"),
        ("solve --file -", "<&-", 2, "", "standard input is closed"),
        ("lab", "<&-", 2, "", "standard input is closed"),
        ("alg R", "<&- 2>&-", 0, "R\n", ""),
        ("alg Q", "2>&-", 2, "", ""),
    ],
)
def test_a_closed_stream(arguments, closing, status, out, message):
    shell = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, *arguments.split()]
    done = subprocess.run(shell, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (status, out)
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_pipe_that_claims_it_can_seek_is_answered_line_by_line(monkeypatch):
    class AsOnWindows(io.BufferedReader):
        def seekable(self):
            return True

        def tell(self):
            return 0

    class Answers(io.StringIO):
        def flush(self):
            arrived.release()

    def write():
        with io.FileIO(writing, "w") as pipe:
            for line in (b"R U2\n", b"F' D\n", b"L2 B\n", b"U R'\n"):
                pipe.write(line)
                in_time.append(arrived.acquire(timeout=20))

    untwist.prepare()
    (reading, writing), arrived, in_time = os.pipe(), threading.Semaphore(0), []
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=AsOnWindows(io.FileIO(reading))))
    monkeypatch.setattr(sys, "stdout", answers := Answers())
    threading.Thread(target=write).start()
    assert run(["solve", "--file", "-"]) == 0
    assert (in_time, answers.getvalue()) == ([True] * 4, "U2 R'\nD' F\nB' L2\nR U'\n")


def test_the_windows_console_is_asked_for_colour(monkeypatch):
    asked = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: asked.append(True))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("TERM", "")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert terminal.has_colour(SimpleNamespace(isatty=lambda: True))
    assert asked


def test_running_out_of_memory_is_named(command, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("untwist.api.plan.Plan.solve", exhausted)
    assert "out of memory" in command("solve", "R")[2]


def test_an_empty_table_is_not_listed_as_installed(command, own_cache):
    (own_cache / "two-phase-fast.table").touch()
    assert command("tables")[1].splitlines()[2].split()[3] == "damaged"
    assert "is empty" in command("tables", "verify")[2]
    assert command("tables", "remove", "two-phase-fast")[1] == "two-phase-fast: removed\n"
