import io
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import untwist
from untwist.cli import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")
# A background job starts with Ctrl-C ignored, and would pass that on to the processes under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """The processes that share out the tests inherit this folder, so each table is built once."""
    if "UNTWIST_TEST_CACHE" not in os.environ:
        temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(temporary.cleanup)
        os.environ["UNTWIST_TEST_CACHE"] = temporary.name


@pytest.fixture(scope="session", autouse=True)
def cache():
    """The tests never touch the user's own cache. UNTWIST_TEST_CACHE keeps theirs between runs."""
    folder = Path(os.environ["UNTWIST_TEST_CACHE"]) / "usual"
    os.environ["UNTWIST_CACHE"] = str(folder)
    return folder


def _all_but_the_small_table(_folder, names):
    stored = (".table", ".stamp", ".lock", ".partial")
    return [name for name in names if name.endswith(stored) and Path(name).stem != "two-phase"]


@pytest.fixture
def own_cache(cache, tmp_path, monkeypatch):
    """A copy of the small tables and the kernels, to damage or to add to."""
    untwist.prepare()
    folder = tmp_path / "cache"
    shutil.copytree(cache, folder, ignore=_all_but_the_small_table)
    monkeypatch.setenv("UNTWIST_CACHE", str(folder))
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def with_tables(cache, monkeypatch):
    """Switch to a cache that has these tables, which are built once a session."""

    def switch(*names):
        monkeypatch.setenv("UNTWIST_CACHE", str(cache.with_name("+".join(names))))
        for name in names:
            untwist.prepare(name)

    return switch


@pytest.fixture
def reduction_tables_if_slow(request, with_tables):
    """A scrambled 4x4x4 or 5x5x5 builds large tables, which must stay out of the usual cache."""
    if request.node.get_closest_marker("slow"):
        with_tables("reduction-4", "reduction-5")


@pytest.fixture
def command(capsys, monkeypatch):
    """Run the command line in this process: (status, standard output, standard error)."""

    def call(*arguments, stdin=b""):
        content = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content), "utf-8"))
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call
