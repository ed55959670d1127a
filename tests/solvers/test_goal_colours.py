"""A goal in colours is reached in those colours, however it and the cube are held."""

from random import Random

import numpy as np
import pytest

import untwist
from untwist import Cube, UnsolvableError, arrays

ORIENTED_FACES = [
    f"{a} {b}" for a in ("", "x", "x2", "x'", "z", "z'") for b in ("", "y", "y2", "y'")
]
WORDS = dict(zip("wrgyob", ("white", "red", "green", "yellow", "orange", "blue"), strict=True))


def painted(moves, size=3, colours="wrgyob"):
    return Cube.from_stickers("".join(c * size**2 for c in colours)).apply(moves)


def assert_shows(cube, goal):
    """Held in some way, sticker for sticker."""
    views = (cube.apply(hold).stickers for hold in ORIENTED_FACES)
    assert any(all(b in (a, "?") for a, b in zip(view, goal, strict=True)) for view in views)


def test_a_goal_that_is_upside_down():
    goal = "yyyyyybbbyggrrrrrrrrrbbwbbwwwgwwgwwgbbwoooooooooyggygg"
    assert str(untwist.solve(painted(""), goal=goal)) == "R D"


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("colours", ["wrgyob", "wrgboy", "123456"])
def test_every_size_in_any_scheme(size, colours):
    random = Random(size)
    for hold in random.sample(ORIENTED_FACES, 3):
        cube = painted(f"D {random.choice(ORIENTED_FACES)}", size, colours)
        goal = painted(f"D L' {hold}", size, colours).stickers
        solution = untwist.solve(cube, goal=goal)
        assert_shows(cube.apply(solution), goal)
        assert len(solution) == 1 or size == 4  # which ends held as the goal is


def test_each_cube_of_a_batch_is_held_in_its_own_way():
    cubes, goal = [painted(f"R U {hold}") for hold in ORIENTED_FACES], painted("F2 D z").stickers
    for cube, solution in zip(cubes, untwist.solve_many(cubes, goal=goal), strict=True):
        assert_shows(cube.apply(solution), goal)
        assert len(solution) == 4


@pytest.mark.parametrize("size", [2, 3])
def test_rows_of_numbers_have_the_usual_colours(size):
    cubes, goal = (
        [painted(f"R {hold}", size) for hold in ORIENTED_FACES[:6]],
        painted("U x2", size).stickers,
    )
    states = np.array([["wrgyob".index(colour) for colour in cube.stickers] for cube in cubes])
    for some in (states[:1], states):
        for after in arrays.apply(some, arrays.solve(some, goal=goal)[0]):
            assert_shows(Cube.from_stickers("wrgyob"[face] for face in after), goal)


@pytest.mark.parametrize(
    "options",
    [
        {"moves": "M,U"},
        {"moves": "M,E,S,R,U,F"},
        {"metric": "qtm"},
        {"auf": True},
        {"method": "optimal"},
        {"method": "thistlethwaite"},
        pytest.param({"robot": "six-motor"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_other_moves_and_methods(options):
    cube, goal = painted("U2"), painted("M U' z2").stickers
    assert_shows(cube.apply(untwist.solve(cube, goal=goal, **options)), goal)


def test_colours_may_be_spelt_in_two_ways():
    goal = painted("R x y").stickers
    assert str(untwist.solve(painted(""), goal=" ".join(map(WORDS.get, goal)))) == "R"
    assert str(untwist.solve(painted(""), goal=goal.upper())) == "R"


@pytest.mark.parametrize("colours", ["wrgyob", "wrgboy"])
def test_a_scramble_starts_with_white_up_and_green_in_front(colours):
    goal = painted("R z2", colours=colours).stickers
    assert str(untwist.solve("U", goal=goal)) == "U' R"
    assert str(untwist.solve("U y", goal=goal)) == "U' F"


def test_a_goal_with_stickers_that_do_not_matter():
    white_cross = "?w?www?w?" + "?r??r????" + "?g??g????" + "????y????" + "?o??o????" + "?b??b????"
    cube = painted("R F' D2 L x2")
    solution = untwist.solve(cube, goal=white_cross)
    assert cube.apply(solution).is_solved(goal="cross", side="white")


def test_face_letters_and_unrelated_symbols_are_faces_as_held():
    cube, goal = painted("U x2"), Cube().apply("y R")
    for given in (goal, goal.stickers, painted("y R", colours="123456")):
        assert cube.apply(untwist.solve(cube, goal=given)) == goal


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize(
    ("colours", "cause"),
    [("wogyrb", "another scheme"), ("wrgboy", "another scheme"), ("wrgypb", "has purple")],
)
def test_colours_that_the_cube_cannot_show_are_refused(size, colours, cause):
    with pytest.raises(UnsolvableError, match=cause):
        untwist.solve(painted("R", size), goal=painted("U", size, colours))


@pytest.mark.parametrize(
    ("size", "moves"),
    [(2, "R,L"), (2, "U,R,F,D,L,B"), (3, "U,R,F,D,L,B,M,E,S"), (4, "U,R,F,D,L,B")],
)
def test_moves_that_leave_no_piece_in_place(size, moves):
    for hold in ORIENTED_FACES[1::5]:
        cube, goal = painted("L2 R", size), painted(f"L2 {hold}", size).stickers
        solution = untwist.solve(cube, goal=goal, moves=moves, max_length=1)
        assert_shows(cube.apply(solution), goal)


def test_a_solved_cube_as_the_goal_may_end_held_any_way():
    assert str(untwist.solve(painted("R", 4), goal=painted("y", 4))) == "R'"


@pytest.mark.parametrize("size", [2, 3])
def test_a_row_of_numbers_as_the_goal(size):
    solved = np.arange(6, dtype=np.uint8).repeat(size**2)[None]
    (goal,) = arrays.apply(solved, "x F")
    assert arrays.distances(arrays.apply(solved, "F"), goal=goal).tolist() == [2]
    assert arrays.distances(arrays.apply(solved, "D"), goal=goal).tolist() == [0]
