import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import oracle
import pytest
from published import COUNTS
from support import assert_solves, python, random_cubes, unix_only

import untwist
from untwist import Alg, Cube, InputError, Interrupted, NoSolutionError
from untwist.cube.pieces import pieces_of
from untwist.engine import store
from untwist.engine.monitor import Monitor
from untwist.search.cube3.extended_pruning import DISTANCE_SHIFT
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.two_phase import search
from untwist.solvers.two_phase.schedule import WorkUnit, as_schedule
from untwist.solvers.two_phase.tables import COMMON, FAST, NEAR

SUBGROUP = tuple(move for move in oracle.TURNS if move[0] in "UD" or move[1:] == "2")
CUBES = random_cubes(60)
SYMMETRIC = [
    oracle.SUPERFLIP,
    oracle.SUPERFLIP + " F2 B2 U D' R2 L2 U D'",
    "U2 D2 F2 B2 L2 R2",
    "U D' R L' F B' U D'",
    "F L F U' R U F2 L2 U' L' B D' B' L2 U",
    "R2 L' D F2 R' D' R' L U' D R D B2 R' U D2",
]


@pytest.fixture(params=["first use", pytest.param("fast", marks=pytest.mark.slow)])
def tables(request, with_tables):
    if request.param == "fast":
        with_tables("two-phase-fast")


def test_every_cube_within_three_moves_gets_a_shortest_solution(tables):
    for depth in range(4):
        cubes = [state for _, state in oracle.walks(oracle.SOLVED, depth)]
        for cube, solution in zip(cubes, untwist.solve_many(cubes), strict=True):
            assert_solves(solution, cube)
            assert (len(solution), solution.optimal, solution.lower_bound) == (depth, True, depth)


@pytest.mark.parametrize(
    "moves", [tuple(oracle.TURNS), SUBGROUP, ("R", "L'", "R2", "U2", "F2", "L")]
)
def test_cubes_within_eight_moves_get_a_shortest_solution(tables, moves):
    random = Random(3)
    for length in (4, 5, 6, 7, 8, 8, 8, 8, 8, 8):
        cube = oracle.play(oracle.scramble(random, length, moves))
        solution = untwist.solve(cube, threads=random.choice([1, 3]))
        assert_solves(solution, cube)
        assert solution.optimal
        assert len(solution) == oracle.distance(cube)


def test_other_cubes_get_twenty_moves_or_fewer(tables):
    random = Random(4)
    inside_phase_two = [oracle.play(oracle.scramble(random, 40, SUBGROUP)) for _ in range(10)]
    for cube in CUBES + inside_phase_two + [oracle.play(moves) for moves in SYMMETRIC]:
        solution = untwist.solve(cube)
        assert_solves(solution, cube)
        assert solution.lower_bound <= len(solution) <= 20


@pytest.mark.parametrize(
    "middle",
    ["RF LF BR BL", "RF LF RB LB", "FL BR FR BL", "FL FR BL BR", "LF FR LB BR", "BL BR FL FR"],
)
def test_only_the_middle_layer_unsolved(tables, middle):
    cube = untwist.read(Cube().reid.replace("FR FL BR BL", middle)).facelets
    solution = untwist.solve(cube)
    assert_solves(solution, cube)
    assert len(solution) <= 20


@pytest.mark.parametrize("scramble", ["R U x", "M E S", "y Rw U2 z' F M'", "x y"])
def test_the_answer_applies_to_the_cube_as_it_is_held(scramble):
    for given in (scramble, Alg(scramble), Cube().apply(scramble)):
        assert Cube().apply(scramble).apply(untwist.solve(given)).is_solved()


