"""Reduction on random cubes, on one thread: moves, seconds and, for the largest, peak memory."""

import statistics
from random import Random

from harness import UNTWIST, parser, process, report, run_parts, timed

import untwist

#: For each size: how many cubes, and the most moves and seconds that each may take on average.
TARGETS = {6: (10, 220, 10), 7: (10, 320, 20), 10: (5, 1000, 20), 20: (3, 4000, 20)}
LARGEST, ITS_MOVES, ITS_SECONDS, ITS_MEGABYTES = 100, 80_000, 120, 1000


def random_cube(size, random):
    """Each layer is turned some hundreds of times, which leaves no trace of order."""
    turns = (
        f"{random.randint(1, size)}{random.choice('URF')}{random.randint(1, 3)}"
        for _ in range(500 * size)
    )
    return untwist.Cube(size).apply(" ".join(turns))


def sizes(arguments):
    untwist.solve(random_cube(6, Random(0)))
    for size, (count, most_moves, most_seconds) in TARGETS.items():
        random, lengths, times = Random(size), [], []
        for _ in range(arguments.count or count):
            cube = random_cube(size, random)
            seconds, solution = timed(lambda cube=cube: untwist.solve(cube, threads=1))
            assert cube.apply(str(solution)).is_solved()
            lengths.append(len(solution))
            times.append(seconds)
        moves, seconds = statistics.mean(lengths), statistics.mean(times)
        report(
            f"{len(lengths)} cubes of size {size}",
            f"{moves:,.1f} moves (at most {max(lengths):,}) in {seconds:.1f} s",
            f"{most_moves:,} moves in {most_seconds} s",
            moves <= most_moves and seconds <= most_seconds,
        )


def largest(_arguments):
    """As a whole process, which also reads the stickers and replays the answer."""
    untwist.solve(random_cube(6, Random(0)))
    cube = random_cube(LARGEST, Random(LARGEST))
    seconds, megabytes, output = process([*UNTWIST, "solve", "--threads", 1, "-"], cube.stickers)
    solution = untwist.Alg(max(output.splitlines(), key=len), puzzle=cube)
    assert cube.apply(solution).is_solved()
    report(
        f"a cube of size {LARGEST}",
        f"{len(solution):,} moves in {seconds:.0f} s and {megabytes:.0f} MB",
        f"{ITS_MOVES:,} moves in {ITS_SECONDS} s and {ITS_MEGABYTES} MB",
        len(solution) <= ITS_MOVES and seconds <= ITS_SECONDS and megabytes <= ITS_MEGABYTES,
    )


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--count", type=int, help="cubes of each size")
    run_parts(options.parse_args(), sizes, largest)
