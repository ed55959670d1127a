"""Reading a robot's TOML file. Every fault is named with its key."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from untwist.cube.orientations import UNROTATED
from untwist.errors import InputError
from untwist.limits import (
    MAX_ROBOT_ACTIONS,
    MAX_ROBOT_COST,
    MAX_ROBOT_STATES,
    MAX_ROBOT_VARIABLES,
    MAX_TEXT_LENGTH,
)
from untwist.notation.alg import Alg
from untwist.robots.frames import effect_of
from untwist.robots.machine import (
    Condition,
    Machine,
    Rule,
    Surcharge,
    Value,
    Variable,
    machine_of,
)

VERSION = 1
_MOST_MOVES, _LONGEST_SEPARATOR, _MOST_KEY_PARTS = 12, 8, 8
# tomllib's time and memory grow as the square of a dotted key's parts. Ours have four at most.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?m)(?:^[ \t]*+\[*+|[{{,])(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS}}}")
_KIND_WORDS = {str: "text", int: "a whole number", list: "a list", dict: "a table"}

Variables = Mapping[str, Variable]


class RobotFile(NamedTuple):
    machine: Machine
    held: str
    separator: str


class _Field:
    """A value, and the key that it was found at."""

    def __init__(self, value: Any, key: str = "") -> None:
        self.value, self.key = value, key
        if type(value) is int and value.bit_length() > 64:  # Python will not even print the largest
            self.refuse("is too large a number")

    def refuse(self, problem: str) -> NoReturn:
        raise InputError(f"{self.key[:80]} {problem}".strip())

    def must_be(self, wanted: str) -> NoReturn:
        is_nested = isinstance(self.value, list | dict)
        found = _KIND_WORDS[type(self.value)] if is_nested else repr(self.value)
        self.refuse(f"must be {wanted}, not {found:.40}")

    def of_kind(self, kind: type) -> Any:
        return self.value if type(self.value) is kind else self.must_be(_KIND_WORDS[kind])

    def fields(self, required: str = "", optional: str | None = None) -> dict[str, _Field]:
        """A table's. With no `optional` names, it may have any."""
        prefix = f"{self.key}." if self.key else ""
        found = {name: _Field(value, prefix + name) for name, value in self.of_kind(dict).items()}
        known = f"{required} {optional}".split()
        for name, field in found.items() if optional is not None else ():
            if name not in known:
                field.refuse(f"is not a key here; the keys are {', '.join(known)}")
        for name in required.split():
            if name not in found:
                _Field(None, prefix + name).refuse("is missing")
        return found

    def items(self, most: int) -> list[_Field]:
        """A list's, counted from 1."""
        if not 0 < len(self.of_kind(list)) <= most:
            self.refuse(f"must have from 1 to {most} items, not {len(self.value)}")
        return [_Field(value, f"{self.key}[{n}]") for n, value in enumerate(self.value, 1)]

    def one_or_more(self, most: int = MAX_ROBOT_STATES) -> list[_Field]:
        return self.items(most) if isinstance(self.value, list) else [self]

    def among(self, values: Mapping[Any, Value], what: str) -> Any:
        """Each of the `values` maps to itself, since 1 and true are the same key."""
        kind = type(self.value)
        if kind not in (str, int, bool) or type(values.get(self.value)) is not kind:
            self.must_be(f"{what} ({', '.join(map(repr, values))[:120]})")
        return self.value

    def cost(self) -> float:
        if type(self.value) not in (int, float) or not 0 <= self.value <= MAX_ROBOT_COST:
            self.must_be(f"a number from 0 to {MAX_ROBOT_COST:,}")
        cost: float = self.value
        return cost

    def moves(self, read: Callable[[str], str]) -> str:
        text = self.of_kind(str)
        try:
            return read(text)
        except InputError as error:
            self.refuse(f"cannot be used: {error}")


def _toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"it is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.end()) + 1
        raise InputError(f"line {line} has a dotted key of more than {_MOST_KEY_PARTS} parts")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("its lists or tables are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not valid TOML: {str(error)[-200:]}") from None


