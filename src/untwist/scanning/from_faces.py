"""A cube from the six faces that were found in photos, in any order and any way up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import isqrt
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from untwist.errors import InputError
from untwist.notation.cubes import FACE_OF_WORD, FACES
from untwist.scanning.arrangements import ANY_WAY_COST, order_of
from untwist.scanning.assessment import Assessment
from untwist.scanning.colour_names import is_mirrored
from untwist.scanning.orientation import rotation_to_layout, usual_rotation
from untwist.scanning.palette import DARK, Floats, Integers, Samples, hues_of
from untwist.scanning.recognition import FACE_BY_FACE, LayoutPrior, attempts_on
from untwist.scanning.result import Scan

#: The order of unnamed photos is no evidence. It only chooses among cubes that are as likely.
_AS_THEY_CAME = dict.fromkeys(FACE_BY_FACE, ANY_WAY_COST - 0.01) | {FACES: ANY_WAY_COST - 0.02}
#: Less than lies between red and orange, and more than a camera's white balance usually wanders.
_SAME_HUE = 0.24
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
    samples = Samples(np.concatenate([face.readings for face in faces]), size)
    layouts = _AS_THEY_CAME if layout is None else {layout: 0.0}
    assessment = Assessment(attempts_on([(samples, LayoutPrior(layouts, may_be_shuffled=True))]))
    _doubt_repeats(assessment, faces)
    _doubt_unclear(assessment, faces)
    order, found = assessment.best.arrangement.order, assessment.best.arrangement.layout
    turn = rotation_to_layout(order, order_of(found or layout or FACES, size), size)
    # Mirrored faces fit together only as the mirror image, so never where their names put them.
    if (layout is None or turn is None) and not assessment.overruled.any():
        if is_mirrored(assessment.scheme):
            assessment.doubt(_MIRRORED)
        elif layout is not None:
            assessment.doubt(_MISNAMED)
    turn = usual_rotation(assessment.colours) if turn is None else turn
    return assessment.scan(turn), order[turn]


def where_faces_went(order: Integers) -> str:
    """The side of the cube that each photo shows, as a letter."""
    area = len(order) // len(FACES)
    return "".join(FACES[side] for side in np.argsort(order[::area]))


def _layout_by_names(faces: Sequence[SeenFace]) -> str | None:
    """If the files are called U.jpg or up.jpg, and so on."""
    stems = [PurePath(face.name).stem for face in faces]
    letters = [FACE_OF_WORD.get(stem.lower(), stem.upper()) for stem in stems]
    return "".join(letters) if sorted(letters) == sorted(FACES) else None


def are_alike(face: Floats, other: Floats) -> bool:
    """Whether two photos show the same face, any way up. Glare may spoil one sticker in nine."""
    if face.shape != other.shape:
        return False
    size = isqrt(len(face))
    hues, others = (hues_of(each / 255, 2 * DARK).reshape(size, size, 3) for each in (face, other))
    gaps = np.linalg.norm([hues - np.rot90(others, turn) for turn in range(4)], axis=3)
    return bool((gaps > _SAME_HUE).sum(axis=(1, 2)).min() <= len(face) // 9)


def _doubt_repeats(assessment: Assessment, faces: Sequence[SeenFace]) -> None:
    """Two faces of a real cube can look alike, so that counts only when something is amiss.

    Nothing would be amiss on a solved cube, where the second photo passes for a sixth colour.
    """
    if not (assessment.notes or assessment.best.is_solved):
        return
    for one, other in combinations(faces, 2):
        if are_alike(one.readings, other.readings):
            both = f"{one.name} and {other.name}"
            if assessment.overruled.any() or np.array_equal(one.readings, other.readings):
                raise InputError(f"{both} show the same face, so another face is missing")
            assessment.notes = [f"The same face may have been given twice, in {both}."]


def _doubt_unclear(assessment: Assessment, faces: Sequence[SeenFace]) -> None:
    """A misplaced grid hardly ever gives a real cube by chance, unless the cube is a 2x2x2."""
    is_any_suspect = assessment.size == 2 or not assessment.best.is_real
    for number, face in enumerate(faces):
        own = assessment.best.arrangement.order // assessment.size**2 == number
        if not face.is_clear and (is_any_suspect or assessment.marks[own].any()):
            assessment.doubt(f"The face in {face.name} is not clear; take it again.", own)
