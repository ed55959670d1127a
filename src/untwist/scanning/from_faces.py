"""A cube from the six faces that were found in photos, in any order and any way up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import isqrt
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from untwist.errors import InputError
from untwist.io.stickers.layouts import IN_USE
from untwist.notation.cubes import FACE_OF_WORD, FACES
from untwist.scanning.colour_names import is_mirrored
from untwist.scanning.orientation import rotation_to_layout, usual_rotation
from untwist.scanning.palette import Floats, Integers, Sight
from untwist.scanning.placings import ANY_WAY_COST, order_of
from untwist.scanning.recognition import Places, trials_on
from untwist.scanning.scan_result import Scan
from untwist.scanning.twins import are_alike
from untwist.scanning.verdict import Verdict

#: The order of unnamed photos is no evidence. It only chooses among cubes that are as likely.
_AS_THEY_CAME = {layout: ANY_WAY_COST - 0.01 for layout in IN_USE if layout != "net"} | {
    FACES: ANY_WAY_COST - 0.02
}
_MIRRORED = (
    "The photos may be mirrored, as a selfie is: the colours lie in the mirror image of their "
    "usual order. Turn mirroring off or, if the cube is made so, say which face is which."
)
_MISNAMED = (
    "The faces do not fit where their names or the layout put them. Either those are mixed up, or "
    "the photos are mirrored."
)


class SeenFace(NamedTuple):
    #: What a message calls its photo.
    name: str
    readings: Floats
    #: False if its grid may be misplaced or partly hidden.
    is_clear: bool


def scan_of_faces(faces: Sequence[SeenFace], layout: str | None) -> tuple[Scan, Integers]:
    """Also, for each place on the cube, the number of its reading among all the faces'."""
    size = isqrt(len(faces[0].readings))
    if layout == "net":
        raise InputError("the layout of photos is their six faces, as in ULFRBD, and not net")
    layout = layout or _layout_by_names(faces)
    sight = Sight(np.concatenate([face.readings for face in faces]), size)
    layouts = _AS_THEY_CAME if layout is None else {layout: 0.0}
    verdict = Verdict(trials_on([(sight, Places(layouts, may_be_shuffled=True))]))
    _doubt_twins(verdict, faces)
    _doubt_unclear(verdict, faces)
    order, found = verdict.best.placing.order, verdict.best.placing.layout
    turn = rotation_to_layout(order, order_of(found or layout or FACES, size), size)
    # Mirrored faces fit together only as the mirror image, so never where their names put them.
    if (layout is None or turn is None) and not verdict.overruled.any():
        if is_mirrored(verdict.scheme):
            verdict.doubt(_MIRRORED)
        elif layout is not None:
            verdict.doubt(_MISNAMED)
    turn = usual_rotation(verdict.colours) if turn is None else turn
    return verdict.scan(turn), order[turn]


def where_faces_went(order: Integers) -> str:
    """The side of the cube that each photo shows, as a letter."""
    area = len(order) // len(FACES)
    return "".join(FACES[side] for side in np.argsort(order[::area]))


def _layout_by_names(faces: Sequence[SeenFace]) -> str | None:
    """If the files are called U.jpg or up.jpg, and so on."""
    stems = [PurePath(face.name).stem for face in faces]
    letters = [FACE_OF_WORD.get(stem.lower(), stem.upper()) for stem in stems]
    return "".join(letters) if sorted(letters) == sorted(FACES) else None


def _doubt_twins(verdict: Verdict, faces: Sequence[SeenFace]) -> None:
    """Two faces of a real cube can look alike, so that counts only when something is amiss.

    Nothing would be amiss on a solved cube, where the second photo passes for a sixth colour.
    """
    if not (verdict.notes or verdict.is_solved):
        return
    for one, other in combinations(faces, 2):
        if are_alike(one.readings, other.readings):
            both = f"{one.name} and {other.name}"
            if verdict.overruled.any() or np.array_equal(one.readings, other.readings):
                raise InputError(f"{both} show the same face, so another face is missing")
            verdict.notes = [f"The same face may have been given twice, in {both}."]


def _doubt_unclear(verdict: Verdict, faces: Sequence[SeenFace]) -> None:
    """A misplaced grid hardly ever gives a real cube by chance, unless the cube is a 2x2x2."""
    is_any_suspect = verdict.size == 2 or not verdict.best.is_real
    for number, face in enumerate(faces):
        own = verdict.best.placing.order // verdict.size**2 == number
        if not face.is_clear and (is_any_suspect or verdict.marks[own].any()):
            verdict.doubt(f"The face in {face.name} is not clear; take it again.", own)
