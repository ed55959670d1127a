"""Solving in stages, each of which reaches a goal of its own and keeps what the others did.

The shortest end of one stage is seldom the best start for the next. So a stage hands on several
*candidates*, and unless a person is to follow them, moves are cancelled where two stages join.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from untwist.core.move_set import Moves, MoveSet
from untwist.engine.monitor import Monitor
from untwist.search.tracker import PhaseLength

#: However a method chooses to hold a state.
Position = TypeVar("Position")


class Candidate(NamedTuple, Generic[Position]):
    position: Position
    #: From the start of the first stage.
    moves: Moves = ()
    #: What the stage before handed on.
    earlier: Candidate[Position] | None = None

    def lineage(self) -> list[Candidate[Position]]:
        """The candidate that it started as, and then what it was after each stage."""
        return [*self.earlier.lineage(), self] if self.earlier else [self]


@dataclass(frozen=True)
class Stage(Generic[Position]):
    name: str
    #: What holds once it is done, in words for people.
    achieved: str
    #: The moves that it may use.
    moves: Moves
    is_met: Callable[[Position], bool]
    #: Given positions and how many ways are wanted: good ways to the goal from any of them. Each is
    #: the number of its position, its moves and where they lead.
    search: Callable[[Sequence[Position], int], Iterable[tuple[int, Moves, Position]]]
    #: How many candidates it hands on.
    hands_on: int = 1
    #: Those of the lowest rank are handed on.
    rank: Callable[[Candidate[Position]], float] = lambda candidate: len(candidate.moves)


def run_stages(
    stages: Iterable[Stage[Position]],
    candidates: list[Candidate[Position]],
    move_set: MoveSet | None,
    monitor: Monitor,
    longest: int | None = None,
) -> list[Candidate[Position]]:
    """What the last stage hands on, best first. Any that pass `longest` moves are dropped.

    With no `move_set` nothing is cancelled, so each stage's moves stay whole.
    """
    merged = move_set.cancelled if move_set else tuple
    for stage in stages:
        monitor.check()
        if not candidates:
            break
        ways = stage.search([candidate.position for candidate in candidates], stage.hands_on)
        joined = [
            Candidate(position, merged([*candidates[origin].moves, *moves]), candidates[origin])
            for origin, moves, position in ways
        ]
        joined.sort(key=stage.rank)
        candidates = [
            candidate
            for candidate in joined[: stage.hands_on]
            if longest is None or len(candidate.moves) <= longest
        ]
    return candidates


def phases_of(
    stages: Sequence[Stage[Position]],
    position: Position,
    moves: Moves,
    turn: Callable[[Position, int], Position],
) -> Iterator[PhaseLength]:
    """Cancelling blurs the joins, so cut a solution where each stage is first done for good."""
    done = 0
    for number, stage in enumerate(stages):
        first = done
        later_moves = {move for later in stages[number + 1 :] for move in later.moves}
        last_own = max((n for n, move in enumerate(moves) if move not in later_moves), default=-1)
        while done <= last_own or not stage.is_met(position):
            position = turn(position, moves[done])
            done += 1
        yield PhaseLength(stage.name, done - first, stage.achieved)
