"""The folder for tables and compiled kernels, and what the machine has room for."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from untwist.forking import late_import

CONTROL_GROUPS = Path("/sys/fs/cgroup")
#: A container's limit, its use and the details of that, in both versions of Linux's control groups.
_CONTAINER_FILES = (
    ("memory.max", "memory.current", "memory.stat"),
    ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "memory/memory.stat"),
)


def cache_folder() -> Path:
    return _folder(os.environ.get("UNTWIST_CACHE"))


@lru_cache(maxsize=8)
def _folder(chosen: str | None) -> Path:
    if chosen:
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (never raises)
    return Path(late_import("platformdirs").user_cache_dir("untwist", appauthor=False))


def write_small_file(path: Path, content: bytes) -> None:
    """Write atomically, or not at all where the folder is full or read-only."""
    partial = path.with_name(f"{path.name}.{os.urandom(4).hex()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()


def free_memory() -> int:
    """Bytes that this process can still take: the system's, or what its container has left."""
    amounts = [int(late_import("psutil").virtual_memory().available)]
    for files in _CONTAINER_FILES:
        with suppress(OSError, ValueError):  # there is no container, or it has no limit
            amounts.append(_left_in_container(*(CONTROL_GROUPS / name for name in files)))
    return max(0, min(amounts))


def _left_in_container(limit: Path, use: Path, details: Path) -> int:
    """Cached files count as used, but give way when memory is wanted."""
    counts = dict(line.split() for line in details.read_text().splitlines())
    cached = sum(int(counts.get(name, 0)) for name in ("active_file", "inactive_file"))
    return int(limit.read_text()) - int(use.read_text()) + cached


def in_words(size: int) -> str:
    return f"{size / 1e9:.2f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
