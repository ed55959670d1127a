"""Tables on disk: built once under a lock, then memory-mapped.

Reading a large table through would slow every start, so a stamp beside it records the file as it
was when its checksum last held. Any change to the file voids the stamp, and is noticed at the
next call even in a process that has the table mapped.
"""

from __future__ import annotations

import logging
import mmap
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.advice import advice
from untwist.engine import table_file
from untwist.engine.cache import cache_folder, free_memory, in_words, write_small_file
from untwist.engine.monitor import Meter, Monitor
from untwist.engine.table_file import PAGE, Content, OutdatedError, Sections, TableSpec
from untwist.engine.workers import POLL_SECONDS, thread_count
from untwist.errors import TableError
from untwist.forking import late_import

log = logging.getLogger("untwist")

Stamp = tuple[int, ...] | None


class _Opened(NamedTuple):
    stamp: Stamp
    #: None for a file that cannot be used.
    sections: Sections | None
    read_through: bool = True
    is_outdated: bool = False


_ABSENT = _Opened(None, None)
_opened: dict[str, _Opened] = {}


def path_of(spec: TableSpec) -> Path:
    return Path(_file_name(cache_folder(), spec.name))


@lru_cache(maxsize=64)
def _file_name(folder: Path, name: str) -> str:
    return str(folder / f"{name}.table")


def _stamp(file: str | int) -> Stamp:
    try:
        status = os.stat(file)  # noqa: PTH116 (this runs once a solve)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def has_file(spec: TableSpec) -> bool:
    return _stamp(str(path_of(spec))) is not None


def is_installed(spec: TableSpec) -> bool:
    """Whether there is a file of the right size. It is not read."""
    stamp = _stamp(str(path_of(spec)))
    return stamp is not None and stamp[1] == PAGE + spec.size


def is_outdated(spec: TableSpec) -> bool:
    """Whether an earlier release made it, so that it will be built again when it is next used."""
    with suppress(OSError, TableError), path_of(spec).open("rb") as file:
        try:
            table_file.checksum_in(file.read(PAGE), spec)
        except OutdatedError:
            return True
    return False


def installed(spec: TableSpec, monitor: Monitor, read_through: bool = False) -> Sections | None:
    """The table, if it is there and sound. One that an earlier release made is built again.

    With `read_through`, a stamp is not proof enough.
    """
    opened = _as_found(spec, monitor, read_through)
    return ensure(spec, monitor) if opened.is_outdated else opened.sections


def _as_found(spec: TableSpec, monitor: Monitor, read_through: bool) -> _Opened:
    name = _file_name(cache_folder(), spec.name)
    stamp = _stamp(name)
    opened = _opened.get(name)
    if opened and opened.stamp == stamp and opened.read_through >= read_through:
        return opened
    _opened.pop(name, None)
    if stamp is None:
        return _ABSENT
    try:
        opened = _open(spec, monitor, read_through)
    except OutdatedError:
        opened = _Opened(stamp, None, is_outdated=True)
    except TableError as error:
        log.warning(error.message)
        opened = _Opened(stamp, None)
    _opened[name] = opened
    return opened


def ensure(
    spec: TableSpec,
    monitor: Monitor,
    threads: int | None = None,
    *,
    must_save: bool = False,
    read_through: bool = False,
) -> Sections:
    """The table, built if need be. One that cannot be saved is still used, unless `must_save`."""
    sections = _as_found(spec, monitor, read_through).sections
    if sections is not None and (not must_save or is_installed(spec)):
        return sections
    path, content = path_of(spec), None
    try:
        with _locked(spec, monitor):
            if not is_installed(spec) or _as_found(spec, monitor, read_through).sections is None:
                _check_disk(spec)
                content = _build(spec, monitor, threads)
                table_file.write(path, spec, content, monitor)
                _write_stamp(path, _stamp(str(path)))
        opened = _open(spec, monitor, read_through=False)
        _opened[str(path)] = opened if content is None else opened._replace(read_through=True)
    except OSError as error:
        problem = (
            f"the table {spec.name} cannot be saved in {path.parent}: {error.strerror or error}"
        )
        remedy = "Set UNTWIST_CACHE to a folder that can be written and has room."
        if must_save:
            raise TableError(f"{problem}. {remedy}") from None
        log.warning("Kept in memory only, as %s. %s", problem, remedy)
        content = _build(spec, monitor, threads) if content is None else content
        content.flags.writeable = False
        _opened[str(path)] = opened = _Opened(_stamp(str(path)), spec.split(content))
    assert opened.sections is not None
    return opened.sections


