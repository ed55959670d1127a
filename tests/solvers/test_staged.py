"""The staged runner, on stages whose states are plain strings of stickers."""

import oracle

from untwist.engine.monitor import Monitor
from untwist.notation.cubes import FACE_TURNS
from untwist.search.cube3.face_turns import face_turn_set
from untwist.search.stages import Candidate, Candidates, Stage, phases_of, ranked, run_stages

NAMES = list(map(str, FACE_TURNS))


def numbers(text):
    return [NAMES.index(move) for move in text.split()]


def offering(*ways, hands_on=1, moves=range(18), is_met=None):
    """A stage that offers each of these ways from each state."""

    def search(states, _most):
        for origin, state in enumerate(states):
            yield from ((origin, numbers(way), oracle.play(way, state)) for way in ways)

    return Stage(
        "a stage", "something", moves, is_met, ranked(search, cancelling=face_turn_set()), hands_on
    )


def run(*stages, longest=None):
    found = run_stages(stages, Candidates.of([Candidate(oracle.SOLVED)]), Monitor(), longest)
    texts = [" ".join(NAMES[move] for move in each.moves) for each in found]
    assert [each.state for each in found] == list(map(oracle.play, texts))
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


def test_the_lineage_of_a_candidate_passes_through_the_one_that_it_came_from():
    stages = offering("B", "F R", hands_on=2), offering("R' F' L")
    found = run_stages(stages, Candidates.of([Candidate(oracle.SOLVED)]), Monitor(), longest=3)
    assert [list(each.moves) for each in found.lineage()] == [[], numbers("F R"), numbers("L")]


def test_a_phase_ends_where_its_stage_is_done_for_good():
    def turn(state, move):
        return oracle.play(NAMES[move], state)

    def has_down_face(state):
        return state[27:36] == "D" * 9

    stages = [
        offering(is_met=has_down_face),
        offering(moves=numbers("U U2 U'"), is_met=oracle.SOLVED.__eq__),
    ]
    phases = phases_of(stages, oracle.play("U R"), numbers("R' D D' U'"), turn)
    assert [phase.length for phase in phases] == [3, 1]
