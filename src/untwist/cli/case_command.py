from __future__ import annotations

import click

from untwist.cli import options, terminal


@click.command()
@options.cube
@options.cube_puzzle
@options.read_as
@options.layout
@options.json
def case(
    words: tuple[str, ...], puzzle: str | None, read_as: str | None, layout: str | None, json: bool
) -> None:
    """Name the case of F2L, OLL or PLL that a cube shows.

    It may have any colours, and any side down. If it shows none, this says why and exits with 1.
    """
    from untwist.api.identifying import sighting

    with terminal.errors_as_records(json):
        found, reason = sighting(options.text_of(words), layout, read_as, puzzle)
    if json:
        none = {"step": None, "name": None, "reason": reason}
        terminal.print_json(found._asdict() if found else none)
    else:
        print(found or f"No case: {reason}.")
    raise click.exceptions.Exit(0 if found else terminal.FAILED)
