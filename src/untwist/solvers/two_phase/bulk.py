"""The two-phase search for an array of cubes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, inline, kernel, reads, signed, writes
from untwist.search.bulk import FIRST_CENTRE, NOTHING, UNDECIDED, BulkSearch, Findings, Pieces
from untwist.search.cube3 import coordinates
from untwist.search.cube3.face_turns import MOVE_COUNT
from untwist.search.cube3.symmetry import AXES, DIRECTIONS, moves_back
from untwist.search.tracker import Budget
from untwist.solvers.two_phase.records import ANSWER
from untwist.solvers.two_phase.search import Limits, load_two_phase


@inline
def _append(moves: Array, length: int, move: int) -> int:
    """Add a move, or merge it with the last turn of its face. Return the new length."""
    face, place = move // 3, length - 1
    if place >= 0 and moves[place] // 3 == (face + AXES) % (2 * AXES):
        place -= 1
    if place < 0 or moves[place] // 3 != face:
        moves[length] = move
        return length + 1
    quarters = (moves[place] % 3 + move % 3 + 2) % 4
    if quarters:
        moves[place] = 3 * face + quarters - 1
        return length
    moves[place] = moves[length - 1]
    moves[length - 1] = NOTHING
    return length - 1


@kernel
def write_solutions(
    from_directions: Annotated[Array, reads(np.uint8, 2)],
    answers: Annotated[Array, reads(ANSWER)],
    moves: Annotated[Array, writes(np.int8, 2)],
    lengths: Annotated[Array, writes(np.int32)],
) -> int:
    for row in range(len(answers)):
        answer, length = answers[row], 0
        for made in range(signed(answer.length)):
            place = answer.length - 1 - made if answer.direction >= AXES else made
            length = _append(
                moves[row], length, from_directions[answer.direction, answer.moves[place]]
            )
        lengths[row] = length
    return 0


class TwoPhaseBulk(BulkSearch):
    cubes_at_once = 256

    def __init__(self, solved: bytes, limits: Limits, budget: Budget) -> None:
        """`solved` is the solved cube, with its pieces named so that the goal is at home."""
        self.search = load_two_phase(budget.monitor, budget.threads)
        self.limits, self.longest, self.most = limits, limits.limit, budget.max_length
        self.renaming = coordinates.as_cubes([solved])
        self.goal = coordinates.inverted(self.renaming)
        from_directions = np.array(
            [list(moves_back(direction)[:MOVE_COUNT]) for direction in range(DIRECTIONS)], "u1"
        )
        self.write = write_solutions.load(budget.monitor).on(from_directions)

    def steps(self, cubes: Pieces, found: Findings) -> Iterator[object]:
        starts = coordinates.after(self.renaming, cubes[:, :FIRST_CENTRE])
        answers = yield from self.search.answer_all(starts, self.limits)
        self.write.on(answers, *found)()
        # Every iteration below the one reached has been searched.
        is_good_enough = found.lengths <= np.maximum(self.limits.target, answers["iteration"])
        found.lengths[(answers["found"] == 0) | ~is_good_enough] = UNDECIDED
        if self.most is not None:
            found.lengths[(answers["found"] == 0) & (answers["iteration"] > self.most)] = NOTHING

    def are_at_goal(self, cubes: Pieces) -> NDArray[np.bool_]:
        are_home: NDArray[np.bool_] = (cubes[:, :FIRST_CENTRE] == self.goal).all(axis=1)
        return are_home
