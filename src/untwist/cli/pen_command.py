from __future__ import annotations

import click

from untwist.cli import options, terminal


@click.command()
@click.argument("words", metavar="ROW...", nargs=-1)
@click.option("--steps", is_flag=True, help="Also show the plate to remove, and each move.")
@click.option("--quick", is_flag=True, help="Solve up to 26 by 26, not always in the least time.")
@options.json
def pen(words: tuple[str, ...], steps: bool, quick: bool, json: bool) -> None:
    """Print the least time in which a PenPuzzle can be solved.

    Each ROW is a level, with a letter for the colour on each side: untwist pen ABA BCC
    """
    from untwist.api.as_json import pen_record
    from untwist.classics.pen_puzzle import PenPuzzle

    solution = PenPuzzle().steps(options.text_of(words, "the rows, as in ABA BCC"), quick=quick)
    if json:
        terminal.print_json(pen_record(solution, quick))
    else:
        print(solution.seconds, *[solution] * steps, sep="\n")
