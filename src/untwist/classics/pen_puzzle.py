"""PenPuzzle as users write it, and its solutions as steps in words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from untwist.classics import pen_search
from untwist.classics.pen_search import Action, Positions
from untwist.errors import InputError
from untwist.limits import MAX_PEN_POSITIONS
from untwist.notation import pasted

GAP = "_"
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
        plates, _ = _read(puzzle)
        return 0 if _is_solved(plates) else pen_search.meet(plates).seconds

    def steps(self, puzzle: str | Iterable[str]) -> PenSolution:
        """A solution that takes the least time."""
        plates, letters = _read(puzzle)
        starts = pen_search.with_each_plate_removed(plates)
        route = [] if _is_solved(plates) else pen_search.meet(plates).route(plates.shape)
        choice = pen_search.keys_of(starts).tolist().index(route[0]) if route else 0
        position = starts[choice : choice + 1]
        row, side = divmod(choice, plates.shape[1])
        text = f"Remove the {letters[plates[row, side]]} in row {row + 1}, side {side + 1}"
        removal = PenStep("remove", row, side, None, text, _drawn(position, letters))
        moves = []
        for key in route[1:]:
            action = next(
                action
                for action in pen_search.actions(len(plates))
                if pen_search.keys_of(pen_search.after(position, action))[0] == key
            )
            moves.append(_step(position, action, letters))
            position = pen_search.after(position, action)
        return PenSolution(_drawn(plates[None], letters), removal, tuple(moves))


def search_size(puzzle: str | Iterable[str]) -> int:
    """The positions that a search may have to visit."""
    levels, sides = _read(puzzle)[0].shape
    return pen_search.position_count(sides, levels)


def _is_solved(plates: Positions) -> bool:
    return bool((plates == plates[0]).all())


def _drawn(position: Positions, letters: str) -> tuple[str, ...]:
    return tuple("".join(letters[plate] for plate in row) for row in position[0])


def _step(position: Positions, action: Action, letters: str) -> PenStep:
    moved = pen_search.after(position, action)
    rows = _drawn(moved, letters)
    if action.level is not None:
        direction = "right" if action.step > 0 else "left"
        text = f"Rotate row {action.level + 1} {direction}"
        return PenStep("rotate", action.level, None, direction, text, rows)
    row, side = (int(place[0]) for place in pen_search.gaps(moved))
    direction = "up" if action.step > 0 else "down"
    text = (
        f"Shift the {letters[position[0, row, side]]} in row {row + 1}, side {side + 1} {direction}"
    )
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


def _read(puzzle: str | Iterable[str]) -> tuple[Positions, str]:
    """The plates as numbers from 1, and the letter for each number."""
    rows = _rows_of(puzzle)
    sides, levels = len(rows[0]), len(rows)
    counts = Counter("".join(rows))
    if wrong := [f"{colour} has {n}" for colour, n in sorted(counts.items()) if n != levels]:
        raise InputError(
            f"{sides} sides and {levels} rows need {sides} colours with {levels} plates each, "
            f"but {', '.join(wrong)}"
        )
    if (
        sides * levels > _MOST_PLATES
        or pen_search.position_count(sides, levels) > MAX_PEN_POSITIONS
    ):
        raise InputError(
            f"a puzzle of {sides} sides and {levels} rows is too large: the limit is "
            f"{MAX_PEN_POSITIONS:,} positions, which keeps the search within 1 GB of memory"
        )
    letters = GAP + "".join(sorted(counts))
    return np.array([[letters.index(plate) for plate in row] for row in rows], np.uint8), letters
