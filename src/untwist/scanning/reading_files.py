"""Colour readings from a JSON or CSV file."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator

from untwist.reading.json_documents import json_value
from untwist.scanning.readings import (
    CHANNELS,
    HOLDERS,
    Found,
    Readings,
    Spot,
    collected,
    found_in,
    readings_of,
)

Cell = float | str

_COMMENT = re.compile(r"#(?![0-9a-fA-F]{6}\b)|sep=")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


def readings_in(text: str, size: int | None) -> Readings:
    if text.lstrip().startswith(("{", "[")):
        return readings_of(json_value(text), size)
    return collected(_in_table(text), size)


def _in_table(text: str) -> Iterator[Found]:
    header: list[str] = []
    for spot, cells in _rows(text):
        if names := _header(cells):
            header = names
        elif not header:
            yield from _without_header(cells, spot)
        elif any(cells[len(header) :]) or len(cells) < len(header) - header[::-1].count(""):
            raise spot.refusal(f"it has {len(cells)} cells, but the header has {len(header)}")
        else:
            fields = zip(header, cells, strict=False)
            record = {name: cell if name in HOLDERS else _value(cell) for name, cell in fields}
            yield from found_in(record, spot)


def _rows(text: str) -> Iterator[tuple[Spot, list[str]]]:
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if not _COMMENT.match(line)]
    # A comma comes last, since beside any other separator it is a decimal point.
    separator = next((s for s in "\t;," if any(s in line for _, line in lines)), " ")
    for number, line in lines:
        spot = Spot(f"line {number}")
        try:
            cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise spot.refusal(str(error)) from None
        if any(cells := [cell.strip() for cell in cells]):
            yield spot, cells


def _header(cells: list[str]) -> list[str]:
    names = [cell.lower() for cell in cells]
    has_channels = all(short in names or long in names for short, long in CHANNELS)
    return names if has_channels or set(names) & set(HOLDERS) else []


def _without_header(cells: list[str], spot: Spot) -> Iterator[Found]:
    """One reading or several, which a label may come before."""
    cells = [cell for cell in cells if cell]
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
    if not _DECIMAL.fullmatch(cell[:400]):
        return cell
    number = float(cell[:400].replace(",", "."))
    return int(number) if number.is_integer() else number
