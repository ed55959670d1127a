"""Uniformly random states in a few given moves, written in those moves.

A random state of `R,U,F` is too far for an optimal search. So, as in Thistlethwaite's method, it is
solved in stages down a chain of subgroups: first into the group of `R,U`, and then home. The chain
is found from the groups alone. What a subgroup cannot change about a piece, its place among some
slots or its orientation, makes a mask to search for. What no mask can show, such as the order of
the corners under `R,U`, is left to testing one solution after another.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, repeat
from random import Random

import numpy as np

from untwist.core.definition import Labels, Permutation
from untwist.core.group import Allowance, Group
from untwist.core.move_set import Moves, MoveSet, move_set_for
from untwist.core.puzzle import State
from untwist.errors import InputError
from untwist.notation.alg import Alg
from untwist.notation.moves import Move
from untwist.search.exact_goal import start_from
from untwist.search.general.general_search import solutions_by_length
from untwist.search.general.kernel import DEEPEST
from untwist.search.general.space import leaders_of, space_for
from untwist.search.stages import Candidate, Candidates, Stage, ranked, run_stages
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.general import GeneralProver
from untwist.solvers.solver import refuse_wrong_answer

#: Past this, finding the groups takes too long. A 5x5x5 has 150.
_MOST_POINTS = 160
#: A stage with this many cosets is quick.
_FEW_COSETS = 200_000_000
_MOST_COSETS = 20_000_000_000
#: How many cosets may look alike under the mask.
_MOST_ALIKE = 1000
#: A search goes half way from each end, and stops where a half has this many sequences.
_MOST_SEQUENCES = 30_000_000

_Paths = Iterator[tuple[int, Moves, Permutation]]


class _IntoSubgroup:
    """From the group of `move_set` into that of `subgroup`, or home if that is None."""

    def __init__(self, move_set: MoveSet, subgroup: MoveSet | None) -> None:
        self.move_set, self.identity = move_set, move_set.group().identity.astype(np.int64)
        self.goal = subgroup.group() if subgroup else Group([self.identity])
        # Points that the subgroup can exchange get one label.
        leaders = leaders_of(subgroup.permutations if subgroup else self.identity[None])
        self.mask: Labels = leaders.astype(np.int64)
        for orbit in move_set.definition.orbits:
            self.mask[orbit.points] -= orbit.first_point

    def is_within(self, most_cosets: int) -> bool:
        group = self.move_set.group()
        cosets = group.order // self.goal.order
        return cosets <= most_cosets and cosets <= _MOST_ALIKE * group.state_count(self.mask)

    def is_met(self, element: Permutation) -> bool:
        return bool(self.goal.connects(self.identity[element], self.identity))

    def shortest(self, element: Permutation, budget: Budget) -> list[Moves]:
        """All the shortest solutions, in an order that does not depend on the threads."""
        move_set, sequences = self.move_set, space_for(self.move_set, self.mask).sequences
        longest = 2 * max(n for n in range(DEEPEST // 2) if sequences(n) <= _MOST_SEQUENCES)
        tracker = Tracker(budget._replace(max_length=longest))
        start = start_from([self.mask[element]], self.mask, move_set)
        for level in solutions_by_length(start, tracker):
            found = [moves for moves in level if self.is_met(_after(element, moves, move_set))]
            budget.monitor.check()
            if found:
                return sorted(found, key=tuple)
        raise _too_far(move_set)

    def stage(self, whole: MoveSet, budget: Budget, random: Random) -> Stage[Permutation]:
        """It takes a shortest solution at random. Its moves are numbered as in `whole`."""
        numbers = [whole.numbers[move] for move in self.move_set.moves]

        def paths(elements: Sequence[Permutation], _most: int) -> _Paths:
            for parent, element in enumerate(elements):
                moves = [numbers[move] for move in random.choice(self.shortest(element, budget))]
                yield parent, moves, _after(element, moves, whole)

        search = ranked(paths, cancelling=whole)
        return Stage(_named(self.move_set), "", numbers, self.is_met, search)


def scrambles_in(move_set: MoveSet, budget: Budget, random: Random, style: Random) -> Iterator[Alg]:
    """Every state but the solved one is equally likely."""
    puzzle, allowance = move_set.definition, Allowance(budget.monitor.check)
    if len(puzzle.solved) > _MOST_POINTS:
        raise InputError(f"the {puzzle.name} is too large for a random state in given moves")
    group = move_set.group(allowance)
    if not any(_is_scrambled(each, move_set) for each in move_set.permutations):
        raise InputError(f"the moves {_named(move_set)} do not scramble the {puzzle.name}")
    stages = [each.stage(move_set, budget, style) for each in _chain(move_set, allowance)]

    def scramble_to(element: Permutation) -> Alg:
        moves = run_stages(stages, Candidates.of([Candidate(element)]), budget.monitor)[0].moves
        if (_after(element, moves, move_set) != group.identity).any():
            refuse_wrong_answer(GeneralProver())
        return move_set.written(moves).inverse()

    elements = map(group.random_element, repeat(random))
    return (scramble_to(each) for each in elements if _is_scrambled(each, move_set))


def _after(element: Permutation, moves: Moves, move_set: MoveSet) -> Permutation:
    for move in moves:
        element = element[move_set.permutations[move]]
    return element


def _is_scrambled(element: Permutation, move_set: MoveSet) -> bool:
    puzzle = move_set.definition
    return not State(puzzle, puzzle.solved[element]).is_solved()


def _chain(given: MoveSet, allowance: Allowance) -> Iterator[_IntoSubgroup]:
    """Each stage goes as far down the chain as a quick search can, and at least one group."""
    move_set: MoveSet | None = given
    below = [None, *_subgroups(given, allowance)]
    while move_set is not None:
        options = [_IntoSubgroup(move_set, subgroup) for subgroup in below]
        chosen = next((each for each in options if each.is_within(_FEW_COSETS)), options[-1])
        if not chosen.is_within(_MOST_COSETS):
            raise _too_far(given)
        yield chosen
        *below, move_set = below[: options.index(chosen) + 1]


def _subgroups(given: MoveSet, allowance: Allowance) -> Iterator[MoveSet]:
    """From the two moves that make the largest small group, adding the move that adds least."""

    def order(generators: Sequence[Move]) -> int:
        return move_set_for(given.definition, generators).group(allowance).order

    small = (pair for pair in combinations(given.generators, 2) if order(pair) <= _FEW_COSETS)
    generators: Sequence[Move] = max(small, key=order, default=given.generators[:1])
    while (size := order(generators)) < given.group().order:
        yield move_set_for(given.definition, generators)
        larger = ((*generators, move) for move in given.generators)
        generators = min((each for each in larger if order(each) > size), key=order)


def _too_far(move_set: MoveSet) -> InputError:
    return InputError(
        f"a random state of the moves {_named(move_set)} is too far from solved to be written in "
        "them. Sets of faces such as R,U or R,U,F work, and so do M,U and r,R,U"
    )


def _named(move_set: MoveSet) -> str:
    return ",".join(map(str, move_set.generators))
