"""The stored tables by name, and getting them ready ahead of time."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from untwist.cube.pieces import random_pieces
from untwist.engine import store
from untwist.engine.monitor import Cancel, Monitor, Progress
from untwist.engine.table_file import TableSpec
from untwist.errors import InputError
from untwist.search.cube3.optimal import proof as optimal
from untwist.search.cube3.optimal.proof_tables import LARGEST_FIRST
from untwist.search.cube3.two_phase import phase_search as two_phase
from untwist.search.cube3.two_phase.phase_tables import FAST, SMALL
from untwist.search.outcome import Limits

TABLES = {spec.name: spec for spec in (SMALL, FAST, *reversed(LARGEST_FIRST))}


def table_named(name: str) -> TableSpec:
    if name not in TABLES:
        raise InputError(f"there is no table {name!r}; choose from {', '.join(TABLES)}")
    return TABLES[name]


def prepare(
    name: str | None = None,
    *,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> None:
    """Build or load tables and kernels now, so that the next solve is quick.

    With no name, it prepares what `solve` would use.
    """
    monitor = Monitor(progress, cancel)
    if name is not None:
        store.touch(store.ensure(table_named(name), monitor, threads), monitor)
    if name is not None and TABLES[name] in LARGEST_FIRST:
        optimal.load(monitor, threads)
    store.touch(two_phase.load(monitor, threads).sections, monitor)
    two_phase.solve(random_pieces(Random(0)), Limits(max_length=22))
