"""The commands of the cube lab and of PenPuzzle."""

from __future__ import annotations

import sys

import click

from untwist.cli import options, terminal


@click.command()
def lab() -> None:
    """Run the cube lab: 54 numbers and turns in, the net out.

    Standard input holds the top, left, front, right, down and back faces, and then turns such as
    F R' U2 until it ends.
    """
    from untwist.classics.cube_lab import after_input
    from untwist.io.text_files import lines_of

    # Bytes, so that the line ends are the same on every system.
    sys.stdout.buffer.write(f"{after_input(lines_of(terminal.standard_input()))}\n".encode())


@click.command()
@click.argument("words", metavar="ROW...", nargs=-1)
@click.option("--steps", is_flag=True, help="Also show the plate to remove, and each move.")
@click.option("--quick", is_flag=True, help="Solve up to 26 by 26, not always in the least time.")
@options.json
def pen(words: tuple[str, ...], steps: bool, quick: bool, json: bool) -> None:
    """Print the least time in which a PenPuzzle can be solved.

    Each ROW is a level, with a letter for the colour on each side: untwist pen ABA BCC
    """
    from untwist.classics.pen_puzzle import PenPuzzle

    solution = PenPuzzle().steps(options.text_of(words, "the rows, as in ABA BCC"), quick=quick)
    if json:
        terminal.print_json(solution.to_dict(quick))
    else:
        print(solution.seconds, *[solution] * steps, sep="\n")
