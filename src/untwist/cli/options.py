"""Arguments that several commands share."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from untwist.cli import terminal
from untwist.errors import InputError
from untwist.notation.moves import SEARCH_METRICS

if TYPE_CHECKING:
    from untwist.notation.alg import HasNotation

FILE = click.Path(path_type=Path, readable=False)

cube = click.argument("words", metavar="[CUBE]", nargs=-1)
read_as = click.option(
    "--read-as",
    type=click.Choice(["moves", "state", "niss"]),
    help="CUBE is moves, a state, or moves with those in brackets on the inverse.",
)
layout = click.option(
    "--layout", metavar="ORDER", help="The stickers' order: six faces as in ULFRBD, net or lab."
)
json = click.option("--json", is_flag=True, help="Print one JSON object a line.")
force = click.option(
    "--force", is_flag=True, help="Let a picture replace a file that untwist did not draw."
)
threads = click.option("--threads", type=int, metavar="N", help="By default, one for each core.")
puzzle = click.option(
    "--puzzle", metavar="NAME|FILE", help="2x2x2, 4x4x4, pyraminx, skewb, or a .tws or .json file."
)
cube_puzzle = click.option(
    "--puzzle",
    metavar="NAME",
    help="The cube that moves are for, whatever they look like.",
)
moves = click.option("--moves", metavar="R,U", help="Use only these moves.")
metric = click.option(
    "--metric",
    type=click.Choice(SEARCH_METRICS),
    default="htm",
    help="A half turn is one move (htm) or two (qtm); atm and aqtm turn opposite faces at once.",
)
notation = click.option(
    "--notation",
    type=click.Choice(["standard", "numeric"]),
    default="standard",
    help="Write moves as U R2 F', or as U1 R2 F3.",
)


def state_file(text: str) -> Path | None:
    """The pattern or scramble file that the text names, if it names one."""
    if "\n" in text or "." not in text:
        return None
    # Unlike Path.is_file, this takes text that is too long to be a name.
    is_file = text.lower().endswith((".scr", ".json")) or os.path.isfile(text)  # noqa: PTH113
    return Path(text) if is_file else None


def notation_of(puzzle: str | None) -> str | HasNotation | None:
    """A built-in puzzle's name is enough to read moves, and spares loading NumPy."""
    if puzzle is None or "." not in puzzle:
        return puzzle
    from untwist.core.puzzle import Puzzle

    return Puzzle.load(puzzle)


def text_of(words: Sequence[str], wanted: str = 'a cube, as in "R U2 F\'"') -> str:
    """The words joined, or standard input for `-` and for no words in a pipe."""
    if words and list(words) != ["-"]:
        return " ".join(words)
    from untwist.io.text_files import whole_text

    if words or (sys.stdin is not None and not sys.stdin.isatty()):
        text = whole_text(terminal.standard_input())
        if text if words else text.strip():
            return text
        raise InputError(f"standard input is empty; give {wanted}; see --help")
    raise InputError(f"give {wanted}; see --help")