def verify(spec: TableSpec, monitor: Monitor) -> None:
    """Read the whole file, and raise TableError unless it is sound."""
    _open(spec, monitor, read_through=True)


def remove(spec: TableSpec) -> bool:
    """Whether there was a table to remove."""
    path, was_there = path_of(spec), has_file(spec)
    _opened.pop(str(path), None)
    try:
        for suffix in (".table", ".stamp", ".partial"):
            path.with_suffix(suffix).unlink(missing_ok=True)
    except OSError as error:
        raise TableError(f"{path} cannot be removed: {error.strerror}") from None
    return was_there


def distrust() -> None:
    """After a wrong answer: have every table read through before it is used again."""
    for name in list(_opened):
        del _opened[name]
        with suppress(OSError):
            Path(name).with_suffix(".stamp").unlink()


def touch(sections: Iterable[NDArray[Any]], monitor: Monitor) -> None:
    """Map every page now, rather than during the first searches."""
    for section in sections:
        content = section.view(np.uint8)
        for start in range(0, len(content), 1 << 24):
            monitor.check()
            content[start : start + (1 << 24) : PAGE].max()


def _open(spec: TableSpec, monitor: Monitor, read_through: bool) -> _Opened:
    path = path_of(spec)
    try:
        with path.open("rb") as file:
            stamp = _stamp(str(path))
            if not os.fstat(file.fileno()).st_size:
                raise TableError("it is empty, without even a header")
            mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):
                mapping.madvise(mmap.MADV_HUGEPAGE)
        read_through = read_through or not _has_stamp(path, stamp)
        try:
            table_file.check(mapping, spec, monitor if read_through else None)
        except TableError:
            mapping.close()  # Windows cannot replace a file that is mapped
            _write_stamp(path, None)
            raise
        if read_through:
            _write_stamp(path, stamp)
    except (OSError, TableError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        how = "{build}" if spec.is_built_by_name else "The next solve of its puzzle"
        remedy = advice(f" {how} replaces it.", build=spec.name)
        kind = OutdatedError if isinstance(error, OutdatedError) else TableError
        raise kind(f"The table {path} cannot be used: {cause}." + remedy) from None
    return _Opened(stamp, spec.split(np.frombuffer(mapping, np.uint8, offset=PAGE)), read_through)


def _has_stamp(path: Path, stamp: Stamp) -> bool:
    with suppress(OSError):
        return path.with_suffix(".stamp").read_bytes() == repr(stamp).encode()
    return False


def _write_stamp(path: Path, stamp: Stamp) -> None:
    write_small_file(path.with_suffix(".stamp"), repr(stamp).encode())


@contextmanager
def _locked(spec: TableSpec, monitor: Monitor) -> Iterator[None]:
    filelock, path = late_import("filelock"), path_of(spec)
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_suffix(".lock"))
    while True:
        with suppress(filelock.Timeout):
            lock.acquire(timeout=POLL_SECONDS)
            break
        monitor.step("waiting", f"Waiting for another build of {spec.name}")
    try:
        path.with_suffix(".partial").unlink(missing_ok=True)  # left by a build that was killed
        yield
    finally:
        lock.release()


def _check_disk(spec: TableSpec) -> None:
    free = shutil.disk_usage(cache_folder()).free
    if free < spec.size + PAGE:
        raise OSError(f"it needs {in_words(spec.size)} of disk and {in_words(free)} is free")


def _build(spec: TableSpec, monitor: Monitor, threads: int | None) -> Content:
    needed, free = spec.size + spec.working_memory, free_memory()
    problem = f"building {spec.name} needs {in_words(needed)} of memory"
    if free < needed:
        raise TableError(f"{problem}, and {in_words(free)} is free")
    try:
        content = np.zeros(spec.size, np.uint8)
        stage = f"Building {spec.name} ({in_words(spec.size)})"
        log.info("%s. This is done once, and may take a while.", stage)
        spec.fill(spec.split(content), thread_count(threads), Meter(monitor, "building", stage))
    except MemoryError:
        raise TableError(f"{problem}, which the system refused") from None
    return content
