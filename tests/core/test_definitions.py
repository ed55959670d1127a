import json
import pickle
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import outside

import untwist
from untwist import Alg, InputError, Puzzle
from untwist.io.formats import tws

HEAD = "Name Ring\nSet A 3 3\nSolved\nA\n1 2 3\nEnd\n"
TURN = "Move T\nA\n2 3 1\n1 0 0\nEnd\n"
KPUZZLE = {
    "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 3}],
    "defaultPattern": {"A": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
    "moves": {"T": {"A": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, 1]}}},
}
NAMES = ("233", "2x2x2", "3x3x3", "4x4x4", "FTO", "arecibo", "dino", "helicopter", "m24conway")
NAMES += ("megaminx", "pyraminx", "rubikslide", "skewb", "topspin", "turnstile")
FILES = [f"tws/{name}.tws" for name in NAMES]
FILES += [f"kpuzzle/{name}.kpuzzle.json" for name in ("2x2x2", "4x4x4", "megaminx", "pyraminx")]


@pytest.fixture
def load(tmp_path):
    def from_text(content):
        path = tmp_path / "puzzle.txt"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return Puzzle.load(path)

    return from_text


def test_the_two_orientation_conventions(load):
    # The piece that leaves slot 1 is turned, and it lands in slot 3.
    by_destination = "MoveTransformation T\nA\n1 2 0\n0 0 1\nEnd\n"
    zero_based = HEAD.replace("Solved\nA\n1 2 3", "StartState\nA\n0 1 2")
    for content in (HEAD + TURN, zero_based + by_destination, KPUZZLE):
        pattern = load(content).solved.apply("T").pattern
        assert pattern == {"A": {"pieces": [1, 2, 0], "orientation": [0, 0, 1]}}


def test_aliases_sequences_and_powers(load):
    puzzle = load(HEAD + "MoveSequence W V V\nMoveAlias V T\n" + TURN)
    assert puzzle.solved.apply("W") == puzzle.solved.apply("T2") == puzzle.solved.apply("T7'")
    assert (puzzle.moves, puzzle.size()) == (("T", "W"), 9)
    assert str(Alg("T8 [T, W]2", puzzle=puzzle)[:2]) == "T' T"
    with pytest.raises(InputError, match="no move TT"):
        puzzle.solved.apply("TT")


