import json
import pickle
from collections import Counter
from random import Random

import pytest
from support import outside

import untwist
from untwist import Alg, Cube, InputError
from untwist.cube import effect, pieces


def test_outside_scrambles_of_four_sizes():
    for case in json.loads(outside("nxn-scrambles.json").read_text()):
        assert Cube(case["size"]).apply(case["moves"]).stickers == case["stickers"]


def test_real_solves_end_solved():
    for case in json.loads(outside("reconstructions.json").read_text(encoding="utf-8")):
        scrambled = Cube().apply(case["scramble"])
        assert not scrambled.is_solved()
        assert scrambled.apply(case["solution"]).is_solved()


@pytest.mark.parametrize("size", [4, 6, 7, 12])
def test_a_large_cube_turned_in_blocks_is_a_3x3x3(size):
    large = Cube(size).apply(f"Rw U' {size - 1}Fw2 D x 2-{size - 1}Lw".replace("Rw", "R"))
    small = Cube().apply("R U' Fw2 D x M")
    line = [0, *[1] * (size - 2), 2]
    grown = (
        small.stickers[9 * f + 3 * row + column]
        for f in range(6)
        for row in line
        for column in line
    )
    assert large.stickers == "".join(grown)


def test_any_labels_are_carried():
    cube = Cube.from_stickers(range(54)).apply("U")
    assert cube.stickers[:9] == (6, 3, 0, 7, 4, 1, 8, 5, 2)
    assert cube == Cube.from_stickers(cube.stickers) != cube.apply("U")
    with pytest.raises(InputError, match="not six colours"):
        _ = cube.facelets


def test_cubes_are_values_and_compare_by_their_centres():
    cube = Cube().apply("R U")
    assert len({cube, pickle.loads(pickle.dumps(cube)), Cube().apply("x R U")}) == 1
    assert Cube().apply("M") == Cube().apply("R L' x'") != Cube()
    assert Cube(4).apply("x y").is_solved()


@pytest.mark.parametrize("size", [1, 0, -3, 101, 100_000, 2.5])
def test_impossible_sizes(size):
    with pytest.raises(InputError, match="from 2 to 100"):
        Cube(size)


def test_too_much_work_is_refused():
    with pytest.raises(InputError, match="limit"):
        Cube(30).apply("(x y)100000")


def test_reid_notation():
    pattern = "UF UR FL FD BR BU DB DL FR RD LU BL UFR FUL FLD FDR BUR BRD DLB BLU"
    assert untwist.read(pattern).reid == pattern
    assert Cube().apply("U").reid.startswith("UR UB UL UF DF")


@pytest.mark.parametrize(
    ("text", "order"), [("", 1), ("R U", 105), ("R U2 D' B D'", 1260), ("R y", 1260)]
)
def test_known_orders(text, order):
    assert effect.order(Alg(text), 3) == order


def test_cycles():
    assert effect.piece_cycles(Alg("U")) == ["(UF UL UB UR)", "(UFR ULF UBL URB)"]


def test_random_states_are_real_and_even():
    random = Random(1)
    states = [pieces.random_pieces(random) for _ in range(4800)]
    assert all(pieces.pieces_of(pieces.facelets_of_pieces(s)) == s for s in states)
    for slot in range(20):
        counts = Counter(state[slot] for state in states)
        assert len(counts) == 24
        assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 60  # chi-squared, 23
