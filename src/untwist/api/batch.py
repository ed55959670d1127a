"""Solving many puzzles: lazily, in order, and with a bounded amount of work in flight."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import Any

from untwist.api.request import Request, Source
from untwist.api.solving import problem_of, request_from
from untwist.api.three import CubeProblem
from untwist.engine import workers
from untwist.engine.monitor import Cancel, Monitor, Progress
from untwist.errors import InputError, TableError, UntwistError
from untwist.notation.solution import Solution
from untwist.search.cube3.two_phase import phase_search as two_phase

Item = Source | UntwistError
Result = Solution | UntwistError
Chunk = tuple[list[Result], float]

# Chunks grow until one takes about this long, which hides the cost of handing them out.
_LOCAL_SECONDS, _REMOTE_SECONDS = 0.02, 0.25
_LARGEST_CHUNK = 512
#: Chunks in flight on an executor that does not say how many workers it has.
_USUAL_WINDOW = 256


def solve_many(
    cubes: Iterable[Source],
    *,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[Result]:
    """For each cube in order, its Solution or the UntwistError that `solve` would raise.

    It takes the options of `solve`, and reads only a little ahead of what it has yielded. With an
    `executor` the cubes are solved by its workers, each on `threads` threads (by default one).
    """
    if isinstance(cubes, str) or not isinstance(cubes, Iterable):
        raise InputError("solve_many takes a list of cubes; for one cube, use solve")
    return results_for(cubes, request_from(options), Monitor(progress, cancel), executor)


def results_for(
    items: Iterable[Item], request: Request, monitor: Monitor, executor: Executor | None = None
) -> Generator[Result]:
    """An error among the items stands for a cube that could not be read, and keeps its place."""
    total = len(items) if isinstance(items, list | tuple) else None
    done = 0
    for chunk in _chunks(iter(items), request, monitor, executor):
        done += len(chunk)
        monitor.step("Solving", done, total)
        yield from chunk


def _chunks(
    items: Iterator[Item], request: Request, monitor: Monitor, executor: Executor | None
) -> Iterator[list[Result]]:
    if executor is not None:
        remote = replace(request, threads=request.threads or 1)
        window = 4 * getattr(executor, "_max_workers", _USUAL_WINDOW // 4)
        yield from _in_flight(
            lambda chunk: executor.submit(solve_chunk, chunk, remote),
            items,
            window,
            _REMOTE_SECONDS,
            monitor,
        )
        return
    # The first cube is solved here, so that any tables are built once and with progress.
    for item in items:
        yield solve_chunk([item], request, monitor)[0]
        if not isinstance(item, UntwistError) and request.spreads_over_cubes:
            break
    threads = workers.thread_count(request.threads)
    alone = replace(request, threads=1)
    if threads == 1:
        size = 1
        while chunk := list(islice(items, size)):
            results, seconds = solve_chunk(chunk, alone, Monitor(cancel=monitor.cancel))
            size = _next_size(len(chunk), seconds, _LOCAL_SECONDS)
            yield results
        return
    yield from _on_threads(items, alone, threads, monitor)


def _on_threads(
    items: Iterator[Item], request: Request, threads: int, monitor: Monitor
) -> Iterator[list[Result]]:
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="untwist-batch")
    watched = Monitor(cancel=_Abandoned(abandoned))
    try:
        yield from _in_flight(
            lambda chunk: pool.submit(solve_chunk, chunk, request, watched),
            items,
            4 * threads,
            _LOCAL_SECONDS,
            monitor,
        )
    finally:
        abandoned.set()
        pool.shutdown(wait=False)


class _Abandoned:
    """Also set when the program ends with the iterator still open, so that it need not wait."""

    def __init__(self, event: threading.Event) -> None:
        self.event = event

    def is_set(self) -> bool:
        return self.event.is_set() or getattr(threading, "_SHUTTING_DOWN", False)


def _in_flight(
    submit: Callable[[list[Item]], Future[Chunk]],
    items: Iterator[Item],
    window: int,
    seconds_each: float,
    monitor: Monitor,
) -> Iterator[list[Result]]:
    pending: deque[Future[Chunk]] = deque()
    size = 1
    try:
        while True:
            while len(pending) < window and (chunk := list(islice(items, size))):
                pending.append(submit(chunk))
            if not pending:
                return
            workers.wait_for([pending[0]], lambda: not monitor.cancelled)
            monitor.check()
            results, seconds = pending.popleft().result()
            size = _next_size(len(results), seconds, seconds_each)
            yield results
    finally:
        for future in pending:
            future.cancel()


def _next_size(size: int, seconds: float, wanted: float) -> int:
    return max(1, min(_LARGEST_CHUNK, 4 * size, int(size * wanted / max(seconds, 1e-6))))


def solve_chunk(items: list[Item], request: Request, monitor: Monitor = Monitor()) -> Chunk:  # noqa: B008
    """The results, and the seconds that they took. This is what travels to a worker."""
    started = time.perf_counter()
    problems = [
        item if isinstance(item, UntwistError) else _attempt(problem_of, item, request)
        for item in items
    ]
    together = [problem.pieces for problem in problems if isinstance(problem, CubeProblem)]
    outcomes = None
    if (
        len(together) > 1
        and request.threads == 1
        and request.time_limit is None
        and request.spreads_over_cubes
    ):
        outcomes = iter(two_phase.solve_batch(together, request.limits(monitor)))
    results: list[Result] = []
    for problem in problems:
        if isinstance(problem, UntwistError):
            results.append(problem)
        elif outcomes and isinstance(problem, CubeProblem):
            results.append(_attempt(problem.conclude, next(outcomes), request))
        else:
            results.append(_attempt(problem.solve, request, monitor))
    return results, time.perf_counter() - started


def _attempt(
    function: Callable[..., workers.Result], *arguments: object
) -> workers.Result | UntwistError:
    try:
        return function(*arguments)
    except TableError:  # no fault of this cube's
        raise
    except UntwistError as error:
        return error.with_traceback(None)
