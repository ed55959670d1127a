"""A table's file: a header of 4096 bytes, then its sections, each starting on a page.

The header is a line of magic and then JSON with the file's `format`, the table's `name` and
`version`, the `size` of what follows and its `checksum`: the CRC-32 of the big-endian CRC-32s of
each 16 MiB, so that threads can share the work.
"""

from __future__ import annotations

import json
import mmap
import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Meter, Monitor
from untwist.engine.workers import in_slices, thread_count
from untwist.errors import TableError

Content = NDArray[np.uint8]

PAGE = 4096
_MAGIC = b"untwist table\n"
_FORMAT = 1
_CHUNK = 1 << 24


class OutdatedError(TableError):
    """The table was made by an earlier release."""


class Sections(dict[str, NDArray[Any]]):
    """A table's arrays by name."""

    def __init__(self) -> None:
        #: What a search makes from them and keeps. It goes when they do, so no file stays open.
        self.derived: dict[str, Any] = {}


class TableSpec(NamedTuple):
    name: str
    #: Raised whenever the content's meaning changes.
    version: int
    purpose: str
    #: Each section's element type and length.
    sections: Mapping[str, tuple[np.dtype[Any], int]]
    #: Fills the sections, which start as zeros, on the given number of threads.
    fill: Callable[[Sections, int, Meter], None]
    #: Memory that filling needs beside the table itself.
    working_memory: int = 0
    #: If not, only a solve of its own puzzle can build it.
    is_built_by_name: bool = True

    @property
    def size(self) -> int:
        return sum(_in_pages(kind.itemsize * count) for kind, count in self.sections.values())

    def split(self, content: Content) -> Sections:
        sections, start = Sections(), 0
        for name, (kind, count) in self.sections.items():
            sections[name] = content[start : start + kind.itemsize * count].view(kind)
            start += _in_pages(kind.itemsize * count)
        return sections


def _in_pages(size: int) -> int:
    return -(-size // PAGE) * PAGE


def _crc(content: Content | mmap.mmap, start: int, stop: int) -> bytes:
    """No view of the content is left behind, so that a mapping can be closed."""
    with memoryview(cast("bytes", content)) as whole, whole[start:stop] as part:
        return zlib.crc32(part).to_bytes(4)


def _checksum(content: Content | mmap.mmap, first: int, stage: str, monitor: Monitor) -> int:
    parts = in_slices(
        lambda start, stop: _crc(content, first + start, first + stop),
        len(content) - first,
        _CHUNK,
        thread_count(None),
        lambda fraction: monitor.step("checking", stage, int(100 * fraction), 100),
    )
    return zlib.crc32(b"".join(parts))


def write(path: Path, spec: TableSpec, content: Content, monitor: Monitor) -> None:
    """The file appears whole or not at all. The caller holds the table's lock."""
    stage = f"Saving {spec.name}"
    fields = {"format": _FORMAT, "name": spec.name, "version": spec.version, "size": spec.size}
    fields["checksum"] = _checksum(content, 0, f"Checking {spec.name}", monitor)
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            file.write((_MAGIC + json.dumps(fields).encode()).ljust(PAGE))
            for start in range(0, len(content), _CHUNK):
                monitor.step("saving", stage, start, len(content))
                file.write(content[start : start + _CHUNK].data)
                file.flush()
                os.fsync(file.fileno())
                # Written pages are small; read again through the mapping, they can be huge.
                if hasattr(os, "posix_fadvise"):
                    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def checksum_in(header: bytes, spec: TableSpec) -> int:
    """Raise TableError unless it is this table's header."""
    if not header.strip(b"\0"):
        raise TableError("it has only zeros where its header should be")
    try:
        fields = json.loads(header.removeprefix(_MAGIC))
        found = fields["format"], fields["version"], fields["name"], fields["size"]
        checksum = int(fields["checksum"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TableError("its header is unreadable") from None
    if found[0] == _FORMAT and found[1] in range(1, spec.version):
        raise OutdatedError("it was made by an earlier release of untwist")
    if found[:2] != (_FORMAT, spec.version):
        raise TableError("it was made by another release of untwist")
    if found[2:] != (spec.name, spec.size):
        raise TableError("it holds another table")
    return checksum


def check(file: mmap.mmap, spec: TableSpec, monitor: Monitor | None) -> None:
    """Raise TableError for a wrong header or size. With a monitor, read the content through too."""
    expected = checksum_in(file[:PAGE], spec)
    if len(file) != PAGE + spec.size:
        raise TableError(f"it has {len(file):,} bytes and should have {PAGE + spec.size:,}")
    if monitor and _checksum(file, PAGE, f"Checking {spec.name}", monitor) != expected:
        raise TableError("its checksum is wrong")
