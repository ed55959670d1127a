from __future__ import annotations

import sys

import click

from untwist.cli import terminal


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
