"""What is built before a general search starts obeys its limits, and is spared where it can be."""

import threading
import tracemalloc
from random import Random

import pytest

import untwist
from untwist import Alg, NoSolutionError, Puzzle, UnsolvableError, UntwistError
from untwist.core.group import Allowance, Group, Undecided
from untwist.core.move_set import move_set_for
from untwist.search.general import pruning, solvability


def definition(tmp_path, sets, size, moves):
    """Each move exchanges random pairs in every set, which makes about the largest group."""
    random, lines = Random(size), [f"Set S{n} {size} 1" for n in range(sets)] + ["Solved", "End"]
    for move in moves:
        lines.append(f"Move {move}")
        for n in range(sets):
            order, sources = random.sample(range(size), size), list(range(1, size + 1))
            for a, b in zip(order[::2], order[1::2], strict=False):
                sources[a], sources[b] = sources[b], sources[a]
            lines += [f"S{n}", " ".join(map(str, sources))]
        lines.append("End")
    (tmp_path / "puzzle.tws").write_text("\n".join(lines))
    return Puzzle.load(tmp_path / "puzzle.tws")


@pytest.fixture
def huge(tmp_path):
    return definition(tmp_path, sets=4, size=255, moves="ABCDEF")


@pytest.fixture
def no_group(monkeypatch):
    monkeypatch.setattr(Group, "__init__", lambda *_: pytest.fail("the group was built"))


def test_a_state_near_the_goal_needs_no_group_and_little_memory(huge, no_group):
    for puzzle, moves in ((huge, "A C"), (huge, "F"), (Puzzle.load("12x12x12"), "3Rw U2")):
        tracemalloc.start()
        solution = untwist.solve(moves, puzzle=puzzle, time_limit=0, memory="16MB")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (solution, solution.optimal) == (Alg(moves, puzzle=puzzle).inverse(), True)
        assert peak < 16e6


def test_a_short_search_does_not_wait_for_the_group(huge):
    assert str(untwist.solve("A B C D E F", puzzle=huge)) == "F E D C B A"
    assert len(untwist.solve("3Rw U 5Fw", puzzle="12x12x12")) == 3
    assert len(next(untwist.solutions("A B C", puzzle=huge))) == 3
    with pytest.raises(Undecided):  # so it was never finished
        move_set_for(huge.definition).group(Allowance(memory=0))


def test_a_large_puzzle_with_a_small_group_refuses_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(solvability, "_BRIEF_SECONDS", 60)  # however slow the machine
    puzzle = definition(tmp_path, sets=1, size=200, moves="AB")
    pattern = puzzle.solved.apply("A").pattern
    pieces = pattern["S0"]["pieces"]
    other = pieces[0]
    pieces[0], pieces[other] = pieces[other], pieces[0]
    for call in (untwist.solve, untwist.solutions):
        with pytest.raises(UnsolvableError, match="no sequence"):
            call(puzzle.state(pattern), max_length=6)


def test_a_group_stays_within_its_memory(huge):
    with pytest.raises(Undecided):
        move_set_for(huge.definition).group(Allowance(memory=10**6))


@pytest.mark.slow
def test_building_a_group_can_be_cancelled(huge):
    cancel = threading.Event()

    def stop_at_the_group(progress):
        if progress.kind == "preparing":
            cancel.set()

    with pytest.raises(NoSolutionError, match="cancelled"):
        untwist.solve(
            "(A B C D E F A C E)9", puzzle=huge, cancel=cancel, progress=stop_at_the_group
        )
    for call in (untwist.census, untwist.scramble):
        with pytest.raises(NoSolutionError, match="cancelled"):
            call(huge, cancel=cancel)


def test_a_large_puzzle_obeys_the_time_limit(huge):
    for puzzle, moves in ((huge, "(A B C D E F A C E)9"), ("12x12x12", "(3Rw U 5Fw 2Uw L)9")):
        with pytest.raises(NoSolutionError, match="time ran out"):
            untwist.solve(moves, puzzle=puzzle, method="optimal", time_limit=0.3)


def test_a_slow_table_obeys_the_time_limit(monkeypatch):
    options, scramble = {"puzzle": "2x2x2", "memory": "98MB", "method": "optimal"}, "R U F' U"
    monkeypatch.setattr(pruning, "_FREE_TABLE_SECONDS", 0)
    with pytest.raises(NoSolutionError, match="time ran out"):
        untwist.solve(scramble, time_limit=0, **options)
    assert len(untwist.solve(scramble, **options)) == 4
    assert len(untwist.solve(scramble, time_limit=0, **options)) == 4


@pytest.mark.slow
def test_what_a_large_puzzle_cannot_reach_is_still_refused(tmp_path):
    with pytest.raises(UnsolvableError, match="no sequence"):
        untwist.solve("R U F", puzzle="9x9x9", moves="R,U,3Rw")
    # Each move exchanges an even number of pairs, so one exchange cannot be undone.
    puzzle = definition(tmp_path, sets=14, size=12, moves="ABCDEF")
    pattern = puzzle.solved.pattern
    pattern["S0"]["pieces"][:2] = 1, 0
    with pytest.raises(UnsolvableError, match="no sequence"):
        untwist.solve(puzzle.state(pattern), memory="30MB")


@pytest.mark.parametrize(
    ("options", "search", "blames_a_table"),
    [
        ({}, "two_phase.solver.TwoPhaseSolver", True),
        ({"method": "optimal"}, "optimal.solver.Cube3Prover", True),
        ({"goal": "cross"}, "default.GeneralSolver", False),
        ({"method": "stages"}, "stages.solver.StagesSolver", True),
        ({"method": "thistlethwaite"}, "thistlethwaite.ThistlethwaiteSolver", False),
    ],
)
def test_a_wrong_answer_is_never_returned(monkeypatch, options, search, blames_a_table):
    def wrong(_solver, _start, tracker):
        tracker.offer([0])
        return tracker.outcome()

    monkeypatch.setattr(f"untwist.solvers.{search}.solve", wrong)
    with pytest.raises(UntwistError, match="does not solve") as caught:
        untwist.solve("R", **options)
    assert isinstance(caught.value, untwist.TableError) == blames_a_table
    assert ("table" in str(caught.value)) == blames_a_table
