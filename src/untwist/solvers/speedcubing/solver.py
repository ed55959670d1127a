"""What a speedcuber's solve is, whatever its stages: a hold, the stages, and their phases."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from untwist.core.move_set import Moves
from untwist.cube.goal_sides import ANY
from untwist.cube.pieces import slot_stickers
from untwist.draw.colours import colours_by_face
from untwist.io.reader import Reading
from untwist.notation.phases import Case, Phase, Step
from untwist.search.stages import Candidate, Candidates, Stage, run_stages
from untwist.search.task import Start
from untwist.search.tracker import Outcome, Tracker
from untwist.solvers.solver import Solver
from untwist.solvers.speedcubing.hand_cost import MOVE_COSTS
from untwist.solvers.speedcubing.hand_moves import (
    HOLDS,
    ROTATIONS,
    Layout,
    Routine,
    as_alg,
    faces_after,
    layout_of,
    played,
    undone,
)

#: A move's weight is half that it is a turn at all, and half its hand cost.
_WEIGHTS = [(move not in ROTATIONS) / 2 + cost / 20 for move, cost in enumerate(MOVE_COSTS)]


def effort(candidate: Candidate[Layout]) -> float:
    """About its number of moves, with awkward ones counting for more. The first hold is free."""
    return sum(map(_WEIGHTS.__getitem__, dropwhile(ROTATIONS.__contains__, candidate.moves)))


class Leg(NamedTuple):
    """One stage's part in a solve."""

    stage: Stage[Layout]
    before: Layout
    moves: Moves
    #: Each face's colour, once the rotations so far are made.
    colours: dict[str, str]

    def step(self, pieces: str, words: str = "") -> Step:
        """It is about the pieces that end in these slots."""
        ends = bytes(place for slot in pieces.split() for place in slot_stickers(slot))
        stickers = tuple(ends.translate(undone(played(self.moves))))
        return Step(as_alg(self.moves), words.format(**self.colours), stickers)

    def phase(self, pieces: str, case: Case | None = None, **words: str) -> Phase:
        achieved = self.stage.achieved.format(**self.colours, **words)
        steps = (self.step(pieces),) if self.moves else ()
        return Phase(self.stage.name, as_alg(self.moves), achieved, case=case, steps=steps)


class SpeedSolver(Solver):
    stages: Sequence[Stage[Layout]]

    @abstractmethod
    def holds(self, bottom: str) -> list[Moves]:
        """The rotations to start with, of those that bring this face down."""

    @abstractmethod
    def phases(self, legs: list[Leg]) -> Iterator[Phase]: ...

    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        assert isinstance(start.state, Reading)
        facelets, side = start.state.facelets, start.task.side or "D"
        holds = [hold for face in ("DURLFB" if side == ANY else side) for hold in self.holds(face)]
        layout = layout_of(facelets)
        starts = [Candidate(Routine.of(hold).on(layout), hold) for hold in holds]
        lineage = run_stages(self.stages, Candidates.of(starts), tracker.monitor).lineage()
        colours = colours_by_face(start.state.cube.stickers, facelets)
        phases = self.phases(list(self._legs(lineage, colours)))
        return Outcome.in_writing(phases, faces_after(lineage[0].moves)["D"])

    def _legs(self, lineage: list[Candidate[Layout]], colours: dict[str, str]) -> Iterator[Leg]:
        for stage, (before, after) in zip(self.stages, pairwise(lineage), strict=True):
            moves = after.moves[len(before.moves) :]
            if before is lineage[0]:
                moves = _with_one_hold(after.moves)
            faces = faces_after([move for move in after.moves if move in ROTATIONS])
            held = {face: colours[source] for face, source in faces.items()}
            yield Leg(stage, before.state, moves, held)


def _with_one_hold(moves: Moves) -> Moves:
    turns = tuple(dropwhile(ROTATIONS.__contains__, moves))
    return HOLDS[played(moves[: len(moves) - len(turns)])] + turns
