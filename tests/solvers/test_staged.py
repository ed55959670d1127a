"""The staged runner, on stages whose positions are plain strings of stickers."""

import oracle

from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.stages import Candidate, Stage, phases_of, run_stages

NAMES = list(map(str, FACE_TURNS))


def numbers(text):
    return [NAMES.index(move) for move in text.split()]


def offering(*ways, hands_on=1, moves=range(18), is_met=None):
    """A stage that offers each of these ways from each position."""

    def search(positions, _most):
        for origin, position in enumerate(positions):
            yield from ((origin, numbers(way), oracle.play(way, position)) for way in ways)

    return Stage("a stage", "something", moves, is_met, search, hands_on)


def run(*stages, longest=None):
    found = run_stages(stages, [Candidate(oracle.SOLVED)], face_turn_set(), Monitor(), longest)
    texts = [" ".join(NAMES[move] for move in each.moves) for each in found]
    assert [each.position for each in found] == list(map(oracle.play, texts))
    return texts


def test_moves_cancel_across_a_join_and_through_opposite_faces():
    assert run(offering("F R U D"), offering("U' D' R B")) == ["F R2 B"]


def test_a_longer_candidate_can_win_if_it_is_handed_on():
    first, second = ("B", "F R"), "R' F' L"
    assert run(offering(*first), offering(second)) == ["B R' F' L"]
    assert run(offering(*first, hands_on=2), offering(second)) == ["L"]


def test_candidates_past_the_longest_are_dropped():
    assert run(offering("R", "R U F", hands_on=2), offering("B", hands_on=2), longest=2) == ["R B"]
    assert run(offering("R U F"), offering("F' U'"), longest=2) == []


def test_a_phase_ends_where_its_stage_is_done_for_good():
    def turn(position, move):
        return oracle.play(NAMES[move], position)

    def has_down_face(position):
        return position[27:36] == "D" * 9

    stages = [
        offering(is_met=has_down_face),
        offering(moves=numbers("U U2 U'"), is_met=oracle.SOLVED.__eq__),
    ]
    phases = phases_of(stages, oracle.play("U R"), numbers("R' D D' U'"), turn)
    assert [phase.length for phase in phases] == [3, 1]
