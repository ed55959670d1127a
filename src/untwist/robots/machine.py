"""A robot as a state machine: every state that it can reach, and the actions that lead on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.errors import InputError
from untwist.limits import MAX_ROBOT_STATES

Value = str | int | bool
#: For some variables: the values for which it holds.
Condition = Mapping[str, Sequence[Value]]


class Variable(NamedTuple):
    #: Each maps to itself.
    values: Mapping[Value, Value]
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


def machine_of(description: str, variables: Mapping[str, Variable], rules: list[Rule]) -> Machine:
    """A state is the place of each variable's value, and the action before where that matters."""
    places = {name: {v: n for n, v in enumerate(each.values)} for name, each in variables.items()}
    changes, memories = _changes(rules, places), _memories(rules)
    start = tuple(places[name][each.start] for name, each in variables.items())
    states, leads = [(start, "")], []
    numbers = {states[0]: 0}
    for own, _ in states:  # which grows as states are found
        changed, leading = changes[:, range(len(own)), own], {}
        for number in np.flatnonzero((changed >= 0).all(axis=1)).tolist():
            state = tuple(changed[number].tolist()), memories[rules[number].name]
            leading[number] = numbers.setdefault(state, len(states))
            if leading[number] == len(states):
                states.append(state)
        if len(states) > MAX_ROBOT_STATES:
            raise InputError(f"it can reach more than the limit of {MAX_ROBOT_STATES} states")
        leads.append(leading)

    columns = dict(zip(variables, np.array([own for own, _ in states]).T, strict=True))
    having = {name: {v: columns[name] == n for v, n in places[name].items()} for name in places}
    before = np.array([memory for _, memory in states], object)
    following = {name: before == memory for name, memory in memories.items()}

    def holds(when: Condition, after: Sequence[str] | None = None) -> NDArray[np.bool_]:
        """By state."""
        found = np.ones(len(states), bool)
        for name, allowed in when.items():
            found &= reduce(or_, map(having[name].__getitem__, allowed))
        return found & reduce(or_, map(following.__getitem__, after)) if after else found

    transitions: list[list[Transition]] = [[] for _ in states]
    for number, rule in enumerate(rules):
        extras = [extra.cost for extra in rule.extras]
        due = np.array([holds(when, after) for _, when, after in rule.extras], bool)
        for leaving, leading, paid in zip(
            transitions, leads, due.reshape(-1, len(states)).T.tolist(), strict=True
        ):
            if number in leading:
                cost = round(rule.cost + sum(compress(extras, paid)), 9)
                leaving.append(Transition(rule.name, rule.moves, cost, leading[number]))
    may_end = holds({name: each.ends for name, each in variables.items()})
    return Machine(description, tuple(map(tuple, transitions)), tuple(may_end.tolist()))


def _changes(rules: list[Rule], places: Mapping[str, Mapping[Value, int]]) -> NDArray[np.int16]:
    """By rule, variable and value: the value after it, or -1 if it is barred or passes a stop."""
    most = max(map(len, places.values()), default=0)
    changes = np.tile(np.arange(most, dtype=np.int16), (len(rules), len(places), 1))
    for rule, rows in zip(rules, changes, strict=True):
        for (name, place), row in zip(places.items(), rows, strict=True):
            if name in rule.sets:
                row[:] = place[rule.sets[name]]
            elif amount := rule.adds.get(name):
                row[: len(place)] = [place.get(int(value) + amount, -1) for value in place]
            if name in rule.when:
                allowed = [place[value] for value in rule.when[name]]
                row[np.bincount(allowed, minlength=most) == 0] = -1
    return changes


def _memories(rules: list[Rule]) -> dict[str, str]:
    """For each action, the first that is in the same `after` lists; or "" if it is in none."""
    lists: dict[str, list[int]] = {rule.name: [] for rule in rules}
    for number, extra in enumerate(extra for rule in rules for extra in rule.extras):
        for name in set(extra.after or ()):
            lists[name].append(number)
    firsts: dict[tuple[int, ...], str] = {(): ""}
    return {name: firsts.setdefault(tuple(own), name) for name, own in lists.items()}
