import os
import shutil
import threading
from itertools import islice
from random import Random
from typing import Annotated

import numpy as np
import oracle
import pytest
from caches import kept_table
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from published import COUNTS
from support import assert_solves, outside, random_cubes

import untwist
from untwist import Alg, NoSolutionError, arrays
from untwist.cube.pieces import pieces_of
from untwist.engine import store
from untwist.engine.kernels import Array, kernel, reads
from untwist.engine.monitor import Monitor
from untwist.engine.vectors import load
from untwist.notation.cubes import FACE_TURNS
from untwist.search.cube3.coordinates import as_cubes, conjugated
from untwist.search.cube3.cubie import lanes_of
from untwist.search.cube3.symmetry import all_symmetries, inverse_move
from untwist.search.general.general_search import OneLength
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.optimal import search
from untwist.solvers.optimal.ida import IdaStar
from untwist.solvers.optimal.kernel import Lookups, _code_at, _coordinates, _entry_of
from untwist.solvers.optimal.records import TABLES, WITHIN_BASE
from untwist.solvers.optimal.runs import Runs, solutions_with
from untwist.solvers.optimal.squares import SQUARES, square_solution
from untwist.solvers.two_phase.search import TwoPhaseSearch

THIRTEEN = "R D R U R F' R2 B2 R B D' F' R"
N_PERM = "R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'"
SYMMETRIC = [
    "U2 D2 F2 B2 L2 R2",
    "U D' R L' F B' U D'",
    "F2 B2 U D' R2 L2 U D'",
    "R2 U2 R2 U2 R2 U2",
    "U D R2 L2 U D",
    "R L U2 R' L' F2",
]
HALF_TURNS = [move for move in oracle.TURNS if move.endswith("2")]
slow = pytest.mark.slow


@pytest.fixture(
    params=["small", pytest.param("medium", marks=slow), pytest.param("large", marks=slow)]
)
def tables(request, with_tables):
    if request.param == "large" and "UNTWIST_TEST_LARGE" not in os.environ:
        pytest.skip("set UNTWIST_TEST_LARGE to build optimal-large, which takes 8 GB")
    if request.param != "small":
        with_tables(f"optimal-{request.param}")
    return search.load(Monitor())


def on(threads):
    return Tracker(Budget(Monitor(), threads=threads))


def texts(solutions):
    return [oracle.standard(str(solution).split()) for solution in solutions]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.slow
def test_the_kernel_finds_what_a_naive_search_finds(tables, threads):
    random = Random(threads)
    for scramble in [*SYMMETRIC, *(oracle.scramble(random, n) for n in (4, 5, 6, 7, 8, 8))]:
        cube = oracle.play(scramble)
        deepening = IdaStar(tables, pieces_of(cube))
        for length in range(4, 9):
            found = deepening.solutions(length, on(threads))
            assert named(found) == oracle.solutions(cube, length), (scramble, length)


def test_the_kernel_and_two_phase_agree_on_deeper_cubes(tables):
    random = Random(5)
    scrambles = ["R U R' U' R' F R2 U' R' U' R U R' F'", "R2 U F B' R2 F' B U R2", *SYMMETRIC[:3]]
    for scramble in [*scrambles, *(oracle.scramble(random, n) for n in (10, 11, 12, 12))]:
        cube = oracle.play(scramble)
        listed = texts(untwist.solutions(cube, max_length=min(12, len(scramble.split()))))
        shortest = len(listed[0])
        found = IdaStar(tables, pieces_of(cube)).solutions(shortest, on(2))
        assert named(found) == {moves for moves in listed if len(moves) == shortest}


def named(found):
    return {oracle.standard(str(FACE_TURNS[move]) for move in moves) for moves in found} - {None}


def split_by(runs, tables, cube, length, threads):
    """The solutions that two-phase lists, and those that IDA* then finds."""
    finished, two_phase = [], search.load_two_phase(Monitor())
    with_runs = named(solutions_with(runs, two_phase, cube, length, on(threads), finished))
    skipped = runs._replace(axes=sum(1 << axis for axis in finished))
    return with_runs, named(IdaStar(tables, cube).solutions(length, on(threads), skipped))


