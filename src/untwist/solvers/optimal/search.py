"""Deepens the optimal search, with two-phase supplying ever better solutions to stop at."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from untwist.core.costs import Moves
from untwist.engine import store, workers
from untwist.engine.monitor import Monitor
from untwist.search.watch import Budget, Outcome, Watch
from untwist.solvers.optimal import kernel as proof_kernel
from untwist.solvers.optimal.deepening import Deepening, ProofSearch
from untwist.solvers.optimal.handover import Handover, Rival
from untwist.solvers.optimal.records import DEEPEST, ROOT_DEPTH
from untwist.solvers.optimal.squares import square_solution
from untwist.solvers.optimal.tables import LARGEST_FIRST, SMALL, quickest_cosets
from untwist.solvers.two_phase import search as phase_search
from untwist.solvers.two_phase.records import LONGEST
from untwist.solvers.two_phase.search import Aim, PhaseSearch

#: Up to this length two-phase proves a solution shortest, so no large table is built.
WITHOUT_TABLES = 12
_FIRST_EFFORT, _BULK_EFFORT = 60_000, 1_000_000
# Two-phase gets this many nodes for each probe of the last depth: a twentieth of the next's time.
_EFFORT_PER_PROBE = 0.4


def has_table() -> bool:
    return any(map(store.is_installed, LARGEST_FIRST))


def load(monitor: Monitor, threads: int | None = None) -> ProofSearch:
    """With the largest table installed. Its checksum is verified once a process."""
    installed = (store.installed(spec, monitor, read_through=True) for spec in LARGEST_FIRST)
    sections = next(filter(None, installed), None)
    sections = sections or store.ensure(SMALL, monitor, threads, read_through=True)
    if "kernel" not in sections.derived:
        kernel = proof_kernel.search.load(monitor)
        sections.derived["kernel"] = kernel.on(*sections.values(), quickest_cosets(sections))
    return ProofSearch(sections.derived["kernel"], sections)


def shortest(cube: bytes, rival: Rival, watch: Watch) -> Outcome:
    quick = _two_phase(watch)
    with watch.stopping():
        quick.improve(cube, Aim(LONGEST, 0, _FIRST_EFFORT), watch, threads=1)
        if _is_open(watch):
            _look_up_if_square(cube, watch)
        _match_plain_solve(quick, cube, watch)
        _prove_if_near(quick, cube, rival, watch)
        if _is_open(watch):
            _deepen(quick, cube, rival, watch)
    if watch.best is None:
        watch.offer(quick.any_solution(cube))
    return watch.outcome()


def aim_without_tables(budget: Budget) -> Aim:
    """For two-phase to prove short solutions shortest, and soon give up on any other cube."""
    most = budget.max_length
    return Aim(WITHOUT_TABLES if most is None else min(most, WITHOUT_TABLES), 0, _BULK_EFFORT)


def solutions_by_length(cube: bytes, rival: Rival, watch: Watch) -> Iterator[Iterator[Moves]]:
    """For each length from 0 up, its solutions: some more than once, some with moves that merge."""
    near = _without_tables(_two_phase(watch), cube, rival, watch)
    yield from map(near.solutions, range(WITHOUT_TABLES + 1))
    deepening = cache(lambda: _deepening(cube, watch))
    far = Handover(lambda length: deepening().solutions(length, watch), rival, watch)
    yield from map(far.solutions, range(WITHOUT_TABLES + 1, DEEPEST + 1))


def _without_tables(quick: PhaseSearch, cube: bytes, rival: Rival, watch: Watch) -> Handover:
    return Handover(lambda length: quick.solutions_of_length(cube, length, watch), rival, watch)


def _two_phase(watch: Watch) -> PhaseSearch:
    with watch.paused():
        return phase_search.load(watch.monitor, watch.budget.threads)


def _deepening(cube: bytes, watch: Watch) -> Deepening:
    with watch.paused():
        return Deepening(load(watch.monitor, watch.budget.threads), cube)


def _look_up_if_square(cube: bytes, watch: Watch) -> None:
    with watch.paused():
        moves = square_solution(cube, watch.monitor)
    if moves is not None:
        watch.offer(moves)
        watch.lower_bound = len(moves)


def _match_plain_solve(quick: PhaseSearch, cube: bytes, watch: Watch) -> None:
    """However soon the time runs out, the answer is no worse than one that was not to be proved."""
    if watch.lower_bound <= _longest_news(watch) and watch.stopped in (None, "time"):
        plain = Watch(Budget(watch.monitor))
        quick.improve(cube, phase_search.aim_for(plain.budget), plain, watch.budget.threads)
        watch.offer(plain.best)
        watch.stopped = plain.stopped or watch.stopped


def _prove_if_near(quick: PhaseSearch, cube: bytes, rival: Rival, watch: Watch) -> None:
    """Two-phase takes the short lengths, where that may spare loading or building a table."""
    is_near = _longest_news(watch) <= WITHOUT_TABLES or watch.lower_bound <= ROOT_DEPTH
    if is_near or not has_table():
        search = _without_tables(quick, cube, rival, watch)
        while _is_open(watch) and watch.lower_bound <= WITHOUT_TABLES:
            _settle(search.solutions(watch.lower_bound), watch)


def _deepen(quick: PhaseSearch, cube: bytes, rival: Rival, watch: Watch) -> None:
    deepening, threads = _deepening(cube, watch), watch.budget.threads
    search = Handover(lambda length: deepening.solutions(length, watch), rival, watch)
    while _is_open(watch):
        _settle(search.solutions(watch.lower_bound), watch)
        effort = int(deepening.probes * _EFFORT_PER_PROBE) // workers.thread_count(threads)
        if _is_open(watch) and effort > _FIRST_EFFORT // 10:
            quick.improve(
                cube, Aim(_longest_news(watch), watch.lower_bound, effort), watch, threads
            )


def _longest_news(watch: Watch) -> int:
    """The longest solution that would still be an improvement."""
    return LONGEST if watch.best is None else len(watch.best) - 1


def _is_open(watch: Watch) -> bool:
    most = watch.budget.max_length
    is_wanted = most is None or watch.lower_bound <= most
    return is_wanted and watch.lower_bound <= _longest_news(watch) and watch.stopped is None


def _settle(at_lower_bound: Iterator[Moves], watch: Watch) -> None:
    found = next(at_lower_bound, None)
    watch.offer(found)
    if found is None and watch.stopped is None:
        watch.lower_bound += 1
