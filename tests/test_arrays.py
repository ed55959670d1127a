import threading
import tracemalloc
from collections import Counter
from random import Random

import hypothesis
import numpy as np
import oracle
import pytest
from hypothesis import strategies as st
from published import COUNTS
from support import assert_solves, random_cubes

import untwist
from untwist import Alg, Cube, InputError, NoSolutionError, TableError, UnsolvableError, arrays
from untwist.api import batch
from untwist.cube.named_goals import NAMED_GOALS
from untwist.solvers.two_phase.bulk import TwoPhaseBulk

FACES = "URFDLB"


def rows(cubes):
    return np.array([[FACES.index(f) for f in getattr(c, "stickers", c)] for c in cubes], np.uint8)


def text(row):
    return "".join(FACES[number] for number in row)


def cube(row):
    return Cube.from_stickers(text(row))


def written(moves):
    return " ".join(arrays.MOVES[move] for move in moves if move >= 0)


def scrambled(count, length, size=3, moves=18, seed=1):
    numbers = np.random.default_rng(seed).integers(moves, size=(count, length))
    numbers[numbers == 18] = 19
    return arrays.apply(rows([Cube(size)]).repeat(count, axis=0), numbers)


@pytest.fixture
def all_in_bulk(monkeypatch):
    monkeypatch.setattr(batch, "_caught", lambda *_: pytest.fail("Python ran for a row"))


def test_the_moves_are_the_face_turns_and_then_the_other_layers():
    assert list(arrays.MOVES) == list(oracle.TURNS)
    assert (len(arrays.MOVES), arrays.MOVES[17], arrays.MOVES[:2]) == (18, "B'", ("U", "U2"))
    assert [arrays.MOVES[18 * n + 3] for n in range(6)] == ["R", "Rw", "2R", "3Rw", "2-3Rw", "3R"]
    assert all(arrays.MOVES.index(arrays.MOVES[n]) == n for n in (*range(200), 90_899))
    for number in (-1, 90_900):
        with pytest.raises(IndexError, match="-1 is padding"):
            arrays.MOVES[number]
    for name in ("", "x", "R R", "Q", "R4"):
        with pytest.raises(ValueError, match="has no number"):
            arrays.MOVES.index(name)


def test_moves_agree_with_the_oracle():
    cubes, random = random_cubes(50), np.random.default_rng(1)
    states = rows(cubes)
    for shape in ((50,), (50, 1), (50, 2), (50, 7), (50, 0)):
        moves = random.integers(-1, 18, shape)
        after = arrays.apply(states, moves)
        expected = [oracle.play(written(np.ravel(m)), c) for m, c in zip(moves, cubes, strict=True)]
        assert list(map(text, after)) == expected
    for moves, same in (("R U2 F'", "R U2 F'"), (Alg("[R, U]"), "R U R' U'"), (4, "R2"), ("", "")):
        assert list(map(text, arrays.apply(states, moves))) == [oracle.play(same, c) for c in cubes]
    assert list(map(text, states)) == cubes


@pytest.mark.parametrize("size", [2, 3, 4, 5, 7, 12, 100])
def test_every_layer_of_every_size(size):
    states, most = arrays.random(6, size, seed=1), 9 * size * (size + 1)
    moves = np.random.default_rng(size).integers(-1, most, (6, 30))
    moves[moves == 18] = 18 if size > 3 else -1
    for state, row, after in zip(states, moves, arrays.apply(states, moves), strict=True):
        assert text(after) == cube(state).apply(written(row)).stickers
    assert text(arrays.apply(states, "Rw x U")[5]) == cube(states[5]).apply("Rw x U").stickers


