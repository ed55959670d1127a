"""The folder for tables and compiled kernels, and what the machine has room for."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from untwist.forking import late_import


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


def free_memory() -> int | None:
    """Bytes that this process can still take, where the system tells."""
    amounts = []
    with suppress(OSError, ValueError, IndexError):
        amounts.append(
            int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]) << 10
        )
        amounts.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if not amounts and sys.platform != "win32":
        with suppress(OSError, ValueError):
            amounts.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min(amounts, default=None)


def in_words(size: int) -> str:
    return f"{size / 1e9:.2f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
