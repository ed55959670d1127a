"""A head start for a process that is about to run kernels."""

from __future__ import annotations

import ctypes
import os
import random  # noqa: F401
import unicodedata  # noqa: F401
from functools import partial
from pathlib import Path

import llvmlite

from untwist.engine import store, workers  # noqa: F401


def open_llvm_aside() -> None:
    """Link LLVM's library on another core while Python imports the rest.

    Python's own way to open a library holds the GIL, and C's does not. The system links one library
    at a time, which is why the modules above that have libraries of their own come first.
    """
    if os.name == "posix" and workers.thread_count(None) > 1:
        for library in Path(llvmlite.__file__).parent.glob("binding/libllvmlite.*"):
            workers.aside(partial(ctypes.CDLL(None).dlopen, bytes(library), os.RTLD_NOW))
