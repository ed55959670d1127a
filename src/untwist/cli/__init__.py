"""The `untwist` command. Each command imports what it needs when it runs, to start quickly."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

import untwist
from untwist.cli import (
    alg_command,
    census_command,
    check_command,
    lab_command,
    pen_command,
    scramble_command,
    serve_command,
    show_command,
    solve_command,
    tables_command,
    terminal,
)
from untwist.cli.terminal import INTERRUPTED, UNREADABLE
from untwist.errors import UntwistError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(untwist.__version__, message="untwist %(version)s")
def app() -> None:
    """Solve, check and simulate Rubik's cubes and other twisty puzzles.

    Try: untwist solve "R U2 F' L D B2"
    """


for command in (
    solve_command.solve,
    check_command.check,
    show_command.show,
    alg_command.alg,
    scramble_command.scramble,
    serve_command.serve,
    census_command.census,
    pen_command.pen,
    lab_command.lab,
    tables_command.tables,
):
    app.add_command(command)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    try:
        with terminal.notes_shown():
            try:
                return int(app(list(arguments), prog_name="untwist", standalone_mode=False) or 0)
            finally:
                sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return UNREADABLE
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except SystemExit as finished:  # Click's way with a closed pipe
        return int(finished.code or 0)
    except UntwistError as error:
        return terminal.explain(error)
    except BrokenPipeError:
        return terminal.FAILED
    except MemoryError:
        terminal.note("Error: out of memory. A smaller --memory, or a smaller table, needs less")
        return UNREADABLE
    except OSError as error:
        terminal.note(f"Error: {error}")
        return UNREADABLE


def main() -> None:
    # Python gives None for a closed stream, and `print` takes None for standard output.
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        terminal.note("Error: standard output is closed, so there is nowhere to print the result")
        sys.exit(UNREADABLE)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    with suppress(OSError):
        sys.stderr.flush()
    # A thread may still be compiling or waiting for input, and there is nothing left to save.
    os._exit(status)
