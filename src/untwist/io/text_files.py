"""Bytes to lines, in whatever encoding people's programs saved them."""

from __future__ import annotations

import codecs
import io
import os
import stat
from collections import deque
from collections.abc import Iterator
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
_PICTURE = "a picture" + advice("; {scan} reads a cube from six photos")
# WebP, and the HEIC and AVIF that phones save, name themselves after a length.
_PICTURE_BRANDS = (b"WEBP", b"heic", b"heix", b"mif1", b"avif")
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet or an archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as CSV or text",
    b"%PDF": "a PDF; copy the text out of it",
    b"\x1f\x8b": "compressed; unpack it",
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"{\\rt": "rich text; save it as plain text",
}


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', error)}") from None


def _encoding_of(block: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if block.startswith(start):
            raise InputError("the file is not text: it is " + kind)
    if block[8:12] in _PICTURE_BRANDS and (block[:4] == b"RIFF" or block[4:8] == b"ftyp"):
        raise InputError("the file is not text: it is " + _PICTURE)
    if block.isascii() and b"\0" not in block:  # there is no question, so spare the import
        return "ascii"
    encoding: str | None = late_import("chardet").detect(
        block.translate(_WITHOUT_CONTROLS),
        include_encodings=_ENCODINGS,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise InputError("the file is not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    return encoding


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
            # Once a pipe has begun as text, stray bytes from a serial line spoil only their line.
            ignored = b"" if is_stored(stream) else _NOISE
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield line_ends.decode(decoder.decode(block))
    yield line_ends.decode(decoder.decode(b"", final=True), final=True)


class FileLines:
    """A stream's lines, each as soon as it has come."""

    def __init__(self, stream: BinaryIO) -> None:
        self._texts = _texts_of(stream)
        self._is_stored = is_stored(stream)
        self._whole: deque[str] = deque()
        self._begun = ""
        self._count = 0

    @property
    def would_wait(self) -> bool:
        """Whether the next line depends on someone who may be waiting for an answer."""
        return not self._whole and not self._is_stored

    def ahead(self) -> Iterator[str]:
        """The next lines, as far as a list's title may reach, without using them up."""
        for index in range(MAX_TITLE_LINES):
            while index == len(self._whole):
                if not self._read_on():
                    return
            yield self._whole[index]

    def rest(self) -> str:
        return _joined(self, MAX_DOCUMENT_LENGTH)

    def __iter__(self) -> FileLines:
        return self

    def __next__(self) -> str:
        while not self._whole:
            if not self._read_on():
                raise StopIteration
        return self._whole.popleft()

    def _read_on(self) -> bool:
        """False at the end of the stream."""
        text = next(self._texts, None)
        if text is None:
            ended, self._begun = [self._begun] if self._begun else [], ""
        else:
            first, *others = text.split("\n")
            self._begun += first
            if len(self._begun) > MAX_DOCUMENT_LENGTH:
                limit = f"{MAX_DOCUMENT_LENGTH:,} characters"
                raise InputError(f"line {self._count + 1} is past the limit of {limit}")
            *ended, self._begun = self._begun, *others
            ended = [line + "\n" for line in ended]
        # Joined files bring their byte-order marks along, and DOS ends a file with Ctrl-Z.
        self._whole.extend([line.lstrip("\ufeff").rstrip("\x1a") for line in ended])
        self._count += len(ended)
        return text is not None or bool(ended)


def is_stored(stream: BinaryIO) -> bool:
    """As against a pipe or a terminal. On Windows those claim that they can seek."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return isinstance(stream, io.BytesIO)


def lines_of(stream: BinaryIO) -> FileLines:
    return FileLines(stream)


def whole_text(stream: BinaryIO, limit: int = MAX_TEXT_LENGTH) -> str:
    return _joined(_texts_of(stream), limit).rstrip("\x1a")


def _joined(pieces: Iterator[str], limit: int) -> str:
    text = io.StringIO()
    for piece in pieces:
        text.write(piece)
        if text.tell() > limit:
            raise InputError(f"the input is longer than the limit of {limit:,} characters")
    return text.getvalue()
