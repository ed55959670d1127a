from itertools import product

import oracle
import pytest
from published import COUNTS

import untwist
from untwist import Alg, InputError, Puzzle
from untwist.core.move_set import CanonicalState, move_set_for

THREE = Puzzle.load("3x3x3").definition


def offered(move_set, length):
    level = [((), CanonicalState())]
    for _ in range(length):
        level = [((*m, c.move), c.state) for m, state in level for c in move_set.successors(state)]
    return [moves for moves, _ in level]


@pytest.mark.parametrize("metric", ["htm", "qtm"])
def test_choices_reach_each_near_position_once(metric):
    move_set = move_set_for(THREE, metric=metric)
    for length in range(4):
        assert len(offered(move_set, length)) == COUNTS[f"3x3x3 {metric.upper()}"][length]


def test_the_standard_order_is_the_one_offered():
    move_set = move_set_for(Puzzle.load("4x4x4").definition, "R,L,2R,U")
    unmerged = [m for m in product(range(12), repeat=4) if len(move_set.cancelled(m)) == 4]
    assert set(map(move_set.in_standard_order, unmerged)) == set(offered(move_set, 4))


def test_cancelling_in_quarter_turns():
    move_set = move_set_for(THREE, metric="qtm")
    names = list(map(str, move_set.moves))
    moves = move_set.cancelled([names.index(move) for move in ["R'", "L", "R'", "U", "U", "U"]])
    assert [names[move] for move in moves] == ["R", "R", "L", "U'"]
    assert move_set.cost_of(move_set.written(moves)) == 4


@pytest.mark.parametrize(
    "moves",
    [["U", "R U R' U R U2 R'"], ["U", Alg("R U R'")], ["R U R'"], "U, R U R'", "U,RUR'", "[R,U],F"],
)
def test_an_alg_among_the_allowed_moves_is_refused(moves):
    with pytest.raises(InputError, match="not groups or algs"):
        untwist.solve("U", moves=moves)


@pytest.mark.parametrize(
    "moves", ["R U", "<R, U>", "RU", "R,U,", ["R U"], ["R", "U"], Alg("R U"), "[R,U]"]
)
def test_ways_to_name_faces(moves):
    assert untwist.census("3x3x3", moves=moves, max_depth=2) == [1, 6, 18]


def test_a_prime_alone_is_refused(command):
    status, out, err = command("solve", "R'", "--moves", "R',U")
    assert (status, out) == (2, "")
    assert "cannot use R' without R" in err
    assert command("solve", "R'", "--moves", "R,R',U")[2] == ""


def test_an_iterator_of_moves_is_read_once():
    faces = ["U2", "D2", "F2", "B2"]
    assert untwist.census("3x3x3", moves=iter(faces)) == COUNTS["<U2,D2,F2,B2>"]
    results = untwist.solve_many([oracle.play("U2"), "F2"], moves=iter(faces))
    assert list(map(str, results)) == ["U2", "F2"]
