"""Real users' inputs that were once misread or refused, each with its right value."""

import json
from itertools import permutations

import pytest
from support import CASES, cases

import untwist
from untwist import Cube, Puzzle

FOLDER = CASES / "faults"
FAULTS = {case["name"]: case for case in cases("faults/inputs.json")}


def is_facelets(value):
    return isinstance(value, str) and not value.strip("URFDLB")


def names(wanted):
    return [name for name, case in FAULTS.items() if wanted(case["right"])]


@pytest.fixture
def solve(command, monkeypatch):
    """The status, the JSON records and the notes for a case, given as a cube or as a file."""
    monkeypatch.chdir(FOLDER)

    def run(name, as_file=False):
        case = FAULTS[name]
        options = [word for word in case.get("args", []) if word != "--file"]
        as_file = as_file or "file" in case or "--file" in case.get("args", [])
        given = ["--file", case.get("file", "-")] if as_file else ["-"]
        status, out, err = command("solve", *given, *options, "--json", stdin=case.get("text", ""))
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_a_link_that_describes_another_puzzle_is_solved_as_that(solve):
    status, (record,), _ = solve("link-describes-another-puzzle")
    assert (status, record["solution"]) == (0, "U' R'")
    with pytest.raises(untwist.InputError, match=r"for a d f 0\.7, not a 3x3x3"):
        untwist.read(FAULTS["link-describes-another-puzzle"]["text"])


def assert_solved_by(record, facelets):
    assert Cube.from_stickers(facelets).apply(record["solution"]).is_solved()


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize("name", names(is_facelets))
def test_one_cube(name, as_file, solve):
    case = FAULTS[name]
    assert untwist.read(case["text"]).facelets == case["right"]
    status, (record,), _ = solve(name, as_file)
    assert status == 0
    assert_solved_by(record, case["right"])


@pytest.mark.parametrize("name", names(lambda right: isinstance(right, list)))
def test_files(name, solve):
    _, records, _ = solve(name)
    for record, right in zip(records, FAULTS[name]["right"], strict=True):
        if is_facelets(right):
            assert_solved_by(record, right)
        elif right.startswith("skewb"):
            assert record["puzzle"] == "skewb"
            skewb = Puzzle.load("skewb").solved.apply("R U' B L R' U B' L' U")
            assert skewb.apply(record["solution"]).is_solved()
        else:
            assert "no scramble was recorded" in record["error"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nested-list-ulfrdb", "order): the faces seem to be in an unusual order"),
        ("nested-list-ulfrdb", "--layout ULFRDB"),
        ("alg-alternatives", "several algs"),
        ("niss-switch", "NISS"),
        ("4x4-scramble-without-puzzle", "look like a larger cube's scramble"),
        (
            "json-trailing-comma",
            "not valid JSON: a comma before the closing bracket, at column 147",
        ),
        ("last-line-of-55-stickers-with-no-newline", "there are 55 stickers"),
    ],
)
def test_refusals(name, message, solve):
    status, (record,), _ = solve(name)
    assert status != 0
    assert message in record["error"]


def test_a_title_is_not_the_moves_that_it_spells(solve, command):
    status, (record,), err = solve("title-that-is-also-moves")
    assert (status, record["line"], "Skipped line 1" in err) == (0, 2, True)
    _, out, _ = command("solve", "--file", "-", stdin="BLD\nRUF\nF2L\nLSE 2\nR2\n")
    assert [line[:8] for line in out.splitlines()] == ["F' U' R'", "error: l", "error: l", "R2"]
    assert command("solve", "--file", "-", "--read-as", "moves", stdin="F2L\n")[1] == "L' F2\n"


def test_a_note_is_given_once_for_a_whole_file(command):
    link = "https://alg.cubing.net/?setup=R&alg=U"
    _, out, err = command("solve", "--file", "-", stdin=f"{link}\n{link}_F\n" * 3)
    assert (len(out.splitlines()), err.count("set-up and then")) == (6, 1)


SHEET = {"scrambles": ["L B\nU2 R"], "scrambler": "333ni", "event": "333mbf"}


@pytest.mark.parametrize(
    "document",
    [
        *({"sheets": [dict(fields)]} for fields in permutations(SHEET.items())),
        {"sheets": [{"scrambles": SHEET["scrambles"], "scrambler": "333ni"}], "event": "333mbf"},
    ],
)
def test_a_multi_blind_attempt_has_a_line_for_each_cube(command, document):
    assert command("solve", "--file", "-", stdin=json.dumps(document))[1] == "B' L'\nR' U2\n"


STATUS = "UUUUUULLDFBBFRRFRRFFRFFRDDRRRUDDBDDBFFDLLDLLBLLLUBBUBB"


