"""The entries of a JSON file: one document, or one on each line."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import islice

from untwist.errors import InputError
from untwist.io.lists.json_cubes import CubeFinder
from untwist.io.lists.lines import Entry, Lines, ListOptions, is_nothing
from untwist.io.lists.row_puzzles import with_puzzle
from untwist.io.not_cubes import json_fault
from untwist.limits import MAX_DOCUMENT_LENGTH
from untwist.notation.lazy_patterns import regex

JSON_START = regex(r"""\s*(?:\{\s*(?:"|$)|\[\s*(?:["{\]]|\[\s*["\[\d-]|$))""")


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
                value = json.loads(_rest_of_document(line, lines))
            found = finder.cubes_in_document(value)
        except json.JSONDecodeError as error:
            place = f"line {number + error.lineno - 1}, column {error.colno}"
            raise InputError(f"not valid JSON: {json_fault(error)}, at {place}") from None
        except (ValueError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "the JSON is too deep or too large"
            raise InputError(f"line {number}: {cause}") from None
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
    following = list(islice(lines, 1))
    lines.put_back(*following)
    return all(other.startswith("{") for other in following) and not line.rstrip().endswith(
        ("[", ",", ":")
    )


def _rest_of_document(line: str, lines: Lines) -> str:
    parts, length = [line], 0
    for part in lines:
        parts.append("\n" if part.startswith("```") else part)
        length += len(part)
        if length > MAX_DOCUMENT_LENGTH:
            raise InputError(f"a JSON document may have at most {MAX_DOCUMENT_LENGTH:,} characters")
    return "".join(parts)
