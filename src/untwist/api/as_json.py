"""Results as JSON objects, the same for the command line, result files and the web API."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from untwist.errors import NoSolutionError, UnsolvableError, UntwistError
from untwist.notation.alg import Alg
from untwist.notation.solution import Solution

if TYPE_CHECKING:
    from untwist.classics.pen_puzzle import PenSolution
    from untwist.cube.cube import Cube
    from untwist.engine.monitor import Progress

Json = dict[str, Any]


def result_record(result: Solution | UntwistError, notation: str = "standard") -> Json:
    if isinstance(result, Solution):
        return result.to_dict(notation)
    record: Json = {"error": one_line(result)}
    if isinstance(result, UnsolvableError):
        record |= result.report.to_dict()
    if isinstance(result, NoSolutionError):
        best = None if result.best is None else result.best.written(notation)
        record |= {"reason": result.reason, "best": best, "lower_bound": result.lower_bound}
    return record


def progress_record(progress: Progress) -> Json:
    best = None if progress.best is None else str(progress.best)
    details = {"kind": progress.kind, "best": best, "lower_bound": progress.lower_bound}
    return progress._asdict() | details


def scramble_record(moves: Alg, kind: str) -> Json:
    return {"scramble": str(moves), "length": len(moves), "kind": kind}


def playback_record(cube: Cube, moves: Alg) -> Json:
    """Each move in words, the layers that it turns, and the stickers after it."""
    steps = []
    for move in moves:
        cube = cube.apply(move)
        described = {
            "move": str(move),
            "words": cube.notation.in_words(move),
            "amount": move.amount,
        }
        block = cube.notation.block(move.face)._asdict()
        steps.append({**described, **block, "stickers": list(cube.stickers)})
    return {"steps": steps}


def pen_record(solution: PenSolution, is_quick: bool) -> Json:
    return {
        "seconds": solution.seconds,
        "optimal": not (is_quick and solution.seconds),
        "rows": solution.rows,
        "removal": solution.removal._asdict(),
        "moves": [step._asdict() for step in solution.moves],
    }


def one_line(error: UntwistError) -> str:
    if isinstance(error, UnsolvableError):
        problems = "; ".join(problem.message for problem in error.report.problems)
        return f"cannot be solved (read as {error.report.read_as}): {problems}"
    return " ".join(str(error).splitlines())
