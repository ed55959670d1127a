"""Every stored table, and loading the ones that are installed ahead of time."""

from __future__ import annotations

from itertools import chain
from random import Random

from untwist.cube.pieces import random_pieces
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.any_metric import search as any_metric
from untwist.solvers.any_metric.tables import TABLES_OF
from untwist.solvers.optimal import search as optimal
from untwist.solvers.optimal.squares import SQUARES
from untwist.solvers.optimal.tables import LARGEST_FIRST
from untwist.solvers.reduction.centre_tables import CENTRES
from untwist.solvers.reduction.route import REDUCTIONS
from untwist.solvers.two_phase.search import load_two_phase
from untwist.solvers.two_phase.tables import FAST, NEAR, SMALL

TABLES = (
    *(SMALL, NEAR, FAST),
    *chain.from_iterable(TABLES_OF.values()),
    *(reduction.table for reduction in REDUCTIONS.values()),
    CENTRES,
    *reversed(LARGEST_FIRST),
    SQUARES,
)


def load_table(table: TableSpec, monitor: Monitor, threads: int) -> None:
    """Build it if need be, bring it into memory, and load the kernels that read it."""
    store.touch(store.ensure(table, monitor, threads).values(), monitor)
    if table in (*LARGEST_FIRST, SQUARES):
        optimal.load(monitor, threads)
    for reduction in REDUCTIONS.values():
        if table is reduction.table:
            reduction.load(monitor, threads)


def load_usual_tables(monitor: Monitor, threads: int) -> None:
    """Those of a whole 3x3x3. A first solve warms the code too."""
    search = load_two_phase(monitor, threads)
    store.touch(search.kernel.arrays, monitor)
    search.solve(random_pieces(Random(0)), Tracker(Budget(Monitor(), max_length=22, threads=1)))
    any_metric.load_those_installed(monitor)