@pytest.mark.parametrize("runs", [Runs(3, 1), Runs(3, 5), Runs(4, 2), Runs(4, 5)])
def test_runs_and_the_rest_are_all_that_a_naive_search_finds(runs):
    random, tables, skipped = Random(runs.latest), search.load(Monitor()), 0
    mostly_halves = (*oracle.TURNS, *HALF_TURNS * 2)
    others = [oracle.scramble(random, n, mostly_halves) for n in (5, 6, 7, 7, 8, 8, 8, 8)]
    for number, scramble in enumerate([*SYMMETRIC, *others]):
        cube, length = oracle.play(scramble), len(scramble.split())
        with_runs, rest = split_by(runs, tables, pieces_of(cube), length, 1 + number % 3)
        assert with_runs | rest == oracle.solutions(cube, length), scramble
        skipped += len(with_runs - rest)
    assert skipped


@slow
@pytest.mark.parametrize("runs", [Runs(3, 3), Runs(4, 5)])
def test_runs_and_the_rest_are_all_that_ida_star_finds_alone(tables, runs):
    random = Random(7)
    for length in [10, 11, 12, 13, 13, 14] * 6:
        cube = pieces_of(oracle.play(oracle.scramble(random, length)))
        with_runs, rest = split_by(runs, tables, cube, length, 2)
        assert with_runs | rest == named(IdaStar(tables, cube).solutions(length, on(2)))


def test_an_axis_with_too_many_runs_is_left_to_ida_star(monkeypatch):
    monkeypatch.setattr("untwist.solvers.optimal.runs._MOST_NODES", 1)
    cube = oracle.play("F R2 U F2 D B L")
    with_runs, rest = split_by(Runs(4, 2), search.load(Monitor()), pieces_of(cube), 7, 1)
    assert (with_runs, rest) == (set(), oracle.solutions(cube, 7))


@kernel
def estimate(
    tables: Annotated[Array, reads(TABLES)],
    classes: Annotated[Array, reads(np.uint32)],
    entries: Annotated[Array, reads(np.uint64)],
    cosets: Annotated[Array, reads(np.uint8)],
    cube: Annotated[Array, reads(np.uint8)],
    to_go,
):
    """The least distance that the search would read for this cube, with `to_go` moves left."""
    lookups, subtable = Lookups(tables[0], classes, entries, cosets), tables[0].subtables[to_go]
    entry = _entry_of(lookups, subtable, _coordinates(lookups, subtable, load(cube)))
    code = _code_at(entries, entry)
    return 0 if code == WITHIN_BASE else subtable.base + WITHIN_BASE - code


def estimated(tables, cube, to_go):
    lanes = np.frombuffer(lanes_of(pieces_of(cube)), np.uint8)
    return estimate.load(Monitor()).on(*tables.derived["kernel"].arrays, lanes)(to_go)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=500)
@given(st.lists(st.sampled_from(list(oracle.TURNS)), max_size=11))
@pytest.mark.slow
def test_the_estimate_never_exceeds_the_distance(tables, moves):
    cube = oracle.play(" ".join(moves))
    distance = len(untwist.solve(cube))
    for to_go in (1, 5, 7, 8):
        assert estimated(tables, cube, to_go) <= min(len(moves), distance)


def test_the_estimate_is_the_distance_to_the_subgroup_within_each_subtable():
    tables, random, seen = search.load(Monitor()), Random(1), set()
    for length in [*range(12)] * 5:
        cube = oracle.play(oracle.scramble(random, length))
        distance = len(untwist.solve(cube, goal="dr"))  # by the general search, with no such table
        for base in (2, 5, 7):
            expected = 0 if distance <= base else min(distance, base + 3)
            assert estimated(tables, cube, base) == expected
            seen.add(expected)
    assert seen >= {0, 3, 4, 5, 6, 7, 8, 9}


