"""`untwist scan --file`: a line of readings in and a line out, for a robot that waits for it."""

from __future__ import annotations

import re
import sys
from pathlib import Path

from untwist.advice import worded
from untwist.api.as_json import Json
from untwist.cli import terminal
from untwist.errors import InputError
from untwist.notation.repeated_notes import each_note_once

#: A blank line or a comment, which a colour in hex is not.
_SKIPPED = re.compile(r"\s*($|#(?![0-9a-fA-F]{6}\b))")


def scan_lines(path: Path, size: int | None, layout: str | None, json: bool) -> int:
    """Print a line for each cube, and return the exit status."""
    from untwist.api.scans import checked_scan_options
    from untwist.io.text_files import lines_of, open_file

    size, layout = checked_scan_options(size, layout)
    done = failed = 0
    stream = terminal.standard_input() if str(path) == "-" else open_file(path)
    with stream, each_note_once():
        for number, line in enumerate(lines_of(stream), 1):
            if _SKIPPED.match(line):
                continue
            record, answer = _answer(number, line, size, layout)
            if json:
                terminal.print_json({"line": number, **record})
            else:
                print(answer)
            sys.stdout.flush()
            done += 1
            failed += not record.get("sure")
    if failed:
        terminal.note(f"{failed:,} of {done:,} gave no sure cube; each error is in its own place.")
    elif not done:
        terminal.note("The file holds no readings.")
    return terminal.FAILED if failed else 0


def _answer(number: int, line: str, size: int | None, layout: str | None) -> tuple[Json, str]:
    """As JSON, and as plain text."""
    from untwist.api.scans import scan_text

    try:
        scan = scan_text(line, size, layout)
    except InputError as error:
        cause = " ".join(worded(error.message, terminal.as_flag).splitlines())
        cause = cause.removeprefix("line 1: ").replace(" at line 1", "")
        return {"error": f"line {number}: {cause}"}, f"error: line {number}: {cause}"
    if scan.sure:
        return scan.to_dict(), str(scan.cube.stickers)
    reasons = [f"This cube cannot be solved: {problem.message}." for problem in scan.problems]
    reasons += [worded(note, terminal.as_flag) for note in scan.notes]
    return scan.to_dict(), " ".join([f"error: line {number}: not sure.", *reasons])
