"""Solving many puzzles: lazily, in order, and with a bounded amount of work in flight."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, Unpack

from untwist.api.options import Options
from untwist.api.pipeline import Pipeline, PuzzleText
from untwist.api.plan import Plan
from untwist.api.request import Source, request_for
from untwist.engine import workers
from untwist.engine.monitor import Cancel, Listener, Monitor
from untwist.errors import InputError, TableError, UntwistError
from untwist.notation.solution import Solution
from untwist.search.tracker import Budget

Item = Source | PuzzleText | UntwistError
Result = Solution | UntwistError
Value = TypeVar("Value")

# Chunks grow until one takes about this long, which hides the cost of handing them out.
_LOCAL_SECONDS, _REMOTE_SECONDS = 0.04, 0.25
_LARGEST_CHUNK = 512
_CHUNKS_A_WORKER = 4
#: An executor does not say how many workers it has.
_MOST_REMOTE_CHUNKS = 256


class Chunk(NamedTuple):
    results: list[Result]
    seconds: float

    def next_size(self, wanted_seconds: float) -> int:
        size = len(self.results)
        fitting = int(size * wanted_seconds / max(self.seconds, 1e-6))
        return max(1, min(_LARGEST_CHUNK, 4 * size, fitting))


def solve_many(
    cubes: Iterable[Source],
    *,
    executor: Executor | None = None,
    progress: Listener | None = None,
    cancel: Cancel | None = None,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """For each cube in order, its Solution or the UntwistError that `solve` would raise.

    It takes the options of `solve`, and reads only a little ahead of what it has yielded. With an
    `executor` the cubes are solved by its workers, each on `threads` threads (by default one).
    """
    if isinstance(cubes, str) or not isinstance(cubes, Iterable):
        raise InputError("solve_many takes a list of cubes; for one cube, use solve")
    pipeline = Pipeline(request_for(**options))
    pipeline.check()
    return results_for(cubes, pipeline, Monitor(progress, cancel), executor)


def results_for(
    items: Iterable[Item], pipeline: Pipeline, monitor: Monitor, executor: Executor | None = None
) -> Generator[Result]:
    """An error among the items stands for a cube that could not be read, and keeps its place."""
    total = len(items) if isinstance(items, list | tuple) else None
    budget, rest, done = pipeline.request.budget(monitor), iter(items), 0
    if executor is None:
        chunks = _solved_here(rest, pipeline, budget)
    else:
        remote = budget._replace(threads=budget.threads or 1)
        chunks = _handed_out(rest, pipeline, remote, executor, _MOST_REMOTE_CHUNKS, _REMOTE_SECONDS)
    for results in chunks:
        done += len(results)
        monitor.tell("solving", "Solving", done, total, is_last=done == total)
        monitor.check()
        yield from results
    if total is None:
        monitor.tell("solving", "Solving", done, None, is_last=True)


def _solved_here(
    items: Iterator[Item], pipeline: Pipeline, budget: Budget
) -> Iterator[list[Result]]:
    # Slow solvers give all threads to one cube. So does a quick one to its first, which builds any
    # tables once and with progress.
    for item in items:
        plan = _caught(pipeline.read, item)
        yield [_caught(Plan.solve, plan, budget)]
        if isinstance(plan, Plan) and plan.solver.is_quick:
            break
    threads = workers.thread_count(budget.threads)
    alone = budget._replace(threads=1)
    if threads > 1:
        with workers.DaemonPool(threads) as pool:
            window = _CHUNKS_A_WORKER * threads
            yield from _handed_out(items, pipeline, alone, pool, window, _LOCAL_SECONDS)
        return
    size, quiet = 1, alone._replace(monitor=Monitor(cancel=budget.monitor.cancel))
    while some := list(islice(items, size)):
        chunk = solve_chunk(some, pipeline, quiet)
        size = chunk.next_size(_LOCAL_SECONDS)
        yield chunk.results


class _Abandoned(threading.Event):
    """Stops the chunks that run in this process. Another process gets one that is never set."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Abandoned, ()


def _handed_out(
    items: Iterator[Item],
    pipeline: Pipeline,
    budget: Budget,
    executor: Executor,
    window: int,
    seconds_each: float,
) -> Iterator[list[Result]]:
    pending: deque[Future[Chunk]] = deque()
    abandoned, started = _Abandoned(), time.perf_counter()
    read_file = pipeline.request.chosen_puzzle.only_state
    size, ahead, seconds_worked = 1, 0, 0.0
    try:
        while True:
            busy_workers = max(2, seconds_worked / (time.perf_counter() - started + 1e-3))
            most_ahead = busy_workers * _CHUNKS_A_WORKER * _LARGEST_CHUNK
            while len(pending) < window and ahead + size <= most_ahead:
                if not (some := list(islice(items, size))):
                    break
                own = budget._replace(monitor=Monitor(cancel=abandoned))
                # A file is read here, since a worker may be on another machine.
                some = [_caught(read_file, i) if isinstance(i, Path) else i for i in some]
                pending.append(executor.submit(solve_chunk, some, pipeline, own))
                ahead += len(some)
            if not pending:
                return
            chunk = workers.result_of(pending[0], budget.monitor.check)
            pending.popleft()
            size, ahead = chunk.next_size(seconds_each), ahead - len(chunk.results)
            seconds_worked += chunk.seconds
            yield chunk.results
    finally:
        for future in pending:
            future.cancel()
        abandoned.set()


def solve_chunk(items: list[Item], pipeline: Pipeline, budget: Budget) -> Chunk:
    """This is what travels to a worker."""
    started = time.perf_counter()
    plans = [_caught(pipeline.read, item) for item in items]
    quick = [each for each in plans if isinstance(each, Plan) and each.solver.is_quick]
    solver = quick[0].solver if quick else None
    starts = [each.start for each in quick if each.solver is solver]
    outcomes = solver.solve_all(starts, budget) if solver else iter(())
    results = [
        _caught(each.concluded, next(outcomes), budget)
        if isinstance(each, Plan) and each.solver is solver
        else _caught(Plan.solve, each, budget)
        for each in plans
    ]
    return Chunk(results, time.perf_counter() - started)


def _caught(function: Callable[..., Value], item: object, *rest: object) -> Value | UntwistError:
    """An error stands in for a cube from then on."""
    try:
        return item if isinstance(item, UntwistError) else function(item, *rest)
    except TableError:  # no fault of this cube's
        raise
    except UntwistError as error:
        return error.with_traceback(None)
