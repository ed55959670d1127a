"""The bottom corners and the middle edges. The two triggers do both."""

from __future__ import annotations

from untwist.io.stickers.words import listing
from untwist.notation.cubes import FACE_WORDS, OPPOSITE
from untwist.solvers.beginner.algorithms import TRIGGERS
from untwist.solvers.beginner.lesson import Lesson
from untwist.solvers.beginner.places import (
    BOTTOM_CORNERS,
    MIDDLE_EDGES,
    SIDES,
    Piece,
    carried,
    piece_in_words,
    place_in_words,
    sides_in_words,
    sides_of,
    turns_between,
)


def finish_first_layer(lesson: Lesson) -> str:
    first = lesson.first_colour
    lesson.introduce(
        f"put the corners that have {first} on them into the bottom layer, one at a time. This "
        "takes your first two algorithms, which are short lists of moves to learn by heart: the "
        "right trigger and the left trigger. Hold a corner at the front, above its place: if "
        f"{first} faces right, use the right trigger, and if it faces left, the left one. Start "
        f"with a corner in the top layer whose {first} sticker is not on top, if there is one"
    )
    while corners := lesson.missing_from(BOTTOM_CORNERS):
        corner = min(corners, key=lambda corner: _corner_effort(lesson, corner))
        place = lesson.place_of(corner)
        with lesson.step_about(corner):
            if "D" in place:
                _lift_corner(lesson, corner)
            elif place[0] == "U":
                _tip_corner(lesson, corner)
            else:
                _insert_corner(lesson, corner)
    return f"the bottom is {first}, and the bottom row of each side is one colour"


def _corner_effort(lesson: Lesson, corner: Piece) -> tuple[bool, bool, bool]:
    """Corners in the top layer come first, and of those the ones that are ready to go in."""
    place = lesson.place_of(corner)
    return "D" in place, place[0] == "U", turns_between(place, lesson.home_of(corner)) != 0


def _say_where_it_belongs(lesson: Lesson, corner: Piece) -> None:
    home = lesson.home_of(corner)
    if lesson.has_centres:
        reason = f"between the {listing(corner[1:])} centres"
    else:
        solved = [lesson.shown_at(place) for place in BOTTOM_CORNERS if lesson.is_right(place)]
        guide = max(solved, key=lambda other: len({*other} & {*corner}))
        shared = [colour for colour in corner[1:] if colour in guide]
        reason = (
            f"beside {piece_in_words(guide)}, so that {shared[0]} meets {shared[0]}"
            if shared
            else f"diagonally opposite {piece_in_words(guide)}, as they share only {corner[0]}"
        )
    lesson.say(f"its place is {place_in_words(home)}, {reason}")


def _hold_for_a_trigger(lesson: Lesson, corner: Piece) -> str:
    """For a corner whose first colour is on a side. The hand to use is on that side."""
    place = lesson.place_of(corner)
    turns = turns_between(sides_of(place[1:]), "F")
    hand = carried(place[0], turns)
    side = FACE_WORDS[hand]
    lesson.turn_cube(turns, f"the corner is at the front {side} with {corner[0]} facing {side}")
    return hand


def _insert_corner(lesson: Lesson, corner: Piece, effect: str = "") -> None:
    _say_where_it_belongs(lesson, corner)
    turns = turns_between(lesson.place_of(corner), lesson.home_of(corner))
    lesson.turn_top(turns, "the corner is above its place")
    hand = _hold_for_a_trigger(lesson, corner)
    lesson.perform(TRIGGERS[hand], effect or "it drops the corner into its place")


def _tip_corner(lesson: Lesson, corner: Piece) -> None:
    lesson.say(f"it cannot go in while {corner[0]} faces up")
    _say_where_it_belongs(lesson, corner)
    lesson.turn_cube(turns_between(lesson.home_of(corner), "FR"), "its place is at the front right")
    turns = turns_between(lesson.place_of(corner), "BL")
    lesson.turn_top(turns, "the corner is at the back left, far from its place")
    lesson.perform(TRIGGERS["R"], "it tips the corner on its side, above its place")


