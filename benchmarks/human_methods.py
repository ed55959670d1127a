"""The methods for people: moves and time for each cube, beside PyPI's pycuber and rubik_solver.

The peers run in a Python of their own, as rubik_solver pins an old package:

    python -m venv peers && peers/bin/pip install pycuber rubik_solver
    python benchmarks/human_methods.py --peers peers/bin/python

Moves are counted without rotations, and a slice counts one. Every answer is replayed. Start-up and
a first cube are left out of the times, but the pair cases that later cubes meet first are not.
"""

import json
import statistics

import harness

import untwist

#: The most moves and milliseconds that each method may take.
TARGETS = {"beginner": (135, 40), "cfop": (56, 40), "roux": (50, 40)}
# It is given scrambles, and prints their answers and then the seconds.
_CALLER = """
import collections, collections.abc, json, sys, time
for name in collections.abc.__all__:  # where Python had them when the peers were written
    setattr(collections, name, getattr(collections.abc, name))
SOLVE
scrambles = json.load(sys.stdin)
solve(scrambles[0])
started = time.perf_counter()
answers = [" ".join(map(str, solve(scramble))) for scramble in scrambles]
print("\\n" + json.dumps([answers, time.perf_counter() - started]))
"""
_PYCUBER = """
import pycuber
from pycuber.solver import CFOPSolver
def solve(scramble):
    return CFOPSolver(pycuber.Cube()(scramble)).solve(suppress_progress_messages=True)
"""
_RUBIK_SOLVER = """
from rubik_solver import Cubie, Move, utils
def solve(scramble):
    cube = Cubie.Cube()
    for move in scramble.split():
        cube.move(Move.Move(move))
    return utils.solve(cube, "METHOD")
"""
PEERS = {
    "rubik_solver, beginner": _RUBIK_SOLVER.replace("METHOD", "Beginner"),
    "rubik_solver, CFOP": _RUBIK_SOLVER.replace("METHOD", "CFOP"),
    "pycuber, CFOP": _PYCUBER,
}


def figures(answers, seconds):
    moves = [answer.count("stm") for answer in answers]
    rotations = statistics.mean(map(len, answers)) - statistics.mean(moves)
    return (
        f"{statistics.mean(moves):.1f} moves (at most {max(moves)}) and {rotations:.1f} rotations "
        f"in {1000 * seconds / len(answers):.1f} ms"
    )


def measure(cubes, **options):
    untwist.solve(cubes[0], **options)
    return harness.timed(lambda: [untwist.solve(cube, **options) for cube in cubes])


def ours(arguments):
    cubes = harness.cubes(arguments.cubes, arguments.count)
    for method, (most_moves, most_ms) in TARGETS.items():
        seconds, answers = measure(cubes, method=method)
        moves = statistics.mean(answer.count("stm") for answer in answers)
        harness.report(
            f"{len(cubes)} cubes, {method}",
            figures(answers, seconds),
            f"{most_moves} moves and {most_ms} ms",
            moves <= most_moves and 1000 * seconds / len(cubes) <= most_ms,
        )
        seconds, answers = measure(cubes, method=method, side="any")
        harness.report("The same, on any side", figures(answers, seconds))


def peers(arguments):
    if not arguments.peers:
        return
    cubes = harness.cubes(arguments.cubes, arguments.peer_count)
    scrambles = [str(untwist.solve(cube).inverse()) for cube in cubes]
    for name, solve in PEERS.items():
        command = [arguments.peers, "-I", "-c", _CALLER.replace("SOLVE", solve)]
        output = harness.process(command, json.dumps(scrambles)).output
        texts, seconds = json.loads(output.splitlines()[-1])
        answers = [untwist.Alg(text) for text in texts]
        wrong = sum(
            not untwist.read(cube).apply(answer).is_solved()
            for cube, answer in zip(cubes, answers, strict=True)
        )
        harness.report(f"{len(cubes)} cubes, {name}", f"{figures(answers, seconds)}, {wrong} wrong")


def first_use(arguments):
    """A whole process, on an empty cache."""
    (cube,) = harness.cubes(arguments.cubes, 1)
    for method in TARGETS:
        with harness.empty_cache() as folder:
            run = harness.process([*harness.UNTWIST, "solve", "--method", method, cube])
            stored = harness.megabytes_in(folder)
        harness.report(
            f"First cube, {method}",
            f"{run.seconds:.2f} s, {stored:.0f} MB stored, {run.peak_megabytes:.0f} MB resident",
        )


def oll(arguments):
    """The goal that is too far for a shortest solution."""
    seconds, answers = measure(harness.cubes(arguments.cubes, 20), goal="oll")
    proved = sum(answer.optimal for answer in answers)
    harness.report("20 cubes to oll", f"{figures(answers, seconds)}, {proved} proved shortest")


if __name__ == "__main__":
    options = harness.parser(__doc__)
    options.add_argument("--cubes", metavar="FILE", help="one to a line; by default, seeded ones")
    options.add_argument("--count", type=int, default=1000, help="how many cubes")
    options.add_argument("--peers", metavar="PYTHON", help="one that has the peers installed")
    options.add_argument("--peer-count", type=int, default=100, help="how many cubes for them")
    harness.run_parts(options.parse_args(), ours, peers, first_use, oll)
