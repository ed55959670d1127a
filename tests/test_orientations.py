"""Renamed moves are checked by turning stickers, which knows nothing of names."""

import pytest

from untwist import Alg, Cube
from untwist.cube.orientations import EACH_FACE_DOWN, ORIENTATIONS, UPRIGHT, orientation_after

MOVES = {
    2: "R U2 F' D L B x y' z2",
    3: "R U2 F' D L B M E' S2 M2 E S' Rw Dw' x y' z2 z",
    6: "R 2U2 3Fw' 2-4Dw Lw 3B m e' s x' y z",
}


def test_there_are_24_and_each_is_reached_by_its_rotation():
    assert len(set(ORIENTATIONS)) == 24
    for each in ORIENTATIONS:
        assert Cube().apply(each.rotation).stickers[4::9] == each.faces
        assert each.recoloured(each.faces) == "URFDLB"
        assert each.inverse() == orientation_after(each.rotation.inverse())
        assert each.turned("L", 1) == orientation_after(each.rotation + "x'")
    assert {each.face_at("U") for each in UPRIGHT} == {"U"}
    assert {each.face_at("D") for each in EACH_FACE_DOWN} == set("URFDLB")


@pytest.mark.parametrize("size", MOVES)
def test_renamed_moves_turn_the_same_layers(size):
    alg = Alg(MOVES[size], puzzle=f"{size}x{size}x{size}")
    for each in ORIENTATIONS:
        renamed = each.alg_before(alg)
        rotated_first = Cube(size).apply(each.rotation).apply(alg)
        assert Cube(size).apply(renamed).apply(each.rotation).stickers == rotated_first.stickers
        assert each.alg_after(renamed) == alg