def _say_why_it_comes_out(lesson: Lesson, piece: Piece) -> None:
    if set(lesson.place_of(piece)) == set(lesson.home_of(piece)):
        lesson.say("that is its place, but it faces the wrong way, so it must come out first")
    else:
        lesson.say("that is not its place, so it must come out first")


def _lift_corner(lesson: Lesson, corner: Piece) -> None:
    _say_why_it_comes_out(lesson, corner)
    place = lesson.place_of(corner)
    if place[0] in SIDES:
        hand = _hold_for_a_trigger(lesson, corner)
    else:
        hand = "R"
        lesson.turn_cube(turns_between(place, "FR"), "the corner is at the front right")
    lesson.perform(TRIGGERS[hand], "it lifts the corner into the top layer")


def fill_middle_layer(lesson: Lesson) -> str:
    first, last = lesson.first_colour, lesson.last_colour
    lesson.introduce(
        f"the four edges with no {first} and no {last} on them belong in the middle layer. There "
        f"is no new algorithm: a trigger takes out the {first} corner below an edge's place, and "
        "putting that corner back carries the edge in. Start with one of the four that is in the "
        "top layer, if there is one"
    )
    while edges := lesson.missing_from(MIDDLE_EDGES):
        on_top = [_top_colour_first(lesson, e) for e in edges if "U" in lesson.place_of(e)]
        if on_top:
            _insert_edge(lesson, min(on_top, key=lambda edge: _turns_to_wait(lesson, edge) != 0))
        else:
            _lift_edge(lesson, edges[0])
    return "the two lower layers are solved"


def _top_colour_first(lesson: Lesson, edge: Piece) -> Piece:
    return edge if lesson.place_of(edge)[0] == "U" else edge[::-1]


def _turns_to_wait(lesson: Lesson, edge: Piece) -> int:
    """An edge waits across the top from the centre that has its top colour."""
    return turns_between(lesson.place_of(edge), OPPOSITE[lesson.home_of(edge)[0]])


def _insert_edge(lesson: Lesson, edge: Piece) -> None:
    top, side = edge
    with lesson.step_about(edge):
        lesson.say(f"its place is between the {top} and {side} centres")
        turns = turns_between(lesson.home_of(edge)[1], "F")
        lesson.turn_cube(turns, f"the {side} centre faces you, to match the edge's side colour")
        hand = lesson.home_of(edge)[0]
        lesson.say(f"the {top} centre is on {sides_in_words(hand)}, so the edge will go that way")
        until = f"the edge is at {sides_in_words(OPPOSITE[hand])}, away from its place"
        lesson.turn_top(_turns_to_wait(lesson, edge), until)
        corner = _take_corner_out(lesson, hand)
    _put_corner_back(lesson, corner, edge, "goes into its place with it")


def _lift_edge(lesson: Lesson, edge: Piece) -> None:
    with lesson.step_about(edge):
        _say_why_it_comes_out(lesson, edge)
        lesson.say("taking out the corner below it, and putting that back, will push it out")
        turns = turns_between(lesson.place_of(edge), "FR")
        lesson.turn_cube(turns, "the edge is at the front right")
        corner = _take_corner_out(lesson, "R")
    _put_corner_back(lesson, corner, edge, "is now in the top layer")


def _take_corner_out(lesson: Lesson, hand: str) -> Piece:
    corner = lesson.shown_at("DF" + hand)
    lesson.perform(TRIGGERS[hand], f"it takes out {piece_in_words(corner)}, on purpose")
    return corner


def _put_corner_back(lesson: Lesson, corner: Piece, edge: Piece, fate: str) -> None:
    with lesson.step_about(corner, edge):
        lesson.say("put it back just as you did in the first layer")
        _insert_corner(lesson, corner, f"the corner goes back, and {piece_in_words(edge)} {fate}")
