"""What a method is, and what it must be able to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from untwist.core.move_set import Moves
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.engine.table_file import TableSpec
from untwist.errors import InputError, TableError, UntwistError
from untwist.notation.cubes import FACE_TURNS, THREE
from untwist.search.task import CubeGoal, Start, Task
from untwist.search.tracker import Budget, Outcome, Tracker

if TYPE_CHECKING:
    from untwist.search.bulk import BulkSearch


class Solver(ABC):
    """Finds moves for the starts of one task. The caller replays whatever it finds."""

    #: A solve is so short that a batch should give each thread starts of its own.
    is_quick = False
    #: An answer that is not proved shortest deserves a note.
    promises_shortest = False
    #: A wrong answer can be the fault of a table on disk.
    uses_stored_tables = False
    #: Whether a far cube makes it build `optimal-small`, which the page asks about first.
    builds_optimal_table = False

    @abstractmethod
    def solve(self, start: Start, tracker: Tracker) -> Outcome:
        """Keep the tracker's `best` and `lower_bound` up to date, as progress reports them."""

    def solve_all(self, starts: Sequence[Start], budget: Budget) -> Iterator[Outcome]:
        """An outcome for each start, in order. Each has the whole budget."""
        return (self.solve(start, Tracker(budget)) for start in starts)

    def in_bulk(self, solved: Start, budget: Budget) -> BulkSearch | None:
        """A search for whole arrays of 2x2x2s or 3x3x3s, if it has one. `solved` is such a cube."""
        return None

    def solutions(self, start: Start, tracker: Tracker) -> Iterator[Iterator[Moves]]:
        """For each cost from 0 up, all its solutions. Some may repeat, merge or be done early."""
        raise InputError("this method gives one solution, and cannot list them")

    def check(self, start: Start) -> None:  # noqa: B027
        """Raise now for a start that is quickly seen to be beyond this solver."""

    def any_solution(self, start: Start, tracker: Tracker) -> Moves | None:
        """A solution of any length, if one can be had at once. The tracker limits its polishing."""
        return None


class Method(NamedTuple):
    #: Why it cannot do a task, in words that follow its name; or None.
    refusal: Callable[[Task], str | None]
    solver: Callable[[Task], Solver]
    tables: Iterable[TableSpec] = ()
    #: Loads its kernels and the best of its tables, building on this many threads if it must.
    prepare: Callable[[Monitor, int], object] = lambda _monitor, _threads: None
    #: Whether it can count in a robot's costs.
    takes_robots: bool = False
    #: Its solver when no method was named, if that must do more.
    default_solver: Callable[[Task], Solver] | None = None


def _is_whole_cube3(task: Task) -> bool:
    return task.puzzle.notation is THREE and isinstance(task.goal, CubeGoal)


def unless_whole_cube3(task: Task) -> str | None:
    """The refusal of a method that is made for the 3x3x3 alone."""
    if _is_whole_cube3(task) and task.move_set.moves == FACE_TURNS:
        return None
    return "solves only the whole 3x3x3, in face turns of any amount"


def is_on_most_faces(task: Task) -> bool:
    """Whether it is the whole 3x3x3 with five or six faces, in any metric."""
    steps = task.move_set.generators
    return _is_whole_cube3(task) and len(steps) >= 5 and set(steps) <= set(FACE_TURNS[::3])


def refuse_wrong_answer(solver: Solver) -> NoReturn:
    problem = "a search gave an answer that does not solve the puzzle"
    if not solver.uses_stored_tables:
        raise UntwistError(f"{problem}. This is a fault in untwist, and not in your input")
    store.distrust()
    raise TableError(f"{problem}, so a table is damaged; try again, and it will be checked first")
