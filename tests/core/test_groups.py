from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from untwist import Cube, Puzzle
from untwist.core.group import Group


@pytest.mark.parametrize(
    ("name", "moves", "size"),
    [
        ("2x2x2", None, 3_674_160),
        ("3x3x3", None, 43_252_003_274_489_856_000),
        ("3x3x3", "R,U", 73_483_200),
        ("3x3x3", "U2 D2 R2 L2 F2 B2", 663_552),
        ("4x4x4", None, 24 * 7_401_196_841_564_901_869_874_093_974_498_574_336_000_000_000),
        (
            "5x5x5",
            None,
            282870942277741856536180333107150328293127731985672134721536000000000000000,
        ),
        ("pyraminx", None, 75_582_720),
        ("pyraminx", "U L R B", 933_120),
        ("skewb", None, 3_149_280),
    ],
)
def test_published_sizes(name, moves, size):
    assert Puzzle.load(name).size(moves=moves) == size


@pytest.mark.parametrize("seed", range(40))
def test_against_listing_a_small_group(seed):
    random = Random(seed)
    generators = []
    for _ in range(2):
        moved = random.sample(range(6), random.randint(2, 5))
        generators.append(np.arange(6))
        generators[-1][moved] = random.sample(moved, len(moved))
    elements = [tuple(range(6))]
    for element in elements:
        elements += {tuple(element[i] for i in g) for g in generators} - set(elements)
    labels = random.choices(range(random.randint(2, 6)), k=6)
    states = {tuple(labels[i] for i in element) for element in elements}
    group = Group(generators)
    assert (group.order, group.state_count(np.array(labels))) == (len(elements), len(states))
    for state in set(permutations(labels)):
        assert group.connects(np.array(state), np.array(labels)) == (state in states)


def test_random_states_are_uniform():
    puzzle = Puzzle.load("3x3x3")
    counts = Counter(puzzle.random_state(moves="R2 U2", seed=seed) for seed in range(1200))
    assert len(counts) == 12
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 35  # chi-squared, 11


def test_reachability():
    solved = Puzzle.load("3x3x3").solved
    assert solved.apply("R U' R2").is_reachable(moves="R,U")
    assert solved.apply("F").is_reachable(moves="R,U") is False
    assert solved.apply("B").is_reachable(moves="R,U,F,D,L")


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_cube_puzzles_agree_with_the_simulator(size):
    puzzle, moves = Puzzle.load(f"{size}x{size}x{size}"), "R 2U' x Fw2 D 2L B"
    assert (
        puzzle.definition.facelets_of(puzzle.solved.apply(moves).labels)
        == Cube(size).apply(moves).stickers
    )
    assert puzzle.solved.apply("x y").is_solved()
    assert not puzzle.solved.apply("R").is_solved()


def test_turns_of_the_corner_turners_are_clockwise():
    # Seen from above, a Pyraminx's U takes the edge towards R to the edge towards L.
    assert Puzzle.load("pyraminx").solved.apply("U").pattern["EDGES"]["pieces"][:3] == [1, 2, 0]
    # A Skewb's R turns about down-right-back, and takes the right centre to the back.
    assert Puzzle.load("skewb").solved.apply("R").pattern["CENTERS"]["pieces"] == [0, 3, 2, 5, 4, 1]
