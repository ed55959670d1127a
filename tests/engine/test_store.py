import errno
import os
import threading
from pathlib import Path

import numpy as np
import pytest
from support import assert_solves, finish, interrupt, random_cubes, start, unix_only, wait_until

import untwist
from untwist import NoSolutionError, TableError
from untwist.engine import cache, store
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec

(CUBE,) = random_cubes(1)


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A table that builds at once, with the list of its builds."""
    monkeypatch.setenv("UNTWIST_CACHE", str(tmp_path / "cache"))
    builds = []

    def fill(sections, threads, meter):
        builds.append(threads)
        meter.part(100)
        sections["squares"][:] = np.arange(5000) ** 2

    return TableSpec("tiny", 1, "", {"squares": (np.dtype("i8"), 5000)}, fill), builds


def overwrite(path, offset, content=b"\xff" * 64):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def last_square(spec, **options):
    return store.ensure(spec, Monitor(), **options)["squares"][-1]


def test_a_table_is_built_once_even_by_many_threads(tiny):
    spec, builds = tiny
    threads = [threading.Thread(target=last_square, args=(spec,)) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (last_square(spec), len(builds)) == (4999**2, 1)
    assert not store.ensure(spec, Monitor())["squares"].flags.writeable


@pytest.mark.parametrize(
    "more", [{}, {"added": (np.dtype("u1"), 9000)}], ids=["same size", "larger"]
)
def test_a_table_of_an_older_layout_is_built_again_in_its_place(tiny, caplog, more):
    spec, builds = tiny
    last_square(spec)
    store._opened.clear()  # as in a new process
    newer, reports = spec._replace(version=2, sections=spec.sections | more), []
    for _ in range(2):
        assert store.installed(newer, Monitor(reports.append))["squares"][-1] == 4999**2
    store.verify(newer, Monitor())
    assert store.is_installed(newer)
    assert "building" in {report.kind for report in reports}
    assert (len(builds), "cannot be used" in caplog.text) == (2, False)


@unix_only
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: os.truncate(path, 9000), "should have"),
        (lambda path: os.truncate(path, 0), "is empty"),
        (lambda path: overwrite(path, 0, bytes(5000)), "only zeros"),
        (lambda path: overwrite(path, 0), "header"),
        (lambda path: overwrite(path, 4096 + 8 * 4999, b"\1"), "checksum"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b'sion": 1', b'sion": 9')),
            "release",
        ),
    ],
)
def test_damage_is_noticed_and_mended_while_the_table_is_mapped(tiny, caplog, damage, cause):
    spec, builds = tiny
    last_square(spec)
    damage(store.path_of(spec))
    with pytest.raises(TableError, match=cause):
        store.verify(spec, Monitor())
    assert (last_square(spec), len(builds)) == (4999**2, 2)
    assert cause in caplog.text


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="needs Linux's list of mappings")
@pytest.mark.parametrize("offset", [0, 5000])
def test_a_damaged_table_is_unmapped_before_it_is_replaced(tiny, monkeypatch, offset):
    spec, builds = tiny
    last_square(spec)
    overwrite(store.path_of(spec), offset)
    replace, mapped = Path.replace, []

    def noting_replace(source, target):
        mapped.append(
            target.suffix == ".table" and str(target) in Path("/proc/self/maps").read_text()
        )
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", noting_replace)
    assert (last_square(spec), len(builds), set(mapped)) == (4999**2, 2, {False})


def test_free_memory_is_what_a_container_has_left(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CONTROL_GROUPS", tmp_path)
    files = {"max": "max", "current": "900", "stat": "anon 600\nactive_file 100\ninactive_file 200"}
    for name, text in files.items():
        (tmp_path / f"memory.{name}").write_text(text + "\n")
    assert cache.free_memory() > 10**8
    (tmp_path / "memory.max").write_text("1000\n")
    assert cache.free_memory() == 400


def test_a_full_disk(tiny, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    spec, builds = tiny
    monkeypatch.setattr(os, "fsync", full)
    assert last_square(spec) == last_square(spec) == 4999**2
    assert len(builds) == 1
    assert "No space left" in caplog.text
    with pytest.raises(TableError, match="No space left"):
        last_square(spec, must_save=True)
    assert {path.suffix for path in store.path_of(spec).parent.iterdir()} <= {".lock"}


def test_too_little_memory(tiny, monkeypatch):
    monkeypatch.setattr(store, "free_memory", lambda: 100)
    with pytest.raises(TableError, match="of memory"):
        last_square(tiny[0])


def test_a_cancelled_build_leaves_nothing(tiny):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(NoSolutionError, match="cancelled"):
        store.ensure(tiny[0], Monitor(cancel=cancel))
    assert not store.is_installed(tiny[0])


@pytest.mark.slow
def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    status, out, err = finish(start("solve", CUBE, UNTWIST_CACHE=tmp_path / "file" / "cache"))
    assert status == 0
    assert_solves(out, CUBE)
    assert "UNTWIST_CACHE" in err
    assert "Building two-phase (39 MB)" in err, "a build is announced where there is no terminal"


@unix_only
@pytest.mark.slow
def test_killed_interrupted_and_simultaneous_builds(own_cache):
    (own_cache / "two-phase.table").unlink()
    lock = own_cache / "two-phase.lock"
    for stop, status in ((lambda p: (p.kill(), *finish(p))[1:], -9), (interrupt, 130)):
        lock.unlink(missing_ok=True)
        process = start("tables", "build", "two-phase")
        wait_until(lock.exists)
        assert stop(process)[0] == status
        assert not (own_cache / "two-phase.table").exists()
    for process in [start("solve", CUBE) for _ in range(2)]:
        assert_solves(finish(process)[1], CUBE)
    assert finish(start("tables", "verify"))[:2] == (0, "two-phase: sound\ntwo-phase-near: sound\n")


def test_damaged_fast_tables_give_way_to_the_small_ones(own_cache, caplog):
    (own_cache / "two-phase-fast.table").write_bytes(b"rubbish")
    assert_solves(untwist.solve(CUBE), CUBE)
    assert 'prepare("two-phase-fast") replaces it' in caplog.text
