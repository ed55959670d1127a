"""Listed stickers to a cube: settle the layout, or report what is wrong."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from untwist.advice import Message, advice
from untwist.cube.cube import Cube
from untwist.cube.pieces import CODES
from untwist.cube.scheme import Scheme, corner_places, relabel
from untwist.cube.validity import real_facelets
from untwist.draw.colours import STANDARD, named_colours
from untwist.errors import InputError
from untwist.io.stickers import layouts
from untwist.io.stickers.diagnosis import bad_pieces, diagnose
from untwist.io.stickers.repairs import quick_repairs, repairs_for_miscount
from untwist.io.stickers.symbols import Listed
from untwist.io.stickers.words import listing
from untwist.notation.cubes import FACES, checked_size
from untwist.report import Problem, Repair, Report

log = logging.getLogger("untwist")

# Each of the 720 orders keeps a table as large as the cube.
_LARGEST_REORDERED = 5
#: Other puzzles, by how many stickers they have of each colour.
_OTHER_PUZZLES = {(9,) * 4: "pyraminx", (5,) * 6: "skewb"}


def report_on(listed: Listed, layout: str | None, size: int | None) -> Report:
    """`layout` and `size` are what the user asked for, if anything."""
    if listed.miscount or listed.size is None or size not in (None, listed.size):
        return _miscounted(listed, listed.layout or layout, size)
    size = checked_size(listed.size)
    settled = listed.layout if listed.form else layout or listed.layout
    tried = (settled,) if settled else layouts.IN_USE
    real = _real_layouts(listed.symbols, tried, size)
    if not real:
        report = _diagnose_closest(listed, tried, size)
        return report if settled else _led_by_other_order(report, listed.symbols, size)
    why = "the only layout that gives a real cube"
    if len(real) > 1 and (solved := [f for f in real if Cube.of(f, size).is_solved()]):
        real, why = {solved[0]: real[solved[0]]}, "in which each face is one colour"
    (facelets, chosen), *others = real.items()
    usual = [name for name in real.values() if others and _has_usual_colours(listed, name, size)]
    if others and (chosen != FACES or (usual and FACES not in usual)):
        raise InputError(
            f"these stickers are a different real cube in each of the layouts "
            f"{listing(list(real.values()))}" + advice("; say which is meant with {layout}")
        )
    if others:
        ways = _with_any_of([name for _, name in others])
        log.warning("Read in URFDLB order. These stickers are a different real cube" + ways + ".")
    if chosen != tried[0]:
        log.warning("Read as %s, %s.", layouts.describe(chosen), why)
    stickers = tuple(layouts.arrange(listed.symbols, chosen, size))
    return Report(facelets, listed.form or layouts.describe(chosen), stickers=stickers)


def _with_any_of(names: list[str]) -> Message:
    others = (advice(" or {layout}", layout=name) for name in names[1:])
    return Message(advice(" with {layout}", layout=names[0]), *others)


def _has_usual_colours(listed: Listed, layout: str, size: int) -> bool:
    """Whether its corners are the usual cube's, by the colours or faces that its symbols name."""
    stickers, colours = layouts.arrange(listed.symbols, layout, size), named_colours(listed.symbols)
    faces = dict(zip(STANDARD, FACES, strict=True))
    scheme: Scheme = {each: faces.get(colours.get(each, ""), each.upper()) for each in stickers}
    corners = ([stickers[place] for place in slot] for slot in corner_places(size))
    return all(relabel(corner, scheme) in CODES for corner in corners)


def _real_layouts(symbols: list[str], tried: Sequence[str], size: int) -> dict[str, str]:
    """Each different real cube that the layouts give, with the first layout that gives it."""
    real: dict[str, str] = {}
    for layout in tried:
        if layouts.could_fit(symbols, layout, size) and (
            facelets := real_facelets(layouts.arrange(symbols, layout, size))
        ):
            real.setdefault(facelets, layout)
    return real


def _diagnose_closest(listed: Listed, tried: tuple[str, ...], size: int) -> Report:
    arranged = {layout: layouts.arrange(listed.symbols, layout, size) for layout in tried}

    closest = min(tried, key=lambda layout: bad_pieces(arranged[layout]))
    report = diagnose(arranged[closest], listed.form or layouts.describe(closest))
    # One face copied turned spoils eight pieces, so a wrong layout can look closer by chance.
    repairs = {repair.facelets: repair for repair in report.repairs}
    for layout in (layout for layout in tried if layout != closest and size == 3):
        for repair in quick_repairs(arranged[layout]):
            message = advice("read it with {layout}, and ", layout=layout) + repair.message
            repairs.setdefault(repair.facelets, replace(repair, message=message))
    return replace(report, repairs=tuple(repairs.values()))


def _led_by_other_order(report: Report, symbols: list[str], size: int) -> Report:
    """If the faces make a real cube in an order that is not usual, say that first."""
    has_bad_piece = any(problem.stickers for problem in report.problems)
    has_equal_counts = set(Counter(symbols).values()) == {size * size}
    if size > _LARGEST_REORDERED or not has_bad_piece or not has_equal_counts:
        return report
    real = dict(list(_real_layouts(symbols, layouts.other_face_orders(), size).items())[:3])
    if not real:
        return report
    ways = _with_any_of(list(real.values()))
    message = "the faces seem to be in an unusual order: they are a real cube" + ways
    known = {repair.facelets: repair for repair in report.repairs}
    repairs = {}
    for facelets, order in real.items():
        stickers = tuple(layouts.arrange(symbols, order, size))
        repairs[facelets] = Repair(
            advice("read it with {layout}", layout=order), facelets, stickers
        )
    problems = (Problem("layout", message), *report.problems)
    # Where two faces were exchanged, the known repair says so in plainer words.
    return replace(report, problems=problems, repairs=tuple((repairs | known).values()))


def _miscounted(listed: Listed, layout: str | None, size: int | None) -> Report:
    count = len(listed.symbols)
    size = checked_size(size or max(2, round((count / 6) ** 0.5)))
    message = listed.miscount or (
        f"there are {count} stickers, but a {size}x{size}x{size} has {6 * size * size}"
    )
    if other := _OTHER_PUZZLES.get(tuple(Counter(listed.symbols).values())):
        message += (
            f". These may be a {other}'s colours, which cannot be read: "
            "give its scramble" + advice(", with {puzzle}", puzzle=other)
        )
    if not listed.layout or "Reid" in listed.form:
        message += advice("; if these are moves, say so with {read_as}", read_as="moves")
    problems = (Problem("sticker-count", message),)
    for name in (layout,) if layout else layouts.IN_USE:
        if repairs := repairs_for_miscount(listed.symbols, name, size):
            return Report(None, listed.form or layouts.describe(name), problems, tuple(repairs))
    return Report(None, listed.form or "a state", problems)
