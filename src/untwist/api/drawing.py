"""Pictures of whatever users call a cube."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING

from untwist.cube.cube import Cube
from untwist.cube.picture import coloured, picture
from untwist.draw import shapes, sheet
from untwist.draw.signature import signed_png
from untwist.errors import InputError
from untwist.io.reader import read
from untwist.limits import MAX_SHEET_STICKERS
from untwist.notation.alg import Alg
from untwist.notation.cubes import Block, CubeNotation, cube_notation
from untwist.notation.moves import Move
from untwist.notation.phases import Phase, Step, heading_of
from untwist.notation.solution import Solution

if TYPE_CHECKING:
    from untwist.core.puzzle import State

log = logging.getLogger("untwist")

# Beside a scramble a face is a centimetre wide.
_LARGEST_ON_A_SHEET = 12


def svg(
    cube: Cube | State | Alg | str,
    *,
    view: str = "net",
    scheme: str | Sequence[str] | None = None,
    top: str | None = None,
    mask: str | None = None,
    side: str | None = None,
    puzzle: str | None = None,
    layout: str | None = None,
    read_as: str | None = None,
) -> str:
    """An SVG picture of a cube of any size.

    `view` is `net`, `three-face` or `last-layer`. A cube given in colours keeps them, unless
    `scheme` (`standard`, `japanese`, `colour-blind`, or six colours) or `top` (a colour) says
    otherwise. `mask` names a goal, and greys the stickers that it does not care about, and
    `side` says which face, colour or axis that goal is on. Text is taken as by `read`.
    """
    if not isinstance(cube, Cube | Alg | str):
        held = cube.as_cube() if hasattr(cube, "as_cube") else None
        if held is None:
            raise InputError("only cubes can be drawn")
        cube = held
    held = cube if isinstance(cube, Cube) else read(cube, layout, read_as, puzzle=puzzle)
    return picture(held.stickers, view, scheme, top, mask, side)


def solution_sheet(cube: Cube, moves: Solution) -> str:
    """A picture for each move; or for each step, from a method that has steps or named cases."""
    length = moves.count("stm")  # turning the whole cube is no move
    title = f"A solution in {length} move{'s' * (length != 1)}"
    if any(phase.steps or phase.case for phase in moves.phases):
        return sheet.lesson_sheet(title, _key_to(moves, cube.size), _stages(cube, moves.phases))
    notation, steps = cube.notation, []
    if len(moves) * 3 * cube.size**2 > MAX_SHEET_STICKERS:
        raise InputError(
            f"{len(moves):,} pictures of a {notation.name} are too many for a sheet, "
            f"which shows at most {MAX_SHEET_STICKERS:,} stickers"
        )
    for number, move in enumerate(moves, 1):
        drawing = shapes.three_faces(coloured(cube.stickers))
        arrow = shapes.arrow(notation.block(move.face), move.amount, cube.size)
        drawing = drawing._replace(shapes=drawing.shapes + arrow)
        steps.append(sheet.Tile(drawing, f"{number}. {move}", notation.in_words(move)))
        cube = cube.apply(move)
    steps.append(sheet.Tile(shapes.three_faces(coloured(cube.stickers)), "Done", ""))
    return sheet.sheet(title, str(moves), steps)


def _key_to(moves: Alg, size: int) -> list[sheet.Tile]:
    """Each face that turns, both ways, with an arrow on every layer that it carries."""
    notation, tiles = cube_notation(size), []
    blank = shapes.three_faces([shapes.Sticker("#e8eaee")] * (6 * size * size))
    for face in sorted({move.face for move in moves}, key=lambda f: (f.islower(), len(f), f)):
        side, first, last = notation.block(face)
        for move in (Move(face, 1), Move(face, -1)):
            layers = (Block(side, layer, layer) for layer in range(first, last + 1))
            arrows = "".join(shapes.arrow(layer, move.amount, size) for layer in layers)
            drawing = blank._replace(shapes=blank.shapes + arrows)
            tiles.append(sheet.Tile(drawing, str(move), notation.in_words(move)))
    return tiles


def _stages(cube: Cube, phases: Sequence[Phase]) -> list[tuple[str, list[sheet.Passage]]]:
    stages, numbers = [], count(1)
    for phase in phases:
        passages = []
        for moves, words, lit in phase.steps or [Step(phase.moves, "")]:
            if moves:
                passages.append(
                    sheet.Passage(words, f"{next(numbers)}.  {moves}", _views(cube, lit))
                )
            elif words:
                passages.append(sheet.Passage(words))
            cube = cube.apply(moves)
        passages.append(sheet.Passage(f"Now {phase.achieved}."))
        stages.append((heading_of(phase), passages))
    return stages


def _views(cube: Cube, lit: Collection[int]) -> list[shapes.Drawing]:
    """As it is held, and unfolded, since a piece may be at the back."""
    stickers = [
        sticker if place in lit or not lit else shapes.dimmed(sticker)
        for place, sticker in enumerate(coloured(cube.stickers))
    ]
    return [shapes.three_faces(stickers), shapes.net(stickers)]


def scramble_sheet(name: str, scrambles: Sequence[Alg]) -> str:
    """The scrambles are one or more, of one puzzle."""
    title, notation = f"Scrambles for {name}", scrambles[0].notation
    if not isinstance(notation, CubeNotation) or notation.size > _LARGEST_ON_A_SHEET:
        message = "Only cubes up to size %d can be drawn on it, so the sheet has no pictures."
        log.info(message, _LARGEST_ON_A_SHEET)
        rows = [(str(moves), None) for moves in scrambles]
        return sheet.scramble_list(title, "Start each from a solved puzzle.", rows)
    solved = Cube(notation.size)
    return sheet.scramble_list(
        title,
        "Start from a solved cube, white on top and green in front. Each picture is the result.",
        [(str(moves), shapes.net(coloured(solved.apply(moves).stickers))) for moves in scrambles],
    )


def as_png(image: str) -> bytes:
    try:
        resvg = import_module("resvg_py")
    except ImportError:
        raise InputError("PNG needs resvg: install untwist with its `png` extra") from None
    return signed_png(bytes(resvg.svg_to_bytes(svg_string=image, zoom=2)))