def test_goals():
    for goal in (CUBES[1], untwist.read(CUBES[1])):
        assert_solves(untwist.solve(CUBES[0], goal=goal), CUBES[0], CUBES[1])
    assert str(untwist.solve("R U", goal=Alg("R U F'"))) == "F'"
    with pytest.raises(ValueError, match="stickers"):
        untwist.solve("R", goal="R U'")


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_max_length_is_a_hard_bound(tables, threads):
    for cube, most in ((CUBES[0], 19), (CUBES[1], 25), (CUBES[2], 1000)):
        solution = untwist.solve(cube, max_length=most, threads=threads)
        assert_solves(solution, cube)
        assert len(solution) <= most
    with pytest.raises(NoSolutionError, match="there is no solution of 11 moves") as caught:
        untwist.solve(CUBES[0], max_length=11, threads=threads)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.reason, error.lower_bound) == ("length", 12)
    assert_solves(error.best, CUBES[0])


def test_a_long_second_phase_is_not_missed(tables):
    cube = oracle.play("U R2 D' F2 U2 L2 D B2 U' R2 D2 F2 U")
    assert len(untwist.solve(cube, max_length=13)) <= 13


def test_time_limits():
    assert_solves(untwist.solve(CUBES[0], time_limit=0), CUBES[0])
    assert untwist.solve("R U F D L B R U F D", time_limit=600).optimal
    assert len(untwist.solve(CUBES[0], max_length=21, time_limit=600)) <= 21
    with pytest.raises(NoSolutionError, match="time ran out") as caught:
        untwist.solve(oracle.SUPERFLIP, max_length=19, time_limit=0.05)
    assert caught.value.reason == "time"
    assert_solves(caught.value.best, oracle.play(oracle.SUPERFLIP))


def test_when_the_effort_runs_out_the_shortest_found_comes_with_a_note(monkeypatch, caplog):
    monkeypatch.setattr(search, "USUAL_EFFORT", 5000)
    assert_solves(untwist.solve(oracle.SUPERFLIP), oracle.play(oracle.SUPERFLIP))
    assert "effort ran out" in caplog.text


def test_cancelling_and_interrupting_keep_the_best_known():
    untwist.prepare()
    cancel = threading.Event()
    with pytest.raises(NoSolutionError) as cancelled:
        untwist.solve(
            oracle.SUPERFLIP, max_length=19, progress=lambda _: cancel.set(), cancel=cancel
        )
    assert cancelled.value.reason == "cancelled"

    def press_control_c(_):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as interrupted:
        untwist.solve(oracle.SUPERFLIP, max_length=19, progress=press_control_c)
    for error in (cancelled.value, interrupted.value):
        assert_solves(error.best, oracle.play(oracle.SUPERFLIP))
        assert not error.best.optimal


def test_control_c_during_the_fallback_search_is_not_lost(monkeypatch):
    step = search._Searcher.step

    def interrupted_in_the_fallback(searcher, nodes):
        if searcher.job_count == 1 and first_is_done:
            raise KeyboardInterrupt
        return step(searcher, nodes)

    monkeypatch.setattr(search._Searcher, "step", interrupted_in_the_fallback)
    first_is_done, results = False, untwist.solve_many(CUBES[:9], max_length=5, threads=1)
    next(results), next(results)
    first_is_done = True
    with pytest.raises(KeyboardInterrupt):
        list(results)


def test_one_thread_always_gives_the_same_answer(tables):
    answers = [untwist.solve(cube, threads=1) for cube in CUBES]
    assert list(untwist.solve_many(CUBES, threads=1)) == answers
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda cube: untwist.solve(cube, threads=1), CUBES)) == answers
    code = f"import untwist; print(untwist.solve({CUBES[0]!r}, threads=1))"
    assert python(code) == str(answers[0])


