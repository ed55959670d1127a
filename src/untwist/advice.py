"""Messages that advise an option, which each front end spells in its own way.

    "these are several scrambles" + advice("; insist with {read_as}", read_as="moves")

reads `read_as="moves"` in Python and `--read-as moves` on the command line. A front end that lacks
the option leaves the whole clause out.
"""

from __future__ import annotations

from collections.abc import Callable
from logging import LogRecord
from os import PathLike
from string import Formatter
from typing import Any, NamedTuple

Json = dict[str, Any]
#: An option and its value, if it has one, as a front end writes them. None if it has no such thing.
Spelling = Callable[[str, object], str | None]


class Advice(NamedTuple):
    """The clause is always our own text, so its braces name options and nothing else."""

    clause: str
    values: dict[str, object]

    def worded(self, spell: Spelling) -> str:
        names = (name for _, name, _, _ in Formatter().parse(self.clause) if name)
        spelt = {name: spell(name, self.values.get(name)) for name in names}
        return "" if None in spelt.values() else self.clause.format_map(spelt)


class Message(str):
    """Text as Python users read it. `+` keeps its advice apart, and an f-string does not."""

    parts: list[str | Advice]

    def __new__(cls, *given: str | Advice) -> Message:
        parts = [part for each in given for part in _parts_of(each)]
        message = super().__new__(cls, _joined(parts, in_python))
        message.parts = parts
        return message

    def __add__(self, after: str) -> Message:
        return Message(self, after)

    def __radd__(self, before: str) -> Message:
        return Message(before, self)


def advice(clause: str, **values: object) -> Message:
    return Message(Advice(clause, values))


def worded(text: str, spell: Spelling) -> str:
    return _joined(_parts_of(text), spell)


def worded_record(record: Json, spell: Spelling) -> Json:
    """With the advice in its messages as one front end spells it, and its error on one line."""
    record = dict(record)
    if "error" in record:
        record["error"] = " ".join(worded(record["error"], spell).splitlines())
    if "notes" in record:
        record["notes"] = [words for note in record["notes"] if (words := worded(note, spell))]
    for key in record.keys() & {"problems", "repairs"}:
        record[key] = [each | {"message": worded(each["message"], spell)} for each in record[key]]
    return record


def note_of(record: LogRecord) -> str:
    """What was logged, with its advice still apart. Values fill only the text before the advice."""
    if not isinstance(record.msg, Message):
        return record.getMessage()
    first, *rest = record.msg.parts
    return Message(str(first) % record.args if record.args else first, *rest)


def without(option: str, text: str) -> Message:
    """With no clause that advises a value for this option."""
    return Message(*(p for p in _parts_of(text) if isinstance(p, str) or option not in p.values))


def advised_values(text: str) -> dict[str, object]:
    advised = (part for part in _parts_of(text) if isinstance(part, Advice))
    return {name: value for part in advised for name, value in part.values.items()}


def in_python(option: str, value: object) -> str | None:
    match option:
        case "file" | "column" | "output" | "count":
            return None
        case "scan":
            return "untwist.scan"
        case "build":
            return f'untwist.prepare("{value}")'
        case "niss":
            return 'Alg(moves, read_as="niss")'
        case "quick":
            return "steps(rows, quick=True)"
        case "goal_moves":
            return "goal=Alg(moves)"
    if isinstance(value, PathLike):
        return f'{option}=Path("{value}")'
    return f"{option}=" if value is None else f'{option}="{value}"'


def nowhere(option: str, value: object) -> None:
    """For a reader who can give no option."""


def _parts_of(text: str | Advice) -> list[str | Advice]:
    return text.parts if isinstance(text, Message) else [text]


def _joined(parts: list[str | Advice], spell: Spelling) -> str:
    return "".join(part if isinstance(part, str) else part.worded(spell) for part in parts)
