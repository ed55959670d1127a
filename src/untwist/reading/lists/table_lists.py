"""The cubes in a spreadsheet's CSV: which separator and column, and then each row."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from untwist.errors import InputError
from untwist.limits import MAX_COLUMNS
from untwist.notation import pasted
from untwist.notation.moves import Dialect
from untwist.reading import likeness
from untwist.reading.lists.lines import Entry, Lines, is_nothing
from untwist.reading.states.symbols import scan

_SEPARATORS = "\t;,|"


class TableForm(NamedTuple):
    separator: str
    #: The cubes' column, from 0.
    column: int
    #: Empty if the first row is data.
    header: list[str]


def _has_cube(line: str, separator: str, index: int, dialect: Dialect) -> bool:
    cells = _cells(line, separator)
    return index < len(cells) and len(cells) > 1 and likeness.is_cube(cells[index], dialect)


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [
            cell.strip()
            for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error:
        return []


def table_form(line: str, number: int, dialect: Dialect, column: str | None) -> TableForm | None:
    """The table that this line is the header or the first row of, if any."""
    splits = [(s, _cells(line, s)) for s in _SEPARATORS if s in line] or [(",", _cells(line, ","))]
    for separator, cells in splits:
        names = [pasted.plain_characters(cell).lower() for cell in cells]
        if column is not None:
            if column.strip().lower() in names and not column.isdecimal():
                return TableForm(separator, names.index(column.strip().lower()), cells)
            index = int(column) - 1 if column.isdecimal() and len(column) < 6 else -1
            if 0 <= index < len(cells) and likeness.might_be_cube(cells[index], dialect):
                return TableForm(separator, index, [])
        elif len(cells) > 1 and (named := _named_columns(names)):
            return TableForm(separator, _only(named, cells, number), cells)
    if column is not None or (re.search(r"[\[(]", line) and likeness.is_cube(line, dialect)):
        return None
    for separator, cells in splits:
        found = [
            index
            for index, cell in enumerate(cells[:MAX_COLUMNS])
            if likeness.move_count(cell, dialect) > 1 or likeness.is_stickers(cell)
        ]
        is_prose = f"{separator} " in line and likeness.move_count(line, dialect)
        is_state = likeness.is_stickers(line) and scan(line).size and len(found) != 1
        if found and sum(map(bool, cells)) > 1 and not is_prose and not is_state:
            # A line that is moves from end to end may be one scramble, or a row.
            if separator != "\t" and likeness.move_count(line, dialect):
                found = [index for index, cell in enumerate(cells) if cell]
            return TableForm(separator, _only(found, cells, number), [])
    return None


def _named_columns(names: list[str]) -> list[int]:
    for name in likeness.NAMES:
        pattern = re.compile(rf"{name}s?[ _#]*[0-9a-z]?")
        if any(map(pattern.fullmatch, names)):
            # "Cube" is as often the puzzle's name or number, beside a column of another name.
            rivals = () if name in likeness.NAMES[:2] else likeness.NAMES
            return [n for n, cell in enumerate(names) if pattern.fullmatch(cell) or cell in rivals]
    return []


def _only(columns: list[int], cells: list[str], line: int) -> int:
    if len(columns) > 1:
        choices = " or ".join(f"{index + 1} ({cells[index][:20]!r})" for index in columns[:5])
        raise InputError(
            f"line {line}: the cubes could be in column {choices}; choose with --column"
        )
    return columns[0]


def table_entries(lines: Lines, dialect: Dialect, table: TableForm) -> Iterator[Entry[str]]:
    separator, index, header = table
    for line in lines:
        number = lines.number
        if is_nothing(line, dialect) and not _has_cube(line, separator, index, dialect):
            continue
        cells = _row(line, lines, separator)
        if cells == header:
            continue
        if header and any(cells[len(header) :]) and len(header) > 1:
            yield Entry(
                number, InputError(f"the row has more cells than the header's {len(header)}")
            )
        elif index < len(cells) and cells[index]:
            yield Entry(number, cells[index])
        else:
            yield Entry(number, InputError(f"column {index + 1} holds no cube"))


def _row(line: str, lines: Lines, separator: str) -> list[str]:
    """A quoted cell may run over a few lines, but a stray quote must not swallow other rows."""
    taken = [line]
    while sum(part.count('"') for part in taken) % 2 and len(taken) < 20:
        following = next(lines, None)
        if following is None:
            break
        taken.append(following)
    try:
        (cells,) = csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True)
        return [cell.strip() for cell in cells]
    except (csv.Error, ValueError):
        lines.put_back(*taken[1:])
        return _cells(line, separator)
