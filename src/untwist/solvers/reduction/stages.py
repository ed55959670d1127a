"""The stages of a reduction, for each size of cube."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from untwist.core.move_set import Moves
from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS
from untwist.search.stages import Search, Stage, ranked
from untwist.solvers.reduction import centres as sorting
from untwist.solvers.reduction import commutators, finish, orbits
from untwist.solvers.reduction import edges as pairing
from untwist.solvers.reduction.moves import LayerMoves

Ways = Iterator[tuple[int, Moves, bytes]]
#: With so little effort the centres are not sorted first, and need no table.
HASTY = 1 / 16
#: With the usual effort.
_PAIRING_WIDTH, _SKELETON_NODES = 100, 200_000
#: The tries for each rectangle, times the cube's size, which is what one try costs.
_RECTANGLE_WORK = 200_000
#: By the size of the cube, or of as much of its middle as is sorted.
_SORTING_WIDTHS = {4: 300, 5: 1000, 6: 4000, 7: 3000, 8: 800, 9: 400, 10: 250}
_LARGEST_CORE = max(_SORTING_WIDTHS)
#: A wider beam would take more than about 500 MB.
_MOST_EFFORT_A_BEAM = 16
#: Past this size, the middle is too small a part to be worth sorting.
_LARGEST_SORTED = 16


def sorts_centres(layers: LayerMoves, effort: float) -> bool:
    return effort > HASTY and layers.size <= _LARGEST_SORTED


def stages_for(layers: LayerMoves, effort: float, monitor: Monitor) -> list[Stage[bytes]]:
    """`effort` is 1 as a rule, and the time that the stages take grows in step with it."""
    return [*_without_tables(layers, effort, monitor), _as_a_cube3(layers, effort, monitor)]


def _without_tables(layers: LayerMoves, effort: float, monitor: Monitor) -> list[Stage[bytes]]:
    def centres(state: bytes) -> Moves:
        moves, scheme = list[int](), tuple(range(6))
        if sorts_centres(layers, effort):
            core = min(layers.size, _LARGEST_CORE - layers.size % 2)
            width = ceil(min(effort, _MOST_EFFORT_A_BEAM) * _SORTING_WIDTHS[core])
            moves, scheme = sorting.sorted_centres(layers, state, core, width, monitor)
        moves += orbits.evening_out(layers, layers.after(state, moves))
        state, tries = (
            layers.after(state, moves),
            ceil(effort * _RECTANGLE_WORK / layers.size),
        )
        return [*moves, *commutators.solved_centres(layers, state, scheme, tries, monitor)]

    def edges(state: bytes) -> Moves:
        if orbits.is_reduced(state):
            return []
        width = ceil(min(effort, _MOST_EFFORT_A_BEAM) * _PAIRING_WIDTH)
        return pairing.paired(layers, state, width, monitor)

    every_move = range(len(layers.moves))
    return [
        Stage(
            "Centres",
            "each face's centre is one colour",
            every_move,
            orbits.has_solved_centres,
            _from_each(layers, centres),
        ),
        Stage(
            "Edges",
            "the edges are paired: it now turns like a 3x3x3",
            every_move,
            orbits.is_reduced,
            _from_each(layers, edges),
        ),
    ]


def _as_a_cube3(layers: LayerMoves, effort: float, monitor: Monitor) -> Stage[bytes]:
    def search(states: Sequence[bytes], _: int) -> Ways:
        nodes = ceil(effort * _SKELETON_NODES / len(states))
        return finish.finishes(layers, states, nodes, monitor)

    return Stage(
        *finish.IN_WORDS,
        range(len(FACE_TURNS)),
        finish.is_solved,
        ranked(search, cancelling=layers),
    )


def _from_each(layers: LayerMoves, way: Callable[[bytes], Moves]) -> Search[bytes]:
    def search(states: Sequence[bytes], _: int) -> Ways:
        for number, state in enumerate(states):
            moves = way(state)
            yield number, moves, layers.after(state, moves)

    return ranked(search, cancelling=layers)
