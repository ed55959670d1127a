"""`cfop`: a cross, four corner-and-edge pairs, and the last layer in two algorithms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, starmap

from untwist.cases.case_sets import pair_cases
from untwist.core.move_set import Moves
from untwist.notation.phases import Phase
from untwist.search.stages import Candidate, Stage, ranked
from untwist.solvers.speedcubing.algorithm_sheets import check_sheet
from untwist.solvers.speedcubing.block_search import BlockSearch
from untwist.solvers.speedcubing.hand_moves import (
    ROTATIONS,
    Layout,
    Routine,
    are_home,
    holds_with_bottom,
    pieces_in_slots,
    turns_of,
)
from untwist.solvers.speedcubing.solver import (
    Leg,
    SpeedSolver,
    effort,
)
from untwist.solvers.speedcubing.spins import from_the_easiest_side
from untwist.solvers.speedcubing.top_stage import top_phase, top_stage
from untwist.solvers.speedcubing.triggers import (
    PAIR_PIECES,
    PAIRS,
    fewest_moves,
    pair_ways,
    slots_needed,
    unsolved_pairs,
)

Ways = Iterator[tuple[int, Moves, Layout]]

CROSS = BlockSearch("DF DR DB DL", "R U F D L B")
_WHY_NO_CASE = " (no named case, as a piece of it was in another slot)"
_CROSSES, _CANDIDATES = 8, 12
#: The moves that a pair takes as a rule, and how much its present distance says besides.
_USUAL_PAIR, _FORESIGHT = 7, 0.4


def _crosses(layouts: Sequence[Layout], most: int) -> Ways:
    for origin, moves, _ in CROSS.ways(layouts, most):
        way = Routine.of(from_the_easiest_side(moves))
        yield origin, way.moves, way.on(layouts[origin])


def _effort_with_outlook(candidate: Candidate[Layout]) -> float:
    """A pair that is in by luck saves a whole stage, and one that is near may save some of one."""
    pairs = unsolved_pairs(candidate.state)
    return effort(candidate) + sum(starmap(_outlook, pairs))


@cache
def _outlook(slot: str, pair: bytes) -> float:
    beyond_usual = fewest_moves(slot, pair) - _USUAL_PAIR
    return _USUAL_PAIR + _FORESIGHT * beyond_usual + _is_stuck(slot, pair)


def _is_stuck(slot: str, pair: bytes) -> bool:
    """With a piece in another slot, it is none of the 41 cases. People leave it for later."""
    return len(slots_needed(slot, pair)) > 1


def _pair_stage(number: int) -> Stage[Layout]:
    def is_met(layout: Layout) -> bool:
        return len(unsolved_pairs(layout)) <= len(PAIRS) - number

    def search(layouts: Sequence[Layout], _most: int) -> Ways:
        yield from ((origin, (), each) for origin, each in enumerate(layouts) if is_met(each))
        choices = [
            (origin, pair)
            for origin, layout in enumerate(layouts)
            if not is_met(layout)
            for pair in unsolved_pairs(layout)
        ]
        for origin, pair in [each for each in choices if not _is_stuck(*each[1])] or choices:
            yield from ((origin, way.moves, way.on(layouts[origin])) for way in pair_ways(*pair))

    achieved, moves = "the {pair} pair is in its slot{remark}", turns_of("R U L F y")
    return Stage(
        f"Pair {number}", achieved, moves, is_met, ranked(search, _effort_with_outlook), _CANDIDATES
    )


_TWO_LAYERS = [
    Stage(
        "Cross",
        "the {D} cross is on the bottom",
        CROSS.moves,
        CROSS.is_met,
        ranked(_crosses, _effort_with_outlook),
        _CROSSES,
    ),
    *map(_pair_stage, (1, 2, 3, 4)),
]


class CfopSolver(SpeedSolver):
    def __init__(self, sheet: str | None = None) -> None:
        check_sheet(sheet, ("OLL", "PLL"))
        self.stages = [
            *_TWO_LAYERS,
            top_stage("OLL", "the top face is all {U}", sheet, _CANDIDATES),
            top_stage("PLL", "the cube is solved", sheet),
        ]

    def holds(self, bottom: str) -> list[Moves]:
        return holds_with_bottom(bottom)[:1]

    def phases(self, legs: list[Leg]) -> Iterator[Phase]:
        yield legs[0].phase(f"{CROSS.pieces} D")
        yield from _pair_phases(legs[1:6])
        yield from map(top_phase, legs[5:])


def _pair_phases(legs: list[Leg]) -> Iterator[Phase]:
    """If two pairs go in at once, the second has a phase of no moves."""
    named: list[set[str]] = []
    for leg, following in pairwise(legs):
        solved = [slot for slot in PAIRS if are_home(PAIRS[slot], following.before)]
        fresh = [slot for slot in solved if {leg.colours[f] for f in slot} not in named]
        spun = Routine.of([move for move in leg.moves if move in ROTATIONS]).on(leg.before)
        slot = min(fresh, key=lambda slot: are_home(PAIRS[slot], spun))
        named.append({leg.colours[face] for face in slot})
        colours = " and ".join(leg.colours[face] for face in slot)
        case = pair_cases(slot).case_of(pieces_in_slots(spun))
        remark = _WHY_NO_CASE if leg.moves and case is None else ""
        yield leg.phase(PAIR_PIECES[slot], case, pair=colours, remark=remark)
