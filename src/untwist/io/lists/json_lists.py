"""The entries of a JSON file: one document, or one on each line."""

from __future__ import annotations

import json
from collections.abc import Iterator

from untwist.io.json_documents import json_refusal
from untwist.io.lists.json_cubes import CubeFinder
from untwist.io.lists.lines import Entry, ListOptions, is_nothing
from untwist.io.lists.row_puzzles import with_puzzle
from untwist.io.text_files import Lines
from untwist.notation.lazy_patterns import regex

JSON_START = regex(r"""\s*(?:\{\s*(?:"|$)|\[\s*(?:["{\]]|\[\s*["\[\d-]|$))""")
_CODE_FENCE = regex(r"(?m)^```.*")


def json_entries(lines: Lines, options: ListOptions) -> Iterator[Entry[str]]:
    finder = CubeFinder(options)
    is_first = True
    for line in lines:
        if is_nothing(line, options.notation):
            continue
        number = lines.number
        try:
            try:
                value = json.loads(line)
            except ValueError:
                if not is_first or _is_one_of_many(line, lines):
                    yield Entry(number, line.rstrip())
                    continue
                value = json.loads(line + _CODE_FENCE.sub("", lines.rest()))
            found = finder.cubes_in_document(value)
        except (ValueError, RecursionError) as error:
            raise json_refusal(error, number) from None
        finally:
            is_first = False
        for path, cube, puzzle, _ in found:
            entry = Entry(number, cube, path if len(found) > 1 else "")
            if isinstance(cube, str) and not cube.strip():
                entry = entry.refused("no scramble was recorded")
            yield from with_puzzle(entry, puzzle, options)


def _is_one_of_many(line: str, lines: Lines) -> bool:
    """Whether a first line that is not JSON stands alone, rather than opening a document."""
    if line.strip().startswith("[") or line.strip() == "{":
        return line.count("[") == line.count("]") > 0
    return next(lines.ahead(), "{").startswith("{") and not line.rstrip().endswith(("[", ",", ":"))
