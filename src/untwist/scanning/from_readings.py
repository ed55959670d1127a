"""A cube from a robot's readings, which come in a fixed order."""

from __future__ import annotations

import logging

from untwist.notation.cubes import FACES
from untwist.reading.states import layouts
from untwist.scanning.holding import usual_turn
from untwist.scanning.palette import Sight
from untwist.scanning.placings import order_of
from untwist.scanning.readings import Readings
from untwist.scanning.recognition import LESS_USUAL_COST, Places, attempts_on
from untwist.scanning.scan_result import Scan
from untwist.scanning.verdict import Verdict

log = logging.getLogger("untwist")

#: rubiks-color-resolver numbers its stickers in this order, and many robots follow it.
_NUMBERED = "ULFRBD"


def scan_of_readings(readings: Readings, layout: str | None) -> Scan:
    values, size = readings.values, readings.size
    if layout is not None or readings.are_placed:
        order = order_of(FACES if readings.are_placed else layout, size)
        return Verdict(attempts_on([(Sight(values[order], size), Places({FACES: 0.0}))])).scan()
    by_faces = Sight(values, size), Places.usual(_NUMBERED if readings.are_numbered else FACES)
    # The net lists the faces mixed, so a face's gain belongs to other readings there.
    by_rows = Sight(values[order_of("net", size)], size), Places({FACES: LESS_USUAL_COST})
    attempts = attempts_on([by_faces, by_rows])
    verdict = Verdict(attempts)
    if verdict.is_lost:
        shuffled = Verdict(attempts_on([(by_faces[0], Places({}, may_be_shuffled=True))]))
        if not shuffled.notes and shuffled.best.cost < verdict.best.cost:
            shuffled.notes.append(
                "The faces are in no known layout, or some are turned. They were put together "
                "as they fit, so the cube may not be the way up that the scanner holds it."
            )
            return shuffled.scan(usual_turn(shuffled.colours))
    found = "net" if attempts[0].fit.sight is by_rows[0] else verdict.best.placing.layout
    if found not in (FACES, None):
        log.warning("Read as %s.", layouts.describe(found))
    return verdict.scan()
