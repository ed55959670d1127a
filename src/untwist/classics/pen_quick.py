"""PenPuzzle of any size, a row at a time from the top.

The top row only needs one plate of each colour, and its order is then the goal of all the others.
A wrong plate is replaced by bringing the right colour to the row below, letting the wrong plate
down into the gap, and lifting the right one. Only the lower of two rows is ever rotated, so what
is done stays done. The bottom row has no row below it, and borrows plates from the one above.

Every such *advance* puts at least one more plate right, and there always is one, so the work ends.
Which to take first is left to a beam: of the ways to get so many plates right, the quickest go on.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from operator import attrgetter, eq
from typing import NamedTuple

from untwist.classics.pen_search import PenAction

GAP = "_"
Rows = tuple[str, ...]
UP, DOWN = -1, 1
# The beam's width times the advances that one way through the puzzle has to choose from.
_EFFORT = 16_000
_BY_TIME = attrgetter("seconds")


class PenPlan(NamedTuple):
    """The level and side of the plate to remove, and actions of one second each."""

    level: int
    side: int
    actions: list[PenAction]


def without(rows: Rows, level: int, side: int) -> Rows:
    return _with_plate(rows, level, side, GAP)


def gap_in(rows: Rows) -> tuple[int, int]:
    return divmod("".join(rows).index(GAP), len(rows[0]))


def played(rows: Rows, action: PenAction) -> Rows:
    if action.level is not None:
        turned = _turned(rows[action.level], action.step)
        return (*rows[: action.level], turned, *rows[action.level + 1 :])
    level, side = gap_in(rows)
    source = level + action.step
    return without(_with_plate(rows, level, side, rows[source][side]), source, side)


def _with_plate(rows: Rows, level: int, side: int, plate: str) -> Rows:
    row = rows[level]
    return (*rows[:level], row[:side] + plate + row[side + 1 :], *rows[level + 1 :])


def _turned(row: str, sides: int) -> str:
    cut = -sides % len(row)
    return row[cut:] + row[:cut]


def _short_way(turn: int, sides: int) -> int:
    return (turn + sides // 2) % sides - sides // 2


class _Way(NamedTuple):
    """A position, and how it was reached."""

    rows: Rows
    gap_level: int
    seconds: int = 0
    last: tuple[_Way, PenAction] | None = None

    @property
    def gap_side(self) -> int:
        return self.rows[self.gap_level].index(GAP)

    def rotated(self, level: int, turn: int) -> _Way:
        if not (turn := _short_way(turn, len(self.rows[0]))):
            return self
        action = PenAction(level, turn)
        return _Way(
            played(self.rows, action), self.gap_level, self.seconds + abs(turn), (self, action)
        )

    def gap_moved(self, step: int, side: int) -> _Way:
        """The gap changes places with the plate on this side of the next row up or down."""
        lower = max(self.gap_level, self.gap_level + step)
        lined_up, action = self.rotated(lower, (self.gap_side - side) * step), PenAction(None, step)
        rows = played(lined_up.rows, action)
        return _Way(rows, self.gap_level + step, lined_up.seconds + 1, (lined_up, action))

    def gap_moved_past(self, step: int, colour: str) -> _Way:
        """The gap goes up or down, but leaves the row there a plate of this colour."""
        row, side = self.rows[self.gap_level + step], self.gap_side
        is_in_the_way = row[side] == colour and row.count(colour) == 1
        return self.gap_moved(step, (side + is_in_the_way) % len(row))

    def lifted(self, colour: str) -> _Way:
        """The nearest plate of this colour in the row below the gap comes up."""
        row, gap = self.rows[self.gap_level + 1], self.gap_side
        sides = (side for side, plate in enumerate(row) if plate == colour)
        return self.gap_moved(DOWN, min(sides, key=lambda s: abs(_short_way(s - gap, len(row)))))

    def plan(self) -> PenPlan:
        way, backwards = self, []
        while way.last is not None:
            way, (level, step) = way.last
            backwards += [PenAction(level, 1 if step > 0 else -1)] * abs(step)
        return PenPlan(*gap_in(way.rows), backwards[::-1])


def quick_plan(rows: Rows) -> PenPlan:
    """The better of working from the top and from the bottom. There are two rows at least."""
    downwards, upwards = _quickest(rows).plan(), _quickest(rows[::-1]).plan()
    if len(downwards.actions) <= len(upwards.actions):
        return downwards
    bottom = len(rows) - 1
    actions = [
        PenAction(None, -step) if level is None else PenAction(bottom - level, step)
        for level, step in upwards.actions
    ]
    return PenPlan(bottom - upwards.level, upwards.side, actions)


def _quickest(rows: Rows) -> _Way:
    levels, sides = len(rows), len(rows[0])
    width, above_the_bottom = max(1, _EFFORT // (levels * sides**2)), (levels - 1) * sides
    by_progress: defaultdict[int, list[_Way]] = defaultdict(list)
    # From the bottom up, since ties go to the first, and a gap down there spoils no finished row.
    for level, side in product(reversed(range(levels)), range(sides)):
        start = _Way(without(rows, level, side), level)
        by_progress[_progress(start.rows)].append(start)
    for progress in range(above_the_bottom):
        for way in _best(by_progress.pop(progress, []), width):
            for advanced in _advances(way, progress // sides):
                by_progress[_progress(advanced.rows)].append(advanced)
    nearly_done = _best(by_progress[above_the_bottom], 2 * width)
    return min((_finished(way, turn) for way in nearly_done for turn in range(sides)), key=_BY_TIME)


def _best(ways: list[_Way], count: int) -> list[_Way]:
    distinct: dict[Rows, _Way] = {}
    for way in sorted(ways, key=_BY_TIME):
        distinct.setdefault(way.rows, way)
    return list(distinct.values())[:count]


def _progress(rows: Rows) -> int:
    """The plates that are right, down to the first unfinished row. The bottom is not counted."""
    top = rows[0]
    if (colours := len(set(top) - {GAP})) < len(top):
        return colours
    for level, row in enumerate(rows[:-1]):
        if row != top:
            return level * len(top) + _matches(row, top)
    return (len(rows) - 1) * len(top)


def _matches(row: str, top: str) -> int:
    return sum(map(eq, row, top))


def _advances(way: _Way, level: int) -> Iterator[_Way]:
    """The rows above `level` are finished."""
    top, row, below = way.rows[0], way.rows[level], set("".join(way.rows[level + 1 :])) - {GAP}
    if level == 0:
        spare = [side for side, plate in enumerate(top) if plate == GAP or top.count(plate) > 1]
        wanted = list(product(spare, sorted(below - set(top))))
    else:
        wanted = [(side, top[side]) for side in range(len(top)) if row[side] != top[side]]
        right = _matches(row, top)
        for turn in range(1, len(row)):
            if _matches(_turned(row, turn), top) > right:
                yield way.rotated(level, turn)
    for side, colour in wanted:
        if colour in below:
            yield _placed(way, colour, level, side)


def _placed(way: _Way, colour: str, level: int, side: int) -> _Way:
    way = _raised(way, colour, level + 1)
    if way.rows[level][side] != GAP:
        while way.gap_level != level + 1:
            way = way.gap_moved_past(DOWN if way.gap_level <= level else UP, colour)
        way = way.gap_moved(UP, side)
    return way.lifted(colour)


def _raised(way: _Way, colour: str, level: int) -> _Way:
    """With a plate of this colour in this row, brought from below if need be."""
    while colour not in way.rows[level]:
        source = next(n for n in range(level, len(way.rows)) if colour in way.rows[n])
        if way.gap_level == source - 1:
            way = way.lifted(colour)
        else:
            way = way.gap_moved_past(DOWN if way.gap_level < source else UP, colour)
    return way


def _finished(way: _Way, turn: int) -> _Way:
    """Sorts the bottom row into the top's order, as that would be after a rotation by `turn`."""
    top, bottom = way.rows[0], len(way.rows) - 1
    for colour in _sorting(way.rows[bottom], _turned(top, turn)):
        # A plate cannot move along its row, but its twin above can come down as it goes up.
        side = top.index(colour)
        way = way.rotated(bottom, side - way.gap_side)
        way = way.gap_moved(UP, side).gap_moved(DOWN, way.rows[bottom].index(colour))
    plate = way.rows[bottom].strip(GAP)[0]
    return way.rotated(bottom, top.index(plate) - way.rows[bottom].index(plate))


def _sorting(row: str, goal: str) -> Iterator[str]:
    """The plates that sort a row, if each in turn jumps into the gap."""
    while wrong := [p for p, wanted in zip(row, goal, strict=True) if p not in (wanted, GAP)]:
        wanted = goal[row.index(GAP)]
        plate = wanted if wanted in row else wrong[0]
        yield plate
        row = row.translate(str.maketrans(plate + GAP, GAP + plate))