def test_the_small_table_has_the_published_counts():
    sections = search.load(Monitor())
    class_sizes = np.bincount(sections["classes"][:2187] // 16)
    halves = sections["entries"].view(np.uint32).reshape(3, len(class_sizes), -1, 2)
    counts = COUNTS["kociemba 1"]
    for base, subtable in zip((2, 5, 7), halves, strict=True):
        low, high = subtable[..., 0], subtable[..., 1]
        found = [
            np.bitwise_count(bits).sum(axis=1, dtype=np.int64) @ class_sizes
            for bits in (low & high, high & ~low, low & ~high)
        ]
        assert found == [sum(counts[: base + 1]), counts[base + 1], counts[base + 2]]


@pytest.mark.parametrize("scramble", ["", "R", "R L", *SYMMETRIC])
def test_listing_matches_a_naive_search(scramble):
    cube = oracle.play(scramble)
    listed = list(untwist.solutions(cube, max_length=8))
    shortest = oracle.distance(cube)
    expected = [moves for length in range(9) for moves in oracle.solutions(cube, length)]
    assert sorted(texts(listed)) == sorted(expected if scramble else [()])
    assert [len(solution) for solution in listed] == sorted(map(len, listed))
    assert all(solution.optimal == (len(solution) == shortest) for solution in listed)


def test_listing_is_lazy_and_goes_past_twelve_moves():
    first, second = islice(untwist.solutions(THIRTEEN), 2)
    assert (len(first), first.optimal) == (13, True)
    assert first != second
    assert_solves(second, oracle.play(THIRTEEN))
    with pytest.raises(NoSolutionError, match="time ran out") as caught:
        list(untwist.solutions(oracle.SUPERFLIP, time_limit=0.05))
    assert_solves(caught.value.best, oracle.play(oracle.SUPERFLIP))


def test_twelve_moves_need_no_large_table(own_cache):
    scramble = THIRTEEN[:-2]
    solution = untwist.solve(scramble, method="optimal")
    assert (len(solution), solution.optimal) == (12, True)
    assert len(next(untwist.solutions(scramble))) == 12
    assert not list(own_cache.glob("optimal*"))


def test_goals_and_bounds(tables):
    start = oracle.play("F U2 L")
    solution = untwist.solve(start, goal=Alg(f"F U2 L {THIRTEEN} U"), method="optimal")
    assert_solves(solution, start, oracle.play(f"{THIRTEEN} U", start))
    assert (len(solution), solution.optimal) == (14, True)
    with pytest.raises(NoSolutionError, match="there is no solution of 13 moves"):
        untwist.solve(f"{THIRTEEN} U", method="optimal", max_length=13)


def test_a_search_cut_short_is_not_called_optimal(caplog):
    untwist.prepare("optimal-small")
    cube, stages, cancel = oracle.play(oracle.SUPERFLIP), [], threading.Event()
    solution = untwist.solve(cube, method="optimal", time_limit=0.3, progress=stages.append)
    assert_solves(solution, cube)
    assert not solution.optimal
    assert 8 < solution.lower_bound < 20
    assert "Time ran out" in caplog.text
    assert any("at least" in progress.stage for progress in stages)
    with pytest.raises(NoSolutionError, match="cancelled") as caught:
        untwist.solve(cube, method="optimal", cancel=cancel, progress=lambda _: cancel.set())
    assert not caught.value.best.optimal


@pytest.mark.parametrize("seconds", [0, 0.01])
@pytest.mark.slow
def test_a_search_cut_short_is_no_longer_than_a_plain_solve(seconds):
    for cube in (oracle.play(oracle.SUPERFLIP), *random_cubes(10)):
        solution = untwist.solve(cube, method="optimal", time_limit=seconds, threads=1)
        assert_solves(solution, cube)
        assert len(solution) <= len(untwist.solve(cube, threads=1)) <= 20


@pytest.mark.slow
def test_cubes_of_half_turns_are_looked_up(monkeypatch):
    random, lengths = Random(1), set()
    for number in range(12):
        cube = oracle.play(oracle.scramble(random, 30 + number, HALF_TURNS))
        with monkeypatch.context() as patch:
            patch.setattr(search, "_settle", None)
            solution = untwist.solve(cube, method="optimal")
        assert_solves(solution, cube)
        assert solution.optimal
        assert not list(untwist.solutions(cube, max_length=min(len(solution), 11) - 1))
        lengths.add(len(solution))
    assert lengths >= {9, 10, 11}


@pytest.fixture
def handed_over(monkeypatch):
    lengths, solutions = [], OneLength.solutions

    def noted(self, length):
        lengths.append(length)
        return solutions(self, length)

    monkeypatch.setattr(OneLength, "solutions", noted)
    return lengths


def test_only_a_cube_near_the_half_turns_is_handed_to_the_general_search(tables, handed_over):
    assert untwist.solve(THIRTEEN, method="optimal", threads=1).optimal
    assert not handed_over
    with pytest.raises(NoSolutionError, match="there is no solution of 11 moves"):
        untwist.solve(N_PERM, method="optimal", max_length=11, threads=1)
    assert handed_over[-1] == 11


@slow
def test_an_n_perm_is_proved_and_listed(handed_over):
    solution = untwist.solve(N_PERM, method="optimal")
    assert_solves(solution, oracle.play(N_PERM))
    assert (len(solution), solution.optimal) == (14, True)
    listed = next(untwist.solutions(f"{N_PERM} U"))
    assert_solves(listed, oracle.play(f"{N_PERM} U"))
    assert (len(listed), handed_over[-1]) == (13, 13)


def test_a_cube_that_only_looks_like_one_of_half_turns_is_not():
    pieces = bytes([*range(12), 2, 1, 5, 3, 4, 0, 6, 7])  # three corners of one set of four
    assert square_solution(pieces, Monitor()) is None


@slow
def test_every_solution_in_the_table_of_squares():
    digits = store.ensure(SQUARES, Monitor())["solutions"][:, None] // 19 ** np.arange(13) % 19
    lengths = (digits > 0).sum(axis=1)
    moves = digits - 1
    undone = np.array([*map(inverse_move, range(18)), -1])[moves[:, ::-1]]
    solved = np.arange(6, dtype=np.uint8).repeat(9)
    states = arrays.apply(np.broadcast_to(solved, (len(moves), 54)), undone)
    assert len(np.unique(states.view("V54"))) == sum(COUNTS["thistlethwaite 4"])
    assert (states % 3 == solved % 3).all(), "each face shows its own colour and the opposite one"

    def cubes(length, step):
        return ["".join("URFDLB"[n] for n in state) for state in states[lengths == length][::step]]

    for length in (11, 12):
        for cube in cubes(length, 3001)[:4]:
            assert len(square_solution(pieces_of(cube), Monitor())) == length
            assert not list(untwist.solutions(cube, max_length=length - 1))
    # The table's making proves nothing of these, so one of each kind is searched.
    kinds = set()
    for cube in cubes(13, 1):
        both = as_cubes([pieces_of(cube), pieces_of(untwist.read(cube).inverse().facelets)])
        images = {image.tobytes() for s in all_symmetries() for image in conjugated(both, s)}
        if min(images) not in kinds:
            kinds.add(min(images))
            assert not list(IdaStar(search.load(Monitor()), min(images)).solutions(12, on(2)))
    assert kinds


@pytest.mark.slow
def test_a_damaged_table_is_found_even_behind_a_fresh_stamp(own_cache, caplog):
    path = own_cache / "optimal-small.table"
    shutil.copy(kept_table("optimal-small"), path)
    with path.open("r+b") as file:
        file.seek(100_000_000)
        file.write(bytes(1_000_000))
    store._write_stamp(path, store._stamp(str(path)))
    assert len(untwist.solve(f"{THIRTEEN} U F2", method="optimal")) <= 15
    assert "checksum" in caplog.text


@slow
@pytest.mark.parametrize(("depth", "count"), [(15, 100), (16, 25)])
def test_known_depths(tables, depth, count):
    scrambles = outside(f"known-depth/{depth}.txt").read_text().splitlines()[:count]
    for number, scramble in enumerate(scrambles):
        solution = untwist.solve(scramble, method="optimal", threads=1 + number % 3)
        assert (len(solution), solution.optimal) == (depth, True)
        assert_solves(solution, oracle.play(Alg(scramble)))


@pytest.mark.slow
@pytest.mark.parametrize("cut", [None, 3, 5])
def test_a_symmetric_cube_loses_no_solution_when_one_axis_is_not_listed(monkeypatch, cut):
    listed = TwoPhaseSearch.listed

    def cut_short(search, cube, direction, schedule, tracker, *effort):
        effort = (1,) if effort and direction == cut else effort
        return listed(search, cube, direction, schedule, tracker, *effort)

    monkeypatch.setattr(TwoPhaseSearch, "listed", cut_short)
    scramble = "R F' B' D U F B L R' U' D' F' U D R' L2"
    found = list(untwist.solutions(scramble, max_length=13, threads=1))
    assert len(found) == 292  # as IDA* alone finds
