"""The side that a goal is built on: a face, an axis, a colour or `any`.

A named goal is defined on one side only. On another, it is the same goal for the cube in
another orientation.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cache

from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.orientations import ORIENTATIONS, UNROTATED, Orientation
from untwist.draw.colours import RGB, colours_of
from untwist.errors import InputError
from untwist.notation.cubes import FACE_OF_WORD, FACES, OPPOSITE

ANY = "any"
#: Each way to write an axis, and the way that it is kept.
AXES = {a + OPPOSITE[a]: face + OPPOSITE[face] for face in "URF" for a in (face, OPPOSITE[face])}
#: The orientations in which a goal may be met. Each has the face or axis that it is then on.
GoalSides = Mapping[Orientation, str | None]


def checked_side(side: object) -> str:
    """In one spelling, so that a file of results knows it again."""
    word = side.strip().lower() if isinstance(side, str) else ""
    letters = word.upper().replace("/", "").replace("-", "")
    if word == ANY or word in RGB:
        return word
    if letters in tuple(FACES):
        return letters
    if known := FACE_OF_WORD.get(word) or AXES.get(letters):
        return known
    raise InputError(
        f"a side is a face such as D, a colour such as white, an axis such as FB, or any, "
        f"not {side!r:.40}"
    )


def without_colour(side: str, stickers: Sequence[Hashable], facelets: str) -> str:
    """With a colour replaced by the face whose centre has it."""
    if side not in RGB:
        return side
    colours = colours_of(stickers, facelets)
    if side not in colours:
        own = ", ".join(sorted(set(colours)))
        raise InputError(f"this cube has no {side} side; its colours are {own}")
    return facelets[colours.index(side)]


@cache
def orientations_for(name: str, side: str) -> GoalSides:
    """One for each place that the goal can have on this side, which is not a colour.

    An axis stands for both its faces, and for a goal that lies along an axis a face names that.
    """
    goal, by_place = NAMED_GOALS[name], dict[Hashable, tuple[Orientation, str]]()
    faces = FACES if side == ANY else side
    if goal.is_half_turn_group:  # which is the same in every orientation
        return {UNROTATED: None if side == ANY else _axis_of(side[0])}
    for orientation in ORIENTATIONS:
        face = orientation.face_at(goal.axis[0] if goal.axis else "D")
        if goal.axis and {face, OPPOSITE[face]} & {*faces}:
            by_place.setdefault(_axis_of(face), (orientation, _axis_of(face)))
        elif face in faces:
            place = frozenset(map(orientation.sources(3).__getitem__, goal.stickers()))
            by_place.setdefault((face, place), (orientation, face))
    return dict(by_place.values())


def _axis_of(face: str) -> str:
    return AXES[face + OPPOSITE[face]]