@lru_cache(maxsize=16)
def read_robot(text: str) -> RobotFile:
    top = _Field(_toml(text))
    if "version" in top.value and top.fields()["version"].of_kind(int) != VERSION:
        raise InputError(
            f"version is {top.value['version']}, and this release reads only {VERSION}"
        )
    fields = top.fields("version action", "description held separator state")
    description = fields["description"].of_kind(str) if "description" in fields else ""
    held = fields["held"].moves(rotation_text) if "held" in fields else ""
    separator = fields["separator"].of_kind(str) if "separator" in fields else " "
    if len(separator) > _LONGEST_SEPARATOR or not separator.isprintable():
        fields["separator"].must_be(f"up to {_LONGEST_SEPARATOR} printable characters")
    if len(states := _named(fields, "state")) > MAX_ROBOT_VARIABLES:
        fields["state"].refuse(f"may have {MAX_ROBOT_VARIABLES} names, not {len(states)}")
    variables = {name: _variable(field) for name, field in states.items()}
    actions = [
        action.fields("name cost", "moves when set add extra")
        for action in fields["action"].items(MAX_ROBOT_ACTIONS)
    ]
    names = {name: name for name in (_name(action["name"]) for action in actions)}
    rules = [_rule(each, variables, names) for each in actions]
    return RobotFile(machine_of(description, variables, rules), held, separator)


def _named(fields: Mapping[str, _Field], key: str) -> dict[str, _Field]:
    return fields[key].fields() if key in fields else {}


def _variable(table: _Field) -> Variable:
    fields, values = table.fields("values start", "end"), dict[Value, Value]()
    for field in fields["values"].items(MAX_ROBOT_STATES):
        if type(field.value) not in (str, int, bool):
            field.must_be("text, a whole number, true or false")
        if field.value in values:
            field.refuse("repeats an earlier value")
        values[field.value] = field.value
    ends = fields["end"].one_or_more() if "end" in fields else []
    start, *wanted = (
        field.among(values, "one of its values") for field in (fields["start"], *ends)
    )
    return Variable(values, start, wanted or list(values))


def _name(field: _Field) -> str:
    name: str = field.of_kind(str)
    if name.split() != [name] or not name.isprintable():
        field.must_be("one word")
    return name


def _by_variable(
    fields: Mapping[str, _Field], key: str, variables: Variables
) -> Iterator[tuple[str, _Field, Mapping[Value, Value]]]:
    for name, field in _named(fields, key).items():
        if name not in variables:
            field.refuse(f"names no state; the states are {', '.join(variables) or 'none':.120}")
        yield name, field, variables[name].values


def _condition(fields: Mapping[str, _Field], variables: Variables) -> Condition:
    return {
        name: [each.among(values, f"a value of {name}") for each in field.one_or_more()]
        for name, field, values in _by_variable(fields, "when", variables)
    }


def _few_moves(text: str) -> Alg:
    if re.search(r"(?<![0-9])0+(?![0-9])", text):  # it could hide millions of moves in each action
        raise InputError("it makes a move 0 times")
    moves = Alg(text, puzzle="3x3x3")
    if len(moves) > _MOST_MOVES:
        raise InputError(f"it has more than {_MOST_MOVES} moves")
    return moves


def rotation_text(text: str) -> str:
    moves = _few_moves(text)
    if turn := next((move for move in moves if move.face not in ("x", "y", "z")), None):
        raise InputError(f"it turns the whole cube, with x, y and z, so it cannot have {turn}")
    return str(moves)


def _action_text(text: str) -> str:
    moves = _few_moves(text)
    effect_of(moves.sequence, UNROTATED, 3)
    return str(moves)


def _rule(fields: Mapping[str, _Field], variables: Variables, names: Mapping[str, str]) -> Rule:
    sets = {
        name: field.among(values, f"a value of {name}")
        for name, field, values in _by_variable(fields, "set", variables)
    }
    adds = {}
    for name, field, values in _by_variable(fields, "add", variables):
        if name in sets or set(map(type, values)) != {int}:
            field.refuse("needs a state of whole numbers, which this action does not also set")
        adds[name] = field.of_kind(int)
    extras = []
    for extra in fields["extra"].one_or_more(MAX_ROBOT_ACTIONS) if "extra" in fields else ():
        own = extra.fields("cost", "when after")
        before = own["after"].one_or_more(MAX_ROBOT_ACTIONS) if "after" in own else []
        after = [each.among(names, "an action's name") for each in before]
        extras.append(Surcharge(own["cost"].cost(), _condition(own, variables), after or None))
    moves = fields["moves"].moves(_action_text) if "moves" in fields else ""
    cost, when = fields["cost"].cost(), _condition(fields, variables)
    return Rule(fields["name"].value, moves, cost, when, sets, adds, extras)
