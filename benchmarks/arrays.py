"""`untwist.arrays` beside NumPy, loops of single calls, and rob-twophase."""

import tracemalloc

import harness
import numpy as np
import two_phase_peers as peers
from harness import alternating, report, timed

import untwist
from untwist import Cube, Puzzle, arrays

MILLION = 1_000_000


def as_rows(cubes):
    return np.array([["URFDLB".index(face) for face in cube] for cube in cubes], np.uint8)


def compare(work, own, other, name, least):
    """Both are seconds for each state."""
    figures = f"{own * 1e9:,.0f} ns a state, {name} {other * 1e9:,.0f} ns, {other / own:.1f}x"
    report(work, figures, f"{least}x", other / own >= least)


def moving(_):
    states = arrays.random(MILLION, seed=1)
    moves = np.random.default_rng(1).integers(len(arrays.MOVES), size=MILLION)
    numbered = Cube.from_stickers(range(54))
    sources = [numbered.apply(move).stickers for move in arrays.MOVES]

    def by_numpy(kind):
        return lambda: np.take_along_axis(states, np.array(sources, kind)[moves], axis=1)

    assert (by_numpy(np.intp)() == arrays.apply(states, moves)).all()
    own, *others = alternating(
        7, lambda: arrays.apply(states, moves, threads=1), by_numpy(np.intp), by_numpy(np.uint8)
    )
    compare("A move each", own / MILLION, min(others) / MILLION, "take_along_axis", 5)


def texts(_):
    states = arrays.random(MILLION, seed=1)
    moves = np.random.default_rng(1).integers(len(arrays.MOVES), size=(MILLION, 20))
    written = [" ".join(row) for row in np.array(arrays.MOVES, object)[moves]]
    seconds, results = timed(lambda: arrays.apply(states, written, threads=1))
    assert (results == arrays.apply(states, moves)).all()
    report("A million texts of 20 moves", f"{seconds:.1f} s", "5 s", seconds <= 5)


def random_states(_):
    puzzle = Puzzle.load("3x3x3")
    own, loop = alternating(
        5,
        lambda: arrays.random(MILLION, threads=1),
        lambda: [puzzle.random_state(seed=seed) for seed in range(2000)],
    )
    compare("Random 3x3x3s", own / MILLION, loop / 2000, "random_state", 50)


def distances(_):
    for name, size, goal in (("2x2x2", 2, None), ("Cross", 3, "cross")):
        states = arrays.random(MILLION, size, seed=1)
        cubes = ["".join("URFDLB"[n] for n in state) for state in states[:1000]]
        own, loop = alternating(
            5,
            lambda states=states, goal=goal: arrays.distances(states, goal=goal, threads=1),
            lambda cubes=cubes, goal=goal: [untwist.solve(c, goal=goal, threads=1) for c in cubes],
        )
        compare(f"{name} distances", own / MILLION, loop / len(cubes), "solve", 300)


def solving(arguments):
    untwist.prepare("two-phase-fast")
    cubes = harness.cubes(arguments.cubes, 10_000)
    states = as_rows(cubes)
    arrays.solve(states[:10])
    if arguments.rob:
        own, peer = np.median(
            [
                (
                    timed(lambda: arrays.solve(states, max_length=20, threads=1))[0] / len(cubes),
                    peers.rob(arguments.rob, cubes, "-l", 20, "-m", 600_000)[0],
                )
                for _ in range(3)
            ],
            axis=0,
        )
        compare("20 moves on fast tables", own, peer, "rob-twophase", 9)
    states = arrays.random(10_000, seed=1)
    one, two = alternating(15, *(lambda n=n: arrays.solve(states, threads=n) for n in (1, 2)))
    compare("Two threads", two / len(states), one / len(states), "one", 1.85)


def memory(_):
    for count in (MILLION, 10 * MILLION):
        states = arrays.random(count, 2, seed=1)
        arrays.solve(states[:10])
        tracemalloc.start()
        moves, lengths = arrays.solve(states)
        beyond = tracemalloc.get_traced_memory()[1] - moves.nbytes - lengths.nbytes
        tracemalloc.stop()
        report(f"Solving {count:,} 2x2x2s", f"{beyond / 1e6:.0f} MB beyond input and output")


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("--cubes", help="a file of 10,000 facelet strings; else seeded cubes")
    parser.add_argument("--rob", help="rob-twophase's program, with its tables beside it")
    harness.run_parts(parser.parse_args(), moving, texts, random_states, distances, solving, memory)
