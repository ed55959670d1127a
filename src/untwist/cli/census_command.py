from __future__ import annotations

import sys
from typing import Any

import click

from untwist.cli import options, terminal

_BAR_WIDTH = 40


@click.command()
@click.argument("puzzle")
@options.moves
@options.metric
@click.option("--max-depth", type=int, metavar="N", help="Count no further than this.")
@click.option("--memory", metavar="SIZE", help="The most to use; by default 2GB.")
@options.threads
@options.json
def census(puzzle: str, json: bool, **given: Any) -> None:
    """Count a puzzle's positions at each distance from solved.

    PUZZLE is a name such as 2x2x2, pyraminx or skewb, or a .tws or KPuzzle .json file.
    """
    from untwist.api import counting
    from untwist.core.puzzle import name_or_path

    with terminal.Bar() as bar:
        counts = counting.census(name_or_path(puzzle), progress=bar.monitor.progress, **given)
    if json:
        terminal.print_json({"counts": counts})
    elif not sys.stdout.isatty():
        print(*(f"{depth} {count}" for depth, count in enumerate(counts)), sep="\n")
    else:
        width = len(f"{sum(counts):,}")
        for depth, count in enumerate(counts):
            whole, eighths = divmod(max(1, round(8 * _BAR_WIDTH * count / max(counts))), 8)
            print(f"{depth:>5}  {count:>{width},}  {'█' * whole}{' ▏▎▍▌▋▊▉'[eighths]}".rstrip())
        print(f"total  {sum(counts):,}")
