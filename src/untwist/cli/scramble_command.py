from __future__ import annotations

import click

from untwist.cli import options, terminal


@click.command()
@options.puzzle
@click.option("--count", type=click.IntRange(0), default=1, metavar="N", help="How many scrambles.")
@click.option("--seed", type=int, metavar="N", help="Give the same scrambles every time.")
@options.json
def scramble(puzzle: str | None, count: int, seed: int | None, json: bool) -> None:
    """Print scrambles that lead to uniformly random states.

    A large puzzle gets random moves instead, with a note.
    """
    from untwist.api.as_json import scramble_record
    from untwist.api.scrambling import scrambles
    from untwist.puzzle.puzzle import Puzzle

    with terminal.Bar() as bar:
        kind, algs = scrambles(Puzzle.load(puzzle or "3x3x3"), seed, bar.monitor)
        for _, moves in zip(range(count), algs, strict=False):
            bar.clear()
            if json:
                terminal.print_json(scramble_record(moves, kind))
            else:
                print(moves)
