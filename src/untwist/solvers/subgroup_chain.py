"""Uniformly random states in a few given moves, written in those moves.

A shortest way to a random state of `R,U,F` is too far to search. So, as in Thistlethwaite's method,
it is solved in stages that each give up a move: first to a state that `R,U` can solve, then home.
The stages are found from the groups alone. What the fewer moves cannot change about a piece, its
place among some slots or its flip, makes a mask to search for. What no mask can show, such as the
order of the corners under `R,U`, is left to trying one solution after another.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

import numpy as np

from untwist.core.definition import Labels, Permutation
from untwist.core.group import Allowance, Group
from untwist.core.move_set import Moves, MoveSet, move_set_for
from untwist.core.puzzle import Puzzle, State
from untwist.errors import InputError
from untwist.notation.alg import Alg
from untwist.notation.moves import Move
from untwist.search.exact_goal import start_from
from untwist.search.general.kernel import DEEPEST
from untwist.search.general.space import leaders_of, space_for
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.general import GeneralProver
from untwist.solvers.solver import refuse_wrong_answer

#: Past this, finding the groups takes too long. A 5x5x5 has 150.
_MOST_POINTS = 160
#: A stage with this many cases is quick.
_SMALL = 200_000_000
_MOST_CASES = 20_000_000_000
#: How many solutions may have to be tried for each that leads on.
_MOST_UNSEEN = 1000
#: A search goes half way from each end, and stops where a half has this many sequences.
_MOST_SEQUENCES = 30_000_000


class _ChainLink:
    """One stage: from the group of `move_set` into that of `fewer`, or home if that is None."""

    def __init__(self, move_set: MoveSet, fewer: MoveSet | None) -> None:
        self.move_set = move_set
        self.points = np.arange(len(move_set.definition.solved), dtype=np.int64)
        self.next_group = fewer.group() if fewer else Group([self.points])
        self.mask = self._mask(fewer.permutations if fewer else self.points[None])

    def is_within(self, most_cases: int) -> bool:
        group = self.move_set.group()
        cases = group.order // self.next_group.order
        return cases <= most_cases and cases <= _MOST_UNSEEN * group.state_count(self.mask)

    def _mask(self, moves: Permutation) -> Labels:
        """Points that the moves can exchange get one label."""
        orbits = self.move_set.definition.orbits
        firsts = [np.full(orbit.size * orbit.orientations, orbit.first_point) for orbit in orbits]
        mask: Labels = (leaders_of(moves) - np.concatenate(firsts)).astype(np.int64)
        return mask

    def way_on(self, element: Permutation, budget: Budget, random: Random) -> Alg:
        """One of the shortest. The choice does not depend on the order that they are found in."""
        move_set, sequences = self.move_set, space_for(self.move_set, self.mask).sequences
        longest = 2 * max(n for n in range(DEEPEST // 2) if sequences(n) <= _MOST_SEQUENCES)
        tracker = Tracker(budget._replace(max_length=longest))
        start = start_from([self.mask[element]], self.mask, move_set)
        for level in GeneralProver().solutions(start, tracker):
            ways = sorted(tuple(way) for way in level if self._leads_on(element, way))
            budget.monitor.check()
            if ways:
                return move_set.written(random.choice(ways))
        raise _too_far(move_set)

    def _leads_on(self, element: Permutation, way: Moves) -> bool:
        for move in way:
            element = element[self.move_set.permutations[move]]
        return bool(self.next_group.connects(self.points[element], self.points))


def scrambles_in(move_set: MoveSet, budget: Budget, random: Random, style: Random) -> Iterator[Alg]:
    """Every state but the solved one is equally likely."""
    puzzle = move_set.definition
    if len(puzzle.solved) > _MOST_POINTS:
        raise InputError(f"the {puzzle.name} is too large for a random state in given moves")
    group = move_set.group(Allowance(budget.monitor.check))
    if not any(_is_scrambled(each, move_set) for each in move_set.permutations):
        raise InputError(f"the moves {_named(move_set)} do not scramble the {puzzle.name}")
    links = list(_links_from(move_set, Allowance(budget.monitor.check)))

    def scrambles() -> Iterator[Alg]:
        while True:
            if _is_scrambled(element := group.random_element(random), move_set):
                solution = Alg.of([], puzzle.notation)
                for link in links:
                    solution += link.way_on(puzzle.after(element, solution), budget, style)
                if (puzzle.after(element, solution) != group.identity).any():
                    refuse_wrong_answer(GeneralProver())
                yield solution.simplify().inverse()

    return scrambles()


def _is_scrambled(element: Permutation, move_set: MoveSet) -> bool:
    puzzle = move_set.definition
    return not State(Puzzle(puzzle), puzzle.solved[element]).is_solved()


def _links_from(given: MoveSet, allowance: Allowance) -> Iterator[_ChainLink]:
    """Each stage goes as far down the chain as a quick search can, and at least one step."""
    move_set: MoveSet | None = given
    below = [None, *_smaller_groups(given, allowance)]
    while move_set is not None:
        links = [_ChainLink(move_set, fewer) for fewer in below]
        link = next((each for each in links if each.is_within(_SMALL)), links[-1])
        if not link.is_within(_MOST_CASES):
            raise _too_far(given)
        yield link
        *below, move_set = below[: links.index(link) + 1]


def _smaller_groups(given: MoveSet, allowance: Allowance) -> Iterator[MoveSet]:
    """From the two moves that make the largest small group, adding the move that adds least."""

    def order(steps: Sequence[Move]) -> int:
        return move_set_for(given.definition, steps).group(allowance).order

    small = (pair for pair in combinations(given.generators, 2) if order(pair) <= _SMALL)
    steps: Sequence[Move] = max(small, key=order, default=given.generators[:1])
    while (size := order(steps)) < given.group().order:
        yield move_set_for(given.definition, steps)
        larger = ((*steps, step) for step in given.generators)
        steps = min((each for each in larger if order(each) > size), key=order)


def _too_far(move_set: MoveSet) -> InputError:
    return InputError(
        f"a random state of the moves {_named(move_set)} is too far from solved to be written in "
        "them. Sets of faces such as R,U or R,U,F work, and so do M,U and r,R,U"
    )


def _named(move_set: MoveSet) -> str:
    return ",".join(map(str, move_set.generators))
