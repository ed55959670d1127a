"""The option `side`: a face, an axis, a colour or `any`."""

from __future__ import annotations

from untwist.draw.colours import RGB, colours_of
from untwist.errors import InputError
from untwist.notation.cubes import FACE_OF_WORD, FACES, OPPOSITE
from untwist.puzzle.puzzle import State
from untwist.reading.reader import Reading

ANY = "any"
#: Each way to write an axis, and the way that it is kept.
AXES = {a + OPPOSITE[a]: face + OPPOSITE[face] for face in "URF" for a in (face, OPPOSITE[face])}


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


def side_as_held(side: str | None, state: Reading | State) -> str | None:
    """With a colour replaced by the face whose centre has it."""
    if side not in RGB:
        return side
    cube = state.cube if isinstance(state, Reading) else state.as_cube()
    if cube is None:
        raise InputError(f"this state has no colours, so give the side as a face, not as {side}")
    colours = colours_of(cube.stickers, cube.facelets)
    if side not in colours:
        own = ", ".join(sorted(set(colours)))
        raise InputError(f"this cube has no {side} side; its colours are {own}")
    return cube.facelets[colours.index(side)]
