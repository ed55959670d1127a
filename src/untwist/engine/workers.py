"""Ordinary threads for kernels that release the GIL.

The calling thread always works too, in short slices, so it notices Ctrl-C. Numba's own
`parallel=True` is not used, as it is unsafe under concurrent calls and across a fork.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, SupportsIndex, TypeVar

from untwist.errors import whole_number
from untwist.forking import after_fork
from untwist.limits import MAX_THREADS

Product = TypeVar("Product")
POLL_SECONDS = 0.05


def thread_count(threads: SupportsIndex | None) -> int:
    """What was asked for, or else the cores that this process may use."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    return whole_number(threads, "threads", 1, MAX_THREADS)


def _fulfil(future: Future[Product], work: Callable[[], Product]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


def _started(work: Callable[[], None], daemon: bool) -> bool:
    try:
        threading.Thread(target=work, name="untwist", daemon=daemon).start()
    except RuntimeError:  # the program is ending, or the system has no thread to give
        return False
    return True


class DaemonPool(Executor):
    """Up to `size` threads, started as they are needed.

    A ThreadPoolExecutor takes no work once the main script has ended, and makes the program wait
    for the work that it has. These threads do neither.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._count = 0
        self._idle = threading.Semaphore(0)
        self._waiting: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def _has_thread(self) -> bool:
        """Take an idle thread or start one, if either can be done."""
        if self._idle.acquire(blocking=False):
            return True
        is_started = self._count < self._size and _started(self._serve, daemon=True)
        self._count += is_started
        return is_started

    def offer(self, work: Callable[[], Product]) -> Future[Product] | None:
        """Start the work at once, or not at all."""
        return self._queued(work) if self._has_thread() else None

    def submit(
        self, work: Callable[..., Product], /, *arguments: Any, **options: Any
    ) -> Future[Product]:
        call = partial(work, *arguments, **options)
        if self._has_thread() or self._count:
            return self._queued(call)
        future: Future[Product] = Future()
        _fulfil(future, call)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The threads end when their work does. Nothing waits for that."""
        for _ in range(self._count):
            self._waiting.put(None)

    def _queued(self, work: Callable[[], Product]) -> Future[Product]:
        future: Future[Product] = Future()
        self._waiting.put(partial(_fulfil, future, work))
        return future

    def _serve(self) -> None:
        while work := self._waiting.get():
            work()
            del work  # or its arrays would be held while this thread is idle
            self._idle.release()


@cache
def pool() -> DaemonPool:
    """Idle threads are reused, and work never queues behind another search."""
    return DaemonPool(4 * MAX_THREADS)


after_fork(pool.cache_clear)


@contextmanager
def helping(steps: Iterable[Callable[[], bool]]) -> Iterator[None]:
    """Repeat each step on a thread of its own, until it returns False or the block ends.

    A step may never be taken, so the caller must be able to finish the work alone.
    """
    ended = False

    def repeat(step: Callable[[], bool]) -> None:
        while not ended and step():
            pass

    helpers: list[Future[None] | None] = []
    try:
        for step in steps:
            helpers.append(pool().offer(partial(repeat, step)))
        yield
    finally:
        ended = True
        for helper in filter(None, helpers):
            if not helper.cancel():
                helper.result()


def result_of(future: Future[Product], while_waiting: Callable[[], object]) -> Product:
    """`while_waiting` may raise. Short waits also let Ctrl-C through on Windows."""
    if not future.done():
        finished = threading.Event()
        future.add_done_callback(lambda _: finished.set())
        while not finished.wait(POLL_SECONDS):
            while_waiting()
    return future.result()


def in_slices(
    work: Callable[[int, int], Product],
    count: int,
    size: int,
    threads: int,
    advance: Callable[[float], object],
) -> list[Product]:
    """`work(start, stop)` over `range(count)`, in order. `advance` may raise to stop it."""
    starts = iter(range(0, count, size))
    results: dict[int, Product] = {}

    def step() -> bool:
        start = next(starts, None)
        if start is not None:
            results[start] = work(start, min(start + size, count))
        return start is not None

    with helping([step] * min(threads - 1, (count - 1) // size)):
        while step():
            advance(min(1, len(results) * size / count))
    return [results[start] for start in sorted(results)]


def aside(work: Callable[[], Product]) -> Future[Product]:
    """For work that cannot be cut into slices. The program waits for it before it ends."""
    future: Future[Product] = Future()
    if not _started(partial(_fulfil, future, work), daemon=False):
        _fulfil(future, work)
    return future
