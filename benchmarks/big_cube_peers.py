"""The 4x4x4 and the 5x5x5 beside the best other solvers, on the same cubes and on one thread.

Each peer is given as a Java class path, which must hold its own classes and its `twophase.jar`.
Every answer is replayed. Start-up and a first cube are left out of all the times.
"""

import os
import statistics
import tempfile
from pathlib import Path
from random import Random

import harness
from big_cubes import random_cube

import untwist

# Prints each answer after a mark, as the peers print much else, and then the seconds.
_CALLER = """
public class Caller {
    public static void main(String[] arguments) throws Exception {
        String[] cubes = new String(System.in.readAllBytes()).trim().split("\\\\s+");
        SET_UP
        long started = 0;
        for (int number = -1; number < cubes.length; number++) {
            if (number == 0) started = System.nanoTime();
            String cube = cubes[Math.max(number, 0)];
            SOLVE
            if (number >= 0) System.out.println("\\n>>> " + answer);
        }
        System.out.println(">>> " + (System.nanoTime() - started) / 1e9);
    }
}
"""
_TPR = _CALLER.replace(
    "SET_UP", "var search = new cs.threephase.Search(); search.with_rotation = false;"
).replace("SOLVE", "String answer = search.solution(cube);")
# Its 3x3x3 has the settings of its own demonstration program.
_CUBE555 = _CALLER.replace(
    "SET_UP",
    "cs.cube555.Search.init(); var search = new cs.cube555.Search();"
    "var last = new cs.min2phase.Search();",
).replace(
    "SOLVE",
    "String[] reduced = search.solveReduction(cube, 0);"
    'String answer = reduced[0] + " " + last.solution(reduced[1], 21, Integer.MAX_VALUE, 500, 0);',
)


def mixed_cubes(size, count):
    """A thousand random moves leave a cube as good as uniformly random."""
    random = Random(size)
    moves = [
        face + wide + amount for face in "URFDLB" for wide in ("", "w") for amount in ("", "2", "'")
    ]
    return [untwist.Cube(size).apply(" ".join(random.choices(moves, k=1000))) for _ in range(count)]


def mean_length(cubes, answers):
    algs = [
        untwist.Alg(str(answer), puzzle=f"{cubes[0].size}x{cubes[0].size}") for answer in answers
    ]
    assert all(cube.apply(alg).is_solved() for cube, alg in zip(cubes, algs, strict=True))
    return statistics.mean(alg.count("htm") for alg in algs)


def ours(cubes):
    untwist.prepare(f"reduction-{cubes[0].size}")
    untwist.solve(cubes[0], threads=1)
    seconds, answers = harness.timed(lambda: [untwist.solve(cube, threads=1) for cube in cubes])
    return seconds / len(cubes), mean_length(cubes, answers)


def peer(source, class_path, cubes, tables):
    class_path = os.pathsep.join(str(Path(part).resolve()) for part in class_path.split(os.pathsep))
    with tempfile.TemporaryDirectory() as folder:
        caller = Path(folder, "Caller.java")
        caller.write_text(source)
        command, text = ["java", "-cp", class_path, caller], "\n".join(c.stickers for c in cubes)
        lines = harness.process(command, text, cwd=tables or folder).output.splitlines()
    *answers, seconds = (line[4:] for line in lines if line.startswith(">>> "))
    return float(seconds) / len(cubes), mean_length(cubes, answers)


def compare(cubes, name, theirs, most_moves, least_ratio):
    seconds, length = ours(cubes)
    work = f"{len(cubes)} cubes of size {cubes[0].size}"
    figures = f"{length:.2f} moves in {1000 * seconds:.0f} ms"
    harness.report(work, figures, f"{most_moves} moves", length <= most_moves)
    if theirs:
        ratio = theirs[0] / seconds
        figures = f"{theirs[1]:.2f} moves in {1000 * theirs[0]:.0f} ms, {ratio:.1f}x as long"
        harness.report(f"The same, {name}", figures, f"{least_ratio}x", ratio >= least_ratio)


def four(arguments):
    if arguments.states:
        states = harness.cubes(arguments.states, arguments.fours)
        cubes = [untwist.Cube.from_stickers(state) for state in states]
    else:
        cubes = mixed_cubes(4, arguments.fours)
    compare(cubes, "TPR", arguments.tpr and peer(_TPR, arguments.tpr, cubes, None), 44.0, 3)


def five(arguments):
    cubes, class_path = mixed_cubes(5, arguments.fives), arguments.cube555
    theirs = class_path and peer(_CUBE555, class_path, cubes, arguments.cube555_tables)
    compare(cubes, "cube555", theirs, 76, 2)


def first_use(_arguments):
    """On an empty cache, so the 3x3x3's tables count too."""
    for sizes, most_seconds, most_megabytes in (((4,), 60, 200), ((5, 6, 7), 120, 600)):
        cubes = [random_cube(size, Random(size)).stickers for size in sizes]
        with harness.empty_cache() as folder:
            run = harness.process([*harness.UNTWIST, "solve", "--file", "-"], "\n".join(cubes))
            megabytes = harness.megabytes_in(folder)
        harness.report(
            f"First cubes of size {', '.join(map(str, sizes))}",
            f"{run.seconds:.1f} s, {megabytes:.0f} MB stored, {run.peak_megabytes:.0f} MB resident",
            f"{most_seconds} s and {most_megabytes} MB",
            run.seconds <= most_seconds and megabytes <= most_megabytes,
        )


if __name__ == "__main__":
    options = harness.parser(__doc__)
    options.add_argument("--tpr", metavar="CLASSES", help="cs0x7f/TPR-4x4x4-Solver")
    options.add_argument("--cube555", metavar="CLASSES", help="cs0x7f/cube555")
    options.add_argument("--cube555-tables", metavar="FOLDER", help="where it keeps its tables")
    options.add_argument("--states", metavar="FILE", help="4x4x4s as stickers, one to a line")
    options.add_argument("--fours", type=int, default=200, help="how many 4x4x4s")
    options.add_argument("--fives", type=int, default=25, help="how many 5x5x5s")
    harness.run_parts(options.parse_args(), four, five, first_use)
