"""A solver's answer: moves, and what is known about them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from untwist.notation.alg import Alg, HasDialect
from untwist.notation.moves import Dialect, Move


class Phase(NamedTuple):
    """A part of a solution, and what holds once it has been played."""

    name: str
    moves: Alg
    achieved: str


class Solution(Alg):
    """An Alg that was replayed on the input and seen to solve it."""

    __slots__ = ("_length", "_lower_bound", "_phases", "_read_as")

    def __init__(
        self, text: str | Iterable[Move | str] = "", *, puzzle: str | HasDialect | None = None
    ) -> None:
        super().__init__(text, puzzle=puzzle)
        self._lower_bound = 0
        self._length = len(self)
        self._phases: tuple[Phase, ...] = ()
        self._read_as = "moves"

    @classmethod
    def found(
        cls,
        moves: Iterable[Move],
        dialect: Dialect,
        cost: int,
        lower_bound: int,
        read_as: str,
        phases: tuple[Phase, ...] = (),
    ) -> Solution:
        self = cls.of(moves, dialect)
        self._lower_bound = lower_bound
        self._length = cost
        self._read_as = read_as
        self._phases = phases
        return self

    @property
    def cost(self) -> int:
        """Its length in the metric that was asked for."""
        return self._length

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
    def read_as(self) -> str:
        """How the input was understood."""
        return self._read_as

    def to_dict(self, notation: str = "standard") -> dict[str, Any]:
        """What `untwist solve --json` prints."""
        return {
            "solution": self.written(notation),
            "length": self.cost,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "phases": [
                {"name": name, "moves": moves.written(notation), "achieved": achieved}
                for name, moves, achieved in self.phases
            ],
            "read_as": self.read_as,
        }
