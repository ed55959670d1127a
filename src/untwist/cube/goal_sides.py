"""The side that a goal is built on: a face, an axis, a colour or `any`.

A named goal is defined on one side only. On another, it is the same goal for the cube held
another way.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.turning import permutation_of
from untwist.draw.colours import RGB, colours_of
from untwist.errors import InputError
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACE_OF_WORD, FACES, OPPOSITE

ANY = "any"
#: Each way to write an axis, and the way that it is kept.
AXES = {a + OPPOSITE[a]: face + OPPOSITE[face] for face in "URF" for a in (face, OPPOSITE[face])}
#: The 24 ways to hold a cube are each of the first followed by each of the second.
TILTS, SPINS = ("", "x2", "x'", "x", "z", "z'"), ("", "y", "y2", "y'")


class Holding(NamedTuple):
    #: The face or axis that the goal is then on, by its name before the rotation.
    side: str | None
    rotation: Alg

    @property
    def sources(self) -> Sequence[int]:
        return permutation_of(self.rotation.sequence, 3)

    def face_now_at(self, face: str) -> str:
        return FACES[self.sources[9 * FACES.index(face) + 4] // 9]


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
def holds_for(name: str, side: str) -> tuple[Holding, ...]:
    """One hold for each place that the goal can have on this side, which is not a colour.

    An axis stands for both its faces, and for a goal that lies along an axis a face names that.
    """
    goal, holds = NAMED_GOALS[name], dict[Hashable, Holding]()
    faces = FACES if side == ANY else side
    if goal.is_half_turn_group:  # which is the same however it is held
        return (Holding(None if side == ANY else _axis_of(side[0]), Alg()),)
    for hold in (Holding(None, Alg(f"{tilt} {spin}")) for tilt in TILTS for spin in SPINS):
        face = hold.face_now_at(goal.axis[0] if goal.axis else "D")
        if goal.axis and {face, OPPOSITE[face]} & {*faces}:
            holds.setdefault(_axis_of(face), hold._replace(side=_axis_of(face)))
        elif face in faces:
            place = frozenset(map(hold.sources.__getitem__, goal.stickers()))
            holds.setdefault((face, place), hold._replace(side=face))
    return tuple(holds.values())


def _axis_of(face: str) -> str:
    return AXES[face + OPPOSITE[face]]
