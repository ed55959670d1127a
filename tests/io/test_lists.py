import io
import json
import zipfile
from contextlib import suppress

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES

import untwist
from untwist import InputError
from untwist.io.lists.entries import entries_of
from untwist.io.text_files import lines_of

A, B, C = SCRAMBLES = (CASES / "lists" / "plain.txt").read_text().splitlines()
STATES = [oracle.play(scramble) for scramble in SCRAMBLES]
SOLVES = [[[0, 14100], scramble, "", 1710000000] for scramble in SCRAMBLES]


def entries(content, column=None):
    content = content.encode() if isinstance(content, str) else content
    return list(entries_of(lines_of(io.BytesIO(content)), None, column))


def cubes(content, column=None):
    return [untwist.read(entry.cube).facelets for entry in entries(content, column)]


@pytest.mark.parametrize("path", sorted((CASES / "lists").iterdir()), ids=lambda path: path.name)
def test_saved_lists(path):
    assert cubes(path.read_bytes()) == STATES


@pytest.mark.parametrize(
    "content",
    [
        "\r".join(SCRAMBLES),
        "\n".join(SCRAMBLES).encode("utf-16-be"),
        "\n".join(SCRAMBLES).encode("utf-32"),
        f"Rules\nWeek 3, group B\n\n#1 {A}\n// easy\n#2 {B}\n-----\n#3 {C}\n\x1a",
        f"1\t{A}\n2\t{B}\n3\t{C}",
        f"Nr;Mischung;Zeit\n1;{A};14,10\n2;{B};15,10\n;;\n3;{C};16,10",
        f'sep=,\n"cube","scramble"\n"3x3","{A}"\n"3x3","{B}"\n"3x3","{C}"',
        f'scramble,note\n{A},"two\nlines"\n{B},5" wide\n{C},',
        f"```csv\nno,scramble\n1,{A}\n2,{B}\n3,{C}\n```",
        f"```json\n{json.dumps(SCRAMBLES, indent=1)}\n```",
        f"#1\t{A}\n#2\t{B}\n#3\t{C}",
        f"#,scramble\n#1,{A}\n#N/A,{B}\n# a note\n#3,{C}",
        f"1 {A}\n#2 12.34 {B}\n#3 - {STATES[2]}\n#4 was too easy",
        "U,R,F,D,L,B\n"
        + "\n".join(",".join(s[at : at + 9] for at in range(0, 54, 9)) for s in STATES),
        "\n".join(state[at : at + 3] for state in STATES for at in range(0, 54, 3)),
        json.dumps({"scrambles": SCRAMBLES[:2], "extraScrambles": [C]}),
        json.dumps({"cube": "3x3", "solves": [{"scr": s, "times": []} for s in SCRAMBLES]}),
        "[" + "\n,".join(json.dumps({"scramble": s}) for s in SCRAMBLES) + "]",
        f"scramble\n{A}\n{B}\n{C}",
        f"| No | Scramble |\n|---|---|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |",
        "\n".join(scramble.replace(" ", ", ") for scramble in SCRAMBLES),
        "\n".join(",".join(state) for state in STATES),
        "\n".join(f"{n},{state}" for n, state in enumerate(STATES)),
        "\n\n".join(str(untwist.read(state)) for state in STATES),
        "\n".join(state[at : at + 9] for state in STATES for at in range(0, 54, 9)),
        json.dumps(SCRAMBLES, indent=1),
        json.dumps({"session1": SOLVES[:2], "session2": SOLVES[2:], "properties": {"a": ["b"]}}),
        json.dumps([{"id": 1, "Scramble": scramble} for scramble in SCRAMBLES]),
        "\n".join(json.dumps({"facelets": state}) for state in STATES),
        "\n".join(json.dumps(scramble.split()) for scramble in SCRAMBLES),
        "\n".join(str(scramble.split()) for scramble in SCRAMBLES),
    ],
    ids=lambda content: ascii(content[:22]),
)
def test_more_ways_to_save_a_list(content):
    assert cubes(content) == STATES


@pytest.mark.parametrize(
    "content", [f"first,second\n{A},{B}\n", f"Scramble 1;Scramble 2\n{A};{B}\n", f"F2,{B}"]
)
def test_two_columns_of_cubes_need_a_choice(content):
    with pytest.raises(InputError, match="could be in column"):
        entries(content)
    assert cubes(content, "2") == [STATES[1]]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_net_is_one_entry_even_with_a_sticker_missing(size):
    net = str(untwist.Cube(size).apply("R U F"))
    whole, short = entries(f"{net}\n{net[:-1]}\n")
    assert untwist.read(whole.cube).size == size
    assert untwist.check(short.cube).problems[0].code == "sticker-count"


@pytest.mark.parametrize(
    "content",
    [
        "id,scramble\n1,R U, F D\n2,F\n",
        "id,scramble\n1,#N/A\n2,F\n",
        '{"scramble": "R U"\n{"scramble": "F"}\n',
        '[{"time": 3}, {"scramble": "F"}]',
        "R Q\nRules\nF\n",
    ],
)
def test_a_spoilt_row_fails_alone(content):
    *spoilt, good = (entry.cube for entry in entries(content))
    assert good == "F"
    assert spoilt
    for cube in spoilt:
        with pytest.raises(InputError):
            untwist.read(cube)


def test_columns_by_name():
    assert cubes(f"first,second\n{A},{B}\n", "Second") == [STATES[1]]
    with pytest.raises(InputError, match="no row"):
        entries(f"first,second\n{A},{B}\n", "third")


def test_nothing_that_might_be_a_cube_is_dropped(caplog):
    found = entries(f"My list\nR U Q F\n{STATES[0][1:]}\nnot a cube\n{A}\n")
    assert [entry.line for entry in found] == [2, 3, 4, 5]
    assert "My list" in caplog.text
    assert isinstance(entries(f"no,scramble\n1,{A}\n2,\n")[1].cube, InputError)


def workbook():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(workbook(), "spreadsheetml.sheet; save the sheet as CSV", id="a workbook"),
        (b"%PDF-1.7\n%\xe2\xe3\n", "but application/pdf"),
        (r"{\rtf1\ansi R U}", "rich text"),
        ("only words here", "no cubes"),
        pytest.param("up\n" * 100_000, "first 1,000 lines", id="endless titles"),
        ('[\n"R U",\n', "JSON"),
    ],
)
def test_files_that_are_not_lists(content, message):
    with pytest.raises(InputError, match=message):
        entries(content)


@given(st.one_of(st.binary(), st.text("RU2' ,;\t\"[]{}:\n#1scramble", max_size=60)))
def test_any_file_is_read_or_refused(content):
    with suppress(InputError):
        lines = [entry.line for entry in entries(content)]
        assert lines == sorted(lines)
