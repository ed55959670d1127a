"""The steps of people's solves, told on the plain cube of `hand_oracle`."""

import csv

import hand_oracle
import oracle
from support import outside

from untwist import Alg

GRIPS = [f"{a} {b}" for a in ("", "x", "x2", "x'", "z", "z'") for b in ("", "y", "y2", "y'")]


def place(name):
    return 9 * "URFDLB".index(name[0]) + int(name[1]) - 1


def play(moves, cube=oracle.SOLVED):
    return hand_oracle.play(moves, cube)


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