@unix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_solving_after_a_fork():
    untwist.solve(CUBES[0], threads=2)
    child = os.fork()
    if not child:
        status = 1
        try:
            status = int(
                any(oracle.play(untwist.solve(c, threads=2), c) != oracle.SOLVED for c in CUBES[:9])
            )
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize(
    "options",
    [
        {"max_length": -1},
        {"max_length": 1.5},
        {"time_limit": float("nan")},
        {"threads": 0},
        {"method": "x"},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError):
        untwist.solve("R", **options)


def test_the_fast_tables_are_mentioned_once(monkeypatch, caplog):
    search._advice.cache_clear()
    monkeypatch.setattr(search, "_SECONDS_BEFORE_ADVICE", 1e-9)
    with caplog.at_level("INFO", "untwist"):
        list(untwist.solve_many(CUBES[:5], threads=1))
    assert caplog.text.count('prepare("two-phase-fast")') == 1


def test_scrambles():
    scramble = untwist.scramble(seed=7)
    assert scramble == untwist.scramble("3x3x3", seed=7) != untwist.scramble(seed=8)
    assert untwist.scramble() != untwist.scramble()
    assert 15 <= len(scramble) <= 20


@pytest.mark.slow
def test_a_seed_gives_the_same_scramble_with_the_fast_tables(with_tables):
    before = [untwist.scramble(seed=seed) for seed in range(20)]
    with_tables("two-phase-fast")
    assert [untwist.scramble(seed=seed) for seed in range(20)] == before


@pytest.mark.slow
def test_phase_one_has_the_published_counts(with_tables):
    with_tables("two-phase-fast")
    sections = store.ensure(FAST, Monitor())
    class_sizes = np.bincount(sections["classes"][0]["flip_slice_class"] // 16)
    rows = sections["phase1"].reshape(len(class_sizes), -1)
    counts = sum(
        size * np.bincount(row >> DISTANCE_SHIFT, minlength=13)
        for size, row in zip(class_sizes, rows, strict=True)
    )
    assert counts.tolist() == COUNTS["kociemba 1"]


def stored_in(near):
    """The entries that the near table's bitmap has a bit for."""
    words = near["lookups"][0]["bitmap"].view(np.uint8).reshape(-1, 8)
    return np.flatnonzero(np.unpackbits(words, axis=1, count=52, bitorder="little"))


def test_the_near_table_has_the_published_counts():
    near = store.ensure(NEAR, Monitor())
    class_sizes = np.bincount(near["lookups"][0]["classes"]["flip_slice_class"] // 16)
    weights = class_sizes[stored_in(near) // 2187]
    counts = np.bincount(near["phase1"][1:] >> DISTANCE_SHIFT, weights)
    assert counts.tolist() == COUNTS["kociemba 1"][:9]


@pytest.mark.slow
def test_the_near_table_is_part_of_the_fast_one(with_tables):
    near = store.ensure(NEAR, Monitor())
    with_tables("two-phase-fast")
    fast = store.ensure(FAST, Monitor())
    assert (near["phase1"][1:] == fast["phase1"][stored_in(near)]).all()
    is_within = fast["phase1"] >> DISTANCE_SHIFT <= 9
    assert (near["border"] == np.packbits(is_within, bitorder="little")).all()


@pytest.mark.slow
def test_the_fast_table_needs_no_near_one(new_cache, monkeypatch):
    monkeypatch.setenv("UNTWIST_CACHE", str(folder := new_cache("two-phase", "two-phase-fast")))
    assert_solves(untwist.solve(CUBES[0]), CUBES[0])
    assert not (folder / "two-phase-near.table").exists()


def test_the_tails_reach_the_published_counts():
    keys = store.ensure(COMMON, Monitor())["tables"][0]["tails"]["key"]
    assert len(np.unique(keys)) == sum(COUNTS["kociemba 1"][:7])


def test_no_filter_loses_a_cube_of_its_radius():
    """With the length as its limit, such a cube is solved by phase 2 alone or not at all."""
    random, two_phase = Random(6), search.load_two_phase(Monitor())
    squares = [move for move in SUBGROUP if move[1:] == "2"]
    # Half turns, and few faces, often leave the corners symmetric.
    for moves in (SUBGROUP, squares, ("U", "U'", "D", "R2", "L2")):
        for length in [*range(1, 13)] * 12:
            cube = pieces_of(oracle.play(oracle.scramble(random, length, moves)))
            schedule = as_schedule([WorkUnit(length, 0, length)])
            found = two_phase.listed(cube, 0, schedule, Tracker(Budget(Monitor(), threads=1)))
            assert next(found, None) is not None


def test_the_first_use_tables_keep_within_120_megabytes():
    assert COMMON.size + NEAR.size < 119_500_000
