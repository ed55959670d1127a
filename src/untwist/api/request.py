"""The options of a solve, checked once."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, fields
from functools import cached_property
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from untwist.cube.cube import Cube
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.scheme import UNKNOWN
from untwist.engine.monitor import Monitor
from untwist.engine.workers import thread_count
from untwist.errors import InputError
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, THREE
from untwist.puzzle.costs import SEARCH_METRICS, MoveList, generators_for, moves_text
from untwist.puzzle.puzzle import Puzzle, State
from untwist.reading.reader import Reading, about_the_goal, checked_read_as, reading_of
from untwist.reading.states.layouts import checked_layout
from untwist.reading.states.symbols import FEWEST_SYMBOLS
from untwist.search.outcome import Limits

Source = str | Cube | Alg | State | Path
METHODS = ("two-phase", "optimal", "thistlethwaite")
_USUAL_MEMORY = 512 * 10**6
_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?(?:([kmgt])(i?)b?)?")


@dataclass(frozen=True)
class Request:
    method: str | None = None
    max_length: int | None = None
    time_limit: float | None = None
    goal: Source | None = None
    puzzle: str | PathLike[str] | Puzzle | None = None
    moves: MoveList | None = None
    metric: str = "htm"
    memory: int | str | None = None
    threads: int | None = None
    layout: str | None = None
    read_as: str | None = None

    def __post_init__(self) -> None:
        if self.method is not None and self.method not in METHODS:
            raise InputError(
                f"there is no method {self.method!r}; choose from {', '.join(METHODS)}"
            )
        if self.metric not in SEARCH_METRICS:
            raise InputError(f"a search counts in htm or qtm, not {self.metric!r}")
        length, seconds = self.max_length, self.time_limit
        if length is not None and not (isinstance(length, Integral) and length >= 0):
            raise InputError(f"the greatest length is a whole number from 0 up, not {length!r}")
        if seconds is not None and not (isinstance(seconds, Real) and 0 <= seconds < math.inf):
            raise InputError(f"the time limit is a number of seconds from 0 up, not {seconds!r}")
        if (
            isinstance(self.goal, str)
            and len(self.goal) < FEWEST_SYMBOLS
            and not self.has_partial_goal
        ):
            raise InputError(
                f"there is no goal {self.goal!r}: give a state's stickers, or one of "
                f"{', '.join(NAMED_GOALS)}. Moves are given with --goal-moves, or as an Alg"
            )
        if self.threads is not None:
            thread_count(self.threads)
        if self.layout is not None:
            checked_layout(self.layout)
        checked_read_as(self.read_as)
        # Files and iterators are read now, so that a request can be used again and sent away.
        if self.puzzle is not None:
            object.__setattr__(self, "puzzle", Puzzle.load(self.puzzle))
        if self.moves is not None:
            object.__setattr__(self, "moves", moves_text(self.moves))
        if self.memory is not None:
            object.__setattr__(self, "memory", memory_in_bytes(self.memory))
        if isinstance(self.goal, Path):
            object.__setattr__(self, "goal", self.chosen_puzzle.only_state(self.goal))
        if isinstance(self.goal, State) and (cube := self.goal.as_cube()):
            object.__setattr__(self, "goal", cube)

    def limits(self, monitor: Monitor) -> Limits:
        return Limits(self.max_length, self.time_limit, self.threads, monitor)

    @property
    def chosen_puzzle(self) -> Puzzle:
        return Puzzle.load(self.puzzle or "3x3x3")

    @property
    def memory_bound(self) -> int:
        return int(self.memory or _USUAL_MEMORY)

    @property
    def has_partial_goal(self) -> bool:
        return isinstance(self.goal, str) and (
            self.goal.lower() in NAMED_GOALS or UNKNOWN in self.goal
        )

    @cached_property
    def suits_cube_solvers(self) -> bool:
        """Whether it asks for what the 3x3x3's own solvers do, should the puzzle be one."""
        if self.has_partial_goal or isinstance(self.goal, State) or self.metric != "htm":
            return False
        if self.puzzle is not None and self.chosen_puzzle.dialect is not THREE:
            return False
        if self.moves is None:
            return True
        try:
            steps = generators_for(Puzzle.load("3x3x3").definition, self.moves).steps
        except InputError:
            return False
        return set(map(str, steps)) == set(FACES)

    @property
    def spreads_over_cubes(self) -> bool:
        """Whether a batch gives each thread its own cubes, rather than all threads one cube."""
        return self.method in (None, "two-phase") and self.suits_cube_solvers

    @cached_property
    def goal_cube(self) -> Reading | None:
        assert not isinstance(self.goal, State | Path)
        if self.goal is None:
            return None
        with about_the_goal():
            return reading_of(self.goal, self.layout, "state")

    def described(self) -> dict[str, Any]:
        """The options that were given and that can change a result, for a file of results."""
        given = {
            f.name: getattr(self, f.name)
            for f in fields(self)
            if getattr(self, f.name) != f.default
        }
        if self.puzzle is not None:
            puzzle = self.chosen_puzzle
            given["puzzle"] = f"{puzzle.name} {puzzle.definition.identity.hex()[:12]}"
        if self.goal is not None:
            given["goal"] = str(self.goal)
        return {name: value for name, value in given.items() if name not in ("threads", "memory")}


def memory_in_bytes(size: int | str) -> int:
    """`512MB`, `2G` or `1GiB`. A bare number is megabytes if it is below a million, else bytes."""
    match = _SIZE.fullmatch(str(size).strip().lower())
    amount = float(match[1]) if match else 0
    if match and match[2]:
        amount *= (1024 if match[3] else 1000) ** ("kmgt".index(match[2]) + 1)
    elif amount < 10**6:
        amount *= 10**6
    if amount < 10**6:
        raise InputError(f"memory is a size of at least 1MB, such as 512MB or 2GB, not {size!r}")
    return int(amount)
