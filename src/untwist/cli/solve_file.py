"""`untwist solve --file`."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

from untwist.api.batch import Item, Result, results_for
from untwist.api.pipeline import Pipeline, PuzzleText, read_given
from untwist.api.request import Request, Source
from untwist.cli import options, terminal
from untwist.cli.cluster import cluster_at
from untwist.cli.pipes import bursts
from untwist.cli.printer import Printer
from untwist.core.puzzle import State
from untwist.engine.monitor import Monitor
from untwist.errors import InputError, UntwistError
from untwist.io.formats import kpuzzle, tws
from untwist.io.json_documents import json_value
from untwist.io.lists.entries import entries_of
from untwist.io.lists.lines import Entry
from untwist.io.text_files import is_stored, lines_of
from untwist.notation.repeated_notes import each_note_once


def solve_file(
    path: Path,
    column: str | None,
    output: Path | None,
    cluster: str | None,
    pipeline: Pipeline,
    printer: Printer,
) -> int:
    """Print or save a line for each cube, and return the exit status."""
    pipeline.check()
    request = pipeline.request
    done = failed = 0
    with ExitStack() as stack, each_note_once():
        stream = options.opened(path)
        if str(path) != "-":  # a thread may still be waiting on standard input
            stack.enter_context(stream)
        entries = _entries(path, stream, column, request)
        saved = None
        if output is not None:
            from untwist.api.result_files import result_file

            described = request.described() | {"notation": printer.notation}
            saved = stack.enter_context(result_file(output, described))
            entries = saved.not_yet_done(entries, partial(_read, request))
            done, failed = saved.done, saved.failed
            if done:
                terminal.note(f"{output} has {done:,} results already; carrying on from there.")
        executor = None if cluster is None else stack.enter_context(cluster_at(cluster))
        bar = stack.enter_context(terminal.Bar())
        on_terminal = sys.stdout.isatty()
        for burst in [entries] if is_stored(stream) else bursts(entries):
            for entry, result in _solved(burst, pipeline, bar.monitor, executor):
                if saved:
                    saved.append(entry, printer.record(entry, result))
                else:
                    if on_terminal:
                        bar.clear()
                    printer.entry(entry, result)
                    sys.stdout.flush()
                done += 1
                failed += isinstance(result, UntwistError)
    return terminal.tally(done, failed, "could not be solved", "cubes")


def _entries(
    path: Path, stream: BinaryIO, column: str | None, request: Request
) -> Iterator[Entry[Source]]:
    puzzle, lines = request.chosen_puzzle, lines_of(stream)
    if path.suffix.lower() == ".scr" or tws.are_scrambles(lines.ahead(), puzzle.definition):
        for line, labels in tws.read_scrambles(lines, puzzle.definition):
            state = labels if isinstance(labels, InputError) else State(puzzle.definition, labels)
            yield Entry(line, state)
    elif kpuzzle.is_pattern(lines.ahead()):
        yield Entry(1, puzzle.state(json_value(lines.rest())))
    else:
        notation = request.puzzle.notation if request.puzzle else None
        yield from entries_of(lines, notation, column, request.read_as)


def _item(entry: Entry[Source]) -> Item:
    cube, puzzle = entry.cube, entry.puzzle
    return PuzzleText(cube, puzzle) if puzzle and isinstance(cube, str) else cube


def _read(request: Request, entry: Entry[Source]) -> None:
    if not isinstance(item := _item(entry), UntwistError):
        read_given(item, request)


def _solved(
    entries: Iterable[Entry[Source]],
    pipeline: Pipeline,
    monitor: Monitor,
    executor: Executor | None,
) -> Iterator[tuple[Entry[Source], Result]]:
    waiting: deque[Entry[Source]] = deque()
    trouble: list[UntwistError] = []

    def items() -> Iterator[Item]:
        try:
            for entry in entries:
                waiting.append(entry)
                yield _item(entry)
        except UntwistError as error:  # what was read before it still gets its answers
            trouble.append(error)

    with closing(results_for(items(), pipeline, monitor, executor)) as results:
        for result in results:
            yield waiting.popleft(), result
    if trouble:
        raise trouble[0]
