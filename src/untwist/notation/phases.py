"""The parts of a solution, as people speak of them."""

from __future__ import annotations

from typing import Any, NamedTuple, Self

from untwist.notation.alg import Alg


class Case(NamedTuple):
    """A situation that has a usual name, such as OLL 27 or PLL T."""

    step: str
    name: str

    def __str__(self) -> str:
        return f"{self.step} {self.name}"


class Step(NamedTuple):
    """A few moves within a phase, and the `words` that a teacher would say before them.

    `stickers` are the places, before the moves, of the pieces that the words are about. A step
    with no moves introduces those that follow.
    """

    moves: Alg
    words: str
    stickers: tuple[int, ...] = ()

    def to_dict(self, notation: str = "standard") -> dict[str, Any]:
        moves = self.moves.written(notation)
        return {"moves": moves, "words": self.words, "stickers": list(self.stickers)}


class _PhaseFields(NamedTuple):
    name: str
    moves: Alg
    achieved: str


class Phase(_PhaseFields):
    """A part of a solution, and what holds once it has been played.

    A method for people also gives the `case` that it starts from, and its moves again in `steps`.
    An analysis gives the `shortest` way that there was. These three are attributes only: a Phase
    unpacks as `name, moves, achieved`.
    """

    case: Case | None = None
    steps: tuple[Step, ...] = ()
    shortest: Alg | None = None

    def __new__(cls, name: str, moves: Alg, achieved: str, **details: object) -> Self:
        self = super().__new__(cls, name, moves, achieved)
        vars(self).update(details)
        return self

    def __setattr__(self, name: str, _value: object) -> None:
        raise AttributeError(f"a Phase never changes, so {name} cannot be set")

    def to_dict(self, notation: str = "standard") -> dict[str, Any]:
        record: dict[str, Any] = {**self._asdict(), "moves": self.moves.written(notation)}
        if self.case is not None:
            record["case"] = self.case._asdict()
        if self.steps:
            record["steps"] = [step.to_dict(notation) for step in self.steps]
        if self.shortest is not None:
            record["shortest"] = self.shortest.written(notation)
        return record


def heading_of(phase: Phase) -> str:
    """Its name and its case, as in `OLL 27` or `Pair 2 (F2L 14)`."""
    if phase.case is None:
        return phase.name
    return str(phase.case) if phase.case.step == phase.name else f"{phase.name} ({phase.case})"
