"""The cross, by way of the daisy. It needs no algorithms.

An edge here is its first colour and then its other one, so `place[0]` is where the first faces.
"""

from __future__ import annotations

from untwist.notation.cubes import FACE_WORDS
from untwist.solvers.beginner.lesson import Lesson
from untwist.solvers.beginner.places import (
    BOTTOM_EDGES,
    SIDES,
    Piece,
    carried,
    piece_in_words,
    sides_of,
    turns_between,
)


def make_cross(lesson: Lesson) -> str:
    first, last = lesson.first_colour, lesson.last_colour
    lesson.introduce(
        f"first gather the four edges that have {first} on them round the {last} centre, with "
        f"{first} facing up. This is called the daisy, and each such edge is a petal. Then take "
        f"each petal down to the {first} centre, to make a cross there. An edge that is in its "
        "place already can stay"
    )
    _match_the_bottom(lesson)
    while loose := [edge for edge in _missing(lesson) if not _is_petal(lesson, edge)]:
        _gather(lesson, min(loose, key=lambda edge: _turns_needed(lesson, edge)))
    while petals := _missing(lesson):
        _take_down(lesson, min(petals, key=lambda edge: _turns_from_home(lesson, edge) != 0))
    return f"there is a {first} cross on the bottom, and each arm matches the centre on its side"


def _missing(lesson: Lesson) -> list[Piece]:
    return lesson.missing_from(BOTTOM_EDGES)


def _is_petal(lesson: Lesson, edge: Piece) -> bool:
    return lesson.place_of(edge)[0] == "U"


def _turns_from_home(lesson: Lesson, edge: Piece) -> int:
    return turns_between(lesson.place_of(edge), lesson.home_of(edge))


def _turns_needed(lesson: Lesson, edge: Piece) -> int:
    """Before it can go down to its place: none if it is beside its centre already."""
    other_face = lesson.place_of(edge)[1]
    return 0 if other_face == lesson.home_of(edge)[1] else 1 if other_face in SIDES else 2


def _match_the_bottom(lesson: Lesson) -> None:
    """Edges with the first colour facing down need only a turn of the bottom, if they agree."""
    edges = [lesson.shown_at(place) for place in BOTTOM_EDGES]
    turns = {e: _turns_from_home(lesson, e) for e in edges if e[0] == lesson.first_colour}
    if not turns or 0 in turns.values():
        return
    edge = max(turns, key=lambda edge: list(turns.values()).count(turns[edge]))
    with lesson.step_about(edge):
        what = f"turn the bottom layer until the edge is under the {edge[1]} centre"
        lesson.turn("D", -turns[edge], what, "that is its place")


def _gather(lesson: Lesson, edge: Piece) -> None:
    first, other = edge
    with lesson.step_about(edge):
        if lesson.place_of(edge)[1] not in SIDES:
            _turn_to_the_middle(lesson, edge)
        face = _face_to_turn(lesson, edge, 1)
        name, first_face = f"the {FACE_WORDS[face]} face", lesson.place_of(edge)[0]
        if lesson.colour_of(face) == other:
            lesson.say(f"its {other} sticker is by the {other} centre, so it can skip the daisy")
            what = f"turn {name} to bring the edge to the bottom"
            _turn_side(lesson, face, -_upward(face, first_face), what, "that is its place")
        else:
            lesson.say(f"its {other} sticker is on {name}, so that is the face to turn")
            turns = 2 if first_face == "D" else _upward(face, first_face)
            what = f"turn {name} to bring the edge to the top"
            _turn_side(lesson, face, turns, what, f"with {first} facing up, it is a petal")


def _turn_to_the_middle(lesson: Lesson, edge: Piece) -> None:
    lesson.say(f"no single turn makes {edge[0]} face up, so it goes by way of the middle layer")
    face = _face_to_turn(lesson, edge, 0)
    # Either way will do, but for the way that leaves it on the back face, which is hard to see.
    is_on_top, towards = "U" in lesson.place_of(edge), "R" if face == "F" else "F"
    turns = _upward(face, towards) * (-1 if is_on_top else 1)
    what = f"turn the {FACE_WORDS[face]} face to bring the edge to the middle layer"
    _turn_side(lesson, face, turns, what)


def _upward(face: str, beside: str) -> int:
    """Which way to turn a side face to lift the middle edge between it and another side."""
    return 1 if carried(face, 1) == beside else -1


def _face_to_turn(lesson: Lesson, edge: Piece, sticker: int) -> str:
    """The face that this sticker of the edge is on, once that is not the back."""
    if lesson.place_of(edge)[sticker] == "B":
        lesson.say("the next turn would be of the back face, which is awkward")
        lesson.turn_cube(1, f"the {lesson.colour_of('B')} centre is on the right")
    return lesson.place_of(edge)[sticker]


def _turn_side(lesson: Lesson, face: str, turns: int, what: str, why: str = "") -> None:
    """A side face carries a top edge and a bottom edge with it, and either may be one to keep."""
    arriving = {n: lesson.shown_at(carried("U" + face, -n)) for n in (0, 1, -1, 2)}
    if aside := next(n for n, edge in arriving.items() if edge[0] != lesson.first_colour):
        until = f"turn the top layer until no petal is on the {FACE_WORDS[face]} face"
        lesson.turn("U", aside, until, "the next turn would knock a petal there out of the daisy")
    was_placed = lesson.is_right("D" + face)
    lesson.turn(face, turns, what, why)
    if was_placed:
        edge = piece_in_words(lesson.wanted_at("D" + face))
        lesson.say(f"that turn also took {edge} out of its place, but it will go back")


def _take_down(lesson: Lesson, edge: Piece) -> None:
    first, other = edge
    with lesson.step_about(edge):
        lesson.turn_top(_turns_from_home(lesson, edge), f"the edge is above the {other} centre")
        side = sides_of(lesson.home_of(edge))
        lesson.turn_cube(turns_between(side, "F"), f"the {other} centre faces you")
        why = f"the petal goes down to its place, between the {first} and {other} centres"
        lesson.do("turn the front face half way round", "F2", why)
