"""The plain cube of `oracle`, with the rotations, slices and wide moves that people use."""

import csv
import re

import oracle
from support import outside

from untwist import Alg

#: Each slice's three rings of stickers, clockwise as its leading face turns.
_SLICES = {
    "M": "U2 F2 D2 B8, U5 F5 D5 B5, U8 F8 D8 B2",
    "E": "F4 R4 B4 L4, F5 R5 B5 L5, F6 R6 B6 L6",
    "S": "U4 R2 D6 L8, U5 R5 D5 L5, U6 R8 D4 L2",
}
_MADE_OF = {
    "Rw": "R M'", "Lw": "L M", "Uw": "U E'", "Dw": "D E", "Fw": "F S", "Bw": "B S'",
    "x": "R M' L'", "y": "U E' D'", "z": "F S B'",
}  # fmt: skip
GRIPS = [f"{a} {b}" for a in ("", "x", "x2", "x'", "z", "z'") for b in ("", "y", "y2", "y'")]


def place(name):
    return 9 * "URFDLB".index(name[0]) + int(name[1]) - 1


def _quarter(face, cube):
    if face in _MADE_OF:
        return play(_MADE_OF[face], cube)
    if face not in _SLICES:
        return oracle.play(face, cube)
    after = list(cube)
    for ring in _SLICES[face].split(", "):
        places = [place(name) for name in ring.split()]
        for source, target in zip(places, places[1:] + places[:1], strict=True):
            after[target] = cube[source]
    return "".join(after)


def play(moves, cube=oracle.SOLVED):
    for face, suffix in re.findall(r"(\w*?)(2|'|)(?: +|$)", str(moves).strip()):
        for _ in range({"": 1, "2": 2, "'": 3}[suffix] if face else 0):
            cube = _quarter(face, cube)
    return cube


def named_rows(*steps):
    with outside("named-cases.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] in steps]
    assert {row["set"] for row in rows} == set(steps)
    return rows


def undone(algorithm):
    """The cube that it solves, held in the usual way, however it leaves the cube held."""
    cubes = (play(Alg(algorithm).inverse(), play(grip)) for grip in GRIPS)
    return next(cube for cube in cubes if cube[4::9] == "URFDLB")


def match(cube, groups):
    """Whether the stickers of each group, as in `D2 D5, F5 F8`, have one colour."""
    return all(len({cube[place(n)] for n in group.split()}) == 1 for group in groups.split(","))


def has_cross(cube):
    return match(cube, "D2 D4 D5 D6 D8, F5 F8, R5 R8, B5 B8, L5 L8")


def pairs_in(cube):
    held = (play("y " * turns, cube) for turns in range(4))
    return sum(match(each, "D3 D5, F5 F6 F9, R4 R5 R7") for each in held)


def has_f2l(cube):
    return has_cross(cube) and pairs_in(cube) == 4


def has_oll(cube):
    return has_f2l(cube) and len(set(cube[:9])) == 1


def has_left_block(cube):
    return match(cube, "L4 L5 L6 L7 L8 L9, D1 D4 D7, F4 F7, B6 B9")


def has_blocks(cube):
    return has_left_block(cube) and match(
        cube, "R4 R5 R6 R7 R8 R9, D1 D3 D6 D9, F4 F6 F9, B6 B4 B7"
    )


def has_cmll(cube):
    return has_blocks(cube) and match(cube, "U1 U3 U7 U9, F1 F3, R1 R3, B1 B3, L1 L3")


def is_solved(cube):
    return all(len(set(cube[at : at + 9])) == 1 for at in range(0, 54, 9))
