"""The cubes in a JSON file, which is one document or one on each line, and each one's puzzle."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from math import isqrt
from typing import Any, NamedTuple

from untwist.advice import advice
from untwist.errors import InputError
from untwist.io.json_documents import json_refusal
from untwist.io.lists.lines import Entry, ListOptions, is_nothing
from untwist.io.lists.row_puzzles import (
    PuzzleFields,
    RowPuzzle,
    cstimer_puzzle,
    may_name_puzzles,
    puzzle_named,
    with_puzzle,
)
from untwist.io.sniffing import (
    NAMES,
    has_named_faces,
    is_plainly_a_cube,
    is_solution,
    might_be_cube,
)
from untwist.io.stickers.arrays import CUBIE_ARRAYS
from untwist.io.stickers.symbols import UNSURE_SCAN
from untwist.io.text_files import Lines
from untwist.notation.catalogue import WCA_EVENTS
from untwist.notation.lazy_patterns import regex
from untwist.notation.repeated_notes import note

JSON_START = regex(r"""\s*(?:\{\s*(?:"|$)|\[\s*(?:["{\]]|\[\s*["\[\d-]|$))""")
_CODE_FENCE = regex(r"(?m)^```.*")
_LONGEST_SYMBOL = 6
# A "state" is as often part of an address, so it must show what it holds.
_CUBE_FIELD = regex(
    rf"(?i)(?:{'|'.join(name for name in NAMES if name != 'state')})s?[ _#]*[0-9]*\Z"
)
_SESSION = regex(r"session([0-9]+)")

_SEE_COLUMN = advice("; see {column}")


def json_entries(lines: Lines, options: ListOptions) -> Iterator[Entry[str]]:
    finder = _CubeFinder(options)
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


class Found(NamedTuple):
    path: str
    cube: str | InputError
    puzzle: RowPuzzle | None
    #: The document's form shows that a cube belongs here, whatever the text looks like.
    is_expected: bool = False


class _CubeFinder:
    def __init__(self, options: ListOptions) -> None:
        self.notation = options.notation
        self.column = options.column
        #: Fields that plainly hold a cube in some record, and are so trusted in the others.
        self.cube_fields: set[str] = set()
        self.puzzle_fields = PuzzleFields()

    def cubes_in_document(self, document: Any) -> list[Found]:
        fields = list(_text_fields(document))
        has_scrambles = any(key.lower() == NAMES[0] for key, _ in fields)
        for key, text in fields:
            is_candidate = not has_scrambles or any(name in key.lower() for name in NAMES)
            is_open = is_candidate and key not in self.cube_fields
            if is_open and is_plainly_a_cube(text, self.notation):
                self.cube_fields.add(key)
        return list(self._cubes_in(document, "", None))

    def _cubes_in(self, value: Any, path: str, puzzle: RowPuzzle | None) -> Iterator[Found]:
        if isinstance(value, dict):
            yield from self._in_object(value, path, self._puzzle_of(value, puzzle))
        elif isinstance(value, list) and _is_timer_solve(value):
            yield Found(path, value[1], puzzle, is_expected=True)
        elif isinstance(value, list) and not _is_one_cube(value):
            for index, item in enumerate(value):
                yield from self._cubes_in(item, f"{path}[{index}]", puzzle)
        elif isinstance(value, list):
            yield Found(path, json.dumps(value, ensure_ascii=False), puzzle)
        elif isinstance(value, str):
            yield Found(path, value, puzzle)
        else:
            yield Found(path, InputError(f"{json.dumps(value)} is not a cube"), puzzle)

    def _puzzle_of(self, value: dict[str, Any], inherited: RowPuzzle | None) -> RowPuzzle | None:
        # In the WCA's competition format an event is an object with an id and rounds.
        if "rounds" in value and str(value.get("id")) in WCA_EVENTS:
            return puzzle_named(str(value["id"]))
        fields = []
        for key in filter(may_name_puzzles, value):
            item = value[key]
            if isinstance(item, str) and (
                puzzle_named(item) or not might_be_cube(item, self.notation)
            ):
                fields.append((key, item))
            # A number is an event's id, but under other names it may just count the records.
            elif isinstance(item, int | float) and key.lower().startswith("event"):
                fields.append((key, str(item)))
        own = self.puzzle_fields.puzzle_in(fields)
        if not (own and own.is_certain):
            return inherited or own
        # A multi-blind attempt's sheet may name the scrambler that it shares with other events.
        return inherited if inherited and inherited == own._replace(is_several=True) else own

    def _in_object(self, value: dict[str, Any], path: str, puzzle: RowPuzzle | None) -> list[Found]:
        if value.get("sure") is False:
            return [Found(path, InputError(UNSURE_SCAN), puzzle, is_expected=True)]
        has_cubie_arrays = all(isinstance(value.get(name), list) for name in CUBIE_ARRAYS)
        if self.column is None and (has_named_faces(value) or has_cubie_arrays):
            return [Found(path, json.dumps(value, ensure_ascii=False), puzzle, is_expected=True)]
        sessions = _session_puzzles(value)
        by_key = {}
        for key, item in value.items():
            item = _decoded(item) if _SESSION.fullmatch(key) else item
            if found := self._in_field(key, item, f"{path}.{key}", sessions.get(key, puzzle)):
                by_key[key] = found
        keys = self._likeliest(value, list(by_key))
        if keys:
            return [found._replace(is_expected=True) for key in keys for found in by_key[key]]
        if not (path or value):
            return []
        for key in value:  # a record whose cube is missing or spoilt
            if key.lower() in NAMES and self.column is None:
                cubes = self._cubes_in(value[key], f"{path}.{key}", puzzle)
                return [found._replace(is_expected=key.lower() == NAMES[0]) for found in cubes]
        fields = ", ".join(list(value)[:20]) or "none"
        problem = f"no field is known to hold a cube ({fields})" + _SEE_COLUMN
        return [Found(path, InputError(problem), puzzle)]

    def _in_field(self, key: str, item: Any, path: str, puzzle: RowPuzzle | None) -> list[Found]:
        """The field's cubes, or none if it holds other things."""
        if self.column is not None and key.lower() == self.column.lower():
            return list(self._cubes_in(item, path, puzzle))
        if isinstance(item, str) and self.column is None:
            is_trusted = key in self.cube_fields or _CUBE_FIELD.search(key)
            is_cube = is_trusted and might_be_cube(item, self.notation)
            return [Found(path, item, puzzle)] if is_cube else []
        if not isinstance(item, list | dict) or key == "properties":
            return []
        found = list(self._cubes_in(item, path, puzzle))
        holds_cubes = _CUBE_FIELD.search(key) or any(map(self._is_cube, found))
        return found if holds_cubes else []

    def _is_cube(self, found: Found) -> bool:
        return found.is_expected or (
            isinstance(found.cube, str) and is_plainly_a_cube(found.cube, self.notation)
        )

    def _likeliest(self, value: dict[str, Any], keys: list[str]) -> list[str]:
        """The fields with the likeliest name, or else all that hold cubes."""
        if self.column is not None:
            return [key for key in keys if key.lower() == self.column.lower()] or keys
        keys = [key for key in keys if not (is_solution(key) and isinstance(value[key], str))]
        for name in NAMES:
            if named := [key for key in keys if name in key.lower()]:
                return named
        if any(key.lower() == NAMES[0] for key in value):
            return []  # no other field stands in for a missing scramble
        keys = [key for key in keys if not is_solution(key)] or keys
        if any(isinstance(value[key], str) for key in keys):
            self._note_short_moves({key: value[key] for key in value if key not in keys})
        return keys

    def _note_short_moves(self, others: dict[str, Any]) -> None:
        for key, item in others.items():
            if isinstance(item, str) and might_be_cube(item, self.notation):
                note("Passed over the field %r (%r)" + _SEE_COLUMN + ".", key[:40], item[:40])


def _text_fields(value: Any) -> Iterator[tuple[str, str]]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            for key, item in value.items():
                if isinstance(item, str):
                    yield key, item
                elif key != "properties":
                    waiting.append(item)


def _decoded(value: Any) -> Any:
    """csTimer keeps some parts of its export as JSON within a string."""
    if isinstance(value, str):
        with suppress(ValueError):
            return json.loads(value)
    return value


def _object_at(value: Any, key: str) -> dict[str, Any]:
    inner = _decoded(value.get(key))
    return inner if isinstance(inner, dict) else {}


def _session_puzzles(export: dict[str, Any]) -> dict[str, RowPuzzle | None]:
    """The puzzle of each session of a csTimer export, by the session's key."""
    sessions = _object_at(_object_at(export, "properties"), "sessionData")
    puzzles = {}
    for number in sessions:
        session = _object_at(sessions, number)
        # Older exports call it "scr", and none says so where it is the 3x3x3.
        scramble_type = _object_at(session, "opt").get("scrType") or session.get("scr") or "333"
        puzzles[f"session{number}"] = cstimer_puzzle(str(scramble_type))
    return puzzles


def _is_timer_solve(value: list[Any]) -> bool:
    """csTimer saves a solve as `[[penalty, time], scramble, comment, date]`."""
    return len(value) > 2 and isinstance(value[0], list) and isinstance(value[1], str)


def _are_colour_readings(value: list[Any]) -> bool:
    """Three numbers for each sticker, which reading the cube will explain."""
    is_cubes_count = len(value) > 6 and len(value) == 6 * isqrt(len(value) // 6) ** 2
    return is_cubes_count and all(
        isinstance(part, list) and len(part) == 3 and isinstance(part[1], int | float)
        for part in value
    )


def _is_one_cube(value: list[Any]) -> bool:
    """A list of stickers, of faces or of single moves, as against a list of cubes."""
    leaves = value
    if len(value) == 6 and all(isinstance(face, str) and len(face) == 9 for face in value):
        return " " not in "".join(value)
    for _ in range(2):
        if _are_colour_readings(leaves):
            return True
        if len(value) == 6 and all(isinstance(part, list) for part in leaves):
            leaves = [leaf for part in leaves for leaf in part]
    if leaves is not value and len(set(map(str, leaves))) > 7:
        return False
    return any(leaf != "" for leaf in leaves) and all(
        isinstance(leaf, int | float)
        or (isinstance(leaf, str) and len(leaf) <= _LONGEST_SYMBOL and " " not in leaf)
        for leaf in leaves
    )