@pytest.mark.parametrize("size", [2, 3])
def test_the_number_that_models_pad_with_is_no_move_of_a_small_cube(size):
    states = rows([Cube(size)] * 2)
    with pytest.raises(InputError, match=r"row 1 .* has 18 in column 1.* pad with -1") as caught:
        arrays.apply(states, [[3, 21], [0, len(arrays.MOVES)]])
    instead = int(str(caught.value).split()[-1])
    assert text(arrays.apply(states, instead)[0]) == Cube(size).apply("Uw").stickers


def test_solutions_with_wide_moves_can_be_applied():
    states = rows([Cube().apply("R Uw' F")])
    assert arrays.is_solved(arrays.apply(states, arrays.solve(states, moves="R,Uw,F")[0]))


def test_a_text_for_each_state():
    cubes, texts = random_cubes(3), ["R U", "", "F2 D' L"]
    for each in (texts, np.array(texts), tuple(map(Alg, texts))):
        assert list(map(text, arrays.apply(rows(cubes), each))) == [*map(oracle.play, texts, cubes)]
    wide = ["Uw M x", "E' S2 y"]
    assert (arrays.apply(rows([Cube()] * 2), wide) == rows(map(Cube().apply, wide))).all()
    with pytest.raises(InputError, match="there are 3 states"):
        arrays.apply(rows(cubes), ["R", "U"])
    with pytest.raises(InputError, match="row 1 of the moves: there is no move Q"):
        arrays.apply(rows(cubes), ["R", "Q", "U"])


@hypothesis.given(st.lists(st.text("RUF2' \nwé", max_size=8), min_size=1, max_size=4))
def test_texts_read_together_mean_what_each_means_alone(texts):
    solved = rows([Cube()] * len(texts))
    try:
        expected = rows([Cube().apply(each) for each in texts])
    except InputError:
        with pytest.raises(InputError):
            arrays.apply(solved, texts)
    else:
        assert (arrays.apply(solved, texts) == expected).all()


def test_random_walks():
    two_moves = {state for _, state in oracle.walks(oracle.SOLVED, 2)}
    assert set(map(text, arrays.random(5000, depth=2, seed=1))) == two_moves
    states = arrays.random(9000, depth=7, seed=1, threads=3)
    assert (states[:8000] == arrays.random(8000, depth=7, seed=1, threads=1)).all()
    distances = arrays.distances(states[:300])
    assert (distances.max(), distances.mean() > 6.9) == (7, True)
    assert arrays.is_solved(arrays.random(2, depth=0)).all()
    assert arrays.distances(arrays.random(20, size=4, depth=2, seed=1)).tolist() == [2] * 20


def test_slices_threads_and_layouts_change_nothing():
    states = arrays.random(30_000, seed=2, threads=3)
    moves = np.random.default_rng(1).integers(18, size=len(states))
    sources = np.array([turn(range(54)) for turn in oracle.TURNS.values()])
    expected = np.take_along_axis(states, sources[moves], axis=1)
    states.flags.writeable = False
    for given in (states, np.asfortranarray(states), states.astype(np.int64)):
        assert (arrays.apply(given, moves, threads=3) == expected).all()
    assert (arrays.apply(states[::-2], moves[::-2], threads=1) == expected[::-2]).all()
    assert (arrays.random(20_000, seed=2, threads=1) == states[:20_000]).all()
    assert (arrays.random(9, seed=3) != states[:9]).any()
    assert (arrays.random(9) != arrays.random(9)).any()


