"""The exceptions, and the report on a cube that some of them carry."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from untwist.draw.colours import STANDARD, colours_of, named_colours
from untwist.input_error import InputError as InputError
from untwist.input_error import UntwistError as UntwistError
from untwist.notation.solution import Solution

ProblemCode = Literal[
    "layout",
    "sticker-count",
    "colour-count",
    "centres",
    "impossible-piece",
    "duplicate-piece",
    "twisted-corner",
    "flipped-edge",
    "parity",
    "unreachable",
]
StopReason = Literal["length", "time", "cancelled"]


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a cube. `stickers` are its places, counted from 0 in URFDLB order."""

    code: ProblemCode
    message: str
    stickers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Repair:
    """A small change that gives a real cube, as face letters and in the user's own symbols."""

    message: str
    facelets: str
    stickers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Report:
    """Whether a cube can be solved and, if not, why and how to mend it.

    `stickers` are the user's own symbols in URFDLB order, and `net` draws them with the faulty
    ones marked.
    """

    facelets: str | None
    read_as: str
    problems: tuple[Problem, ...] = ()
    repairs: tuple[Repair, ...] = ()
    stickers: tuple[str, ...] = ()
    net: str = ""

    @property
    def valid(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        """What `untwist check --json` prints."""
        return {
            "valid": self.valid,
            "facelets": self.facelets,
            "read_as": self.read_as,
            "colours": colours_of(self.stickers, self.facelets, among=STANDARD),
            "stickers": list(self.stickers),
            "colour_names": named_colours(self.stickers),
            "problems": [
                {
                    "code": problem.code,
                    "message": problem.message,
                    "stickers": list(problem.stickers),
                }
                for problem in self.problems
            ],
            "repairs": [
                {
                    "message": repair.message,
                    "facelets": repair.facelets,
                    "stickers": list(repair.stickers),
                }
                for repair in self.repairs
            ],
        }

    def __str__(self) -> str:
        if self.valid:
            return f"This can be solved (read as {self.read_as})."
        lines = [f"This cannot be solved (read as {self.read_as}):"]
        lines += [f"  - {problem.message}" for problem in self.problems]
        if self.net:
            lines += ["", self.net, ""]
        if self.repairs:
            lines.append("Possible repair:" if len(self.repairs) == 1 else "Possible repairs:")
            lines += [
                f"  {n}. {r.message}\n     {r.facelets}" for n, r in enumerate(self.repairs, 1)
            ]
        return "\n".join(lines)


class UnsolvableError(UntwistError, ValueError):
    """A state that no moves can solve. `report` says why."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report


class NoSolutionError(UntwistError):
    """The search ended without what was asked for.

    `reason` says what ended it, `best` is the shortest solution found, if any, and no solution
    is shorter than `lower_bound`.
    """

    def __init__(
        self, message: str, reason: StopReason, best: Solution | None = None, lower_bound: int = 0
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.best = best
        self.lower_bound = lower_bound

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason, self.best, self.lower_bound)


class TableError(UntwistError):
    """A stored table is damaged, or cannot be built or saved."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `best` is the shortest solution found by then, if any."""

    def __init__(self, best: Solution | None = None, lower_bound: int = 0) -> None:
        super().__init__()
        self.best = best
        self.lower_bound = lower_bound
