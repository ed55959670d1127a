"""`untwist puzzles`: the built-in puzzles, and any puzzle's definition or size."""

from __future__ import annotations

import click

from untwist.cli import options, terminal
from untwist.limits import MAX_CUBE_SIZE
from untwist.notation.catalogue import COMMON

_FAMILIES = {
    "NxNxN": f"any cube, up to the {MAX_CUBE_SIZE}x{MAX_CUBE_SIZE}x{MAX_CUBE_SIZE}",
    "AxBxC": "any cuboid, such as 3x3x2",
    '"d f 0.7"': "a solid and its cuts, as Twizzle describes them",
}


@click.command()
@click.argument("words", metavar="[NAME]", nargs=-1)
@options.json
def puzzles(words: tuple[str, ...], json: bool) -> None:
    """List the built-in puzzles, or print one as KPuzzle JSON to copy and change.

    NAME may also be a cuboid such as 3x3x2, a description such as "d f 0.7", or a file. With
    --json, print the puzzle's name, its number of states and its usual moves.
    """
    if not (words or json):
        print(*COMMON, *(f"{name:<14} {what}" for name, what in _FAMILIES.items()), sep="\n")
        return
    from untwist.core.puzzle import Puzzle
    from untwist.io.formats.kpuzzle import written_definition

    for puzzle in map(Puzzle.load, [" ".join(words)] if words else COMMON):
        if json:
            terminal.print_json({"name": puzzle.name, "size": puzzle.size(), "moves": puzzle.moves})
        else:
            print(written_definition(puzzle.definition))
