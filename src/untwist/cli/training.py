"""The commands for practice: scrambles, cases and the analysis of a solve."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from untwist.cli import options, picture_files, terminal
from untwist.errors import InputError, at_most_one

if TYPE_CHECKING:
    from untwist.notation.alg import Alg
    from untwist.notation.solution import Phase

_MOST_ON_A_SHEET = 200


@click.command()
@click.argument("name", metavar="[PUZZLE]", required=False)
@options.puzzle
@click.option("--count", type=click.IntRange(0), default=1, metavar="N", help="How many scrambles.")
@click.option("--seed", type=int, metavar="N", help="Give the same scrambles every time.")
@click.option(
    "--subset",
    metavar="NAME",
    help="Practise ll, oll, pll, zbll, cmll, f2l, last-slot, edges or corners.",
)
@click.option("--case", metavar="NAME", help='Practise one case, such as "OLL 27" or "T perm".')
@options.moves
@options.file("--sheet", "FILE.svg", "Also draw them on a page to print.")
@options.force
@options.json
def scramble(
    name: str | None,
    puzzle: str | None,
    count: int,
    seed: int | None,
    sheet: Path | None,
    force: bool,
    json: bool,
    **practice: str | None,
) -> None:
    """Print scrambles that lead to uniformly random states.

    A large puzzle gets random moves instead, with a note. PUZZLE, or --puzzle, can also be the id
    of a WCA event, such as 444, 333bf or pyram, for scrambles by that event's rules.
    """
    from untwist.api.scrambling import scrambles
    from untwist.core.puzzle import name_or_path, puzzle_for

    at_most_one({"PUZZLE": name, "--puzzle": puzzle})
    source = name_or_path(name or puzzle or "3x3x3")
    if sheet is not None:
        picture_files.check_sheet(sheet, force)
        if not 1 <= count <= _MOST_ON_A_SHEET:
            raise InputError(f"a sheet holds 1 to {_MOST_ON_A_SHEET} scrambles, not {count}")
    with terminal.Bar() as bar:
        endless = scrambles(source, seed, bar.monitor, **practice)
        algs: Iterable[Alg] = (alg for _, alg in zip(range(count), endless.algs, strict=False))
        if sheet is not None:  # first, as whoever reads the scrambles may stop before their end
            from untwist.api.drawing import scramble_sheet

            algs = list(algs)
            title = ", ".join(filter(None, [Path(source).name, *practice.values()]))
            page = scramble_sheet(title, puzzle_for(source), algs)
            picture_files.save(sheet, page.encode(), force)
        for alg in algs:
            bar.clear()
            if json:
                terminal.print_json(endless.record(alg))
            else:
                terminal.say(str(alg))


@click.command()
@options.cube
@options.cube_puzzle
@options.reading
@options.json
def case(words: tuple[str, ...], json: bool, **reading: Any) -> int:
    """Name the case of F2L, OLL or PLL that a cube shows.

    It may have any colours, and any side down. If it shows none, this says why and exits with 1.
    """
    from untwist.api.identifying import sighting

    with terminal.errors_as_records(json):
        found, reason = sighting(options.text_of(words), **reading)
    if json:
        none = {"step": None, "name": None, "reason": reason}
        terminal.print_json(found._asdict() if found else none)
    else:
        print(found or f"No case: {reason}.")
    return 0 if found else terminal.FAILED


@click.command()
@click.argument("words", metavar="[SCRAMBLE]", nargs=-1)
@click.option("--solve", metavar="MOVES", help="The solve, or - to read it from a pipe.")
@options.cube_puzzle
@options.reading
@options.json
def analyse(words: tuple[str, ...], solve: str | None, json: bool, **reading: Any) -> None:
    """Split a solve into steps, with their cases and shortest ways.

    It knows CFOP and Roux, on any colour. The solve may have rotations, wide and slice moves and
    comments, and need not be finished. A link to a reconstruction needs no --solve.
    """
    from untwist.api import analysis
    from untwist.notation.links import is_link

    with terminal.errors_as_records(json), terminal.Bar() as bar:
        if solve == "-" and words in ((), ("-",)):
            raise InputError("the solve is read from standard input, so give SCRAMBLE as text")
        scramble = options.text_of(words, wanted="the scramble")
        if solve is None and not is_link(scramble):
            raise InputError("give the solve's moves with --solve")
        moves = scramble if solve is None else options.text_of([solve], wanted="the solve's moves")
        phases = analysis.analyse(scramble, moves, progress=bar.monitor.progress, **reading)
    if json:
        terminal.print_json({"phases": [phase.to_dict() for phase in phases]})
    else:
        print("\n".join(line for phase in phases for line in _lines(phase)) or "Nothing to solve.")


def _lines(phase: Phase) -> Iterator[str]:
    yield f"{phase.heading}: {_counted(phase.moves)}"
    if phase.name == "Inspection":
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
