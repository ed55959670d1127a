"""A head start for a process that is about to run kernels."""

from __future__ import annotations

import ctypes
import os
import random  # noqa: F401
import sys
import unicodedata  # noqa: F401
from contextlib import suppress
from functools import partial
from pathlib import Path

import llvmlite

from untwist.engine import store, workers  # noqa: F401

#: Only the command knows that `sys.executable` is Python, and not a program that embeds it.
may_have_children = False
#: It ends when its parent does. Collecting garbage and tidying up would only keep that waiting.
_CHILD = """
import gc, os, threading
gc.disable()
threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
{}
os._exit(0)
"""


def begin() -> None:
    """Called by the command, before it imports the solvers."""
    global may_have_children
    # On Windows, a child that waits on its standard input cannot load libraries meanwhile.
    may_have_children = os.name == "posix" and workers.thread_count(None) > 1
    if may_have_children:
        _open_llvm_aside()


def run_in_child(statement: str) -> None:
    from subprocess import DEVNULL, PIPE, Popen

    command = [sys.executable, "-P", "-c", _CHILD.format(statement)]
    with suppress(OSError), Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL) as child:
        child.wait()


def _open_llvm_aside() -> None:
    """Link LLVM's library on another core while Python imports the rest.

    Python's own way to open a library holds the GIL, and C's does not. The system links one library
    at a time, which is why the modules above that have libraries of their own come first.
    """
    for library in Path(llvmlite.__file__).parent.glob("binding/libllvmlite.*"):
        workers.aside(partial(ctypes.CDLL(None).dlopen, bytes(library), os.RTLD_NOW))
