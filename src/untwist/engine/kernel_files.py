"""Object code in the cache folder, under a digest of all that it was made from.

A file is a line with the format's version, a checksum of the digest and the code, and the code.
Any other content counts as no file, so the kernel is compiled afresh.
"""

from __future__ import annotations

import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType, ModuleType

import llvmlite

from untwist.engine.cache import cache_folder, write_small_file
from untwist.engine.machine_code import KernelSource, globals_used, processor

_MAGIC = b"untwist kernel 1\n"
#: The modules that turn a kernel's Python into machine code.
_TOOLS = ("compiler", "intrinsics", "machine_code", "vectors")
_STALE_SECONDS = 30 * 24 * 3600


def read(source: KernelSource) -> bytes | None:
    path = path_of(source)
    with suppress(OSError):
        content = path.read_bytes()
        code = content[len(_header(path, b"")) :]
        if content == _header(path, code) + code:
            return code
    return None


def write(source: KernelSource, code: bytes) -> None:
    """Where the cache cannot be written, the next process compiles again."""
    path = path_of(source)
    write_small_file(path, _header(path, code) + code)
    with suppress(OSError):
        for other in path.parent.iterdir():
            if time.time() - other.stat().st_mtime > _STALE_SECONDS:
                other.unlink()


def path_of(source: KernelSource) -> Path:
    function = source.function
    arrays = [
        (dtype.descr, dimensions, is_written) for dtype, dimensions, is_written in source.arrays
    ]
    digest = _digest(_toolchain() + repr((arrays, list(_ingredients(function, set())))).encode())
    name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
    return cache_folder() / "kernels" / name / digest.hex()


def _digest(content: bytes) -> bytes:
    """Against accidents only. Importing hashlib would take longer than loading the kernel."""
    return zlib.crc32(content).to_bytes(4) + zlib.crc32(content[::-1]).to_bytes(4)


def _header(path: Path, code: bytes) -> bytes:
    return _MAGIC + _digest(path.name.encode() + code)


def _ingredients(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    """Its instructions, and every constant and helper that it uses. Comments do not count."""
    seen.add(function)
    code = function.__code__
    constants = [value for value in code.co_consts if value is not function.__doc__]
    yield code.co_code, code.co_names, constants
    for name, value in globals_used(function):
        if not isinstance(value, FunctionType):
            yield name, value.__name__ if isinstance(value, ModuleType) else value
            continue
        yield name, value.__module__, value.__name__
        if value not in seen:
            yield from _ingredients(value, seen)


@cache
def _toolchain() -> bytes:
    settings = [os.environ.get(f"NUMBA_{name}") for name in ("BOUNDSCHECK", "OPT")]
    versions = sys.implementation.cache_tag, llvmlite.__version__
    tools = [Path(__file__).with_name(f"{name}.py") for name in _TOOLS]
    # Numba's version is taken from its file, as the cache is there to spare importing it.
    if (numba := find_spec("numba")) and numba.origin:
        tools.append(Path(numba.origin).with_name("_version.py"))
    described = repr((processor(), versions, settings)).encode()
    return described + b"".join(path.read_bytes() for path in tools if path.exists())
