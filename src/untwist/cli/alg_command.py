from __future__ import annotations

import click

from untwist.cli import options, terminal


@click.command()
@click.argument("words", metavar="MOVES", nargs=-1)
@click.option("--invert", is_flag=True, help="Undo the moves.")
@click.option("--mirror", is_flag=True, help="Exchange left and right.")
@click.option("--simplify", is_flag=True, help="Merge and cancel moves.")
@click.option("--info", is_flag=True, help="Add counts, order and cycles.")
@click.option(
    "--read-as",
    type=click.Choice(["moves", "niss"]),
    help="niss: MOVES solve a cube, those in brackets on its inverse. Print them as one.",
)
@options.puzzle
@options.notation
@options.json
def alg(
    words: tuple[str, ...],
    invert: bool,
    mirror: bool,
    simplify: bool,
    info: bool,
    read_as: str | None,
    puzzle: str | None,
    notation: str,
    json: bool,
) -> None:
    """Print moves tidied, inverted, mirrored or simplified."""
    from untwist.api.as_json import Json
    from untwist.notation.alg import Alg
    from untwist.notation.cubes import THREE, size_in_name
    from untwist.notation.look_alikes import note_implied
    from untwist.notation.moves import AXIAL_METRICS, METRICS

    text = options.text_of(words, 'some moves, as in "R U2 F\'"')
    moves = Alg(text, puzzle=options.notation_of(puzzle), read_as=read_as)
    if puzzle is None and moves.notation is not THREE:
        note_implied(text, moves.notation)
    moves = moves.inverse() if invert else moves
    moves = moves.mirror() if mirror else moves
    moves = moves.simplify() if simplify else moves
    shown = [metric for metric in METRICS if info and (json or metric not in AXIAL_METRICS)]
    facts: Json = {metric: moves.count(metric) for metric in shown}
    if info and not moves.notation.exact and (size := size_in_name(moves.notation.name)):
        from untwist.cube import effect

        facts["order"] = effect.order(moves, size)
        if size == 3:
            facts["cycles"] = " ".join(effect.piece_cycles(moves)) or "none"
    if json:
        terminal.print_json({"moves": moves.written(notation), **facts})
    else:
        print(moves.written(notation), *(f"{k}: {v}" for k, v in facts.items()), sep="\n")
