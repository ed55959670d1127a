"""An algorithm for the top layer, made ready for a solve, and what it does."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile

from untwist.cases.case_sets import case_set
from untwist.core.move_set import Moves
from untwist.notation.phases import Case
from untwist.solvers.speedcubing.hand_moves import (
    HOLDS,
    TOP_MOVES,
    Layout,
    Routine,
    are_home,
    pieces_in_slots,
    played,
    stickers_of,
    turns_of,
    undone,
)

BLOCKS = "DL FL BL DFL DLB DR FR BR DRF DBR"
#: The pieces that each step's algorithms must leave at home.
KEPT = {"OLL": f"{BLOCKS} DF DB", "PLL": f"{BLOCKS} DF DB", "CMLL": BLOCKS}
_ANGLES = turns_of("U y")
_FEWEST_FIRST = sorted(HOLDS.values(), key=len)


def routine_for(step: str, moves: Moves) -> Routine:
    """Without the turns that only set its angle, and with a rotation if it leaves the cube tilted.

    Roux's centres may be anywhere, so there it is the left block that must come back.
    """
    moves = [*dropwhile(_ANGLES.__contains__, moves)]
    while moves and moves[-1] in _ANGLES:
        moves.pop()
    anchor, carry = stickers_of("DL" if step == "CMLL" else "D"), played(moves)
    back = next(hold for hold in _FEWEST_FIRST if are_home(anchor, played(hold, carry)))
    return Routine.of([*moves, *back], follows_centres=step != "CMLL")


def _solved_by(routine: Routine) -> Layout:
    """The layout that it takes home, however it leaves the cube held."""
    return undone(routine.carry.translate(routine.names))


def displaced(step: str, routine: Routine) -> list[str]:
    """The pieces that it should have left at home, and does not."""
    layout = _solved_by(routine)
    return [piece for piece in KEPT[step].split() if not are_home(stickers_of(piece), layout)]


def case_solved_by(step: str, routine: Routine) -> Case | None:
    return case_set(step).case_of(pieces_in_slots(_solved_by(routine)))


def from_each_angle(step: str, routine: Routine) -> Iterator[tuple[bytes, Routine]]:
    """Each look of its case, and the algorithm with the turn of the top that comes before it."""
    for before in TOP_MOVES:
        whole = Routine.of(before + routine.moves, follows_centres=step != "CMLL")
        for after in TOP_MOVES:
            layout = played(after).translate(_solved_by(whole))
            yield case_set(step).look(pieces_in_slots(layout)), whole
