"""Results as JSON objects, the same for the command line, result files and the web API."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from untwist.advice import Message, Spelling, worded
from untwist.errors import NoSolutionError, UnsolvableError, UntwistError

if TYPE_CHECKING:
    from untwist.classics.pen_puzzle import PenSolution
    from untwist.cube.cube import Cube
    from untwist.engine.monitor import Progress
    from untwist.notation.alg import Alg
    from untwist.notation.solution import Solution

Json = dict[str, Any]


def result_record(result: Solution | UntwistError, notation: str = "standard") -> Json:
    if not isinstance(result, UntwistError):
        return result.to_dict(notation)
    if isinstance(result, UnsolvableError):
        report = result.report
        first, *others = (problem.message for problem in report.problems)
        problems = Message(first, *("; " + other for other in others))
        error = f"cannot be solved (read as {report.read_as}): " + problems
        return {"error": error, **report.to_dict()}
    record: Json = {"error": result.message}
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


def worded_record(record: Json, spell: Spelling) -> Json:
    """With the advice in its messages as one front end spells it, and its error on one line."""
    record = dict(record)
    if "error" in record:
        record["error"] = " ".join(worded(record["error"], spell).splitlines())
    if "notes" in record:
        record["notes"] = [words for note in record["notes"] if (words := worded(note, spell))]
    for key in record.keys() & {"problems", "repairs"}:
        record[key] = [each | {"message": worded(each["message"], spell)} for each in record[key]]
    return record
