import json
from contextlib import suppress
from random import Random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases, random_cubes

import untwist
from untwist import Alg, Cube, InputError, UnsolvableError, UntwistError
from untwist.cube.scheme import surface_of
from untwist.draw.colours import colours_of
from untwist.draw.net import net_text

CUBE = random_cubes(1)[0]
COLOURS = CUBE.translate(str.maketrans("URFDLB", "WRGYOB"))
SIDES = ["Up", "Right", "Front", "Down", "Left", "Back"]
WORDS = dict(zip("WRGYOB", ["white", "red", "green", "yellow", "orange", "blue"], strict=True))


def by_face(text):
    return {face: text[9 * n : 9 * n + 9] for n, face in enumerate("URFDLB")}


def in_order(text, order):
    return "".join(by_face(text)[face] for face in order)


@pytest.mark.parametrize("case", cases("states.json"), ids=lambda case: case["what"])
def test_typed_states(case):
    report = untwist.check(case["text"])
    if "problem" in case:
        assert case["problem"] in [problem.code for problem in report.problems]
        with pytest.raises(UnsolvableError):
            untwist.solve(case["text"])
    else:
        assert report.valid
        assert report.facelets == untwist.read(case["text"]).facelets == case["facelets"]


@pytest.mark.parametrize(
    "text",
    [
        str(list(COLOURS)),
        str(tuple(COLOURS)),
        str([list(face) for face in by_face(COLOURS).values()]),
        str(by_face(COLOURS)),
        "".join(f"({face})" for face in by_face(CUBE).values()),
        "-".join(COLOURS),
        "\r\n".join(f"{face}: {stickers}" for face, stickers in by_face(COLOURS).items()),
        "".join(WORDS[letter] for letter in COLOURS),
        " ".join(
            WORDS[letter].title() if n % 2 else WORDS[letter] for n, letter in enumerate(COLOURS)
        ),
        " ".join(f"#{'WRGYOB'.index(letter) * 30:06x}" for letter in COLOURS),
        ",".join(str(10 + "WRGYOB".index(letter)) for letter in COLOURS),
        COLOURS[:27] + COLOURS[27:].lower(),
        COLOURS.replace("W", "b"),
        COLOURS.replace("W", "⬜\ufe0f"),
        json.dumps(list(COLOURS.replace("R", "🟥"))),
        json.dumps({"facelets": CUBE, "valid": True}),
        "\n".join(f"{face} {stickers}" for face, stickers in by_face(COLOURS).items()),
        "".join(
            f"{name} side\n{s}\n" for name, s in zip(SIDES, by_face(COLOURS).values(), strict=True)
        ),
        json.dumps({"faces": by_face(COLOURS)}),
        json.dumps({**by_face(COLOURS), "size": 3}),
        f"cube = '{CUBE}'",
        f"12. {CUBE}  // from the club",
        net_text(surface_of(COLOURS), COLOURS, {3, 7}, colours_of(COLOURS)),
        str(Cube.from_stickers([WORDS[letter] for letter in COLOURS])),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_more_ways_to_write_one_cube(text):
    assert untwist.read(text).facelets == CUBE


@pytest.mark.parametrize("order", ["ULFRBD", "UFRBLD", "URFLBD", "LUFDRB"])
def test_the_only_layout_that_works_is_taken_and_named(order, caplog):
    report = untwist.check(in_order(COLOURS, order))
    assert report.facelets == CUBE
    assert order in report.read_as
    assert order in caplog.text


def test_the_labs_layout_and_a_given_one():
    assert untwist.read(in_order(COLOURS, "ULFRD") + by_face(COLOURS)["B"][::-1]).facelets == CUBE
    assert untwist.read(in_order(COLOURS, "BLDFRU"), layout="bldfru").facelets == CUBE
    assert not untwist.check(in_order(COLOURS, "ULFRBD"), layout="URFDLB").valid
    with pytest.raises(InputError, match="layout"):
        untwist.read(COLOURS, layout="URFDLL")


@pytest.mark.parametrize("depth", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_doubt_between_layouts(depth, caplog):
    # A 2x2x2 has so few pieces that one list of stickers can be a real cube in several layouts.
    cubes = [Cube(2).apply(" ".join(path)) for path, _ in oracle.walks(oracle.SOLVED, depth)]
    assert all(untwist.read(cube.stickers) == cube for cube in cubes)
    assert not caplog.text
    centres_exchanged = list(Cube(4).stickers)
    centres_exchanged[5], centres_exchanged[21] = "R", "U"
    assert untwist.read("".join(centres_exchanged)).stickers == "".join(centres_exchanged)
    assert "different real cube" in caplog.text
    # In this order too it is a real cube, but its colours show that it was not meant so.
    faces = ["".join(centres_exchanged)[16 * "URFDLB".index(face) :][:16] for face in "ULFRBD"]
    for symbols in ("URFDLB", "wrgyob"):
        with pytest.raises(InputError, match=r"URFDLB.*ULFRBD.*layout="):
            untwist.read("".join(faces).translate(str.maketrans("URFDLB", symbols)))
    refusals = []
    for cube in cubes:
        try:
            untwist.read(
                "".join(cube.stickers[4 * "URFDLB".index(face) :][:4] for face in "UFRBLD")
            )
        except InputError as error:
            refusals.append(str(error))
    assert refusals
    assert all("layout=" in message and "UFRBLD" in message for message in refusals)


def test_many_plain_letters_are_never_silently_moves():
    text = "R U F " * 7
    (problem,) = untwist.check(text).problems
    assert problem.code == "sticker-count"
    assert 'read_as="moves"' in problem.message
    expected = oracle.play(text)
    assert untwist.read(text, read_as="moves").facelets == Cube().apply(text).facelets == expected
    assert untwist.read("(R U F) " * 7).facelets == expected
    assert untwist.read(text + "D'").facelets == oracle.play("D'", expected)
    assert untwist.read("R U F " * 6).facelets == oracle.play("R U F " * 6)


@pytest.mark.parametrize(
    "text",
    [
        f"b'{CUBE}'",
        f"({CUBE[1:]})",
        "- ".join(by_face(CUBE).values())[1:],
        COLOURS.replace("O", "0", 3),
    ],
)
def test_a_state_with_a_slip_is_not_taken_for_moves(text):
    assert not untwist.check(text).valid


@pytest.mark.parametrize(
    "text",
    [
        "#N/A",
        "3.",
        "RUB2U'DU2B'D'LB2RL'BR2U2L'D'RQ",
        pytest.param("( " + "R " * 300_000 + ", R2", marks=pytest.mark.slow),
    ],
    ids=len,
)
def test_what_is_no_cube_is_unreadable(text):
    with pytest.raises(InputError):
        untwist.check(text)


def test_a_timer_line_with_as_many_characters_as_a_2x2x2():
    assert untwist.read("1. 1:02.34[a b] R U @2024-01-01 10:00:00") == Cube().apply("R U")


@pytest.mark.parametrize("size", [2, 3, 4, 5, 8])
def test_other_sizes_read_back(size):
    random = Random(size)
    turns = (f"{random.randint(1, size)}{random.choice('URFDLB')}" for _ in range(80))
    cube = Cube(size).apply(" ".join(turns))
    coloured = cube.stickers.translate(str.maketrans("URFDLB", "WRGYOB"))
    assert untwist.read(str(cube)) == cube
    assert untwist.read(coloured).stickers == coloured
    for place in random.sample(range(len(coloured)), 6):
        wrong = "W" if coloured[place] != "W" else "R"
        report = untwist.check(coloured[:place] + wrong + coloured[place + 1 :], "URFDLB")
        assert not report.valid
        repaired = [repair.stickers for repair in report.repairs]
        assert tuple(coloured) in repaired if size <= 7 else repaired == []
        assert any(problem.code == "colour-count" for problem in report.problems)


def test_a_flipped_wing_is_a_duplicate():
    stickers = list(Cube(4).stickers)
    stickers[13], stickers[33] = stickers[33], stickers[13]
    report = untwist.check("".join(stickers), "URFDLB")
    assert [problem.code for problem in report.problems] == ["duplicate-piece"]


NASTY = "URFDLBwxyMi'’2301-+()[]{},:;/*#\"\n\t ?^\u200b🟥²İß"


@given(
    st.one_of(st.text(), st.text(NASTY, max_size=80), st.text("WRGYOB ", min_size=20, max_size=60))
)
def test_any_text_is_read_or_refused(text):
    with suppress(UntwistError):
        alg = Alg(text)
        assert Alg(str(alg)) == alg
    with suppress(UntwistError):
        cube = untwist.read(text)
        assert untwist.read(str(cube)) == cube
