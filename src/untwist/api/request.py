"""The options of a solve, checked once."""

from __future__ import annotations

import math
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsFloat, SupportsIndex, TypedDict, Unpack

from untwist.core.move_set import MoveList, checked_metric, moves_text
from untwist.core.puzzle import Puzzle, State, puzzle_for
from untwist.cube.cube import Cube
from untwist.cube.goal_sides import AXES, checked_side
from untwist.cube.named_goals import NAMED_GOALS
from untwist.engine.monitor import Monitor
from untwist.engine.workers import thread_count
from untwist.errors import InputError, whole_number
from untwist.forking import late_import
from untwist.io.reader import checked_read_as
from untwist.io.stickers.layouts import checked_layout
from untwist.io.text_files import open_file, whole_text
from untwist.io.values import CubeSource
from untwist.notation.alg import Alg
from untwist.notation.lazy_patterns import regex
from untwist.search.tracker import USUAL_MEMORY, Budget
from untwist.solvers import FOR_PEOPLE
from untwist.solvers.choose import checked_method

if TYPE_CHECKING:
    from untwist.robots.robot import Robot

Source = CubeSource | State | Path
_SIZE = regex(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?(?:([kmgt])(i?)b?)?")


class Options(TypedDict, total=False):
    """The keywords of `solve`, for the functions that take the same."""

    method: str | None
    max_length: SupportsIndex | None
    time_limit: SupportsFloat | None
    goal: Source | None
    puzzle: str | PathLike[str] | Puzzle | None
    moves: MoveList | None
    metric: str
    robot: str | PathLike[str] | None
    held: str | Alg | None
    memory: SupportsIndex | str | None
    threads: SupportsIndex | None
    layout: str | None
    read_as: str | None
    side: str | None
    auf: bool
    inverse: bool
    algorithms: str | PathLike[str] | None


class SheetText(NamedTuple):
    """A sheet of algorithms that comes from no file."""

    text: str


class Request(NamedTuple):
    """Options with files and iterators already read, so that they can be kept and sent away."""

    method: str | None = None
    max_length: int | None = None
    time_limit: float | None = None
    goal: str | Cube | Alg | State | None = None
    puzzle: Puzzle | None = None
    moves: str | None = None
    metric: str = "htm"
    memory: int = USUAL_MEMORY
    threads: int | None = None
    layout: str | None = None
    read_as: str | None = None
    robot: Robot | None = None
    side: str | None = None
    #: The sheet's text.
    algorithms: str | None = None
    auf: bool = False
    inverse: bool = False

    @property
    def goal_name(self) -> str | None:
        name = self.goal.lower() if isinstance(self.goal, str) else None
        return name if name in NAMED_GOALS else None

    @property
    def chosen_puzzle(self) -> Puzzle:
        return self.puzzle or Puzzle.load("3x3x3")

    def budget(self, monitor: Monitor) -> Budget:
        return Budget(monitor, self.max_length, self.time_limit, self.threads, self.memory)

    def described(self) -> dict[str, Any]:
        """The options that were given and that can change a result, for a file of results."""
        given = {
            name: value
            for name, value in self._asdict().items()
            if value != self._field_defaults[name]
        }
        if self.puzzle is not None:
            given["puzzle"] = f"{self.puzzle.name} {self.puzzle.definition.identity.hex()[:12]}"
        if self.robot is not None:
            given["robot"] = self.robot.identity
            given |= {"held": self.robot.held} if self.robot.held else {}
        if self.algorithms is not None:
            digest = late_import("hashlib").sha256(self.algorithms.encode())
            given["algorithms"] = digest.hexdigest()[:12]
        if self.goal is not None:
            given["goal"] = str(self.goal)
        return {name: value for name, value in given.items() if name not in ("threads", "memory")}


def request_for(**options: Unpack[Options]) -> Request:
    checked: dict[str, Any] = {}
    for name, value in options.items():
        if name not in _CHECKS:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        if value is not None:
            checked[name] = _CHECKS[name](value)
    if "robot" in checked and ("moves" in checked or checked.get("metric", "htm") != "htm"):
        raise InputError("a robot's file gives its moves and costs, so it takes no moves or metric")
    if (held := checked.pop("held", None)) is not None and "robot" in checked:
        checked["robot"] = checked["robot"]._replace(held=held)
    elif held:
        raise InputError("held says how a robot holds the cube, so it goes with a robot")
    if isinstance(goal := checked.get("goal"), Path):
        goal = checked["goal"] = Puzzle.load(checked.get("puzzle", "3x3x3")).only_state(goal)
    if isinstance(goal, State):
        checked["goal"] = goal.as_cube() or goal
    request = Request(**checked)
    _refuse_idle_options(request)
    _refuse_clashing_options(request)
    return request


def _refuse_idle_options(request: Request) -> None:
    if request.method in FOR_PEOPLE:
        if request.side in AXES:
            raise InputError(f"the method {request.method} starts on one side, not on an axis")
        if request.moves is not None:
            raise InputError(
                f"the method {request.method} has its own turns, and takes no moves or metric"
            )
    elif request.algorithms is not None:
        raise InputError("a sheet of algorithms is for the method cfop or roux")
    elif request.side is not None and request.goal_name is None:
        raise InputError(
            "a side goes with a named goal, such as cross, or the method beginner, cfop or roux"
        )


def _refuse_clashing_options(request: Request) -> None:
    if request.auf and request.inverse:
        raise InputError("auf and inverse both write moves in brackets, so choose one")
    if request.robot is not None and (request.auf or request.inverse):
        raise InputError(
            "a robot makes every turn on the cube itself, so it takes no auf or inverse"
        )
    if request.auf and request.method not in (None, "two-phase", "optimal"):
        raise InputError(f"auf is for the method optimal or two-phase, not {request.method}")
    if request.inverse and request.method in FOR_PEOPLE:
        raise InputError(f"the method {request.method} solves the cube itself, not its inverse")


def _flag(value: object, name: str) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} is True or False, not {value!r:.40}")
    return bool(value)


def _sheet_text(path: object) -> str:
    if isinstance(path, SheetText):
        return path.text
    if not isinstance(path, str | PathLike):
        raise InputError(f"algorithms is the path of a file, not {type(path).__name__}")
    with open_file(Path(path)) as file:
        try:
            return whole_text(file)
        except InputError as error:
            raise error.at(path) from None


def memory_in_bytes(size: SupportsIndex | str) -> int:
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


def _seconds(value: object) -> float:
    if not (isinstance(value, float | Real) and 0 <= float(value) < math.inf):
        raise InputError(f"the time limit is a number of seconds from 0 up, not {value!r}")
    return float(value)


_CHECKS: dict[str, Any] = {
    "method": checked_method,
    "max_length": lambda length: whole_number(length, "the greatest length", least=0),
    "time_limit": _seconds,
    "goal": lambda goal: goal,  # which can be read only once the puzzle is known
    "puzzle": puzzle_for,
    "moves": moves_text,
    "metric": checked_metric,
    "robot": lambda name: late_import("untwist.robots.robot").robot_named(name),
    "held": lambda held: late_import("untwist.robots.robot").checked_held(held),
    "memory": memory_in_bytes,
    "threads": thread_count,
    "layout": lambda layout: checked_layout(layout) and layout,  # result files hold it as written
    "read_as": checked_read_as,
    "side": checked_side,
    "auf": lambda value: _flag(value, "auf"),
    "inverse": lambda value: _flag(value, "inverse"),
    "algorithms": _sheet_text,
}
