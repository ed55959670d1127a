"""Every method, in the order that they are offered a task."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from untwist.errors import InputError
from untwist.forking import late_import

if TYPE_CHECKING:
    from untwist.search.task import Task
    from untwist.solvers.solver import Method, Solver

_MODULES = {
    "two-phase": "two_phase.solver",
    "reduction": "reduction.method",
    "optimal": "optimal.solver",
    "thistlethwaite": "thistlethwaite",
    "beginner": "beginner.solver",
    "cfop": "speedcubing.cfop",
    "roux": "speedcubing.roux",
}
NAMES = tuple(_MODULES)
#: A process that uses one of these need not get ready to run kernels.
WITHOUT_KERNELS = ("thistlethwaite", "beginner", "cfop", "roux")


def checked_method(name: str) -> str:
    if name not in NAMES:
        raise InputError(f"there is no method {name!r}; choose from {', '.join(NAMES)}")
    return name


@cache
def method_named(name: str) -> Method:
    method: Method = late_import(f"{__package__}.{_MODULES[name]}").METHOD
    return method


def every_method() -> Iterator[Method]:
    return map(method_named, NAMES)


def solver_for(task: Task, name: str | None) -> Solver:
    """From the named method, or else from the first that accepts the task."""
    refusals = []
    for candidate in NAMES if name is None else (name,):
        method = method_named(candidate)
        refusal = method.refusal(task)
        if task.move_set.robot is not None and not method.takes_robots:
            if name is None:
                continue
            refusal = "cannot count in a robot's costs"
        if refusal is None:
            return ((name is None and method.default_solver) or method.solver)(task)
        refusals.append(f"the method {candidate} {refusal}")
    raise InputError("; ".join(refusals))
