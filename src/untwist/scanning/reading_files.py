"""Colour readings from text: JSON, CSV, or values as Python prints them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from untwist.errors import InputError
from untwist.io.json_documents import json_value
from untwist.io.tables import SEPARATORS, cells_of, rows_of, separator_of
from untwist.limits import MAX_TITLE_LINES
from untwist.notation.cubes import FACES
from untwist.scanning.python_values import python_value
from untwist.scanning.readings import (
    CHANNELS,
    LABELS,
    VALUES,
    Found,
    Readings,
    Spot,
    collected,
    found_in,
    readings_of,
)

Cell = float | str | None

#: A colour in hex is no comment, nor is a spreadsheet's #N/A.
_COMMENT = re.compile(r"#(?![0-9a-fA-F]{6}\b|[A-Z/0]{3,}[!?,;\t])|sep=|```")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_NOTHING = ("", "null", "none", "nan")
#: The start of JSON or of a Python value, perhaps after a name and its colon or equals sign.
_LITERAL = re.compile(
    r"""(?:[\w ]+[:=])?\s*(?=[\[({]\s*(?:$|[-\d\[({'"]|null|None|[\w.]+\()|array\(|OrderedDict\()"""
)
#: As `print(face, readings)` gives.
_LABELLED = re.compile(r"(?!array)(\w+) *[:=]? *([\[(].*[\])]) *")


def readings_in(text: str, size: int | None) -> Readings:
    lines = [_without_comment(line) for line in text.splitlines()]
    title = _title_length(lines)
    for number, line in enumerate(text.splitlines()[:title], 1):
        if re.search(r"(?i)\b(?:BGR|HSV|HSL)\b", line):
            raise InputError(
                f"line {number}: the readings must be red, green and blue, in that order"
            )
    found = {n: each for n, line in enumerate(lines, 1) if (each := _LABELLED.fullmatch(line))}
    first = min(found, default=0)
    if len(found) >= len(FACES) and all(
        n in found for n, line in enumerate(lines, 1) if n > first and line.strip()
    ):
        return collected(_in_labelled_lines(found), size)
    body = [""] * title + lines[title:]  # so that messages count the lines as the file does
    if body[title:] and (start := _LITERAL.match(body[title])):
        body[title] = body[title][start.end() :]
        return readings_of(_parsed("\n".join(body)), size)
    return collected(_in_table(body), size)


def _without_comment(line: str) -> str:
    """NumPy's `savetxt` writes a header as a comment."""
    if not _COMMENT.match(line):
        return line
    words = re.findall(r"[^\s;,#]+", line)
    return line.lstrip("# ") if _are_field_names(words) else ""


def _in_labelled_lines(lines: dict[int, re.Match[str]]) -> Iterator[Found]:
    for number, line in lines.items():
        value = _parsed("\n" * (number - 1) + line[2])
        yield from found_in(value, Spot(f"line {number}").labelled(line[1]))


def _parsed(text: str) -> object:
    try:
        return json_value(text)
    except InputError as not_json:
        try:
            return python_value(text)
        except SyntaxError as error:
            if error.lineno is None or not re.search(r"['(]", text):
                raise not_json from None
            raise InputError(f"line {error.lineno}: not a Python value: {error.msg}") from None


def _title_length(lines: list[str]) -> int:
    """How many lines come before the readings and their header."""
    for number, line in enumerate(lines[:MAX_TITLE_LINES]):
        cells = cells_of(line, separator_of([line]))
        words = re.findall(r'[^\s;,"]+', line)
        if _is_header(cells) or _are_field_names(words):
            return number
        if _LITERAL.match(line) and line.rstrip()[-1] in "[]({}),.0123456789":
            return number
        if re.search(r"#[0-9a-fA-F]{6}\b", line) or _is_row(words):
            # An unknown header, such as H,S,V, must be refused and not passed over.
            before = re.findall(r"[^\t;,]+", lines[number - 1]) if number else []
            return number - (len(before) == len(words) > 2)
    return 0


def _are_field_names(words: list[str]) -> bool:
    known = {*VALUES, *LABELS, *(name for names in CHANNELS for name in names)}
    return _is_header(words) and 2 * sum(word.lower() in known for word in words) > len(words)


def _is_row(words: list[str]) -> bool:
    numbers = sum(bool(_DECIMAL.fullmatch(word[:400])) for word in words)
    return numbers >= 2 and 3 * numbers >= 2 * len(words)


def _in_table(lines: list[str]) -> Iterator[Found]:
    lines = [line.strip(" ") for line in lines]
    for line, cells, header in rows_of(lines, separator_of(lines, SEPARATORS + " "), _is_header):
        spot = Spot(f"line {line}")
        if cells is header or not any(cells):
            continue
        if not header or len(header) == 1 < len(cells):  # one word, like Colours, was a title
            yield from _without_header(cells, spot)
        elif any(cells[len(header) :]) or len(cells) < len(header) - header.count(""):
            raise spot.refusal(f"it has {len(cells)} cells, but the header has {len(header)}")
        else:
            fields = zip(map(str.lower, header), cells, strict=False)
            record = {
                name: (cell or None) if name in VALUES else _value(cell) for name, cell in fields
            }
            yield from found_in(record, spot)


def _is_header(cells: list[str]) -> bool:
    names = {cell.lower() for cell in cells}
    has_channels = all(short in names or long in names for short, long in CHANNELS)
    return has_channels or not names.isdisjoint(VALUES)


def _without_header(cells: list[str], spot: Spot) -> Iterator[Found]:
    """One reading or several, which a label may come before."""
    given, cells = len(cells), [cell for cell in cells if cell.lower() not in _NOTHING]
    if not cells or (len(cells) == 1 < given and not cells[0].startswith("#")):
        yield from found_in(None, spot.labelled(cells[0]) if cells else spot)
        return
    if all(cell.startswith("#") for cell in cells[1:]) and cells[-1].startswith("#"):
        values: list[Cell] = [cell for cell in cells if cell.startswith("#")]
    else:
        values = [_value(cell) for cell in cells[len(cells) % 3 :]]
    if not values or len(cells) - len(values) > 1:
        raise spot.refusal(
            f"expected red, green and blue, or a header that names them, not {cells!r:.60}"
        )
    yield from found_in(values, spot.labelled(cells[0]) if len(cells) > len(values) else spot)


def _value(cell: str) -> Cell:
    if cell.lower() in _NOTHING:
        return None
    if not _DECIMAL.fullmatch(cell[:400]):
        return cell
    number = float(cell[:400].replace(",", "."))
    return int(number) if number.is_integer() else number
