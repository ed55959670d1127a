"""Staying safe across a fork.

A forked child has only the thread that forked. A lock that another thread held at that moment,
such as Python's own lock on a module being imported, is then held for ever.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

#: The thread of each block that a fork must wait for.
_unforkable: list[int] = []
_changed = threading.Condition()


@contextmanager
def holding_off_forks() -> Iterator[None]:
    """For short work under locks that are not ours to reset. Blocks do not wait for each other."""
    with _changed:
        _unforkable.append(threading.get_ident())
    try:
        yield
    finally:
        with _changed:
            _unforkable.remove(threading.get_ident())
            _changed.notify_all()


def late_import(name: str) -> ModuleType:
    """For a module that is put off until it is needed, which may be on any thread."""
    with holding_off_forks():
        return import_module(name)


def after_fork(forget: Callable[[], object]) -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=forget)


def _wait_for_other_threads() -> None:
    _changed.acquire()
    _changed.wait_for(lambda: set(_unforkable) <= {threading.get_ident()})


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_wait_for_other_threads,
        after_in_parent=_changed.release,
        after_in_child=_changed.release,
    )

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property:
        """Python 3.11's own holds one lock, for every instance, while it computes."""

        def __init__(self, compute):
            self.compute = compute

        def __get__(self, instance, _owner=None):
            if instance is None:
                return self
            return instance.__dict__.setdefault(self.compute.__name__, self.compute(instance))
