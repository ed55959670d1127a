from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from untwist.cli import options, picture_files, terminal
from untwist.errors import InputError

_PICTURES = ("svg", "png")


@click.command()
@options.cube
@click.option(
    "--size", type=int, metavar="N", help="The size of cube that moves are for; by default 3."
)
@options.puzzle
@click.option("--apply", default="", metavar="MOVES", help="Then make these moves.")
@click.option(
    "--format",
    type=click.Choice(["net", "facelets", "reid", *_PICTURES]),
    help="By default the net, or the picture that FILE's ending names.",
)
@click.option("--output", type=options.FILE, metavar="FILE", help="Write to a file.")
@options.force
@click.option(
    "--view", type=click.Choice(["net", "three-face", "last-layer"]), help="A picture's view."
)
@click.option("--scheme", metavar="NAME", help="standard, japanese, colour-blind, or six colours.")
@click.option("--top", metavar="COLOUR", help="The colour on top, in a picture.")
@click.option("--mask", metavar="GOAL", help="Grey what a goal such as cross or f2l ignores.")
@click.option("--side", metavar="SIDE", help="Where the mask goes: a face, colour, axis or any.")
@options.read_as
@options.layout
def show(
    words: tuple[str, ...],
    size: int | None,
    puzzle: str | None,
    apply: str,
    format: str | None,
    output: Path | None,
    force: bool,
    read_as: str | None,
    layout: str | None,
    **style: Any,
) -> None:
    """Simulate, convert and draw a puzzle. With no CUBE, start from a solved one."""
    from untwist.cube.cube import Cube
    from untwist.draw.net import net_text
    from untwist.io import states
    from untwist.notation.look_alikes import assumed_three

    if size is not None and puzzle is not None:
        raise InputError("--size and --puzzle cannot be used together")
    chosen = states.named(options.notation_of(puzzle) if size is None else Cube(size))
    ending = output.suffix.lower()[1:] if output else ""
    format = format or (ending if ending in _PICTURES else "net")
    style = {name: value for name, value in style.items() if value is not None}
    if style and format not in _PICTURES:
        raise InputError(f"--{next(iter(style))} goes with --format svg or png")
    if format == "png" and not output and sys.stdout.isatty():
        raise InputError("a PNG needs --output FILE")
    cube = states.given(options.text_of(words or [""]), chosen, layout, read_as).value
    if chosen is None and cube.surface is Cube().surface:
        assumed_three(apply)
    cube = cube.apply(apply)
    if format in _PICTURES:
        from untwist.api.drawing import as_png, svg

        image = svg(cube, **style)
        content = as_png(image) if format == "png" else image.encode()
    elif format == "net" and not output:
        print(terminal.net_for(sys.stdout, cube.surface, cube.stickers))
        return
    elif format == "net":
        content = f"{net_text(cube.surface, cube.stickers)}\n".encode()
    elif hasattr(type(cube), format):
        content = f"{getattr(cube, format)}\n".encode()
    else:
        raise InputError(f"Reid's notation is for the 3x3x3, not a {cube.surface.name}")
    if output:
        picture_files.save(output, content, force)
    else:
        sys.stdout.buffer.write(content)
