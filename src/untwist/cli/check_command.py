from __future__ import annotations

import sys

import click

from untwist.cli import options, terminal


@click.command()
@options.cube
@options.puzzle
@options.read_as
@options.layout
@options.json
def check(
    words: tuple[str, ...], puzzle: str | None, read_as: str | None, layout: str | None, json: bool
) -> None:
    """Say whether a puzzle can be solved, or what is wrong and how to mend it."""
    from untwist.io import states

    with terminal.errors_as_records(json):
        text = options.text_of(words)
        report = states.check(text, layout, read_as, puzzle=options.notation_of(puzzle))
    if json:
        terminal.print_json(report.to_dict())
    else:
        print(terminal.report_for(sys.stdout, report))
    raise click.exceptions.Exit(0 if report.valid else terminal.FAILED)
