"""The last step of reading a definition file, whichever its format."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from untwist.core.definition import Definition, Labels, Orbit, Permutation, order_of
from untwist.errors import InputError, errors_at
from untwist.io.formats.bandaging import Rules
from untwist.limits import MAX_PUZZLE_MOVES
from untwist.notation.lazy_patterns import regex
from untwist.notation.named import NamedNotation
from untwist.notation.parser import parse

_ROTATION = regex(r"[xyz][2']?|[A-Z_]+v")
_NAME = regex(r"""[^\s()\[\],:;|.#"/]{1,40}""")


def check_move_name(name: str, earlier: Sequence[str] | Mapping[str, object]) -> None:
    if not _NAME.fullmatch(name) or not name.isprintable():
        raise InputError(f"{name[:40]!r} cannot be a move's name: it could not be read back")
    if name in earlier:
        raise InputError(f"the move {name} is defined twice")
    if len(earlier) >= MAX_PUZZLE_MOVES:
        raise InputError(f"a puzzle may have at most {MAX_PUZZLE_MOVES} moves")


def assemble(
    name: str,
    orbits: Sequence[Orbit],
    solved: Labels,
    turns: dict[str, Permutation],
    derived: Mapping[str, tuple[str, str]],
    rules: Rules | None = None,
) -> Definition:
    """`derived` gives, for each move made of others, their text and its place in the file."""
    orders = {face: order_of(turn) for face, turn in turns.items()}
    notation = NamedNotation(name, orders, exact=True)
    draft = Definition(tuple(orbits), solved, notation, turns, ())
    names = [*turns, *derived]
    # Amounts cannot be reduced before a move's order is known, so these orders are too large to.
    loose = NamedNotation(name, dict.fromkeys(names, 10**30), exact=True)
    waiting = {}
    for face, (text, place) in derived.items():
        with errors_at(place):
            waiting[face] = parse(text, loose)
    if sum(map(len, waiting.values())) > 100 * MAX_PUZZLE_MOVES:
        raise InputError("the derived moves are too long")
    while waiting:
        ready = [face for face, moves in waiting.items() if all(m.face in turns for m in moves)]
        if not ready:
            face = next(iter(waiting))
            raise InputError(f"{derived[face][1]}: the move {face} is defined in terms of itself")
        for face in ready:
            turns[face] = draft.after(np.arange(len(solved)), waiting.pop(face)).astype(np.intp)
            orders[face] = order_of(turns[face])
    for face in names:
        others = NamedNotation(
            name, {n: order for n, order in orders.items() if n != face}, exact=True
        )
        power = others.whole_word(face)
        if power and str(power) == face and (draft.permutation(power) != turns[face]).any():
            raise InputError(
                f"the move {face} could not be told from a power of {power.face}: rename it"
            )
    usual, seen = [], set()
    for face in names:
        if not _ROTATION.fullmatch(face) and orders[face] > 1 and turns[face].tobytes() not in seen:
            usual.append(face)
            seen |= {turns[face].tobytes(), turns[face].argsort().tobytes()}
    if not usual:
        raise InputError("the puzzle has no moves")
    bandage = rules.bandage(orbits, solved, turns) if rules else None
    return Definition(tuple(orbits), solved, notation, turns, tuple(usual), bandage)
