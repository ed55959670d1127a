"""Deepens the optimal search, with two-phase supplying ever better solutions to stop at."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from untwist.core.move_set import Moves
from untwist.engine import store, workers
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import Sections
from untwist.search.tracker import Budget, Outcome, Tracker
from untwist.solvers.optimal.handover import Handover, Rival
from untwist.solvers.optimal.ida import IdaStar
from untwist.solvers.optimal.kernel import search
from untwist.solvers.optimal.records import DEEPEST, ROOT_DEPTH
from untwist.solvers.optimal.runs import NO_RUNS, Runs, solutions_with
from untwist.solvers.optimal.squares import square_solution
from untwist.solvers.optimal.tables import LARGEST_FIRST, SMALL, quickest_cosets
from untwist.solvers.two_phase.records import LONGEST, MOST_PRE_MOVES
from untwist.solvers.two_phase.search import Limits, TwoPhaseSearch, limits_for, load_two_phase

#: Up to this length two-phase proves a solution shortest, so no large table is built.
WITHOUT_TABLES = 12
_SMALL_REACH = 10
_FIRST_EFFORT, _BULK_EFFORT = 60_000, 1_000_000
# Two-phase often finds a solution of the next length far sooner than IDA* would. It gets so many
# nodes for each probe of the last iteration: few if the best known is likely to be the shortest.
_EFFORT_IF_CLOSE, _EFFORT_IF_FAR = 1.0, 2.5


def has_table() -> bool:
    return any(map(store.is_installed, LARGEST_FIRST))


def load(monitor: Monitor, threads: int | None = None) -> Sections:
    """The largest table installed, with its kernel in `derived`. It is verified once a process."""
    installed = (store.installed(spec, monitor, read_through=True) for spec in LARGEST_FIRST)
    sections = next(filter(None, installed), None)
    sections = sections or store.ensure(SMALL, monitor, threads, read_through=True)
    if "kernel" not in sections.derived:
        kernel = search.load(monitor)
        sections.derived["kernel"] = kernel.on(*sections.values(), quickest_cosets(sections))
    return sections


def shortest(cube: bytes, rival: Rival, tracker: Tracker) -> Outcome:
    two_phase = _two_phase(tracker)
    with tracker.stopping():
        unit = two_phase.improve(cube, Limits(LONGEST, 0, _FIRST_EFFORT), tracker, threads=1)
        if _is_open(tracker):
            _look_up_if_square(cube, tracker)
        _match_plain_solve(two_phase, cube, tracker)
        _prove_if_near(two_phase, cube, rival, tracker)
        if _is_open(tracker):
            _deepen(two_phase, unit, cube, rival, tracker)
    if tracker.best is None:
        tracker.offer(two_phase.any_solution(cube))
    return tracker.outcome()


def limits_without_tables(budget: Budget) -> Limits:
    """For two-phase to prove short solutions shortest, and soon give up on any other cube."""
    most = budget.max_length
    return Limits(WITHOUT_TABLES if most is None else min(most, WITHOUT_TABLES), 0, _BULK_EFFORT)


def solutions_by_length(cube: bytes, rival: Rival, tracker: Tracker) -> Iterator[Iterator[Moves]]:
    """For each length from 0 up, its solutions: some more than once, some with moves that merge."""
    two_phase = _two_phase(tracker)
    near = _without_tables(two_phase, cube, rival, tracker)
    yield from map(near.solutions, range(WITHOUT_TABLES + 1))
    ida = cache(lambda: _ida_star(cube, tracker))
    far = Handover(lambda length: _of_length(two_phase, ida(), length, tracker), rival, tracker)
    yield from map(far.solutions, range(WITHOUT_TABLES + 1, DEEPEST + 1))


def _of_length(
    two_phase: TwoPhaseSearch, ida: IdaStar, length: int, tracker: Tracker
) -> Iterator[Moves]:
    # Shorter runs take far longer to list, which pays only beside the small table. One that ends
    # after the table has begun to prune is not worth listing.
    run = 3 if ida.reach <= _SMALL_REACH else 4
    runs, skipped = Runs(run, min(MOST_PRE_MOVES, length - ida.reach - run + 1)), NO_RUNS
    if runs.latest > 0:
        listed: list[int] = []
        for moves in solutions_with(runs, two_phase, ida.pieces, length, tracker, listed):
            yield from ida.images(moves)  # IDA* skips these too, even on an axis that is not listed
        skipped = runs._replace(axes=sum(1 << axis for axis in listed))
    yield from ida.solutions(length, tracker, skipped)


def _without_tables(
    two_phase: TwoPhaseSearch, cube: bytes, rival: Rival, tracker: Tracker
) -> Handover:
    return Handover(
        lambda length: two_phase.solutions_of_length(cube, length, tracker), rival, tracker
    )


def _two_phase(tracker: Tracker) -> TwoPhaseSearch:
    with tracker.paused():
        return load_two_phase(tracker.monitor, tracker.budget.threads)


def _ida_star(cube: bytes, tracker: Tracker) -> IdaStar:
    with tracker.paused():
        return IdaStar(load(tracker.monitor, tracker.budget.threads), cube)


def _look_up_if_square(cube: bytes, tracker: Tracker) -> None:
    with tracker.paused():
        moves = square_solution(cube, tracker.monitor)
    if moves is not None:
        tracker.offer(moves)
        tracker.lower_bound = len(moves)


def _match_plain_solve(two_phase: TwoPhaseSearch, cube: bytes, tracker: Tracker) -> None:
    """However soon the time runs out, the answer is no worse than one that was not to be proved."""
    if tracker.lower_bound <= _longest_better(tracker) and tracker.stopped in (None, "time"):
        plain = Tracker(Budget(tracker.monitor))
        two_phase.improve(cube, limits_for(plain.budget), plain, tracker.budget.threads)
        tracker.offer(plain.best)
        tracker.stopped = plain.stopped or tracker.stopped


def _prove_if_near(two_phase: TwoPhaseSearch, cube: bytes, rival: Rival, tracker: Tracker) -> None:
    """Two-phase takes the short lengths, where that may spare loading or building a table."""
    is_near = _longest_better(tracker) <= WITHOUT_TABLES or tracker.lower_bound <= ROOT_DEPTH
    if is_near or not has_table():
        lengths = _without_tables(two_phase, cube, rival, tracker)
        while _is_open(tracker) and tracker.lower_bound <= WITHOUT_TABLES:
            _settle(lengths.solutions(tracker.lower_bound), tracker)


def _deepen(
    two_phase: TwoPhaseSearch, unit: int, cube: bytes, rival: Rival, tracker: Tracker
) -> None:
    """IDA* and two-phase take turns. Two-phase goes on from this work unit."""
    ida, threads = _ida_star(cube, tracker), tracker.budget.threads
    lengths = Handover(lambda length: _of_length(two_phase, ida, length, tracker), rival, tracker)
    while _is_open(tracker):
        before = ida.probes
        _settle(lengths.solutions(tracker.lower_bound), tracker)
        longest, shortest = _longest_better(tracker), tracker.lower_bound
        per_probe = _EFFORT_IF_CLOSE if longest == shortest else _EFFORT_IF_FAR
        effort = int((ida.probes - before) * per_probe) // workers.thread_count(threads)
        if _is_open(tracker) and effort > _FIRST_EFFORT // 10:
            limits = Limits(longest, shortest, effort, first_unit=unit)
            unit = two_phase.improve(cube, limits, tracker, threads)


def _longest_better(tracker: Tracker) -> int:
    """The longest solution that would still be an improvement."""
    return LONGEST if tracker.best is None else len(tracker.best) - 1


def _is_open(tracker: Tracker) -> bool:
    most = tracker.budget.max_length
    is_wanted = most is None or tracker.lower_bound <= most
    return is_wanted and tracker.lower_bound <= _longest_better(tracker) and tracker.stopped is None


def _settle(at_lower_bound: Iterator[Moves], tracker: Tracker) -> None:
    found = next(at_lower_bound, None)
    tracker.offer(found)
    if found is None and tracker.stopped is None:
        tracker.lower_bound += 1
