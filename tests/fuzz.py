"""Coverage-guided fuzzing of a reader: `python tests/fuzz.py text|file [libFuzzer's options]`."""

import io
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["untwist"]):
    from untwist.errors import UntwistError
    from untwist.io.lists.entries import entries_of
    from untwist.io.states import read
    from untwist.io.text_files import lines_of
    from untwist.notation.alg import Alg


def text(content):
    typed = content.decode(errors="replace")
    for puzzle in ("3x3x3", "5x5x5"):
        with suppress(UntwistError):
            alg = Alg(typed, puzzle=puzzle)
            assert len(alg) > 10_000 or Alg(str(alg), puzzle=puzzle) == alg
    with suppress(UntwistError):
        cube = read(typed)
        assert read(str(cube)) == cube


def file(content):
    for column in (None, "2"):
        with suppress(UntwistError):
            list(entries_of(lines_of(io.BytesIO(content)), None, column))


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], {"text": text, "file": file}[sys.argv[1]])
    atheris.Fuzz()
