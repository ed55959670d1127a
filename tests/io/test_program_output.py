"""Cubes as programs hold and print them."""

import enum
import json
import re
from random import Random

import numpy as np
import oracle
import pytest
from support import python, random_cubes

import untwist
from untwist import Cube, InputError, Puzzle

SCRAMBLE = "R U F' D2 L B' U2 R'"
CUBE = oracle.play(SCRAMBLE)
ARRAY = np.array(["URFDLB".index(face) for face in CUBE]).reshape(6, 3, 3)
Colour = enum.Enum("Colour", "WHITE RED GREEN YELLOW ORANGE BLUE", start=0)
# Kociemba's own arrays for the move F.
F = {
    "cp": [1, 5, 2, 3, 0, 4, 6, 7],
    "co": [1, 2, 0, 0, 2, 1, 0, 0],
    "ep": [0, 9, 2, 3, 4, 8, 6, 7, 1, 5, 10, 11],
    "eo": [0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0],
}


@pytest.mark.parametrize(
    "value",
    [
        ARRAY,
        ARRAY.ravel().astype(np.uint8),
        ARRAY.astype(float),
        ARRAY.tolist(),
        list(ARRAY),
        np.array(list(CUBE)).reshape(6, 9),
        tuple(CUBE[at : at + 9] for at in range(0, 54, 9)),
        [Colour(number) for number in ARRAY.ravel()],
        dict(zip("BLDFRU", ARRAY[::-1], strict=True)),
        Cube().apply(SCRAMBLE).pieces,
        Puzzle.load("3x3x3").solved.apply(SCRAMBLE),
        repr(ARRAY.astype(np.int8)),
        repr(ARRAY.astype(np.float32)),
        repr(np.array(list(CUBE)).reshape(6, 3, 3)),
        str(ARRAY),
        str(list(ARRAY.ravel())),
        str(list(ARRAY)),
        f"cube = np.array({ARRAY.tolist()}, dtype=np.uint8)",
        repr(Cube().apply(SCRAMBLE).pieces),
        f"My cube 2: {CUBE}",
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_values_and_their_printed_forms(value):
    assert untwist.read(value).facelets == untwist.check(value).facelets == CUBE
    assert oracle.play(untwist.solve(value), CUBE) == oracle.SOLVED


def test_kociembas_arrays():
    lines = "\n".join(f"{name}: {' '.join(map(str, F[name]))}" for name in reversed(F))
    for value in (F, lines, json.dumps({"center": [0, 1, 2, 3, 4, 5], **F})):
        assert untwist.read(value).facelets == oracle.play("F")
    twisted = untwist.check(F | {"co": [2, 2, 0, 0, 2, 1, 0, 0]})
    assert [problem.code for problem in twisted.problems] == ["twisted-corner"]


def readings(cube):
    random, base = Random(1), {face: 30 + 35 * n for n, face in enumerate("URFDLB")}
    return [[base[face] + random.randrange(30) for _ in "rgb"] for face in cube]


ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (F | {"cp": [2, 6, 3, 4, 1, 5, 7, 8]}, "cp holds numbers from 0 to 7, not 8"),
        (F | {"eo": [0] * 11}, "eo must have 12 numbers, not 11"),
        ({"cp": F["cp"], "co": F["co"]}, "ep is missing"),
        (F | {"center": [2, 1, 3, 5, 4, 0]}, "centres in their own places"),
        (Puzzle.load("skewb").solved, "not the state of a built-in cube"),
        (CUBE.encode(), "not bytes"),
        ([object()], "a sticker is text or a number"),
        (ENDLESS, "holds no cube"),
        ([[[[0] * 1000] * 1000] * 1000] * 1000, "the limit"),
        (readings(CUBE), "RGB readings: untwist.scan"),
        (str(dict(enumerate(map(tuple, readings(CUBE))))), "RGB readings"),
        (" ".join("#{:02x}{:02x}{:02x}".format(*rgb) for rgb in readings(CUBE)), "RGB readings"),
        ('{"scramble": "R U",}', "not valid JSON: a comma before the closing bracket"),
        ('{"facelets": "' + CUBE[1:] + '"\n"a": 1}', "not valid JSON"),
    ],
    ids=range(14),
)
def test_refusals_name_the_cause(value, message):
    with pytest.raises(InputError, match=re.escape(message)):
        untwist.read(value)


def test_a_short_list_is_not_taken_for_moves():
    assert untwist.check(["U"] * 9).problems[0].code == "sticker-count"


def test_a_pyraminxs_colours_are_named():
    colours = "GGGGGGGGGRRRRRRRRRBBBBBBBBBYYYYYYYYY"
    assert "pyraminx's colours" in untwist.check(colours).problems[0].message
    assert not untwist.solve(colours, puzzle="pyraminx")


@pytest.mark.parametrize("order", ["ULFRDB", "FBUDLR", "RLUDFB"])
def test_an_unusual_order_leads_the_diagnosis(order):
    (cube,) = random_cubes(1)
    text = "".join(cube[9 * "URFDLB".index(face) :][:9] for face in order)
    report = untwist.check(text)
    assert report.problems[0].code == "layout"
    assert report.problems[0].message.endswith(f'layout="{order}"')
    assert report.repairs[0].facelets == untwist.read(text, layout=order).facelets == cube


def test_only_a_larger_cubes_scramble_is_refused():
    turns = "R U2 F' D L2 B " * 6
    for text in (turns, turns + "Rw Uw", "x Rw U M Fw D Uw " + turns, "Rw U Fw' R Uw2"):
        assert untwist.read(text) == untwist.Cube().apply(text)
    with pytest.raises(untwist.InputError, match="a larger cube's scramble"):
        untwist.read(turns + "Rw U Fw' R Uw2 F Rw2 D")


def test_reading_loads_no_more_than_it_needs():
    code = f"import sys, untwist; untwist.read({ARRAY.tolist()}); untwist.read('R U'); "
    assert (
        python(code + "print({'numpy', 'chardet', 'untwist.search'} & {*sys.modules})") == "set()"
    )
