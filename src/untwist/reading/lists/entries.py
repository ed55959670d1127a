"""Files that list cubes: plain lines, timers' exports, spreadsheets and JSON.

The first cube, or a header, settles the form. What stands before it is a title, and is noted;
after it, every line that is not blank or a comment gets an entry, if only an error.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from untwist.errors import InputError
from untwist.limits import MAX_TITLE_LINES
from untwist.notation.cubes import FACES
from untwist.notation.moves import Dialect
from untwist.reading import likeness
from untwist.reading.lists.json_lists import JSON_START, json_entries
from untwist.reading.lists.lines import HASH_AND_NUMBER, Entry, Lines, is_nothing
from untwist.reading.lists.table_lists import table_entries, table_form
from untwist.reading.states.symbols import scan

log = logging.getLogger("untwist")

_BARE_NUMBER = re.compile(r"^\s*+[0-9]{1,9}\s++(?=[A-Za-z(\[])")
# A line of a net, a face or a row: symbols with no prime or amount, perhaps after a face's name.
_PART_OF_STATE = re.compile(r"(?=.{2,200}\s*+\Z)(?!.*[A-Za-z]['’0-9])(?=.*\S).*+\s*")
# A few moves on a line are no reason to wait for more input.
_FEW_MOVES = re.compile(r"(?i)[^\sWGO]w?(?: [^\sWGO]w?){1,7}\s*")
_LINES_OF_A_STATE = range(6, 28, 3)


def entries_of(
    source: Iterable[str], dialect: Dialect, column: str | None = None
) -> Iterator[Entry[str]]:
    lines = Lines(source)
    titles: list[int] = []
    first_title = ""
    for line in lines:
        if is_nothing(line, dialect):
            continue
        entries = _entries_from(line, lines, dialect, column)
        if entries is not None:
            if titles:
                span = " to ".join(map(str, sorted({titles[0], titles[-1]})))
                where = f"lines {span}" if " " in span else f"line {span}"
                log.warning("Skipped %s as a title or header: %r", where, first_title)
            yield from entries
            return
        first_title = first_title or line.strip()[:60]
        titles.append(lines.number)
        if len(titles) > MAX_TITLE_LINES:
            raise InputError(
                f"the first {MAX_TITLE_LINES:,} lines hold no cube; one is {first_title!r}"
            )
    if titles and column:
        raise InputError(f"no row of the file has a column {column!r}")
    if titles:
        raise InputError(f"the file holds no cubes; line {titles[0]} is {first_title!r}")


def _entries_from(
    line: str, lines: Lines, dialect: Dialect, column: str | None
) -> Iterator[Entry[str]] | None:
    """The file's entries, if this line shows what form they have."""
    if JSON_START.match(line):
        lines.put_back(line)
        return json_entries(lines, dialect, column)
    if table := table_form(line, lines.number, dialect, column):
        if not table.header:
            lines.put_back(line)
        return table_entries(lines, dialect, table)
    if sorted(re.split(r"[,;\t] ?", line.strip())) == sorted(FACES):
        return None  # the header over a face in each column
    if column is None and (likeness.might_be_cube(line, dialect) or _state_over_lines(line, lines)):
        lines.put_back(line)
        return _line_entries(lines, dialect)
    return None


def _line_entries(lines: Lines, dialect: Dialect) -> Iterator[Entry[str]]:
    for line in lines:
        if is_nothing(line, dialect):
            continue
        if len(line) == 55 and line[:54].isalpha():
            yield Entry(lines.number, line[:54])
        elif more := _state_over_lines(line, lines):
            yield Entry(lines.number, line + "".join(islice(lines, more)))
        elif not dialect.exact and likeness.is_prose(line):
            yield Entry(lines.number, InputError(f"{line.strip()[:40]!r} is not a cube"))
        else:
            numbering = HASH_AND_NUMBER.match(line) or _BARE_NUMBER.match(line)
            is_state = numbering and likeness.is_stickers(line) and scan(line).size
            end = numbering.end() if numbering and not dialect.exact and not is_state else 0
            yield Entry(lines.number, (" " * end + line[end:]).rstrip())


def _state_over_lines(line: str, lines: Lines) -> int:
    """How many more lines belong to a state that starts here, right or nearly so."""
    if not _PART_OF_STATE.fullmatch(line) or _FEW_MOVES.fullmatch(line):
        return 0
    block = [line]
    try:
        if not 2 <= len(scan(line).symbols) <= 16:
            return 0
        while len(block) < _LINES_OF_A_STATE[-1] and (following := next(lines, None)) is not None:
            block.append(following)
            if not _PART_OF_STATE.fullmatch(following):
                break
            if len(block) in _LINES_OF_A_STATE:
                listed = scan("".join(block))
                if listed.layout or likeness.is_nearly_a_state(listed.symbols):
                    return len(block) - 1
    except InputError:
        pass
    finally:
        lines.put_back(*block[1:])
    return 0
