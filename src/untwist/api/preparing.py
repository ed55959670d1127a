"""The stored tables by name, and getting them ready ahead of time."""

from __future__ import annotations

from typing import SupportsIndex

from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.engine.table_file import TableSpec
from untwist.engine.workers import thread_count
from untwist.errors import InputError
from untwist.solvers.tables import TABLES, load_table, load_usual_tables


def table_named(name: str) -> TableSpec:
    tables = {spec.name: spec for spec in TABLES}
    if name not in tables:
        raise InputError(f"there is no table {name!r}; choose from {', '.join(tables)}")
    return tables[name]


def prepare(
    name: str | None = None,
    *,
    threads: SupportsIndex | None = None,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
) -> None:
    """Build or load tables and kernels now, so that the next solve is quick.

    With no name, it prepares what `solve` would use.
    """
    monitor, count = Monitor(progress, cancel), thread_count(threads)
    if name is not None:
        load_table(table_named(name), monitor, count)
    load_usual_tables(monitor, count)
