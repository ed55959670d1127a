from __future__ import annotations

from collections.abc import Iterator

import click

from untwist.cli import options, terminal
from untwist.cli.printer import Printer
from untwist.errors import InputError
from untwist.notation.alg import Alg
from untwist.notation.phases import Phase


@click.command()
@click.argument("words", metavar="[SCRAMBLE]", nargs=-1)
@click.option(
    "--solve", required=True, metavar="MOVES", help="The solve, or - to read it from a pipe."
)
@options.read_as
@options.layout
@options.json
def analyse(
    words: tuple[str, ...], solve: str, read_as: str | None, layout: str | None, json: bool
) -> None:
    """Split a solve into its steps, with each one's case and its shortest way.

    It knows CFOP and Roux, on any colour. The solve may have rotations, wide and slice moves and
    comments, and need not be finished.
    """
    from untwist.api.analysis import phases_in

    with Printer(json, "standard").errors_as_records(), terminal.Bar() as bar:
        if solve == "-" and words in ((), ("-",)):
            raise InputError("the solve is read from standard input, so give SCRAMBLE as text")
        scramble = options.text_of(words, wanted="the scramble")
        moves = options.text_of([solve], wanted="the solve's moves")
        phases = list(phases_in(scramble, moves, layout, read_as, bar.monitor))
    if json:
        terminal.print_json({"phases": [phase.to_dict() for phase in phases]})
    else:
        print("\n".join(line for phase in phases for line in _lines(phase)) or "Nothing to solve.")


def _lines(phase: Phase) -> Iterator[str]:
    case = f" ({phase.case})" if phase.case else ""
    yield f"{phase.name}{case}: {_counted(phase.moves)}"
    if phase.name == "inspection":
        return
    yield f"    {phase.achieved}"
    for number, look in enumerate(phase.steps, 1):
        yield f"    Look {number} ({look.words}): {look.moves}"
    if phase.shortest is None:
        yield "    The shortest way would take too long to prove."
    elif phase.shortest:
        yield f"    Shortest: {_counted(phase.shortest)}"


def _counted(moves: Alg) -> str:
    """Rotations are free. A slice is one move in Roux, but two against a way in face turns."""
    turns, face_turns = moves.count("stm"), moves.count("htm")
    count = turns if turns == face_turns else f"{turns}, or {face_turns} face turns"
    return f"{moves}  [{count}]" if moves else "no moves"
