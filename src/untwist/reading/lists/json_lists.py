"""The cubes in a JSON document: a list, records with a named field, or csTimer's export."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from untwist.errors import InputError
from untwist.limits import MAX_DOCUMENT_LENGTH
from untwist.notation.moves import Dialect
from untwist.reading.likeness import NAMES, has_named_faces, might_be_cube
from untwist.reading.lists.lines import Entry, Lines, is_nothing

#: A path in the document, and the cube's text there.
Found = tuple[str, str | InputError]

JSON_START = re.compile(r"""\s*(?:\{\s*(?:"|$)|\[\s*(?:["{\]]|\[\s*["\[\d]|$))""")
_LONGEST_SYMBOL = 6


class _Finder(NamedTuple):
    dialect: Dialect
    column: str | None

    def cubes_in(self, value: Any, path: str = "") -> Iterator[Found]:
        if isinstance(value, dict):
            yield from self._in_object(value, path)
        elif isinstance(value, list) and _is_timer_solve(value):
            yield path, value[1]
        elif isinstance(value, list) and not _is_one_cube(value):
            for index, item in enumerate(value):
                yield from self.cubes_in(item, f"{path}[{index}]")
        elif isinstance(value, list | str):
            yield path, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        else:
            yield path, InputError(f"{json.dumps(value)} is not a cube")

    def _in_object(self, value: dict[str, Any], path: str) -> list[Found]:
        if self.column is None and has_named_faces(value):
            return [(path, json.dumps(value, ensure_ascii=False))]
        found = [f for key in self._keys(value) for f in self.cubes_in(value[key], f"{path}.{key}")]
        if found or not (path or value):
            return found
        fields = ", ".join(list(value)[:20]) or "none"
        return [(path, InputError(f"no field is known to hold a cube ({fields}); see --column"))]

    def _keys(self, value: dict[str, Any]) -> list[str]:
        """The fields with the likeliest name, or else all that could hold cubes."""
        holders = [k for k, v in value.items() if isinstance(v, list | dict) and k != "properties"]
        if self.column is not None:
            return [key for key in value if key.lower() == self.column.lower()] or holders
        texts = [
            k for k, v in value.items() if isinstance(v, str) and might_be_cube(v, self.dialect)
        ]
        candidates = {*holders, *texts}
        likely = [key for key in value if key in candidates]
        for name in NAMES:
            if named := [key for key in likely if name in key.lower()]:
                return named
        return likely or [key for key in value if key.lower() in NAMES][:1]


def _is_timer_solve(value: list[Any]) -> bool:
    """csTimer saves a solve as `[[penalty, time], scramble, comment, date]`."""
    return len(value) > 2 and isinstance(value[0], list) and isinstance(value[1], str)


def _is_one_cube(value: list[Any]) -> bool:
    """A list of stickers, of faces or of single moves, as against a list of cubes."""
    leaves = value
    if len(value) == 6 and all(isinstance(face, str) and len(face) == 9 for face in value):
        return " " not in "".join(value)
    for _ in range(2):
        if len(value) == 6 and all(isinstance(part, list) for part in leaves):
            leaves = [leaf for part in leaves for leaf in part]
    if leaves is not value and len(set(map(str, leaves))) > 7:
        return False
    return bool(leaves) and all(
        isinstance(leaf, int)
        or (isinstance(leaf, str) and len(leaf) <= _LONGEST_SYMBOL and " " not in leaf)
        for leaf in leaves
    )


def json_entries(lines: Lines, dialect: Dialect, column: str | None) -> Iterator[Entry[str]]:
    """One document, or one on each line."""
    finder = _Finder(dialect, column)
    is_first = True
    for line in lines:
        if is_nothing(line, dialect):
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
            found = list(finder.cubes_in(value))
        except json.JSONDecodeError as error:
            raise InputError(
                f"line {number + error.lineno - 1}: not valid JSON: {error.msg}"
            ) from None
        except (ValueError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "the JSON is too deep or too large"
            raise InputError(f"line {number}: {cause}") from None
        finally:
            is_first = False
        yield from (Entry(number, cube, path if len(found) > 1 else "") for path, cube in found)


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
