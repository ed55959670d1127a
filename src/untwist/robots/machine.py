"""A robot as a state machine: every state that it can reach, and the actions that lead on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from untwist.errors import InputError
from untwist.limits import MAX_ROBOT_STATES

Value = str | int | bool
#: For some variables: the values for which it holds.
Condition = Mapping[str, Sequence[Value]]


class Variable(NamedTuple):
    values: Sequence[Value]
    start: Value
    ends: Sequence[Value]


class Surcharge(NamedTuple):
    cost: float
    when: Condition
    #: The names of which the action before must have one, or None for any.
    after: Sequence[str] | None


class Rule(NamedTuple):
    """One `[[action]]` of a file."""

    name: str
    moves: str
    cost: float
    when: Condition
    sets: Mapping[str, Value]
    adds: Mapping[str, int]
    extras: Sequence[Surcharge]


class Transition(NamedTuple):
    name: str
    #: In the robot's frame.
    moves: str
    cost: float
    to: int


class Machine(NamedTuple):
    """States are numbered from the start, which is 0."""

    description: str
    transitions: tuple[tuple[Transition, ...], ...]
    may_end: tuple[bool, ...]


def _holds(condition: Condition, values: Mapping[str, Value]) -> bool:
    return all(values[name] in allowed for name, allowed in condition.items())


def machine_of(description: str, variables: Mapping[str, Variable], rules: list[Rule]) -> Machine:
    """A state is each variable's value, and which of the lists in `after` name the last action."""
    lists = {tuple(extra.after) for rule in rules for extra in rule.extras if extra.after}
    memories = {
        rule.name: frozenset(names for names in lists if rule.name in names) for rule in rules
    }
    start = tuple(variable.start for variable in variables.values())
    states: list[tuple[tuple[Value, ...], frozenset[tuple[str, ...]]]] = [(start, frozenset())]
    numbers, transitions, may_end = {states[0]: 0}, [], []
    for own, memory in states:  # which grows as states are found
        values, leaving = dict(zip(variables, own, strict=True)), []
        for rule in rules:
            if (changed := _after(rule, values, variables)) is None:
                continue
            state = changed, memories[rule.name]
            if state not in numbers:
                numbers[state] = len(states)
                states.append(state)
            extras = [
                cost
                for cost, when, after in rule.extras
                if _holds(when, values) and (after is None or tuple(after) in memory)
            ]
            cost = round(rule.cost + sum(extras), 9)
            leaving.append(Transition(rule.name, rule.moves, cost, numbers[state]))
        if len(states) > MAX_ROBOT_STATES:
            raise InputError(f"it can reach more than the limit of {MAX_ROBOT_STATES} states")
        transitions.append(tuple(leaving))
        may_end.append(all(values[name] in each.ends for name, each in variables.items()))
    return Machine(description, tuple(transitions), tuple(may_end))


def _after(
    rule: Rule, values: Mapping[str, Value], variables: Mapping[str, Variable]
) -> tuple[Value, ...] | None:
    """None where the action is not allowed, or would take a variable past its stops."""
    if not _holds(rule.when, values):
        return None
    sums = {name: int(values[name]) + amount for name, amount in rule.adds.items()}
    if any(total not in variables[name].values for name, total in sums.items()):
        return None
    return tuple({**values, **rule.sets, **sums}.values())
