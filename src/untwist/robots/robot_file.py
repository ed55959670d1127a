"""Reading a robot's TOML file. Every fault is named with its key."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NoReturn

from untwist.errors import InputError
from untwist.limits import MAX_ROBOT_ACTIONS, MAX_ROBOT_COST, MAX_ROBOT_STATES
from untwist.notation.alg import Alg
from untwist.robots.frames import AS_HELD, effect_of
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
_MOST_MOVES = 12
_KIND_WORDS = {str: "text", int: "a whole number", list: "a list", dict: "a table"}

Variables = Mapping[str, Variable]


class _Field:
    """A value, and the key that it was found at."""

    def __init__(self, value: Any, key: str = "") -> None:
        self.value, self.key = value, key

    def refuse(self, problem: str) -> NoReturn:
        raise InputError(f"{self.key[:80]} {problem}".strip())

    def must_be(self, wanted: str) -> NoReturn:
        self.refuse(f"must be {wanted}, not {self.value!r:.40}")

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

    def among(self, values: list[Value] | Mapping[str, object], what: str) -> Any:
        if not any(type(each) is type(self.value) and each == self.value for each in values):
            self.must_be(f"{what} ({', '.join(map(repr, values))[:120]})")
        return self.value

    def cost(self) -> float:
        if type(self.value) not in (int, float) or not 0 <= self.value <= MAX_ROBOT_COST:
            self.must_be(f"a number from 0 to {MAX_ROBOT_COST:,}")
        cost: float = self.value
        return cost


@lru_cache(maxsize=16)
def machine_in(text: str) -> Machine:
    try:
        top = _Field(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid TOML: {error}") from None
    if "version" in top.value and top.fields()["version"].of_kind(int) != VERSION:
        raise InputError(
            f"version is {top.value['version']}, and this release reads only {VERSION}"
        )
    fields = top.fields("version action", "description state")
    description = fields["description"].of_kind(str) if "description" in fields else ""
    variables = {name: _variable(field) for name, field in _named(fields, "state").items()}
    actions = [
        action.fields("name cost", "moves when set add extra")
        for action in fields["action"].items(MAX_ROBOT_ACTIONS)
    ]
    names = dict.fromkeys(_name(action["name"]) for action in actions)
    return machine_of(description, variables, [_rule(each, variables, names) for each in actions])


def _named(fields: Mapping[str, _Field], key: str) -> dict[str, _Field]:
    return fields[key].fields() if key in fields else {}


def _variable(table: _Field) -> Variable:
    fields, values = table.fields("values start", "end"), []
    for field in fields["values"].items(MAX_ROBOT_STATES):
        if type(field.value) not in (str, int, bool):
            field.must_be("text, a whole number, true or false")
        if field.value in values:
            field.refuse("repeats an earlier value")
        values.append(field.value)
    ends = fields["end"].one_or_more() if "end" in fields else []
    start, *wanted = (
        field.among(values, "one of its values") for field in (fields["start"], *ends)
    )
    return Variable(values, start, wanted or values)


def _name(field: _Field) -> str:
    name: str = field.of_kind(str)
    if name.split() != [name] or not name.isprintable():
        field.must_be("one word, as a solution's actions are printed with spaces between")
    return name


def _by_variable(
    fields: Mapping[str, _Field], key: str, variables: Variables
) -> Iterator[tuple[str, _Field, list[Value]]]:
    for name, field in _named(fields, key).items():
        if name not in variables:
            field.refuse(f"names no state; the states are {', '.join(variables) or 'none'}")
        yield name, field, list(variables[name].values)


def _condition(fields: Mapping[str, _Field], variables: Variables) -> Condition:
    return {
        name: [each.among(values, f"a value of {name}") for each in field.one_or_more()]
        for name, field, values in _by_variable(fields, "when", variables)
    }


def _moves(field: _Field) -> str:
    text = field.of_kind(str)
    try:
        moves = Alg(text, puzzle="3x3x3")
        if len(moves) > _MOST_MOVES:
            raise InputError(f"an action has at most {_MOST_MOVES} moves")
        effect_of(moves.sequence, AS_HELD, 3)
    except InputError as error:
        field.refuse(f"cannot be used: {error}")
    return str(moves)


def _rule(fields: Mapping[str, _Field], variables: Variables, names: Mapping[str, None]) -> Rule:
    sets = {
        name: field.among(values, f"a value of {name}")
        for name, field, values in _by_variable(fields, "set", variables)
    }
    adds = {}
    for name, field, values in _by_variable(fields, "add", variables):
        if name in sets or any(type(value) is not int for value in values):
            field.refuse("needs a state of whole numbers, which this action does not also set")
        adds[name] = field.of_kind(int)
    extras = []
    for extra in fields["extra"].one_or_more(MAX_ROBOT_ACTIONS) if "extra" in fields else ():
        own = extra.fields("cost", "when after")
        before = own["after"].one_or_more(MAX_ROBOT_ACTIONS) if "after" in own else []
        after = [each.among(names, "an action's name") for each in before]
        extras.append(Surcharge(own["cost"].cost(), _condition(own, variables), after or None))
    moves = _moves(fields["moves"]) if "moves" in fields else ""
    cost, when = fields["cost"].cost(), _condition(fields, variables)
    return Rule(fields["name"].value, moves, cost, when, sets, adds, extras)
