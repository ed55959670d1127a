"""A sheet that is a web page, or Markdown with HTML in it, as the lines that a reader sees."""

from __future__ import annotations

import re
from html.parser import HTMLParser

_BLOCKS = frozenset(("p", "div", "li", "dt", "dd", "br", "pre", *(f"h{n}" for n in range(1, 7))))
_CELLS, _UNSEEN = ("td", "th"), ("script", "style", "title")


def is_html(text: str) -> bool:
    """As against `<R,U>` in a label."""
    return bool(re.search(rf"(?i)</?(?:{'|'.join(_BLOCKS)}|t[dr]|span|code)[\s/>]", text))


def html_lines(text: str) -> list[tuple[int, str]]:
    """Each with its line in the source. A table's row is one line, with tabs between its cells."""
    page = _SeenText()
    page.feed(text)
    page.close()
    return [(number, "".join(parts)) for number, parts in page.lines]


class _SeenText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, list[str]]] = []
        self.is_line_open = self.is_in_row = self.is_unseen = False

    def add(self, text: str, lines_down: int = 0) -> None:
        if not self.is_line_open and (text.strip() or text == "\t"):
            self.lines.append((self.getpos()[0] + lines_down, []))
            self.is_line_open = True
        if self.is_line_open:
            self.lines[-1][1].append(text)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.is_unseen = tag in _UNSEEN
        if tag in _CELLS:
            self.add("\t")
            self.is_in_row = True

    def handle_endtag(self, tag: str) -> None:
        self.is_unseen = False
        if tag in _BLOCKS and self.is_in_row:
            self.add(" / ")  # as between a cell's several algorithms
        elif tag in _BLOCKS or tag in ("tr", "table"):
            self.is_line_open = self.is_in_row = False

    def handle_data(self, data: str) -> None:
        if self.is_unseen:
            return
        if self.is_in_row:
            self.add(re.sub(r"\s+", " ", data))
            return
        for lines_down, line in enumerate(data.split("\n")):
            self.is_line_open &= not lines_down
            self.add(line, lines_down)
