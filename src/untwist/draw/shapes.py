"""A cube's stickers as SVG shapes, in three views. A face is one unit wide."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from math import hypot, isqrt
from typing import NamedTuple

from untwist.draw.net import NET, printable
from untwist.notation.cubes import FACES, Block

Spot = tuple[float, float]
INK = "#16181d"


class Sticker(NamedTuple):
    #: As `#rrggbb`.
    fill: str
    label: str = ""


def dimmed(sticker: Sticker) -> Sticker:
    """Near to grey, with enough of its colour left to check the grip by."""
    fill = bytes(round(0.22 * value + 0.78 * 84) for value in bytes.fromhex(sticker.fill[1:]))
    return sticker._replace(fill=f"#{fill.hex()}")


class Panel(NamedTuple):
    """Where a face is drawn: its first corner, and the directions of its rows and columns."""

    corner: Spot
    across: Spot
    down: Spot

    def at(self, x: float, y: float) -> Spot:
        (cx, cy), (ax, ay), (dx, dy) = self
        return cx + x * ax + y * dx, cy + x * ay + y * dy

    def outline(self, left: float, top: float, right: float, bottom: float) -> str:
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        return points_text([self.at(x, y) for x, y in corners])


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: str


_MARGIN = 0.06
_THREE_FACES = {
    "U": Panel((0.48, _MARGIN), (0.94, 0.16), (-0.42, 0.36)),
    "F": Panel((_MARGIN, 0.42), (0.94, 0.16), (0, 0.96)),
    "R": Panel((1.0, 0.58), (0.42, -0.36), (0, 0.96)),
}
_RIM = 0.14
#: Each side's top row, lying around the up face.
_RIMS = {
    "F": Panel((0.22, 1.24), (1, 0), (0, _RIM)),
    "R": Panel((1.24, 1.22), (0, -1), (_RIM, 0)),
    "B": Panel((1.22, 0.2), (-1, 0), (0, -_RIM)),
    "L": Panel((0.2, 0.22), (0, 1), (-_RIM, 0)),
}


def points_text(points: Sequence[Spot]) -> str:
    return " ".join(f"{x:.4f},{y:.4f}" for x, y in points)


def text(content: str, at: Spot, size: float, extra: str = 'text-anchor="middle"') -> str:
    """Drawn at a usual font size and scaled down, since browsers round very small sizes."""
    place = f"translate({at[0]:.4f} {at[1]:.4f}) scale({size / 16:.5f})"
    return f'<text transform="{place}" font-size="16" {extra}>{escape(printable(content))}</text>'


def _face(
    stickers: Sequence[Sticker], face: str, panel: Panel, rows: int | None = None
) -> Iterator[str]:
    size = isqrt(len(stickers) // 6)
    rows = rows or size
    body = panel.outline(0, 0, 1, 1)
    yield f'<polygon points="{body}" fill="{INK}" stroke="{INK}" stroke-width="0.03"/>'
    gap = 0.05 / size
    for index in range(rows * size):
        fill, label = stickers[FACES.index(face) * size * size + index]
        row, column = divmod(index, size)
        inset = gap if rows == size else gap / _RIM
        box = (
            column / size + gap,
            row / rows + inset,
            (column + 1) / size - gap,
            (row + 1) / rows - inset,
        )
        yield f'<polygon points="{panel.outline(*box)}" fill="{fill}"/>'
        if label:
            x, y = panel.at((column + 0.5) / size, (row + 0.5) / rows)
            height = min(hypot(*panel.across) / size, hypot(*panel.down) / rows)
            height *= min(0.55, 1.3 / len(label))
            ink = INK if sum(bytes.fromhex(fill[1:])[:2]) > 230 else "#ffffff"
            yield text(label, (x, y + 0.36 * height), height, f'text-anchor="middle" fill="{ink}"')


def net(stickers: Sequence[Sticker]) -> Drawing:
    step = 1 + _MARGIN
    shapes = (
        shape
        for row, band in enumerate(NET)
        for column, face in enumerate(band)
        if face != " "
        for shape in _face(
            stickers, face, Panel((_MARGIN + column * step, _MARGIN + row * step), (1, 0), (0, 1))
        )
    )
    return Drawing(4 * step + _MARGIN, 3 * step + _MARGIN, "".join(shapes))


def three_faces(stickers: Sequence[Sticker]) -> Drawing:
    shapes = (
        shape for face, panel in _THREE_FACES.items() for shape in _face(stickers, face, panel)
    )
    return Drawing(1.48, 1.6, "".join(shapes))


def last_layer(stickers: Sequence[Sticker]) -> Drawing:
    top = _face(stickers, "U", Panel((0.22, 0.22), (1, 0), (0, 1)))
    rims = (
        shape for face, panel in _RIMS.items() for shape in _face(stickers, face, panel, rows=1)
    )
    return Drawing(1.44, 1.44, "".join([*top, *rims]))


PICTURE_VIEWS = {"net": net, "three-face": three_faces, "last-layer": last_layer}


def arrow(block: Block, amount: int, size: int) -> str:
    """Along the turning layers of `three_faces`, with two heads for a half turn."""
    depth = (block.first + block.last - 1) / (2 * size)
    # Where the layers cross a face that is in view, from the tail to the head of a clockwise turn.
    face, tail, head = {
        "R": ("F", (1 - depth, 0.92), (1 - depth, 0.06)),
        "L": ("F", (depth, 0.08), (depth, 0.94)),
        "U": ("F", (0.92, depth), (0.06, depth)),
        "D": ("F", (0.08, 1 - depth), (0.94, 1 - depth)),
        "F": ("U", (0.08, 1 - depth), (0.94, 1 - depth)),
        "B": ("U", (0.92, depth), (0.06, depth)),
    }[block.side]
    (x, y), (end_x, end_y) = (
        _THREE_FACES[face].at(*end) for end in ((head, tail) if amount < 0 else (tail, head))
    )
    length = hypot(end_x - x, end_y - y)
    along = (end_x - x) / length, (end_y - y) / length
    frame = Panel((end_x, end_y), (-along[0], -along[1]), (-along[1], along[0]))
    heads = abs(amount)
    side = [p for n in range(heads) for p in ((0.17 * n + 0.2, 0.115), (0.17 * n + 0.19, 0.035))]
    side.append((length, 0.035))
    outline = [(0.0, 0.0), *side, *((back, -out) for back, out in reversed(side))]
    points = points_text([frame.at(*point) for point in outline])
    style = f'fill="{INK}" stroke="#ffffff" stroke-width="0.05" paint-order="stroke"'
    return f'<polygon class="arrow" points="{points}" {style}/>'


def document(drawing: Drawing, width: str, height: str, title: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {drawing.width:g} {drawing.height:g}" stroke-linejoin="round" '
        f'font-family="DejaVu Sans, Arial, sans-serif">'
        f"<title>{escape(title)}</title>{drawing.shapes}</svg>\n"
    )
