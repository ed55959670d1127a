"""Pictures of a cube: which colours its stickers get, and which of them are shown."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence

from untwist.cube.goal_sides import checked_side, orientations_for, without_colour
from untwist.cube.named_goals import NAMED_GOALS
from untwist.cube.orientations import ORIENTATIONS
from untwist.cube.scheme import facelets_of, size_of
from untwist.cube.validity import homes_of, real_facelets
from untwist.draw import shapes
from untwist.draw.colours import COLOUR_BLIND, RGB, STANDARD, colours_of, named_colours
from untwist.draw.shapes import PICTURE_VIEWS, Sticker
from untwist.errors import InputError
from untwist.notation.cubes import FACES, cube_notation

_SCHEMES = {
    "standard": STANDARD,
    "japanese": ("white", "red", "green", "blue", "orange", "yellow"),
    "colour-blind": STANDARD,
}
_HIDDEN = Sticker("#5b606a")
_PIXELS = {"net": 110, "three-face": 180, "last-layer": 180}


def picture(
    labels: Sequence[Hashable],
    view: str = "net",
    scheme: str | Sequence[str] | None = None,
    top: str | None = None,
    mask: str | None = None,
    side: str | None = None,
) -> str:
    if view not in PICTURE_VIEWS:
        raise InputError(f"there is no view {view!r}; choose from {', '.join(PICTURE_VIEWS)}")
    stickers, size = coloured(labels, scheme, top), size_of(labels)
    if side is not None and mask is None:
        raise InputError("a side goes with a mask, such as cross")
    if mask is not None:
        shown = _places_in_goal(labels, mask, side)
        stickers = [sticker if n in shown else _HIDDEN for n, sticker in enumerate(stickers)]
    drawing, pixels = PICTURE_VIEWS[view](stickers), _PIXELS[view] * max(1, size / 7)
    width, height = (str(round(length * pixels)) for length in drawing[:2])
    return shapes.document(drawing, width, height, f"A {cube_notation(size).name} cube")


def coloured(
    labels: Sequence[Hashable], scheme: str | Sequence[str] | None = None, top: str | None = None
) -> list[Sticker]:
    facelets = facelets_of(labels)
    colours = colours_of(labels, facelets)
    if facelets is None and not named_colours(labels):
        return [Sticker("#e8eaee", str(label)) for label in labels]
    if top is not None or scheme not in (None, "colour-blind"):
        if named_colours(labels):
            if facelets is None:
                raise InputError("this cube's stickers are not six colours, so it has no scheme")
            colours = colours_of(facelets)
        recoloured = dict(zip(STANDARD, _with_on_top(_face_colours(scheme), top), strict=True))
        colours = [recoloured.get(colour, colour) for colour in colours]
    if scheme == "colour-blind":
        return [Sticker(COLOUR_BLIND.get(name, RGB[name]), name[0].upper()) for name in colours]
    return [Sticker(RGB.get(colour, colour)) for colour in colours]


def _face_colours(scheme: str | Sequence[str] | None) -> Sequence[str]:
    if isinstance(scheme, str):
        scheme = _SCHEMES.get(scheme) or scheme.replace(",", " ").split()
    colours = [str(colour).lower() for colour in (STANDARD if scheme is None else scheme)]
    if len(colours) != len(FACES) or not all(
        c in RGB or re.fullmatch("#[0-9a-f]{6}", c) for c in colours
    ):
        raise InputError(
            f"a scheme is {', '.join(_SCHEMES)}, or six colours in URFDLB order, each a name "
            f"({', '.join(RGB)}) or #rrggbb"
        )
    return colours


def _with_on_top(colours: Sequence[str], top: str | None) -> Sequence[str]:
    """The scheme as it shows when the cube is held another way, with the same front if possible."""
    if top is None:
        return colours
    held = [[colours[FACES.index(face)] for face in each.faces] for each in ORIENTATIONS]
    held.sort(key=lambda option: (option[2] != colours[2], option[1] != colours[1]))
    wanted = colours[FACES.index(top)] if top in tuple(FACES) else str(top).lower()
    for option in held:
        if option[0] == wanted:
            return option
    raise InputError(f"the top is a face letter or one of {', '.join(colours)}, not {top!r}")


def _places_in_goal(labels: Sequence[Hashable], name: str, side: str | None) -> set[int]:
    """Where the goal's stickers are now. Of its places on a side, the one with most at home."""
    if name not in NAMED_GOALS:
        raise InputError(f"there is no mask {name!r}; choose from {', '.join(NAMED_GOALS)}")
    facelets = real_facelets(labels) if size_of(labels) == 3 else None
    if facelets is None:
        raise InputError("masks are for a 3x3x3 that can be solved")
    wanted, homes = NAMED_GOALS[name].stickers(), homes_of(facelets)
    if side is not None:
        orientations = orientations_for(name, without_colour(checked_side(side), labels, facelets))
        choices = [set(map(each.sources(3).__getitem__, wanted)) for each in orientations]
        wanted = max(
            choices,
            key=lambda own: sum(
                homes[place] in own and facelets[place] == FACES[place // 9] for place in own
            ),
        )
    return {place for place, home in enumerate(homes) if home in wanted}
