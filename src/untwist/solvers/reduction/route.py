"""A big cube's way through the stages, and on to another cube if that is the goal.

Centres of one colour are alike only on a solved cube, so a goal cannot simply be renamed as solved.
The way to it leads through the solved cube, and then along the goal's own solution backward.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from untwist.core.move_set import Moves
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.search.stages import Candidate, Candidates, phases_of, run_stages
from untwist.search.tracker import PhaseLength
from untwist.solvers.reduction.centre_tables import CENTRES
from untwist.solvers.reduction.moves import AXES, LayerMoves
from untwist.solvers.reduction.orbits import is_solved
from untwist.solvers.reduction.stages import stages_for, uses_centre_tables
from untwist.solvers.reduction.subgroups import five, four
from untwist.solvers.two_phase.search import load_two_phase

#: The sizes that have stages and tables of their own.
REDUCTIONS = {four.SIZE: four.REDUCTION, five.SIZE: five.REDUCTION}


class Route(NamedTuple):
    moves: Moves
    #: Its part as far as the solved cube, before any moves cancel with the rest.
    solving: Moves
    #: The phases of that part, if the stages have told them.
    phases: Sequence[PhaseLength] = ()


def get_ready(move_set: LayerMoves, scale: float, monitor: Monitor, threads: int | None) -> None:
    """Build the tables that a route will use, if they must be built."""
    load_two_phase(monitor, threads)
    if reduction := REDUCTIONS.get(move_set.size):
        reduction.load(monitor, threads)
    elif uses_centre_tables(move_set.size, scale):
        store.ensure(CENTRES, monitor, threads)


def route(
    move_set: LayerMoves,
    state: bytes,
    goal: bytes | None,
    scale: float,
    monitor: Monitor,
    may_build: bool = True,
) -> Route:
    reduction = REDUCTIONS.get(move_set.size)
    if reduction and not (may_build or store.is_installed(reduction.table)):
        reduction = None

    def solved(state: bytes) -> tuple[Moves, Sequence[PhaseLength]]:
        if is_solved(state):
            return [], ()
        if reduction and (found := reduction.solve(state, scale, monitor)):
            return found
        stages = stages_for(move_set, scale, monitor)
        return run_stages(stages, Candidates.of([Candidate(state)]), monitor)[0].moves, ()

    own, named = solved(state)
    if goal is None:
        return Route(own, own, named)
    goals, _ = solved(goal)
    rotation = rotations_to(move_set, move_set.after(goal, goals))[move_set.after(state, own)]
    return Route(move_set.cancelled([*own, *rotation, *move_set.undoing(goals)]), own, named)


def phases(
    move_set: LayerMoves, state: bytes, route: Route, has_goal: bool, monitor: Monitor
) -> list[PhaseLength]:
    def turned(state: bytes, move: int) -> bytes:
        monitor.check()  # on the largest cubes this takes seconds
        return move_set.after(state, [move])

    found = route.phases or phases_of(
        stages_for(move_set, 1, monitor), state, route.solving, turned
    )
    if not has_goal:
        return list(found)
    kept, done = [], 0
    for phase in found:
        end = done + phase.length
        if list(route.moves[:end]) != list(route.solving[:end]):
            break
        kept.append(phase)
        done = end
    return [*kept, to_the_goal(len(route.moves) - done)]


def to_the_goal(length: int) -> PhaseLength:
    return PhaseLength("To the goal", length, "it looks like the goal")


def rotations_to(move_set: LayerMoves, wanted: bytes) -> dict[bytes, Moves]:
    """Each way to hold a cube, and the moves from there to the way that it is wanted.

    Turning both halves of an even cube turns it over. An odd cube's centres hold it still.
    """
    if move_set.size % 2:
        return {wanted: []}
    half = move_set.size // 2
    rotations = [
        [move_set.wide(axis, half, quarters), move_set.wide(axis + AXES, half, -quarters)]
        for axis, quarters in product(range(AXES), (1, 2, 3))
    ]
    found: dict[bytes, Moves] = {wanted: []}
    for way in [*rotations, *(a + b for a, b in product(rotations, repeat=2))]:
        found.setdefault(move_set.after(wanted, move_set.undoing(way)), way)
    return found
