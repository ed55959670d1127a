"""A cube from a robot's readings, which come in a fixed order."""

from __future__ import annotations

from itertools import compress

import numpy as np

from untwist.cube.cube import Cube
from untwist.cube.scheme import real_facelets
from untwist.draw.colours import STANDARD
from untwist.io.stickers import layouts
from untwist.io.stickers.words import listing
from untwist.notation.cubes import FACE_WORDS, FACES
from untwist.notation.repeated_notes import note
from untwist.scanning.arrangements import order_of
from untwist.scanning.assessment import SAY_WHICH, Assessment, also_real_in
from untwist.scanning.doubts import rivals
from untwist.scanning.orientation import rotation_to_layout, usual_rotation
from untwist.scanning.palette import Samples
from untwist.scanning.readings import Readings
from untwist.scanning.recognition import (
    LESS_USUAL_COST,
    Grouping,
    LayoutPrior,
    attempts_on,
    in_unknown_layouts,
)
from untwist.scanning.result import Scan

#: rubiks-color-resolver numbers its stickers in this order, and many robots follow it.
_NUMBERED = "ULFRBD"
#: The colours on each face, added up over the faces.
_SCRAMBLED_2X2X2 = 17
_IN_ANOTHER_ORDER = "This is another real cube if the faces are in another order" + SAY_WHICH


def scan_of_readings(readings: Readings, layout: str | None) -> Scan:
    known = FACES if readings.are_placed else layout
    if known is None:
        assessment, found = _in_any_known_layout(readings)
    else:
        assessment, found = Assessment(attempts_on([_grouped_by(known, readings)])), known
    if assessment.is_lost and (pieced := _pieced_together(found, readings, assessment)):
        return pieced
    if known is None and found != FACES and not (assessment.best.is_solved or assessment.is_lost):
        note(f"Read as {layouts.describe(found)}.")
    return assessment.scan()


def _grouped_by(layout: str, readings: Readings, cost: float = 0.0) -> Grouping:
    values, size = readings.in_full(layout), readings.size
    return Samples(values[order_of(layout, size)], size), LayoutPrior({FACES: cost})


def _in_any_known_layout(readings: Readings) -> tuple[Assessment, str]:
    likeliest = _NUMBERED if readings.are_numbered else FACES
    by_faces = Samples(readings.in_full(FACES), readings.size), LayoutPrior.usual(likeliest)
    # The net lists the faces mixed, so a face's gain belongs to other readings there.
    by_rows = _grouped_by("net", readings, LESS_USUAL_COST)
    attempts = attempts_on([by_faces, by_rows])
    assessment = Assessment(attempts)
    if attempts[0].fit.samples is by_rows[0]:
        return assessment, "net"
    as_net = real_facelets(assessment.best.labels[order_of("net", readings.size)].tolist())
    if as_net is not None and not assessment.best.is_solved:
        if Cube.from_stickers(as_net).is_solved():  # whose rows, read as faces, are a real cube too
            return Assessment(attempts_on([by_rows])), "net"
        assessment.doubt(also_real_in("net"))
    if not assessment.notes and _could_pass_for_another(assessment):
        for _, marks in rivals([attempts[0], in_unknown_layouts(attempts[0])]):
            assessment.doubt(_IN_ANOTHER_ORDER, marks)
    return assessment, assessment.best.arrangement.layout or FACES


def _could_pass_for_another(assessment: Assessment) -> bool:
    """Faces in a wrong order make a real cube if it is nearly solved, or a pattern.

    A scrambled 2x2x2 may have a rival too, but a wrong order hardly ever happens on it.
    """
    faces = np.reshape(assessment.colours, (len(FACES), -1))
    is_scrambled = sum(map(len, map(set, faces))) >= _SCRAMBLED_2X2X2
    if assessment.best.is_solved or (assessment.size == 2 and is_scrambled):
        return False
    # Colours in their usual places as good as name the faces.
    if assessment.centres and not assessment.is_capless:
        return assessment.centres != list(STANDARD)
    return bool((np.mean(faces == np.array(STANDARD)[:, None], axis=1) <= 0.5).any())


def _pieced_together(layout: str, readings: Readings, lost: Assessment) -> Scan | None:
    """For a scanner whose faces are mixed up or turned, which is a common slip in building one."""
    samples, _ = _grouped_by(layout, readings)
    assessment = Assessment(attempts_on([(samples, LayoutPrior({}, may_be_shuffled=True))]))
    if assessment.notes or assessment.best.cost > lost.best.cost:
        return None
    order, places = assessment.best.arrangement.order, np.arange(len(assessment.marks))
    turn = rotation_to_layout(order, places, samples.size)
    if turn is None:
        assessment.doubt(
            "The faces are in no known layout. They were put together as they fit, so this may "
            "not be the way up that the scanner holds the cube."
        )
        return assessment.scan(usual_rotation(assessment.colours))
    is_turned = (order[turn] != places).reshape(len(FACES), -1).any(axis=1)
    turned = listing([FACE_WORDS[face] for face in compress(FACES, is_turned)])
    assessment.doubt(
        f"These faces had to be turned to fit, so check their stickers' order: {turned}."
    )
    return assessment.scan(turn)
