"""A solver's answer: moves, and what is known about them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from untwist.notation.alg import Alg, HasNotation
from untwist.notation.moves import Move, Notation
from untwist.notation.phases import Phase


class Action(NamedTuple):
    """One thing that a robot does. Its `moves` are in the robot's frame, and may be none."""

    name: str
    moves: Alg
    cost: float


class FreeTurns(NamedTuple):
    """The turns of the up face around an algorithm, which are not counted. Each may be empty."""

    before: Alg
    after: Alg


def total_cost(actions: Iterable[Action]) -> float:
    """Rounded, so that tenths add up as people expect."""
    return round(sum(action.cost for action in actions), 9)


class Solution(Alg):
    """An Alg that was replayed on the input and seen to solve it."""

    __slots__ = (
        "_actions",
        "_free_turns",
        "_held",
        "_is_on_inverse",
        "_length",
        "_lower_bound",
        "_phases",
        "_read_as",
        "_separator",
        "_side",
    )

    def __init__(
        self, text: str | Iterable[Move | str] = "", *, puzzle: str | HasNotation | None = None
    ) -> None:
        super().__init__(text, puzzle=puzzle)
        self._lower_bound = 0
        self._length: float = len(self)
        self._actions: tuple[Action, ...] | None = None
        self._phases: tuple[Phase, ...] = ()
        self._read_as = "moves"
        self._side: str | None = None
        self._free_turns: FreeTurns | None = None
        self._is_on_inverse = False
        self._held: Alg | None = None
        self._separator = " "

    @classmethod
    def found(
        cls,
        moves: Iterable[Move],
        notation: Notation,
        cost: float,
        lower_bound: int,
        read_as: str,
        phases: tuple[Phase, ...] = (),
        actions: tuple[Action, ...] | None = None,
        side: str | None = None,
        free_turns: FreeTurns | None = None,
        is_on_inverse: bool = False,
        held: Alg | None = None,
        separator: str = " ",
    ) -> Solution:
        """`moves` are those that count, and the free turns are put around them."""
        if free_turns is not None:
            moves = (*free_turns.before, *moves, *free_turns.after)
        self = cls.of(moves, notation)
        self._free_turns = free_turns
        self._is_on_inverse = is_on_inverse
        self._lower_bound = lower_bound
        self._length = cost
        self._read_as = read_as
        self._phases = phases
        self._actions = actions
        self._side = side
        self._held = held
        self._separator = separator
        return self

    @property
    def cost(self) -> float:
        """Its length in the metric that was asked for, as an int; or its cost on the robot."""
        return self._length

    @property
    def is_for_robot(self) -> bool:
        return self._actions is not None

    @property
    def actions(self) -> tuple[Action, ...]:
        """What the robot does, if one was named; otherwise empty."""
        return self._actions or ()

    @property
    def held(self) -> Alg:
        """How the robot holds the cube at first. This and then the actions' moves solve it."""
        return self._held or Alg.of((), self.notation)

    @property
    def is_on_inverse(self) -> bool:
        return self._is_on_inverse

    @property
    def free_turns(self) -> FreeTurns | None:
        return self._free_turns

    def written(self, notation: str = "standard") -> str:
        """With brackets around moves on the inverse, and around each free turn."""
        words = super().written(notation).split()
        if self.is_on_inverse and words:
            return f"({' '.join(words)})"
        for place, turn in zip((0, -1), self.free_turns or (), strict=False):
            if turn:
                words[place] = f"({words[place]})"
        return " ".join(words)

    def as_printed(self, notation: str = "standard") -> str:
        """The line that `untwist solve` prints: its moves, or the names of a robot's actions."""
        if self.is_for_robot:
            return self._separator.join(action.name for action in self.actions)
        return self.written(notation)

    @property
    def optimal(self) -> bool:
        """True only when it is proved that no solution is shorter."""
        return self._length == self._lower_bound

    @property
    def lower_bound(self) -> int:
        """No solution is shorter than this."""
        return self._lower_bound

    @property
    def phases(self) -> tuple[Phase, ...]:
        """The solution in parts, for a method that works in visible stages; otherwise empty."""
        return self._phases

    @property
    def side(self) -> str | None:
        """The face or axis, as the cube was held, that the cross or other named goal is on."""
        return self._side

    @property
    def read_as(self) -> str:
        """How the input was understood."""
        return self._read_as

    def to_dict(self, notation: str = "standard") -> dict[str, Any]:
        """What `untwist solve --json` prints."""
        actions = [
            {"name": name, "moves": moves.written(notation), "cost": cost}
            for name, moves, cost in self.actions
        ]
        free_turns = self.free_turns._asdict() if self.free_turns else {}
        auf = {when: turn.written(notation) for when, turn in free_turns.items()}
        return {
            "solution": self.written(notation),
            "length": len(self) if self.is_for_robot else self.cost,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "phases": [phase.to_dict(notation) for phase in self.phases],
            "read_as": self.read_as,
            **({"side": self.side} if self.side else {}),
            **({"auf": auf} if auf else {}),
            **({"inverse": True} if self.is_on_inverse else {}),
            **(
                {"held": self.held.written(notation), "actions": actions, "cost": self.cost}
                if self.is_for_robot
                else {}
            ),
        }
