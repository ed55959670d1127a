"""PenPuzzle as users write it, and its solutions as steps in words."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from untwist.advice import advice
from untwist.classics import pen_search
from untwist.classics.pen_quick import GAP, PenPlan, Rows, gap_in, played, quick_plan, without
from untwist.classics.pen_search import PenAction, Positions
from untwist.errors import InputError
from untwist.limits import MAX_PEN_POSITIONS, MAX_PEN_ROWS
from untwist.notation import pasted

log = logging.getLogger("untwist")

_MOST_PLATES = 64


class PenStep(NamedTuple):
    """One action, and the puzzle after it with `_` for the gap. Rows and sides count from 0.

    `action` is `remove` or `shift` for the plate at `row` and `side`, or `rotate` for a whole row.
    `direction` is `left`, `right`, `up` or `down` as the rows are written.
    """

    action: str
    row: int
    side: int | None
    direction: str | None
    text: str
    rows: tuple[str, ...]


class PenSolution(NamedTuple):
    """The puzzle, the plate to remove, which takes no time, and the moves of a second each."""

    rows: tuple[str, ...]
    removal: PenStep
    moves: tuple[PenStep, ...]

    @property
    def seconds(self) -> int:
        return len(self.moves)

    def to_dict(self, is_quick: bool) -> dict[str, object]:
        return {
            "seconds": self.seconds,
            "optimal": not (is_quick and self.seconds),
            "rows": self.rows,
            "removal": self.removal._asdict(),
            "moves": [step._asdict() for step in self.moves],
        }

    def __str__(self) -> str:
        titles = [self.removal.text, *(f"{n}. {s.text}" for n, s in enumerate(self.moves, 1))]
        drawings = ("\n    ".join(step.rows) for step in (self.removal, *self.moves))
        return "\n".join(
            f"{title}\n    {rows}" for title, rows in zip(titles, drawings, strict=True)
        )


class PenPuzzle:
    """Rows are the levels, each a letter for every side: `["ABA", "BCC"]` or `'{"ABA", "BCC"}'`."""

    def solve(self, puzzle: str | Iterable[str]) -> int:
        """The least time in seconds, over every choice of plate to remove."""
        plates = _for_the_search(_read(puzzle))
        return 0 if _is_solved(plates) else pen_search.meet(plates).seconds

    def steps(self, puzzle: str | Iterable[str], *, quick: bool = False) -> PenSolution:
        """A solution that takes the least time.

        With `quick`, a solution of any size up to 26 by 26, whose time may not be the least.
        """
        rows = _read(puzzle)
        row, side, actions = _any_plan(rows) if quick else _shortest_plan(_for_the_search(rows))
        text = f"Remove the {rows[row][side]} in row {row + 1}, side {side + 1}"
        steps = [PenStep("remove", row, side, None, text, without(rows, row, side))]
        for action in actions:
            steps.append(_step(steps[-1].rows, action))
        return PenSolution(rows, steps[0], tuple(steps[1:]))


def is_within(puzzle: str | Iterable[str], positions: int) -> bool:
    """Whether the search for the least time would visit no more than so many positions."""
    rows = _read(puzzle)
    sides, levels = len(rows[0]), len(rows)
    return sides * levels <= _MOST_PLATES and pen_search.position_count(sides, levels) <= positions


def _is_solved(plates: Positions) -> bool:
    return bool((plates == plates[0]).all())


def _shortest_plan(plates: Positions) -> PenPlan:
    if _is_solved(plates):
        return PenPlan(0, 0, [])
    starts = pen_search.with_each_plate_removed(plates)
    first, *route = pen_search.meet(plates).route(plates.shape)
    choice = pen_search.keys_of(starts).tolist().index(first)
    position, actions = starts[choice : choice + 1], []
    for key in route:
        action = next(
            action
            for action in pen_search.actions(len(plates))
            if pen_search.keys_of(pen_search.after(position, action))[0] == key
        )
        actions.append(action)
        position = pen_search.after(position, action)
    level, side = divmod(choice, plates.shape[1])
    return PenPlan(level, side, actions)


def _any_plan(rows: Rows) -> PenPlan:
    if len(set(rows)) == 1:
        return PenPlan(0, 0, [])
    _check_height(rows)
    log.info("This is a quick solution, so its time may not be the least.")
    return quick_plan(rows)


def _step(before: Rows, action: PenAction) -> PenStep:
    rows = played(before, action)
    if action.level is not None:
        direction = "right" if action.step > 0 else "left"
        text = f"Rotate row {action.level + 1} {direction}"
        return PenStep("rotate", action.level, None, direction, text, rows)
    row, side = gap_in(rows)
    direction = "up" if action.step > 0 else "down"
    text = f"Shift the {before[row][side]} in row {row + 1}, side {side + 1} {direction}"
    return PenStep("shift", row, side, direction, text, rows)


def _rows_of(puzzle: str | Iterable[str]) -> list[str]:
    if isinstance(puzzle, str):
        pasted.check_length(puzzle)
        puzzle = re.findall(r"""[^\s,;/{}\[\]()"']+""", pasted.plain_characters(puzzle))
    if isinstance(puzzle, set | frozenset):
        raise InputError("a Python set has no order: give the rows as a list, or in quotes")
    rows = list(puzzle) if isinstance(puzzle, Iterable) else [puzzle]
    if not rows or not all(isinstance(row, str) for row in rows):
        raise InputError('a PenPuzzle is rows of letters, as in {"ABA", "BCC"}')
    rows = [row.strip() for row in rows]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if not (row.isascii() and row.isalpha()):
            raise InputError(f"row {number} ({row[:30]!r}) must be letters from A to Z")
        if len(row) != width:
            raise InputError(
                f"row {number} ({row[:30]!r}) has {len(row)} plates; others have {width}"
            )
    return [row.upper() for row in rows]


def _read(puzzle: str | Iterable[str]) -> Rows:
    rows = _rows_of(puzzle)
    sides, levels = len(rows[0]), len(rows)
    counts = Counter("".join(rows))
    if wrong := [f"{colour} has {n}" for colour, n in sorted(counts.items()) if n != levels]:
        raise InputError(
            f"{sides} sides and {levels} rows need {sides} colours with {levels} plates each, "
            f"but {', '.join(wrong)}"
        )
    return tuple(rows)


def _check_height(rows: Rows) -> None:
    if len(rows) > MAX_PEN_ROWS:
        raise InputError(f"a puzzle of {len(rows):,} rows is too large: the most is {MAX_PEN_ROWS}")


def _for_the_search(rows: Rows) -> Positions:
    """The plates as numbers from 1."""
    if not is_within(rows, MAX_PEN_POSITIONS):
        _check_height(rows)
        raise InputError(
            f"a puzzle of {len(rows[0])} sides and {len(rows)} rows is too large to find the "
            f"least time: the limit is {MAX_PEN_POSITIONS:,} positions, which keeps the search "
            "within 1 GB of memory"
            + advice(". {quick} solves it in a time that may not be the least", quick=True)
        )
    letters = GAP + "".join(sorted(set("".join(rows))))
    return np.array([[letters.index(plate) for plate in row] for row in rows], np.uint8)
