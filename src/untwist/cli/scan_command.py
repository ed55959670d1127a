from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from untwist.advice import Message
from untwist.cli import options, picture_files, terminal
from untwist.cli.scan_file import scan_lines
from untwist.errors import InputError

if TYPE_CHECKING:
    from untwist.scanning.result import Scan

_MOST_NAMED = 6


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, type=options.FILE)
@click.option(
    "--file", type=options.FILE, metavar="FILE", help="Answer each line of readings with a line."
)
@click.option("--size", type=int, metavar="N", help="The cube's size, 2 to 7; by default, found.")
@options.layout
@click.option(
    "--picture", type=options.FILE, metavar="OUT", help="Draw what was found on the photos."
)
@options.force
@options.json
def scan(
    files: tuple[Path, ...],
    file: Path | None,
    size: int | None,
    layout: str | None,
    picture: Path | None,
    force: bool,
    json: bool,
) -> None:
    """Read a cube from six photos, or from a JSON or CSV file of colour readings.

    The photos may be in any order and any way up. If the scan is not sure, the exit status is 1,
    and the stickers are not passed on to a pipe or a file.

    Try: untwist scan *.jpg | untwist solve -
    """
    with terminal.errors_as_records(json):
        if file is not None:
            if files or picture is not None:
                raise InputError("--file takes lines of readings, and no other file or --picture")
            raise click.exceptions.Exit(scan_lines(file, size, layout, json))
        found = _scanned(files, size, layout, picture, force)
    if json:
        terminal.print_json(found.to_dict())
    else:
        _explain(found)
        # The next program in a pipe would act on a guess.
        is_shown = found.sure or sys.stdout.isatty()
        print(found.cube.stickers, file=sys.stdout if is_shown else sys.stderr)
    raise click.exceptions.Exit(0 if found.sure else terminal.FAILED)


def _scanned(
    files: tuple[Path, ...], size: int | None, layout: str | None, picture: Path | None, force: bool
) -> Scan:
    from untwist.api import scans

    if not files:
        raise InputError("give six photos, or one file of readings; see --help")
    if picture is not None:
        picture_files.check(picture, force)
    size, layout = scans.checked_scan_options(size, layout)
    if photos := scans.named_photos(files[0] if len(files) == 1 else files):
        return _photographed(photos, size, layout, picture, force)
    if picture is not None:
        raise InputError("--picture draws on photos, and these are readings")
    if str(files[0]) == "-":
        return scans.scan_text(options.text_of(["-"], "readings"), size, layout)
    return scans.scan(files[0], size, layout)


def _photographed(
    photos: list[tuple[str, Path]],
    size: int | None,
    layout: str | None,
    picture: Path | None,
    force: bool,
) -> Scan:
    from untwist.api.scans import scan_extra

    with scan_extra():
        from untwist.scanning.from_photos import PhotoSet

    if picture is not None and any(picture.resolve() == path.resolve() for _, path in photos):
        raise InputError(f"{picture} is one of the photos, and --picture would overwrite it")
    photo_set = PhotoSet(photos, size)
    try:
        return photo_set.scan(layout)
    finally:  # the picture is of most use when the scan fails
        if picture is not None:
            picture_files.save(picture, photo_set.picture(picture), force)


def _explain(found: Scan) -> None:
    from untwist.io.stickers.words import Words

    terminal.note(found.hold)
    if found.sure:
        return
    marked = frozenset(found.doubtful)
    terminal.note(
        f"\n{terminal.net_for(sys.stderr, found.cube.surface, found.cube.stickers, marked)}\n"
    )
    for problem in found.problems:
        terminal.note(f"This cube cannot be solved: {problem.message}.")
    if found.notes:
        terminal.note(Message("Not sure.", *(" " + note for note in found.notes)))
    if len(marked) > _MOST_NAMED:
        terminal.note(f"Compare the {len(marked)} marked stickers with your cube.")
    elif marked:
        words = Words(found.cube.surface, list(map(str, found.cube.stickers)))
        terminal.note("Compare these with your cube:")
        for place in found.doubtful:
            terminal.note(f"  - {words.sticker(place)}, read as {found.colours[place]}")
