"""Bytes to lines, in whatever encoding people's programs saved them."""

from __future__ import annotations

import codecs
import io
import os
import stat
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from untwist.advice import advice
from untwist.errors import InputError
from untwist.forking import late_import
from untwist.limits import MAX_DOCUMENT_LENGTH, MAX_TEXT_LENGTH, MAX_TITLE_LINES

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_BLOCK_SIZE = 65536
# chardet would take a terminal's colours, or the Ctrl-Z that ends a DOS file, for binary data.
_WITHOUT_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")
_NOISE = bytes([*range(9), *range(14, 32), 0xFE, 0xFF])


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', error)}") from None


def _encoding_of(block: bytes) -> str:
    if block.startswith(b"{\\rtf"):  # which is ASCII, and what TextEdit saves by default
        raise InputError("the file is not text: it is rich text; save it as plain text")
    if block.isascii() and b"\0" not in block:  # importing chardet would slow every start
        return "ascii"
    detect = late_import("chardet").detect
    encoding: str | None = detect(
        block.translate(_WITHOUT_CONTROLS), include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding is not None:
        return encoding
    kind = detect(block)["mime_type"]
    if kind.startswith("image/"):
        raise InputError("the file is a picture" + advice("; {scan} reads a cube from six photos"))
    raise InputError(
        f"the file is not text in UTF-8, UTF-16, UTF-32 or Windows-1252, but {kind}; "
        "save the sheet as CSV, or the document as plain text"
    )


def _texts_of(stream: BinaryIO) -> Iterator[str]:
    """The text in pieces, each as soon as it has come, with every line end as `\\n`."""
    read = getattr(stream, "read1", stream.read)
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    encoding, decoder = "ascii", codecs.getincrementaldecoder("ascii")()
    ignored = b""
    while block := read(_BLOCK_SIZE):
        # A long file may show its encoding late, so the question stays open while it is ASCII.
        if encoding == "ascii":
            if not block.rstrip(b"\0").endswith(b"\n"):  # a character cut in two would mislead
                block += stream.readline(_BLOCK_SIZE)
            encoding = _encoding_of(block.translate(None, ignored))
            ignored = _NOISE  # from now on a serial line's stray bytes spoil only their own line
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield line_ends.decode(decoder.decode(block))
    yield line_ends.decode(decoder.decode(b"", final=True), final=True)


class Lines:
    """The lines of a text that comes in pieces, each line as soon as it is whole."""

    def __init__(self, pieces: Iterable[str], is_stored: bool = True) -> None:
        self._pieces, self._is_stored = iter(pieces), is_stored
        self._whole: deque[str] = deque()
        self._begun = ""
        #: That of the line that was last given, from 1.
        self.number = 0

    def ready(self, wanted: int) -> int:
        """How many of so many lines can be asked for, when a pipe's writer may await an answer."""
        return wanted if self._is_stored else min(wanted, len(self._whole))

    def __iter__(self) -> Lines:
        return self

    def __next__(self) -> str:
        if not self._whole and not self._has(1):
            raise StopIteration
        self.number += 1
        return self._whole.popleft()

    def put_back(self, line: str) -> None:
        self._whole.appendleft(line)
        self.number -= 1

    def take(self, number: int) -> str:
        return "".join(islice(self, number))

    def ahead(self) -> Iterator[str]:
        """The next lines, as far as a list's title may reach, without using them up."""
        for index in range(MAX_TITLE_LINES):
            if not self._has(index + 1):
                return
            yield self._whole[index]

    def rest(self) -> str:
        return _joined(self, MAX_DOCUMENT_LENGTH)

    def _has(self, number: int) -> bool:
        """Reads on until there are so many whole lines, or the text ends."""
        while len(self._whole) < number:
            if (piece := next(self._pieces, None)) is not None:
                first, *others = piece.split("\n")
                self._begun += first
                if len(self._begun) > MAX_DOCUMENT_LENGTH:
                    place = self.number + len(self._whole) + 1
                    limit = f"{MAX_DOCUMENT_LENGTH:,} characters"
                    raise InputError(f"line {place} is past the limit of {limit}")
                *ended, self._begun = self._begun, *others
                ended = [line + "\n" for line in ended]
            elif self._begun:
                ended, self._begun = [self._begun], ""
            else:
                return False
            # Joined files bring their byte-order marks along, and DOS ends a file with Ctrl-Z.
            self._whole.extend([line.lstrip("\ufeff").rstrip("\x1a") for line in ended])
        return True


def is_stored(stream: BinaryIO) -> bool:
    """As against a pipe or a terminal. On Windows those claim that they can seek."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return isinstance(stream, io.BytesIO)


def lines_of(stream: BinaryIO) -> Lines:
    return Lines(_texts_of(stream), is_stored(stream))


def whole_text(stream: BinaryIO, limit: int = MAX_TEXT_LENGTH) -> str:
    return _joined(_texts_of(stream), limit).rstrip("\x1a")


def _joined(pieces: Iterator[str], limit: int) -> str:
    text = io.StringIO()
    for piece in pieces:
        text.write(piece)
        if text.tell() > limit:
            raise InputError(f"the input is longer than the limit of {limit:,} characters")
    return text.getvalue()
