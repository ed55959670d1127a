"""Encodings, and lines that arrive one at a time."""

import io
import os
import tracemalloc

import numpy as np
import oracle
import pytest

import untwist
from untwist import InputError
from untwist.io.lists.entries import entries_of
from untwist.io.text_files import Lines, lines_of, whole_text

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
STATE = oracle.play("R U F D L B' R2 U")


class Pipe(io.RawIOBase):
    """Gives one write at a time, and fails where a real pipe would wait."""

    def __init__(self, *writes):
        self.writes = list(writes)

    def readable(self):
        return True

    def readinto(self, buffer):
        assert self.writes, "the reader waits for more"
        content = self.writes.pop(0)
        buffer[: len(content)] = content
        return len(content)


def piped(*writes, **options):
    return entries_of(lines_of(io.BufferedReader(Pipe(*writes))), **options)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["R’ U2 F\n", "Würfel;R´ U²\n", "R U F D\n\x1a"])
def test_encodings(text, encoding):
    assert whole_text(io.BytesIO(text.encode(encoding))).lstrip("\ufeff") == text.rstrip("\x1a")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [16383, 100_000])
def test_the_encoding_may_show_late(encoding, before):
    # The smaller count puts the first byte of the prime at the end of a block.
    content = ("R U\n" * before + "F R’ U\n").encode(encoding)
    assert list(lines_of(io.BytesIO(content)))[-1] == "F R’ U\n"


def test_colour_codes_are_text_but_other_bytes_are_not():
    assert whole_text(io.BytesIO(b"\x1b[41m R \x1b[0m")) == "\x1b[41m R \x1b[0m"
    with pytest.raises(InputError, match="not text"):
        whole_text(io.BytesIO(bytes(range(256)) * 4))


def test_memory_stays_flat(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text(f"{STATE}\n" * 100_000)
    whole_text(io.BytesIO(b"R U"))
    with path.open("rb") as file:
        tracemalloc.start()
        count = sum(1 for _ in entries_of(lines_of(file)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert count == 100_000
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "line",
    [
        "R U F D L B R U F",
        "R R U F D L B R U",
        "R U F D L B R U F D L B",
        "R U F D L B R U Q",
        "[R, U]",
        "(R U F)",
        "RUF",
        "R, U, F",
        "Rw Uw x y M E S r u",
        "1. R U F",
        "R U // easy",
        "https://alg.cubing.net/?alg=R_U",
        "R@0 U@140",
        "7. 12.00[skip]   R U",
        "r u f d l b r u f",
        "Sune: R U R U",
        '["R", "U"]',
        '{"scramble": "R U"}',
        STATE,
    ],
)
def test_a_whole_scramble_is_given_at_once(line, encoding):
    first = f"{line}\n".encode(encoding)
    entries = piped(first, first.removeprefix("".encode(encoding)))
    assert [next(entries).line, next(entries).line] == [1, 2]


def test_a_row_is_given_at_once_despite_a_stray_quote():
    assert next(piped(b"scramble,note\n", b'R U,5" wide\n')).cube == "R U"


FACES = [" ".join(STATE[at : at + 9]) + "\n" for at in range(0, 54, 9)]
NUMBERS = np.array(["URFDLB".index(face) for face in STATE]).reshape(6, 3, 3)


@pytest.mark.parametrize(
    "text",
    [
        str(untwist.read(STATE)),
        "".join(FACES).translate(str.maketrans("URFDLB", "WRGYOB")),
        str(NUMBERS),
        repr(NUMBERS),
        "\n".join(f"{k} = {list(v)}" for k, v in untwist.read(STATE).pieces._asdict().items()),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_a_state_is_awaited_to_its_last_line_and_no_further(text):
    lines = [f"{line}\n".encode() for line in text.splitlines()]
    assert untwist.read(next(piped(*lines)).cube).facelets == STATE


def test_faces_that_could_be_scrambles_are_a_state_if_they_come_together_or_are_said_to_be():
    for entries in (
        piped("".join(FACES).encode()),
        piped(*map(str.encode, FACES), read_as="state"),
        entries_of(lines_of(io.BytesIO("".join(FACES).encode()))),
    ):
        assert untwist.read(next(entries).cube).facelets == STATE
    assert len(list(entries_of(Lines(FACES), read_as="moves"))) == 6


@pytest.mark.parametrize("noise", [b"\0", b"\xff", b"\xff\xfe\0ab", b"\x01\x02\x03"])
def test_stray_bytes_in_a_pipe_spoil_only_their_own_line(noise):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb", buffering=0) as sink:
        lines, got = lines_of(source), []
        for line in (b"R U", noise, b"F D"):
            sink.write(line + b"\n")
            got.append(next(lines))
    assert got[::2] == ["R U\n", "F D\n"]
