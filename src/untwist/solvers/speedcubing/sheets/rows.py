"""Finding the algorithms in a sheet, and the words that stand by each.

A sheet is a spreadsheet's rows or plain lines. Either is cut into *fields*, and a field is an
algorithm if it is mostly moves. So one with a slip in it is still seen, and can be refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from untwist.errors import InputError
from untwist.io.tables import rows_of, separator_of
from untwist.limits import MAX_SHEET_LINE_LENGTH, MAX_SHEET_LINES
from untwist.notation.pasted import plain_characters
from untwist.solvers.speedcubing.sheets.html import html_lines, is_html

_IN_BRACKETS = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_REMARK = re.compile(r"//|#(?!\d)")
_BETWEEN_FIELDS = re.compile(r"[:=\t]|\s(?:-+>?|/|or)\s")
_MOVE = re.compile(r"[URFDLBMESurfdlbxyz]w?[23]?'?[23]?")
_NOTE = re.compile(r"\(\W*[a-z]{3}[^()]*\)")
#: Such columns hold moves that are not the algorithm, or numbers that are not the case.
_OTHER_COLUMN = re.compile(
    r"set.?up|scramble|inverse|note|comment|count|length|time|[hqse]tm\b|\bid\b|row|#", re.I
)
_ALGORITHM_COLUMN = re.compile(r"\balg|solution|moves", re.I)
_NAMES_LIKE_MOVES = ("Rb", "Ub", "F2L", "LL")
_FEWEST_MOVES = 3
_MOST_LABELS = 8


class SheetRow(NamedTuple):
    line: int
    #: The fields before it, which may name its case.
    labels: list[str]
    #: None in a row of words alone, such as a heading.
    algorithm: str | None = None
    #: The fields at the row's end.
    last_words: Sequence[str] = ()


def sheet_rows(text: str) -> Iterator[SheetRow]:
    numbered = html_lines(text) if is_html(text) else list(enumerate(text.rstrip().split("\n"), 1))
    numbers, lines = [n for n, _ in numbered], [plain_characters(line) for _, line in numbered]
    if len(lines) > MAX_SHEET_LINES:
        raise InputError(f"the sheet is past the limit of {MAX_SHEET_LINES:,} lines")
    for number, line in zip(numbers, lines, strict=True):
        if len(line) > MAX_SHEET_LINE_LENGTH:
            limit = f"{MAX_SHEET_LINE_LENGTH:,} characters"
            raise InputError(f"line {number} of the sheet is past the limit of {limit}")
    separator = separator_of([_REMARK.split(_masked(line))[0] for line in lines])
    rows = rows_of(lines, separator, lambda cells: _is_header(_rejoined(cells, separator)))
    for place, cells, header in rows:
        names = [] if cells is header else _rejoined(header, separator)
        columns = zip(_rejoined(cells, separator), chain(names, repeat("")), strict=False)
        kept = [cell for cell, name in columns if not _OTHER_COLUMN.search(name)]
        yield from _algorithms_in(numbers[place - 1], kept)


def _is_header(cells: list[str]) -> bool:
    return (
        len(cells) > 1
        and any(_ALGORITHM_COLUMN.search(each) and not _OTHER_COLUMN.search(each) for each in cells)
        and not any(is_algorithm for _, is_algorithm in _fields(cells))
    )


def _masked(text: str) -> str:
    """With what is in brackets hidden, as the commas and colons there belong to the moves."""
    for _ in range(4):
        text = _IN_BRACKETS.sub(lambda inside: "_" * len(inside[0]), text)
    return text


def _rejoined(cells: list[str], separator: str) -> list[str]:
    """A separator within square brackets separates nothing, and nor does one in a remark."""
    if cells and re.match(r"\s*(?://|#\s*[^\s\d])", cells[0]):
        return [separator.join(cells)]
    joined: list[str] = []
    depth = 0
    for cell in cells:
        if depth > 0:
            joined[-1] += separator + cell
        else:
            joined.append(cell)
        depth = max(0, depth + cell.count("[") - cell.count("]"))
    is_list_of_moves = sum(bool(_MOVE.fullmatch(cell.strip())) for cell in joined) > _FEWEST_MOVES
    return [" ".join(joined)] if is_list_of_moves else joined


def _algorithms_in(line: int, cells: list[str]) -> list[SheetRow]:
    """One for each algorithm. A second with no words of its own is another for the same case."""
    rows: list[SheetRow] = []
    labels: list[str] = []
    for field, is_algorithm in _fields(cells):
        if not is_algorithm:
            labels.append(field)
        else:
            rows.append(
                SheetRow(line, labels[-_MOST_LABELS:] or (rows[-1].labels if rows else []), field)
            )
            labels = []
    labels = labels[:_MOST_LABELS]
    return [row._replace(last_words=labels) for row in rows] or [SheetRow(line, labels)]


def _fields(cells: list[str]) -> Iterator[tuple[str, bool]]:
    for line in (line for cell in cells for line in cell.splitlines()):
        text, *remark = _REMARK.split(line, maxsplit=1)
        start = 0
        for mark in _BETWEEN_FIELDS.finditer(f"{_masked(text)} :"):
            field = text[start : mark.start()].strip()
            if not (mark[0] == ":" and _is_set_up(field, text[mark.end() :], start == 0)):
                yield from _name_and_moves(field)
                start = mark.end()
        yield from ((each.strip(), False) for each in remark)


def _is_set_up(field: str, rest: str, is_first: bool) -> bool:
    """As in `x R2: [R U R', D2]`. A lone letter that opens the line names a case, as `F:` does."""
    is_a_name = is_first and len(field) == 1 and field.isupper()
    return (
        rest.lstrip().startswith("[")
        and all(map(_moves_in, field.split() or "?"))
        and not is_a_name
    )


def _name_and_moves(field: str) -> Iterator[tuple[str, bool]]:
    """Nothing but a space need stand between them, as in `F perm R' U' F' ...`."""
    words = field.split()
    named = 0
    while named < len(words) and _is_part_of_name(words, named):
        named += 1
    name, moves = " ".join(words[:named]), _NOTE.sub(_unless_moves, " ".join(words[named:]))
    if not _looks_like_moves(moves):
        name, moves = field, ""
    yield from ((text, text is moves) for text in (name, moves) if text)


def _unless_moves(note: re.Match[str]) -> str:
    return note[0] if all(map(_moves_in, note[0].split())) else ""


def _is_part_of_name(words: list[str], place: int) -> bool:
    before, after = words[place - 1] if place else "", "".join(words[place + 1 : place + 2])
    is_marked = before.upper() in ("PLL", "CMLL") or after.lower().startswith("perm")
    return not _moves_in(words[place]) or (is_marked and words[place].isalpha())


def _moves_in(word: str) -> int:
    """How many it is, if it is moves and brackets, or a run of moves with a slip in it."""
    is_a_word = word.isalpha() and len(word) > 2 and word[1:].islower()
    if is_a_word or word in _NAMES_LIKE_MOVES:
        return 0
    rest, count = _MOVE.subn("", word)
    strays = sum(character not in "()[]{},:;.*'0123456789" for character in rest)
    return count if not strays or ("'" in word and count > 4 * strays) else 0


def _looks_like_moves(text: str) -> bool:
    counts = [_moves_in(word) for word in text.split()]
    is_enough = sum(counts) >= _FEWEST_MOVES or counts == [1, 1]
    return is_enough and 2 * counts.count(0) <= len(counts)
