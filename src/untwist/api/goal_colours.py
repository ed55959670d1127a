"""A goal that is given in colours, for a cube that may be held another way than it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NoReturn

import numpy as np

from untwist.cube.cube import Cube
from untwist.cube.orientations import ORIENTATIONS, Orientation
from untwist.cube.scheme import UNKNOWN, Scheme, centre_places, has_colours, relabel, scheme_of
from untwist.cube.turning import permutation_of
from untwist.draw.colours import named_colours
from untwist.errors import UnsolvableError
from untwist.io.reader import Reading
from untwist.limits import MAX_PUZZLE_CUBE_SIZE
from untwist.notation.cubes import FACES
from untwist.notation.moves import Move
from untwist.report import Problem, Report
from untwist.search.general.space import leaders_of

Stickers = Sequence[Hashable]


def goal_as_held(goal: Stickers, cube: Reading, moves: tuple[Move, ...]) -> tuple[str, ...]:
    """The goal in the cube's face letters; nothing if the two do not share their colours.

    It is held in each way that the moves may lead to: with fixed centres, only in one.
    """
    own = scheme_of(goal)
    assert own is not None
    if (faces := _faces_on_the_cube(own, cube)) is None:
        return ()
    letters, on_the_cube = "".join(own.values()), relabel(list(own), faces)
    if all(each.recoloured(letters) != on_the_cube for each in ORIENTATIONS):
        _refuse("the goal's colours are arranged in another scheme than the cube's", cube)
    given = Cube.of(relabel(goal, faces), cube.cube.size)
    holds = [str(given.apply(each.rotation).stickers) for each in ORIENTATIONS]
    for places in _orbits(moves, given.size):
        shown = Counter([cube.facelets[at] for at in places] + [UNKNOWN] * len(places))
        holds = [hold for hold in holds if Counter(hold[at] for at in places) <= shown]
    return tuple(dict.fromkeys(holds)) or (str(given.stickers),)


def _faces_on_the_cube(goal: Scheme, cube: Reading) -> Scheme | None:
    """For each of the goal's symbols, the face of the cube that has that colour."""
    faces: Scheme = dict(zip(cube.cube.stickers, cube.facelets, strict=True))
    if faces.keys() == goal.keys():
        return faces
    if len(colours := named_colours(goal)) < len(FACES):
        return None
    if not has_colours(list(faces)):
        by_letter = {str(letter).upper(): face for letter, face in faces.items()}
        usual = _white_up_green_front({colours[symbol]: face for symbol, face in goal.items()})
        if usual is None:
            return None
        return {symbol: by_letter[usual.side_of(face)] for symbol, face in goal.items()}
    by_colour = {colour: faces[symbol] for symbol, colour in named_colours(faces).items()}
    if len(by_colour) < len(FACES):
        return None
    if missing := set(colours.values()) - set(by_colour):
        _refuse(f"the goal has {min(missing)}, and the cube has none", cube)
    return {symbol: by_colour[colour] for symbol, colour in colours.items()}


def _white_up_green_front(faces: dict[str, str]) -> Orientation | None:
    """Those are the colours of U and F on a cube that is given as moves or in face letters."""
    two = faces.get("white", "") + faces.get("green", "")
    return next((each for each in ORIENTATIONS if each.recoloured(two) == "UF"), None)


@lru_cache(maxsize=8)
def _orbits(moves: tuple[Move, ...], size: int) -> list[list[int]]:
    """The sets of places that no move takes a sticker out of, the smallest first."""
    if size > MAX_PUZZLE_CUBE_SIZE:  # which is solved only with all its moves
        return [[place] for place in centre_places(size)]
    leaders = leaders_of(np.array([list(permutation_of([move], size)) for move in moves]))
    return sorted((np.flatnonzero(leaders == each).tolist() for each in set(leaders)), key=len)


def _refuse(problem: str, cube: Reading) -> NoReturn:
    raise UnsolvableError(Report(None, cube.read_as, (Problem("unreachable", problem),)))
