"""A cube from a robot's readings, which come in a fixed order."""

from __future__ import annotations

from itertools import compress

import numpy as np

from untwist.cube.cube import Cube
from untwist.cube.validity import real_facelets
from untwist.draw.colours import STANDARD
from untwist.io.stickers import layouts
from untwist.io.stickers.words import listing
from untwist.notation.cubes import FACE_WORDS, FACES
from untwist.notation.repeated_notes import note
from untwist.scanning.doubts import rivals
from untwist.scanning.orientation import rotation_to_layout, usual_rotation
from untwist.scanning.palette import Sight
from untwist.scanning.placings import order_of
from untwist.scanning.readings import Readings
from untwist.scanning.recognition import (
    LESS_USUAL_COST,
    Grouping,
    Places,
    in_unknown_layouts,
    trials_on,
)
from untwist.scanning.scan_result import Scan
from untwist.scanning.verdict import SAY_WHICH, Verdict, also_real_in

#: rubiks-color-resolver numbers its stickers in this order, and many robots follow it.
_NUMBERED = "ULFRBD"
#: The colours on each face, added up over the faces.
_SCRAMBLED_2X2X2 = 17
_IN_ANOTHER_ORDER = "This is another real cube if the faces are in another order" + SAY_WHICH


def scan_of_readings(readings: Readings, layout: str | None) -> Scan:
    known = FACES if readings.are_placed else layout
    if known is None:
        verdict, found = _in_any_known_layout(readings)
    else:
        verdict, found = Verdict(trials_on([_grouped_by(known, readings)])), known
    if verdict.is_lost and (pieced := _pieced_together(_grouped_by(found, readings)[0], verdict)):
        return pieced
    if known is None and found != FACES and not (verdict.is_solved or verdict.is_lost):
        note(f"Read as {layouts.describe(found)}.")
    return verdict.scan()


def _grouped_by(layout: str, readings: Readings, cost: float = 0.0) -> Grouping:
    values, size = readings.in_full(layout), readings.size
    return Sight(values[order_of(layout, size)], size), Places({FACES: cost})


def _in_any_known_layout(readings: Readings) -> tuple[Verdict, str]:
    likeliest = _NUMBERED if readings.are_numbered else FACES
    by_faces = Sight(readings.in_full(FACES), readings.size), Places.usual(likeliest)
    # The net lists the faces mixed, so a face's gain belongs to other readings there.
    by_rows = _grouped_by("net", readings, LESS_USUAL_COST)
    trials = trials_on([by_faces, by_rows])
    verdict = Verdict(trials)
    if trials[0].fit.sight is by_rows[0]:
        return verdict, "net"
    as_net = real_facelets(verdict.best.labels[order_of("net", readings.size)].tolist())
    if as_net is not None and not verdict.is_solved:
        if Cube.from_stickers(as_net).is_solved():  # whose rows, read as faces, are a real cube too
            return Verdict(trials_on([by_rows])), "net"
        verdict.doubt(also_real_in("net"))
    if not verdict.notes and _could_pass_for_another(verdict):
        for _, marks in rivals([trials[0], in_unknown_layouts(trials[0])]):
            verdict.doubt(_IN_ANOTHER_ORDER, marks)
    return verdict, verdict.best.placing.layout or FACES


def _could_pass_for_another(verdict: Verdict) -> bool:
    """Faces in a wrong order make a real cube if it is nearly solved, or a pattern.

    A scrambled 2x2x2 may have a rival too, but a wrong order hardly ever happens on it.
    """
    faces = np.reshape(verdict.colours, (len(FACES), -1))
    if verdict.is_solved or (
        verdict.size == 2 and sum(map(len, map(set, faces))) >= _SCRAMBLED_2X2X2
    ):
        return False
    # Colours in their usual places as good as name the faces.
    if verdict.centres and not verdict.is_capless:
        return verdict.centres != list(STANDARD)
    return bool((np.mean(faces == np.array(STANDARD)[:, None], axis=1) <= 0.5).any())


def _pieced_together(sight: Sight, lost: Verdict) -> Scan | None:
    """For a scanner whose faces are mixed up or turned, which is a common slip in building one."""
    verdict = Verdict(trials_on([(sight, Places({}, may_be_shuffled=True))]))
    if verdict.notes or verdict.best.cost > lost.best.cost:
        return None
    order, places = verdict.best.placing.order, np.arange(len(verdict.marks))
    turn = rotation_to_layout(order, places, sight.size)
    if turn is None:
        verdict.doubt(
            "The faces are in no known layout. They were put together as they fit, so this may "
            "not be the way up that the scanner holds the cube."
        )
        return verdict.scan(usual_rotation(verdict.colours))
    is_turned = (order[turn] != places).reshape(len(FACES), -1).any(axis=1)
    turned = listing([FACE_WORDS[face] for face in compress(FACES, is_turned)])
    verdict.doubt(f"These faces had to be turned to fit, so check their stickers' order: {turned}.")
    return verdict.scan(turn)
