from __future__ import annotations

import sys

import click

from untwist.cli import options, terminal
from untwist.errors import InputError


@click.command()
@options.cube
@options.cube_puzzle
@options.read_as
@options.layout
@options.json
def check(
    words: tuple[str, ...], puzzle: str | None, read_as: str | None, layout: str | None, json: bool
) -> None:
    """Say whether a cube is real, or what is wrong and how to mend it."""
    from untwist.api.as_json import result_record
    from untwist.io import reader as cubes

    try:
        report = cubes.check(options.text_of(words), layout, read_as, puzzle=puzzle)
    except InputError as error:
        if json:
            terminal.print_json(result_record(error))
        raise
    if json:
        terminal.print_json(report.to_dict())
    else:
        print(terminal.report_for(sys.stdout, report))
    raise click.exceptions.Exit(0 if report.valid else terminal.FAILED)