@pytest.mark.parametrize("size", [2, 3, 4, 9])
def test_is_solved(size):
    cubes = [Cube(size).apply(moves) for moves in ("", "x y", "R", "U2 D", "z2 B")]
    states = rows([*cubes, "U" * 6 * size**2, Cube(size).stickers[:-1] + "U"])
    assert arrays.is_solved(states).tolist() == [True, True] + [False] * 5


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 20])
def test_random_states_are_real(size):
    for state in arrays.random(300 // size, size, seed=size):
        report = untwist.check(cube(state))
        assert (report.valid, report.facelets) == (True, text(state))


def test_random_states_are_uniform():
    count = 200_000
    for states, goal, counts in (
        (arrays.random(count, 2, seed=1), None, COUNTS["2x2x2 HTM"]),
        (arrays.random(count, 3, seed=1), "cross", COUNTS["cross"]),
        (arrays.random(count, 3, seed=2), "eo", COUNTS["thistlethwaite 1"]),
    ):
        expected = count * np.array(counts) / sum(counts)
        found = np.bincount(arrays.distances(states, goal=goal), minlength=len(counts))
        assert (abs(found - expected) < 4 * expected**0.5 + 2).all()
    shown = arrays.random(24_000, 5, seed=1)
    for place in (p for p in range(150) if p % 25 != 12):
        assert abs(np.bincount(shown[:, place]) - 4000).max() < 260
    odd = Counter(untwist.cube.pieces.is_odd(cube(s).pieces.cp) for s in arrays.random(400, seed=1))
    assert 160 < odd[True] < 240


@pytest.mark.parametrize("threads", [1, 3])
def test_solutions_agree_with_the_oracle_and_with_solve(threads, all_in_bulk):
    random = Random(1)
    cubes = random_cubes(300) + [oracle.play(oracle.scramble(random, n % 9)) for n in range(60)]
    moves, lengths = arrays.solve(rows(cubes), threads=threads)
    assert (moves.shape, moves.dtype) == ((360, 20), np.int8)
    for state, row, length in zip(cubes, moves, lengths, strict=True):
        assert_solves(written(row), state)
        assert (row[:length] >= 0).all()
        assert (row[length:] == -1).all()
        assert length == len(untwist.solve(state, threads=1))


def test_cubes_held_any_way_and_another_cube_as_the_goal(all_in_bulk):
    states, goal = arrays.apply(arrays.random(40, seed=1), "x M y"), random_cubes(1)[0]
    assert arrays.is_solved(arrays.apply(states, arrays.solve(states, max_length=21)[0])).all()
    after = arrays.apply(states, arrays.solve(states, goal=goal)[0])
    assert {cube(state).facelets for state in after} == {goal}


def test_short_distances_agree_with_the_oracle(all_in_bulk):
    states = np.vstack([scrambled(8, length) for length in range(8)])
    expected = np.array([oracle.distance(text(state)) for state in states])
    assert (arrays.distances(states) == expected).all()
    assert (arrays.solve(states, method="optimal")[1] == expected).all()
    for most in (0, 4):
        limited = np.where(expected <= most, expected, -1)
        assert (arrays.distances(states, max_length=most) == limited).all()
        moves, lengths = arrays.solve(states, max_length=most)
        assert (lengths == limited).all()
        assert (moves[lengths < 0] == -1).all()


def test_deeper_cubes_get_a_search_of_their_own():
    thirteen = "R D R U R F' R2 B2 R B D' F' R"
    cubes = [oracle.play(moves) for moves in ("R", thirteen, thirteen[:-2], f"{thirteen} U")]
    assert arrays.distances(rows(cubes)).tolist() == [1, 13, 12, 14]
    moves, lengths = arrays.solve(rows(cubes), method="optimal", max_length=13)
    assert lengths.tolist() == [1, 13, 12, -1]
    assert_solves(written(moves[1]), cubes[1])
    superflip = rows([oracle.play(oracle.SUPERFLIP), cubes[0]])
    assert arrays.distances(superflip, time_limit=0.2).tolist() == [-1, 1]


TABLES = [
    (2, {}, 18),
    (2, {"metric": "qtm"}, 54),
    (2, {"moves": "U,R"}, 6),
    (2, {"goal": Cube(2).apply("R U F2")}, 9),
    (3, {"goal": "cross"}, 108),
    (3, {"goal": "cross", "metric": "qtm", "max_length": 6}, 18),
    (3, {"goal": "eo"}, 18),
    (3, {"goal": "eoline"}, 18),
    (3, {"goal": "2x2x2-block"}, 18),
    (3, {"goal": "2x2x2-block", "moves": "U,R,F,L,B,D,M"}, 108),
    (3, {"goal": "????U????" * 1 + "?" * 18 + "D?D?D?D?D" + "?" * 18}, 18),
]


@pytest.mark.parametrize(("size", "options", "moves"), TABLES)
def test_complete_tables_agree_with_solve(size, options, moves, request):
    states = np.vstack([scrambled(15, length, size, moves) for length in (0, 3, 30)])
    results = list(untwist.solve_many(map(cube, states), **options))
    expected = [getattr(result, "cost", -1) for result in results]
    request.getfixturevalue("all_in_bulk")
    assert arrays.distances(states, **options).tolist() == expected
    moves, lengths = arrays.solve(states, **options)
    assert (
        lengths.tolist()
        == expected
        == [(row >= 0).sum() - (n < 0) for row, n in zip(moves, lengths, strict=True)]
    )
    goal, after = options.get("goal"), arrays.apply(states, moves)[lengths >= 0]
    if goal is None or goal in NAMED_GOALS:
        assert all(cube(state).is_solved(goal) for state in after)
    else:
        assert not any(untwist.solve(cube(state), **options) for state in after)


@pytest.mark.parametrize(
    ("size", "scramble_moves", "options"),
    [
        (3, 18, {"method": "thistlethwaite"}),
        (3, 18, {"time_limit": 5}),
        (3, 6, {"moves": "R,U", "metric": "qtm"}),
        (2, 54, {"goal": Cube(2)}),
        (4, 36, {}),
    ],
)
def test_other_requests_go_row_by_row(size, scramble_moves, options):
    states, seen = scrambled(6, 3, size, scramble_moves), []
    moves, lengths = arrays.solve(states, progress=seen.append, **options)
    assert arrays.is_solved(arrays.apply(states, moves)).all()
    assert ((moves >= 0).sum(axis=1) == lengths).all()
    assert lengths.tolist() == [untwist.solve(cube(state), **options).cost for state in states]
    assert (seen[-1].kind, seen[-1].done, seen[-1].total) == ("solving", 6, 6)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_an_impossible_cube_is_reported_by_its_row(size):
    random, states = Random(size), scrambled(20_000 if size < 4 else 9, 1, size)
    refused = 0
    for _ in range(40 if size < 4 else 3):
        broken, row = states.copy(), random.randrange(len(states))
        places = random.sample(range(6 * size**2), random.choice((2, 3)))
        broken[row, places] = np.roll(broken[row, places], 1)
        if not untwist.check(cube(broken[row])).valid:
            with pytest.raises(UnsolvableError, match=f"row {row} of the states"):
                arrays.distances(broken)
            refused += 1
    assert refused > (20 if size < 4 else 0)


@pytest.mark.parametrize(
    ("cycles", "code"),
    [([(7, 19)], "flipped-edge"), ([(8, 9, 20)], "twisted-corner"), ([(7, 5), (19, 10)], "parity")],
)
def test_each_law_is_checked(cycles, code):
    states = arrays.random(5, seed=1)
    for places in map(list, cycles):
        states[3:, places] = np.roll(states[3:, places], 1, axis=1)
    for call in (arrays.solve, lambda states: arrays.distances(states, goal="cross")):
        with pytest.raises(UnsolvableError, match="row 3 of") as caught:
            call(states)
        assert [problem.code for problem in caught.value.report.problems] == [code]


def test_a_cube_that_the_moves_cannot_reach_is_reported_by_its_row():
    with pytest.raises(UnsolvableError, match="row 1 of the states"):
        arrays.distances(rows([Cube(2).apply("U R"), Cube(2).apply("F")]), moves="U,R")


def with_value(value, dtype):
    states = np.zeros((20_000, 54), dtype)
    states[[9000, 19_000], 7] = value
    return states


@pytest.mark.parametrize("call", [arrays.solve, arrays.distances, arrays.is_solved, arrays.apply])
@pytest.mark.parametrize(
    ("states", "message"),
    [
        (np.zeros(54, np.uint8), r"not \(54,\); for one state"),
        (np.zeros((2, 6, 9), np.uint8), "a row for each cube"),
        (np.zeros((2, 53), np.uint8), "not 53"),
        (np.zeros((2, 6), np.uint8), "not 6"),
        (np.zeros((2, 54)), "integers, not float64"),
        (np.zeros((2, 54), bool), "integers, not bool"),
        ([oracle.SOLVED], "integers, not this list"),
        ([[0] * 54, [0]], "rows of one length"),
        (None, "integers"),
        (with_value(6, np.uint8), "row 9000 of the states has 6 in column 7"),
        (with_value(-1, np.int8), "row 9000 of the states has -1"),
        (with_value(256, np.int64), "row 9000 of the states has 256"),
    ],
)
def test_bad_states(call, states, message):
    with pytest.raises(InputError, match=message):
        call(states, *["R"] * (call is arrays.apply), threads=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: arrays.apply(s, [1, 2]), r"shape \(3,\) or \(3, n\), not \(2,\)"),
        (lambda s: arrays.apply(s, [1, 2, 108]), "row 2 of the moves has 108 .* 0 to 107"),
        (lambda s: arrays.apply(s, [[1], [-2], [0]]), "row 1 of the moves has -2"),
        (lambda s: arrays.apply(s, [1.0, 2, 3]), "integers"),
        (lambda s: arrays.apply(s, "R Q"), "Q"),
        (lambda s: arrays.solve(s, puzzle="skewb"), "of a 3x3x3, not a skewb"),
        (lambda s: arrays.solve(s, robot="cubotino"), "use solve_many"),
        (lambda s: arrays.solve(s, layout="ULFRBD"), "always in the order URFDLB"),
        (lambda s: arrays.solve(s, goal="nothing"), "no goal"),
        (lambda s: arrays.distances(s, method="two-phase"), "exact"),
        (lambda _: arrays.random(-1), "count"),
        (lambda _: arrays.random(10**15), "of memory"),
        (lambda _: arrays.random(1, size=1), "size"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call(arrays.random(3, seed=1))


def test_no_states():
    states = arrays.random(0)
    results = arrays.apply(states, "R"), *arrays.solve(states), arrays.is_solved(states)
    assert [result.shape for result in results] == [(0, 54), (0, 0), (0,), (0,)]


def test_a_wrong_answer_is_caught_by_the_replay(own_cache, monkeypatch):
    steps = TwoPhaseBulk.steps

    def faulty(self, cubes, found):
        yield from steps(self, cubes, found)
        found.moves[-1, 0] = (found.moves[-1, 0] + 3) % 18

    monkeypatch.setattr(TwoPhaseBulk, "steps", faulty)
    with pytest.raises(TableError, match="does not solve"):
        arrays.solve(scrambled(5, 6))


@pytest.mark.parametrize("threads", [1, 3])
def test_cancelling_ends_a_search_that_would_take_days(threads):
    untwist.prepare()
    cancel = threading.Event()

    def progress(report):
        if report.kind == "solving":
            cancel.set()

    with pytest.raises(NoSolutionError, match="cancelled"):
        states = arrays.random(100, seed=1)
        arrays.solve(states, max_length=17, threads=threads, cancel=cancel, progress=progress)


@pytest.mark.slow
def test_memory_beyond_the_input_and_output_is_flat():
    def beyond(count):
        states = arrays.random(count, 2, seed=1)
        tracemalloc.start()
        moves, lengths = arrays.solve(states, threads=1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - moves.nbytes - lengths.nbytes

    beyond(10)
    assert beyond(1_600_000) < beyond(800_000) + 3_000_000
