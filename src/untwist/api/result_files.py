"""A file of results that a long run appends to, and that a later run carries on.

It is JSON Lines with one record for each cube, in the input's order. Every record starts with the
format's `version` and repeats its `cube` and the run's `options`, which is how a file that belongs
to other work is told.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

from untwist.api.as_json import Json
from untwist.errors import InputError
from untwist.limits import MAX_DOCUMENT_LENGTH
from untwist.reading.lists.lines import Entry

VERSION = 1
_OPENING = b'{"version": '


class ResultFile:
    def __init__(self, path: Path, file: BinaryIO, options: Json) -> None:
        self.path = path
        self.file = file
        self.options = options
        self.done = self.failed = 0

    def skip_done(self, entries: Iterator[Entry[object]]) -> None:
        """Take from `entries` those that the file has, and cut off a torn last line."""
        self.file.seek(0)
        end = 0
        while (line := self.file.readline(8 * MAX_DOCUMENT_LENGTH)).endswith(b"\n"):
            self._check(line, next(entries, None))
            end += len(line)
        # After a power cut, the end of a file may be zeros.
        if not _OPENING.startswith(line.rstrip(b"\0")[: len(_OPENING)]):
            self._refuse("is not a result of untwist")
        self.file.truncate(end)

    def append(self, entry: Entry[object], record: Json) -> None:
        whole = {"version": VERSION, "cube": _text_of(entry), **record, "options": self.options}
        self.file.write(json.dumps(whole).encode() + b"\n")
        self.file.flush()

    def _check(self, line: bytes, entry: Entry[object] | None) -> None:
        try:
            record = json.loads(line)
            version, cube, options = record["version"], record["cube"], dict(record["options"])
        except (ValueError, KeyError, TypeError, RecursionError):
            self._refuse("is not a result of untwist")
        if version != VERSION:
            self._refuse(f"has format version {version!r}, and this release reads {VERSION}")
        if options != self.options:
            self._refuse(f"was solved with other options, {json.dumps(options)}")
        if entry is None or cube != _text_of(entry):
            where = "the input has ended" if entry is None else f"the input's {entry.place} differs"
            self._refuse(f"is for other input: {where}")
        self.done += 1
        self.failed += "error" in record

    def _refuse(self, problem: str) -> NoReturn:
        raise InputError(
            f"line {self.done + 1} of {self.path} {problem}. Choose another --output"
        ) from None


def _text_of(entry: Entry[object]) -> str | None:
    return None if isinstance(entry.cube, InputError) else str(entry.cube)


@contextmanager
def result_file(path: Path, options: Json) -> Iterator[ResultFile]:
    import filelock

    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a plain file, which --output needs in order to resume")
    try:
        file = path.open("a+b")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
    lock = filelock.FileLock(f"{path}.lock")
    with file:
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"another run is writing to {path}") from None
        try:
            yield ResultFile(path, file, options)
        finally:
            with suppress(OSError):
                Path(lock.lock_file).unlink()
            lock.release()
