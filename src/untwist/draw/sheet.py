"""Pages to print: a solution with a picture for each move, or a list of scrambles."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from untwist.draw.shapes import Drawing, document, text

# Millimetres, on A4. A long solution makes the page longer.
_PAGE_WIDTH, _PAGE_HEIGHT, _EDGE, _HEADING = 210, 297, 12, 38
_COLUMNS, _ROW_HEIGHT, _SCALE = 5, 49, 20
_SCRAMBLE_HEIGHT, _SCRAMBLE_LETTERS, _LINE_HEIGHT, _NET_SCALE = 36, 54, 4.5, 10


class Tile(NamedTuple):
    drawing: Drawing
    title: str
    words: str


def sheet(title: str, moves: str, steps: Sequence[Tile]) -> str:
    column_width = (_PAGE_WIDTH - 2 * _EDGE) / _COLUMNS
    lines = textwrap.wrap(moves, 84)
    top = _HEADING + 5 * max(0, len(lines) - 1)
    advice = "Each picture shows the cube before its move. Two arrowheads mean a half turn."
    shapes = [text(line, (_EDGE, 31.5 + 5 * n), 3.8, "") for n, line in enumerate(lines)]
    for number, (drawing, heading, words) in enumerate(steps):
        row, column = divmod(number, _COLUMNS)
        middle, y = _EDGE + (column + 0.5) * column_width, top + row * _ROW_HEIGHT
        place = f"translate({middle - drawing.width * _SCALE / 2:.2f} {y}) scale({_SCALE})"
        y += round(drawing.height * _SCALE)
        shapes.append(f'<g transform="{place}">{drawing.shapes}</g>')
        shapes.append(
            text(heading, (middle, y + 4), 4.2, 'text-anchor="middle" font-weight="bold"')
        )
        for n, line in enumerate(textwrap.wrap(words, 25)):
            shapes.append(text(line, (middle, y + 7.8 + 3 * n), 2.5))
    return _page(title, advice, shapes, top + _ROW_HEIGHT * -(-len(steps) // _COLUMNS))


def scramble_list(title: str, advice: str, rows: Sequence[tuple[str, Drawing | None]]) -> str:
    """Each row is a scramble's moves, and the picture of what they make if there is one."""
    shapes, y, right = [], 29.0, _PAGE_WIDTH - _EDGE
    for number, (moves, drawing) in enumerate(rows, 1):
        lines = textwrap.wrap(moves, _SCRAMBLE_LETTERS if drawing else 74, break_on_hyphens=False)
        height = max(_SCRAMBLE_HEIGHT if drawing else 0, _LINE_HEIGHT * (len(lines) + 1))
        shapes.append(f'<path d="M{_EDGE} {y:.1f}H{right}" stroke="#999999" stroke-width="0.2"/>')
        baseline = y + (height - _LINE_HEIGHT * len(lines)) / 2 + 3.6
        shapes.append(text(f"{number}.", (_EDGE, baseline), 3.8, 'font-weight="bold"'))
        for n, line in enumerate(lines):
            at = _EDGE + 11, baseline + _LINE_HEIGHT * n
            shapes.append(text(line, at, 3.8, 'font-family="DejaVu Sans Mono, monospace"'))
        if drawing:
            left = right - drawing.width * _NET_SCALE
            top = y + (height - drawing.height * _NET_SCALE) / 2
            place = f"translate({left:.2f} {top:.2f}) scale({_NET_SCALE})"
            shapes.append(f'<g transform="{place}">{drawing.shapes}</g>')
        y += height
    return _page(title, advice, shapes, round(y))


def _page(title: str, advice: str, shapes: list[str], bottom: int) -> str:
    height = max(_PAGE_HEIGHT, bottom + _EDGE)
    heading = [
        f'<rect width="{_PAGE_WIDTH}" height="{height}" fill="#ffffff"/>',
        text(title, (_EDGE, 18), 6, 'font-weight="bold"'),
        text(advice, (_EDGE, 24.5), 3, 'fill="#555555"'),
    ]
    drawing = Drawing(_PAGE_WIDTH, height, "".join(heading + shapes))
    return document(drawing, f"{_PAGE_WIDTH}mm", f"{height}mm", title)
