"""A cube from a robot's readings, which come in a fixed order."""

from __future__ import annotations

import logging

from untwist.cube.cube import Cube
from untwist.cube.validity import real_facelets
from untwist.notation.cubes import FACES
from untwist.reading.states import layouts
from untwist.scanning.holding import usual_turn
from untwist.scanning.palette import Sight
from untwist.scanning.placings import order_of
from untwist.scanning.readings import Readings
from untwist.scanning.recognition import LESS_USUAL_COST, Grouping, Places, trials_on
from untwist.scanning.scan_result import Scan
from untwist.scanning.verdict import Verdict, also_real_in

log = logging.getLogger("untwist")

#: rubiks-color-resolver numbers its stickers in this order, and many robots follow it.
_NUMBERED = "ULFRBD"


def scan_of_readings(readings: Readings, layout: str | None) -> Scan:
    if readings.are_placed or layout is not None:
        known = FACES if readings.are_placed or layout is None else layout
        return Verdict(trials_on([_grouped_by(known, readings)])).scan()
    verdict, found = _in_any_known_layout(readings)
    if verdict.is_lost and (shuffled := _in_any_way(readings, verdict)):
        return shuffled
    if found != FACES and not verdict.is_solved and not verdict.is_lost:
        log.warning("Read as %s.", layouts.describe(found))
    return verdict.scan()


def _grouped_by(layout: str, readings: Readings, cost: float = 0.0) -> Grouping:
    values, size = readings.values, readings.size
    return Sight(values[order_of(layout, size)], size), Places({FACES: cost})


def _in_any_known_layout(readings: Readings) -> tuple[Verdict, str]:
    likeliest = _NUMBERED if readings.are_numbered else FACES
    by_faces = Sight(readings.values, readings.size), Places.usual(likeliest)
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
    return verdict, verdict.best.placing.layout or FACES


def _in_any_way(readings: Readings, lost: Verdict) -> Scan | None:
    """For a scanner whose faces are mixed up, which is a common slip in building one."""
    sight = Sight(readings.values, readings.size)
    verdict = Verdict(trials_on([(sight, Places({}, may_be_shuffled=True))]))
    if verdict.notes or verdict.best.cost > lost.best.cost:
        return None
    verdict.doubt(
        "The faces are in no known layout, or some are turned. They were put together as they "
        "fit, so this may not be the way up that the scanner holds the cube."
    )
    return verdict.scan(usual_turn(verdict.colours))