@pytest.mark.parametrize(
    "text",
    [
        f"When\tCubeStatus\tCubeSolution\n20260101\t{STATUS}\tF3 U3 R3 (3f)\n",
        f"When,CubeStatus,CubeSolution\n#VALUE!,{STATUS},F3 U3 R3\n",
        "My log\nAnswer;Mix\nF' U' R';R U F\n",
        json.dumps([{"CubeSolution": "F' U' R'", "CubeStatus": STATUS}]),
    ],
)
def test_a_solution_is_not_the_cube(command, text):
    assert command("solve", "--file", "-", stdin=text)[:2] == (0, "F' U' R'\n")


@pytest.mark.parametrize("text", ["Time,Solution\n9.1,R U F\n", '{"solution": "R U F"}'])
def test_solutions_alone_are_read_only_on_request(command, text):
    status, out, err = command("solve", "--file", "-", stdin=text)
    assert (bool(status), "--column" in out + err) == (True, True)
    assert command("solve", "--file", "-", "--column", "solution", stdin=text)[1] == "F' U' R'\n"


def test_cstimers_mirror_blocks_are_a_3x3x3(command):
    text = json.dumps([{"scrType": "mrbl", "scramble": "R U F"}])
    assert command("solve", "--file", "-", stdin=text)[1] == "F' U' R'\n"


def test_a_dial_may_turn_backwards(tmp_path):
    moves = {
        name: {"D": {"permutation": [0], "orientationDelta": [by]}}
        for name, by in (("A", 1), ("B", -1))
    }
    orbits = [{"orbitName": "D", "numPieces": 1, "numOrientations": 12}]
    definition = {"orbits": orbits, "defaultPattern": {"D": {"pieces": [0]}}, "moves": moves}
    (tmp_path / "dial.json").write_text(json.dumps(definition))
    dial = Puzzle.load(tmp_path / "dial.json").solved
    assert dial.apply("B").pattern["D"]["orientation"] == [11]
    assert dial.apply("A B").is_solved()


def test_ksolves_files(solve):
    first, second = (record["solution"] for record in solve("ksolve-scramble-txt")[1])
    assert first == "A'"
    assert second in ("B' A'", "A B")  # the same, as A B undoes itself
    assert solve("ksolve-orientation-modulo")[1][0]["solution"] == "A'"


def test_a_scramble_file_of_any_name_is_a_cube_or_a_goal(command, tmp_path):
    (tmp_path / "one.txt").write_text("ScrambleAlg one\nA\nEnd\n")
    ring = "solve", "--puzzle", FOLDER / "ring.def"
    assert command(*ring, tmp_path / "one.txt")[1] == "A'\n"
    assert command(*ring, "B", "--goal", tmp_path / "one.txt")[0] == 0


def test_a_skewb_may_be_rotated(solve):
    _, (record,), _ = solve("skewb-rotation")
    assert Puzzle.load("skewb").solved.apply(f"U R' y L B {record['solution']}").is_solved()


def test_a_pieces_field_does_not_make_records_a_pattern(command, tmp_path):
    path = tmp_path / "records.json"
    path.write_text(FAULTS["json-record-with-a-pieces-field"]["text"])
    assert command("solve", "--file", path)[:2] == (0, "U' R'\n")


def test_a_link_names_the_puzzle_unless_the_user_contradicts_it(command):
    link = "https://alpha.twizzle.net/edit/?puzzle=pyraminx&alg=R+u"
    assert repr(untwist.solve(link)).endswith("puzzle='pyraminx')")
    assert "for a pyraminx, not a skewb" in command("solve", link, "--puzzle", "skewb")[2]
    assert "order" not in command("alg", link, "--info")[1]


def test_a_chosen_puzzle_is_contradicted_row_by_row(command, tmp_path):
    arguments = "--file", FOLDER / "timer-rows-mixed-events.txt", "--puzzle", "skewb"
    for _ in range(2):
        assert command("solve", *arguments, "--output", tmp_path / "out")[0] == 1
        records = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
        assert [record["puzzle"] for record in records] == ["3x3x3", "4x4x4", "skewb"]
        assert ["error" in record for record in records] == [True, True, False]
        assert records[1]["cube"] == "Rw U2 Fw' R"


@pytest.mark.parametrize(
    "start", [b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0", b"RIFF\0\1\0\0WEBP", b"\0\0\0\x18ftypheic"]
)
def test_a_photo_is_sent_on_to_scan(command, tmp_path, start):
    photo = tmp_path / "face.jpg"
    photo.write_bytes(start + bytes(range(256)))
    for arguments in (("--file", photo), (photo,)):
        status, _, err = command("solve", *arguments)
        assert (status, "untwist scan" in err) == (2, True)
