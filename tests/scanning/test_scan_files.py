import json
import subprocess
import sys
from collections import OrderedDict
from pprint import pformat

import numpy as np
import pytest
from drawn_readings import readings_of, scrambled

import untwist

pytest.importorskip("scipy")

CUBE = scrambled()
RGB = readings_of(CUBE).round().astype(int).tolist()
BY_FACE = {face: RGB[9 * n : 9 * n + 9] for n, face in enumerate("URFDLB")}
NAMED = [(f"{face}{n + 1}", rgb) for face in "BDFLRU" for n, rgb in enumerate(BY_FACE[face])]
WORDS = {"U": "Top", "R": "right", "F": "front", "D": "bottom", "L": "LEFT", "B": "back"}
RESOLVERS = [rgb for face in "ULFRBD" for rgb in BY_FACE[face]]


def table(rows, separator=",", header=None):
    return "\n".join(separator.join(map(str, row)) for row in ([header] if header else []) + rows)


def hexes(readings):
    return ["#" + bytes(rgb).hex() for rgb in readings]


VALUES = {
    "tuples": tuple(map(tuple, RGB)),
    "faces of rows": np.array(RGB, np.uint8).reshape(6, 3, 3, 3),
    "faces": list(np.array(RGB).reshape(6, 9, 3)),
    "flat": np.ravel(RGB).tolist(),
    "by face": {face: np.array(BY_FACE[face]) for face in "FBLRUD"},
    "by number": dict(enumerate(RGB)),
    "small floats": np.array(RGB, np.float16),
    "a generator": zip(*np.transpose(RGB), strict=True),
    "hex": hexes(RGB),
}
FILES = {
    "savetxt.csv": table([rgb[::-1] for rgb in RGB], header=["# b", "g", "r"]),
    "a face a line.txt": "Scan\n" + "\n".join(f"{face}: {BY_FACE[face]}" for face in "FBLRUD"),
    "a sticker a line.txt": "\n".join(f"{name} {tuple(rgb)}" for name, rgb in NAMED),
    "ordered.txt": repr(OrderedDict(sorted(BY_FACE.items()))),
    "list.json": json.dumps(RGB, indent=2),
    "resolver.json": json.dumps({str(n): c for n, c in enumerate(RESOLVERS, 1)}, sort_keys=True),
    "words.json": json.dumps({WORDS[face]: BY_FACE[face] for face in "DLBURF"}),
    "stickers.json": json.dumps(dict(NAMED[::-1])),
    "wrapped.json": json.dumps({"id": "run one", "size": 3, "rgb": RGB}),
    "records.json": json.dumps([{"sticker": k, "r": r, "g": g, "b": b} for k, (r, g, b) in NAMED]),
    "plain.csv": table(RGB),
    "spaces.txt": "# a comment\n\n" + table(RGB, "  "),
    "numbered.csv": table([[n, *rgb] for n, rgb in enumerate(RGB, 1)][::-1]),
    "named.tsv": table([[name, *rgb] for name, rgb in NAMED], "\t"),
    "backwards.csv": table([[*rgb[::-1], 7] for rgb in RGB], header=["B", "G", "R", "clear"]),
    "pandas.csv": table([[n, *rgb] for n, rgb in enumerate(RGB)], header=["", "r", "g", "b"]),
    "rows.csv": table(
        [[k[0], *divmod(int(k[1]) - 1, 3), *rgb] for k, rgb in NAMED[::-1]],
        header=["face", "row", "col", "Red", "Green", "Blue"],
    ),
    "commas.csv": table([[f"{v / 255:.3f}".replace(".", ",") for v in c] for c in RGB], ";"),
    "a face a row.csv": table([[face, *np.ravel(BY_FACE[face])] for face in "LFRBUD"]),
    "hex.csv": table([[face, *hexes(BY_FACE[face])] for face in "LFRBUD"]),
    "tuples.txt": str(list(map(tuple, RGB))),
    "a tuple a line.txt": "\n".join(str(tuple(rgb)) for rgb in RGB),
    "dict.txt": pformat(dict(enumerate(map(tuple, RESOLVERS), 1))),
    "array.txt": str(np.array(RGB, float).reshape(6, 9, 3)),
    "arrays.txt": repr({face: np.array(rgb, np.uint8) for face, rgb in BY_FACE.items()}),
    "scalars.txt": str([tuple(rgb) for rgb in np.array(RGB)]),
    "source.py": "readings = " + json.dumps(RGB)[:-1] + ",]",
    "titled.csv": "Scan of Monday; 5 June, 10:30\n\n" + table(RGB, header="rgb"),
    "titled.txt": "Colours of Monday\n" + table(RGB, " "),
    "one word.csv": "Readings\n" + table(RGB),
    "a stray tab.csv": table(RGB).replace("\n", "\t\n", 1),
    "a note on two lines.csv": table([[*c, '"a\nb"'] for c in RGB], header=[*"rgb", "note"]),
    "titled.json": "[INFO] Scan 12\n" + json.dumps(RGB, indent=1),
}
#: As a machine with motors on the centres gives them.
NULLED = [None if n % 9 == 4 else rgb for n, rgb in enumerate(RGB)]
BLANKED = [[k, *(["", "", ""] if k[1] == "5" else rgb)] for k, rgb in NAMED]
FILES |= {
    "48.csv": table([rgb for rgb in NULLED if rgb]),
    "48 named.json": json.dumps({k: rgb for k, rgb in NAMED if k[1] != "5"}),
    "48 numbered.json": json.dumps({n: c for n, c in enumerate(RESOLVERS, 1) if n % 9 != 5}),
    "nulls.json": json.dumps(NULLED),
    "nans.txt": str(np.array([rgb or [np.nan] * 3 for rgb in NULLED])),
    "blanks.csv": table(BLANKED),
    "blanks under a header.csv": table(BLANKED, header=["sticker", *"rgb"]),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", VALUES)
def test_values(name):
    assert untwist.scan(VALUES[name]).facelets == CUBE


@pytest.mark.parametrize("name", FILES)
def test_files_however_they_are_saved(name, tmp_path):
    for encoding, newline in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
        (tmp_path / name).write_text(FILES[name], encoding, newline=newline)
        scan = untwist.scan(tmp_path / name)
        assert (scan.facelets, scan.sure) == (CUBE, True)


def changed(place, reading):
    return [reading if n == place else rgb for n, rgb in enumerate(RGB)]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (RGB[1:], "53 readings, but the cubes that can be scanned have 24, 54"),
        (RGB * 100_000, "more than 294 readings"),
        (changed(5, [1, 2]), r"at \[5\]: a reading is three numbers .* not 2"),
        (changed(5, [1, 2, -3]), r"at \[5\]: -3 is not an amount"),
        (changed(7, [1, 2, float("nan")]), r"at \[7\]: nan is not an amount"),
        (changed(7, [1, "2", 3]), r"at \[7\]: '2' is not an amount"),
        (changed(7, ["1", "2", "3"]), r"at \[7\]: '1' is not an amount"),
        (changed(7, None), r"at \[7\]: a reading is three numbers"),
        (np.transpose(RGB), "three rows of 54"),
        ({**BY_FACE, "U": RGB[:8]}, "the up face has 8 readings, but others 9"),
        ({face: BY_FACE[face] for face in "URFDL"}, "the back face has no readings"),
        ({"white": RGB}, "'white' is not a face"),
        ({n + (n > 6): rgb for n, rgb in enumerate(RGB)}, "skip sticker 7"),
        ([], "three numbers"),
        (None, "three numbers"),
        ("no such file.json", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_values_are_refused_with_their_place(value, message):
    with pytest.raises(untwist.InputError, match=message):
        untwist.scan(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(changed(2, [1, 2])), "line 3: expected red, green and blue"),
        (table(changed(2, [1, "x", 3]), header="rgb"), "line 4: 'x' is not an amount"),
        (table(changed(2, [1, 2]), header="rgb"), "line 4: it has 2 cells"),
        (table([[*rgb, 9] for rgb in RGB]), "header"),
        (table([[k, *rgb] for k, rgb in [NAMED[1], *NAMED[1:]]]), "line 2: .* same sticker"),
        ('{"1": [1, 2, 3], "1": [4, 5, 6]}', "the key '1' is given twice"),
        (json.dumps(RGB)[:-1], "line 1: not valid JSON"),
        ("Title\n[(1, 2, 3),\n(4, 5 6)]", "line 3: not a Python value"),
        ("{1: (1, 2, 3), 1: (4, 5, 6)}", "the key 1 is given twice"),
        (table(RGB, header="HSV"), "line 1.*not 'H'"),
        ("Title\n" + table(changed(2, [1, 2])), "line 4: expected red, green and blue"),
        ("[" * 5000, "too deep"),
        ("", "0 readings"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_are_refused_with_their_place(text, message, tmp_path):
    (tmp_path / "readings").write_text(text)
    with pytest.raises(untwist.InputError, match=message):
        untwist.scan(tmp_path / "readings")


def test_size_is_checked():
    with pytest.raises(untwist.InputError, match="54 readings, but a 4x4x4 has 96"):
        untwist.scan(RGB, size=np.int64(4))
    with pytest.raises(untwist.InputError, match="size"):
        untwist.scan(RGB, size=8)


def test_the_command_prints_what_solve_reads(command):
    status, out, err = command("scan", "-", stdin=FILES["plain.csv"])
    assert (status, out.count("\n")) == (0, 1)
    assert "the white centre on top and the green centre facing you" in err
    assert untwist.read(out).facelets == CUBE
    record = json.loads(command("scan", "-", "--json", stdin=FILES["list.json"])[1])
    assert (record["facelets"], record["sure"], record["doubtful"]) == (CUBE, True, [])
    assert [colour[0] for colour in record["colours"]] == list(out.strip())


def test_the_command_says_what_to_look_at(command):
    place = next(place for place in range(54) if CUBE[place] == "F" and place % 9 != 4)
    status, out, err = command("scan", "-", stdin=table(changed(place, (170, 28, 30))))
    assert (status, out, untwist.read(err.splitlines()[-1]).facelets) == (1, "", CUBE)
    assert command("solve", "-", stdin=out)[:2] == (2, "")
    assert "Not sure." in err and "[g]" in err
    assert f"row {place % 9 // 3 + 1}, column {place % 3 + 1}, read as green" in err
    assert command("scan", "-", "--picture", "out.png", stdin=table(RGB))[0] == 2
    assert command("scan")[0] == 2


def test_each_line_of_a_file_gets_a_line(command):
    doubtful = changed(CUBE.index("F"), (170, 28, 30))
    lines = [RGB, "", "# a comment", "[1, 2]", doubtful, ",".join(map(str, np.ravel(RGB)))]
    text = "\n".join(map(str, lines))
    status, out, _ = command("scan", "--file", "-", stdin=text)
    first, bad, unsure, last = out.splitlines()
    assert (status, untwist.read(first).facelets, last) == (1, CUBE, first)
    assert bad.startswith("error: line 4: ") and unsure.startswith("error: line 5: not sure.")
    records = map(json.loads, command("scan", "--file", "-", "--json", stdin=text)[1].splitlines())
    answers = [(record["line"], record.get("sure"), "error" in record) for record in records]
    assert answers == [(1, True, False), (4, None, True), (5, False, False), (6, True, False)]


@pytest.mark.slow
def test_a_line_is_answered_while_the_pipe_is_open():
    words = [sys.executable, "-m", "untwist", "scan", "--file", "-"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as robot:
        for readings in (RGB, NULLED):
            print(readings, file=robot.stdin, flush=True)
            assert untwist.read(robot.stdout.readline()).facelets == CUBE
    assert robot.returncode == 0


def test_a_title_that_names_other_channels_is_not_passed_over(command):
    status, _, err = command("scan", "-", stdin=f"BGR\n{np.array(RGB)}")
    assert (status, "line 1: the readings must be red, green and blue" in err) == (2, True)


def test_an_unsure_scan_is_not_solved_in_any_form(command):
    sure = untwist.scan(RGB).to_dict()
    lines = [json.dumps(sure | {"sure": False}), json.dumps(sure)]
    assert [command("solve", "-", stdin=line)[0] for line in lines] == [2, 0]
    with pytest.raises(untwist.InputError, match="not sure"):
        untwist.solve(json.loads(lines[0]))
    for first, second in (lines, ("error: line 1: not sure. Look, again.", sure["facelets"])):
        status, out, _ = command("solve", "--file", "-", stdin=f"{first}\n{second}\n")
        assert (status, [line[:6] == "error:" for line in out.splitlines()]) == (1, [True, False])


def test_photos_are_known_by_their_content_and_not_their_suffix(tmp_path):
    (tmp_path / "one.dat").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    name = str(tmp_path / "one.dat")
    with pytest.raises(untwist.InputError, match=r"is a picture; .* six photos"):
        untwist.scan(name)
    with pytest.raises(untwist.InputError, match="six photos, one of each face, not 2"):
        untwist.scan([name, name])
