"""A stage that is done by recognising a case and playing its algorithm: OLL, PLL or CMLL."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from untwist.cases.case_sets import TOP_CORNERS, TOP_EDGES, case_set
from untwist.core.move_set import Moves
from untwist.notation.phases import Phase
from untwist.search.stages import Stage, ranked
from untwist.solvers.speedcubing.algorithm import from_each_angle
from untwist.solvers.speedcubing.algorithm_sheets import algorithms_for
from untwist.solvers.speedcubing.hand_moves import (
    HAND_MOVES,
    HOME,
    TOP_MOVES,
    Layout,
    Routine,
    pieces_in_slots,
    played,
    undone,
)
from untwist.solvers.speedcubing.solver import Leg, effort

_LAST_TURNS = {undone(played(turn)): turn for turn in TOP_MOVES}


@lru_cache(maxsize=16)
def _by_look(step: str, sheet: str | None) -> dict[bytes, Routine]:
    routines = {case_set(step).look(pieces_in_slots(each)): Routine.of(()) for each in _LAST_TURNS}
    for case, routine in algorithms_for(sheet).items():
        if case.step == step:
            for look, whole in from_each_angle(step, routine):
                routines.setdefault(look, whole)
    return routines


def top_stage(step: str, achieved: str, sheet: str | None, hands_on: int = 1) -> Stage[Layout]:
    cases, routines = case_set(step), _by_look(step, sheet)

    def search(layouts: Sequence[Layout], _most: int) -> Iterator[tuple[int, Moves, Layout]]:
        for origin, layout in enumerate(layouts):
            routine = routines[cases.look(pieces_in_slots(layout))]
            if step == "PLL":
                yield origin, routine.moves + _LAST_TURNS[routine.on(layout)], HOME
            else:
                yield origin, routine.moves, routine.on(layout)

    def is_met(layout: Layout) -> bool:
        return cases.is_done(pieces_in_slots(layout))

    return Stage(step, achieved, range(len(HAND_MOVES)), is_met, ranked(search, effort), hands_on)


def top_phase(leg: Leg) -> Phase:
    """It has no case if the step was done already, which cubers call a skip."""
    step = leg.stage.name
    pieces = TOP_CORNERS if step == "CMLL" else (*TOP_CORNERS, *TOP_EDGES, "U")
    return leg.phase(" ".join(pieces), case_set(step).case_of(pieces_in_slots(leg.before)))