def test_ignored_orientations_travel_and_identical_pieces_merge(load):
    puzzle = load(HEAD.replace("1 2 3", "5 5 9\n? ? 0") + TURN)
    assert puzzle.solved.apply("T").pattern["A"]["orientationMod"] == [1, 0, 1]
    assert puzzle.size() == sum(untwist.census(puzzle)) == 9
    assert load(HEAD.replace("1 2 3", "5 5 9\n? ? ?") + TURN).size() == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the file ends"),
        (HEAD, "no moves"),
        (HEAD + TURN.replace("2 3 1", "2 2 1"), "line 9: a move must"),
        (HEAD + TURN.replace("2 3 1", "2 x 1"), "line 9: expected a number"),
        (HEAD + TURN.replace("1 0 0", "1 0 3"), "orientation out of range"),
        (HEAD + TURN.replace("1 0 0", "1 ? 0"), "cannot have ?"),
        (HEAD + TURN.replace("End\n", ""), "no End"),
        (HEAD + TURN + TURN, "line 12: the move T is defined twice"),
        (HEAD + TURN + "CPOS A 1 2\n", "line 12: the keyword CPOS is not supported"),
        (HEAD + TURN + "Illegal A 9 2\n", "line 12: there is no set A with a place 9"),
        (HEAD + TURN + "MoveSequence T2 T T T\n", "could not be told from a power of T"),
        (HEAD + TURN + "ForbiddenPairs\n", "'ForbiddenPairs'"),
        (
            HEAD + TURN + "MoveAlias V W\nMoveAlias W V\n",
            "line 12: the move V is defined in terms of itself",
        ),
        (HEAD + TURN + "MoveAlias V Q\n", "line 12: there is no move Q"),
        (HEAD.replace("1 2 3", "1 1 2\n? 0 0") + TURN, "all have ? or none"),
        (HEAD.replace("3 3", "300 3"), "line 2: A must have from 1 to 255"),
        (HEAD.replace("3 3", "255 127"), "at most 1024"),
        (KPUZZLE | {"extra": 1}, "'extra' is not supported"),
        (
            KPUZZLE | {"moves": {"T": {"A": {"permutation": [0, 1]}}}},
            "moves: T: A: permutation must have 3",
        ),
        (KPUZZLE | {"moves": {"T": {"B": {}}}}, "moves: T: the key 'B'"),
        (KPUZZLE | {"defaultPattern": []}, "defaultPattern: expected an object"),
        (KPUZZLE | {"derivedMoves": {"V": "[T,"}}, "derivedMoves: V: the bracket"),
        ('{"orbits": [], \n"orbits": 1}', "given twice"),
        ('{\n"orbits": ', "line 2: not valid JSON"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_bad_definitions(load, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(content)


@given(
    st.lists(st.sampled_from([*(HEAD + TURN).splitlines(), "?", "0", "MoveAlias V T"]), max_size=14)
)
def test_any_definition_is_read_or_refused(lines):
    for text in (lines, [*HEAD.splitlines(), *lines]):
        with suppress(InputError):
            assert tws.read_definition(text, "any").usual_faces


@pytest.mark.parametrize("name", [*FILES, "kpuzzle/3x3x3-Reid.def.json"])
def test_outside_definitions_solve_a_short_scramble(name):
    puzzle = Puzzle.load(outside(name))
    state = puzzle.solved.apply(Random(1).choices(puzzle.moves, k=4))
    solution = untwist.solve(state)
    assert state.apply(str(solution)).is_solved()
    assert solution.optimal
    assert len(solution) <= 4
    assert pickle.loads(pickle.dumps(state)) == state == puzzle.state(state.pattern)


def test_a_bad_scramble_fails_in_its_own_place(command, tmp_path):
    (tmp_path / "s.scr").write_text(
        "".join(f"ScrambleAlg a\n{m}\nEnd\n" for m in ("R U", "Q", "F"))
    )
    status, out, _ = command("solve", "--file", tmp_path / "s.scr")
    first, bad, last = out.splitlines()
    assert (status, first, last) == (1, "U' R'", "F'")
    assert "no move Q" in bad


def test_a_square_one_turns_only_where_no_corner_is_across_the_cut():
    puzzle = Puzzle.load(outside("tws/squareone.tws"))
    # Its top is an edge and then a corner, which is twice as wide, four times over.
    for steps in range(1, 12):
        if steps % 3 == 2:
            with pytest.raises(InputError, match=r"move 2, U\S*, is blocked"):
                puzzle.solved.apply(f"D3 U{steps}")
        else:
            assert not puzzle.solved.apply(f"U{steps} S").is_solved()


def test_scramble_and_pattern_files(command):
    tws_cube = "solve", "--puzzle", outside("tws/3x3x3.tws")
    assert len(command(*tws_cube, outside("tws/tperm.scr"))[1].split()) == 11
    assert len(command(*tws_cube, "--file", outside("tws/tperm.scr"))[1].split()) == 11
    reid = "solve", "--puzzle", outside("kpuzzle/3x3x3-Reid.def.json"), "--moves", "U,R,F,D,L,B"
    case, goal = (
        outside(f"kpuzzle/{n}.json") for n in ("FRURUF.search-pattern", "OLL-or-CLS.target-pattern")
    )
    for given_as in ([case], ["--file", case], ["F U R U' R' F'"]):
        assert len(command(*reid, *given_as, "--goal", goal)[1].split()) == 6
    assert len(command(*reid, outside("kpuzzle/A-perm.scramble.json"))[1].split()) == 9
    assert "give a goal" in command(*reid, case)[2]


SKEWB = Puzzle.load("skewb")


@pytest.mark.parametrize(
    ("rotated", "plain"),
    [("y R y'", "B"), ("x B x'", "U"), ("z B z'", "R"), ("x y x' z'", "")],
)
def test_the_skewbs_rotations_turn_as_a_cubes_do(rotated, plain):
    assert SKEWB.solved.apply(rotated) == SKEWB.solved.apply(plain)


@pytest.mark.parametrize("scramble", ["U R' y L B", "x R z2 L' B", "R U y2 x'", "y"])
def test_a_rotated_skewb_is_solved_as_it_is_held(scramble):
    solution = untwist.solve(scramble, puzzle=SKEWB)
    assert {move.face for move in solution} <= set("ULRB")
    assert len(solution) == Alg(scramble, puzzle="skewb").count()
    solved = SKEWB.solved.apply(scramble).apply(solution)
    rotations = [
        f"{a} {b}" for a in ("", "x", "x2", "x'", "z", "z'") for b in ("", "y", "y2", "y'")
    ]
    assert solved in [SKEWB.solved.apply(rotation) for rotation in rotations]
    assert solved.is_solved()


@pytest.mark.parametrize(
    ("text", "is_scrambles"),
    [
        ("# mine\nMaxDepth 4\nQTM\nScramble one\nA\n", True),
        ("ScrambleAlg one\n", True),
        ("Scramble 1\nT T\n", False),
        ("Scramble\nT\n", False),
        ("Scramble 1: T\n", False),
        ("T T\n", False),
    ],
)
def test_a_scramble_file_is_known_by_its_content(load, text, is_scrambles):
    assert tws.are_scrambles(text.splitlines(), load(HEAD + TURN).definition) is is_scrambles
