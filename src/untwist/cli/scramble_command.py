from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click

from untwist.cli import options, picture_files, terminal
from untwist.errors import InputError
from untwist.notation.alg import Alg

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
@click.option(
    "--sheet", type=options.FILE, metavar="FILE.svg", help="Also draw them on a page to print."
)
@options.force
@options.json
def scramble(
    name: str | None,
    puzzle: str | None,
    count: int,
    seed: int | None,
    subset: str | None,
    case: str | None,
    moves: str | None,
    sheet: Path | None,
    force: bool,
    json: bool,
) -> None:
    """Print scrambles that lead to uniformly random states.

    A large puzzle gets random moves instead, with a note. PUZZLE, or --puzzle, can also be the id
    of a WCA event, such as 444, 333bf or pyram, for scrambles by that event's rules.
    """
    from untwist.api.as_json import scramble_record
    from untwist.api.scrambling import scrambles
    from untwist.core.puzzle import name_or_path, puzzle_for

    if name is not None and puzzle is not None:
        raise InputError("PUZZLE and --puzzle cannot be used together")
    name = name or puzzle or "3x3x3"
    if sheet is not None:
        picture_files.check_sheet(sheet, force)
        if not 1 <= count <= _MOST_ON_A_SHEET:
            raise InputError(f"a sheet holds 1 to {_MOST_ON_A_SHEET} scrambles, not {count}")
    with terminal.Bar() as bar:
        kind, endless = scrambles(
            name_or_path(name), seed, bar.monitor, subset=subset, case=case, moves=moves
        )
        algs: Iterable[Alg] = (alg for _, alg in zip(range(count), endless, strict=False))
        if sheet is not None:  # first, as whoever reads the scrambles may stop before their end
            from untwist.api.drawing import scramble_sheet

            algs = list(algs)
            title = ", ".join(filter(None, [Path(name).name, subset, case, moves]))
            picture_files.save(
                sheet, scramble_sheet(title, puzzle_for(name_or_path(name)), algs).encode(), force
            )
        for alg in algs:
            bar.clear()
            if json:
                terminal.print_json(scramble_record(alg, kind))
            else:
                terminal.say(str(alg))
