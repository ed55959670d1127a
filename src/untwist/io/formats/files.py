"""Puzzles and states from files, in whichever format."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Any

from untwist.core.definition import Definition
from untwist.core.puzzle import State
from untwist.errors import InputError, errors_at
from untwist.io.formats import kpuzzle, tws
from untwist.io.json_documents import json_value
from untwist.io.text_files import open_file, whole_text
from untwist.limits import MAX_DOCUMENT_LENGTH


def definition_in(path: Path) -> Definition:
    with open_file(path) as file, errors_at(path):
        return _definition(whole_text(file, MAX_DOCUMENT_LENGTH), path.name)


@lru_cache(maxsize=8)
def _definition(text: str, file_name: str) -> Definition:
    """Loading a file again gives the same object, so its tables are found again."""
    name = file_name.split(".")[0]
    if text.lstrip().startswith("{") or file_name.lower().endswith(".json"):
        return kpuzzle.read_definition(json_value(text), name)
    return tws.read_definition(text.splitlines(), name)


def state_of_pattern(pattern: Any, definition: Definition) -> State:
    return State(definition, kpuzzle.read_pattern(pattern, definition.orbits))


def states_in(path: Path, definition: Definition) -> list[State]:
    with open_file(path) as file, errors_at(path):
        text = whole_text(file, MAX_DOCUMENT_LENGTH)
        if text.lstrip().startswith("{"):
            return [state_of_pattern(json_value(text), definition)]
        states = []
        for _, labels in tws.read_scrambles(text.splitlines(), definition):
            if isinstance(labels, InputError):
                raise labels
            states.append(State(definition, labels))
        return states
