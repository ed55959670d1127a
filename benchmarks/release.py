"""This checkout beside an earlier release, on the work of every other benchmark.

Both use only the public interface, and each has a cache of its own. They take turns, so that the
machine's drift hits them alike. A figure is a median over the turns, unless it says otherwise.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import harness
from big_cubes import random_cube
from harness import process, report

from untwist.engine.cache import cache_folder

_MOST_SLOWDOWN = 1.05
_FIRST_USE, _FAST = ("two-phase", "two-phase-near"), ("two-phase", "two-phase-fast")
_CASES = Path(__file__).with_name("cases")
_SERVANT = """
import sys, time, untwist
from untwist import *
cubes = sys.stdin.readline().split(",")
cubes[-1] = cubes[-1].strip()
for work in sys.stdin:
    started = time.perf_counter()
    result = eval(work)
    seconds = time.perf_counter() - started
    results = result if isinstance(result, list) else [result]
    costs = [each.cost for each in results if isinstance(each, Solution)]
    print(seconds, sum(costs) / max(1, len(costs)), flush=True)
"""


def compare(work, pairs, unit="s"):
    """`pairs` are figures of this checkout and of the release, taken one after the other."""
    own, earlier = (statistics.median(column) for column in zip(*pairs, strict=True))
    ratio = statistics.median(ours / theirs for ours, theirs in pairs)
    figures = f"{own:.4g} {unit}, release {earlier:.4g} {unit}, {ratio:.2f}x"
    own_sum, earlier_sum = map(sum, zip(*pairs, strict=True))
    figures += f" ({own_sum / earlier_sum:.2f}x in sum)"
    report(work, figures, f"{_MOST_SLOWDOWN}x", ratio <= _MOST_SLOWDOWN)


def in_turns(rounds, measure, contestants):
    """Who goes first alternates."""
    pairs = []
    for number in range(rounds):
        order = -1 if number % 2 else 1
        pairs.append([measure(each, number) for each in contestants[::order]][::order])
    return pairs


class Contestant(NamedTuple):
    python: Path
    cache: Path

    @property
    def environment(self):
        return {**os.environ, "UNTWIST_CACHE": str(self.cache)}

    def run(self, *words, **options):
        return process([self.python.with_name("untwist"), *words], env=self.environment, **options)


@contextmanager
def warm(arguments, cubes, first):
    """A function that compares an expression, in which `{n}` is the turn, in two warm processes.

    Where it gives solutions, their mean lengths are compared too.
    """

    def seconds(servant, work):
        print(work, file=servant.stdin, flush=True)
        return tuple(map(float, servant.stdout.readline().split()))

    def race(name, work, rounds):
        turns = in_turns(rounds, lambda each, n: seconds(each, work.format(n=n)), servants)
        compare(name, [(own[0], earlier[0]) for own, earlier in turns])
        own, earlier = (
            statistics.mean(run[1] for run in runs) for runs in zip(*turns, strict=True)
        )
        if earlier:
            report(
                f"{name}, length", f"{own:.2f}, release {earlier:.2f}", "no longer", own <= earlier
            )

    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        servants = [
            stack.enter_context(
                subprocess.Popen([each.python, "-c", _SERVANT], env=each.environment, **pipes)
            )
            for each in arguments.contestants
        ]
        for servant in servants:
            print(",".join(cubes), file=servant.stdin)
            seconds(servant, first)
        yield race


def whole(arguments, name, words, rounds, **options):
    def seconds(contestant, _):
        return contestant.run(*words, **options).seconds

    compare(name, in_turns(rounds, seconds, arguments.contestants))


@contextmanager
def only_tables(arguments, *names):
    """For a while, each contestant's cache has only these of its tables, and its kernels."""
    usual = arguments.contestants
    with ExitStack() as stack:
        arguments.contestants = []
        for each in usual:
            each.run("tables", "build", *names)
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=each.cache)))
            for name in names:
                os.link(each.cache / f"{name}.table", folder / f"{name}.table")
            (folder / "kernels").symlink_to(each.cache / "kernels")
            arguments.contestants.append(each._replace(cache=folder))
        yield
        arguments.contestants = usual


def start_up(arguments):
    (cube,) = harness.cubes(None, 1)
    with only_tables(arguments, *_FIRST_USE):
        runs = [partial(each.run, "solve", cube) for each in arguments.contestants]
        runs.append(partial(process, [sys.executable, "-c", "import numpy"]))
        turns = in_turns(32, lambda run, _: run().seconds, runs)[1:]
        own, earlier, floor = (statistics.median(column) for column in zip(*turns, strict=True))
        figures = (
            f"{own:.3f} s, release {earlier:.3f} s, importing NumPy {floor:.3f} s: "
            f"{own / floor:.2f}x against {earlier / floor:.2f}x"
        )
        report("A warm solve as a whole process", figures, "1.5x", own <= 1.5 * floor)
        whole(arguments, "Thistlethwaite, whole", ["solve", cube, "--method", "thistlethwaite"], 15)
    for words in (["show", "R U"], ["alg", "R U"], ["--help"], ["pen", "AAAB", "BCBD", "CDCD"]):
        whole(arguments, f"{words[0]}, whole", words, 21)
    whole(arguments, "Refusing repeats", ["alg", "((((R U)999)999)999)999"], 21, status=2)
    whole(arguments, "Refusing brackets", ["check", "-"], 21, text="(" * 100_000, status=2)


def two_phase(arguments):
    cubes = harness.cubes(None, 10_000)
    with only_tables(arguments, *_FAST), warm(arguments, cubes, "prepare()") as race:
        for threads in (1, 2):
            for length, count in ((20, 1000), (19, 60)):
                options = f"max_length={length}, threads={threads}"
                work = f"list(solve_many(cubes[{{n}} % 10 * {count}:][:{count}], {options}))"
                race(f"{count} cubes in {length} moves, fast tables, {threads} thread(s)", work, 30)
        work = "[solve(cube, max_length=19, threads=2) for cube in cubes[{n} * 60:][:60]]"
        race("60 single solves in 19 moves, 2 threads", work, 30)
        work = "[solve(cube, threads=1) for cube in cubes[{n} * 300:][:300]]"
        race("300 single solves, fast tables", work, 30)
        work = "list(solve_many(cubes[{n} * 50:][:50], time_limit=0.01, threads=1))"
        race("50 cubes with 10 ms each", work, 10)
    with only_tables(arguments, *_FIRST_USE), warm(arguments, cubes, "prepare()") as race:
        work = "[solve(cube, threads=1) for cube in cubes[{n} * 300:][:300]]"
        race("300 single solves, first-use tables", work, 30)


def building(arguments):
    (cube,) = harness.cubes(None, 1)
    for name, words, rounds in (
        ("First solve", ["solve", cube], 4),
        ("Building two-phase-fast", ["tables", "build", "two-phase-fast", "--threads", 1], 2),
        ("Building optimal-medium", ["tables", "build", "optimal-medium", "--threads", 2], 2),
    ):

        def run(contestant, _, words=words):
            with tempfile.TemporaryDirectory() as folder:
                return contestant._replace(cache=folder).run(*words)

        turns = in_turns(rounds, run, arguments.contestants)
        compare(name, [[run.seconds for run in turn] for turn in turns])
        compare(f"{name}, resident", [[run.peak_megabytes for run in turn] for turn in turns], "MB")


def optimal(arguments):
    if not arguments.known_depth:
        return
    with only_tables(arguments, *_FIRST_USE, "optimal-medium"):
        for depth in (15, 16, 17):
            cubes = harness.cubes(Path(arguments.known_depth, f"{depth}.txt"), 51)
            with warm(arguments, cubes, "solve(cubes[-1], method='optimal')") as race:
                race(f"Depth {depth}", "solve(cubes[{n}], method='optimal', threads=1)", 50)
        with warm(arguments, harness.cubes(None, 20), "prepare('optimal-medium')") as race:
            race("Random cubes, 2 threads", "solve(cubes[{n}], method='optimal', threads=2)", 20)


def general(arguments):
    # Another bound on memory makes each turn build its tables afresh.
    options = "threads=2, memory=10**9 + {n}"
    first = "solve('R U F D', goal='f2l'), census('2x2x2')"
    for name, moves, rounds in (("3x3x3-13-moves.txt", None, 3), ("3x3x3-RU.txt", "R,U", 9)):
        if arguments.tws:
            puzzle = f"Puzzle.load({str(Path(arguments.tws, '3x3x3.tws'))!r})"
            with warm(arguments, harness.cubes(_CASES / name, 200), first) as race:
                work = f"list(solve_many(cubes, puzzle={puzzle}, moves={moves!r}, {options}))"
                race(name, work, rounds)
    with warm(arguments, harness.cubes(None, 3000), "solve(cubes[0], goal='cross')") as race:
        race("Census of the 2x2x2", "census('2x2x2', threads=2)", 21)
        race("Census of <R,U>", "census('3x3x3', moves='R,U', threads=2)", 3)
        race("100 crosses", "[solve(c, goal='cross') for c in cubes[{n} * 100:][:100]]", 30)


def light(arguments):
    first = "solve(cubes[0], method='thistlethwaite'), check(cubes[0][1:])"
    with warm(arguments, harness.cubes(None, 100), first) as race:
        race("Thistlethwaite", "solve(cubes[{n}], method='thistlethwaite')", 100)
        slips = "(c[1:], c[1] + c[0] + c[2:], c[::-1], c[:7] + 'F' + c[8:])"
        race("Four diagnoses", f"[check(text) for c in [cubes[{{n}}]] for text in {slips}]", 100)
        race("20,000 moves", """Cube().apply("R U2 F' D " * 5000)""", 50)
    with only_tables(arguments, *_FAST), tempfile.TemporaryDirectory() as folder:
        Path(folder, "cubes.txt").write_text("\n".join(harness.cubes(None, 20_000)) + "\n")
        whole(arguments, "A file of 20,000 cubes", ["solve", "--file", f"{folder}/cubes.txt"], 4)


def in_arrays(arguments):
    module = "untwist.arrays"
    states = (
        f"globals().update(one={module}.random(10**6, seed=1), two={module}.random(10**6, 2, 1))"
    )
    first = f"__import__('{module}'), {states}"
    with only_tables(arguments, *_FAST), warm(arguments, [], first) as race:
        race("A million moves", f"{module}.apply(one, 'R', threads=1)", 21)
        race("A million random states", f"{module}.random(10**6, threads=1)", 11)
        race("A million 2x2x2s' distances", f"{module}.distances(two, threads=1)", 9)
        race("A million crosses' distances", f"{module}.distances(one, goal='cross', threads=1)", 9)
        race("3,000 rows", f"{module}.solve(one[{{n}} * 3000:][:3000], threads=1)", 21)


def metrics_and_robots(arguments):
    names = *_FIRST_USE, "two-phase-htm", "two-phase-qtm", "two-phase-atm"
    with (
        only_tables(arguments, *names),
        warm(arguments, harness.cubes(None, 200), "prepare()") as race,
    ):
        for mode in ("metric='qtm'", "metric='atm'", "moves='U,R,F,D,L'", "robot='two-gripper'"):
            race(mode, f"solve(cubes[{{n}}], threads=1, {mode})", 25)
        race("The goal oll", "solve(cubes[{n}], goal='oll', threads=1)", 12)


def big(arguments):
    tables = *_FIRST_USE, "reduction-4", "reduction-5", "reduction-centres"
    with only_tables(arguments, *tables):
        for size, rounds in ((4, 40), (5, 13), (6, 5), (7, 3), (10, 1), (20, 3)):
            random = Random(size)
            cubes = [random_cube(size, random).stickers for _ in range(rounds + 1)]
            first = "solve(cubes[-1], time_limit=0)" if size > 7 else "solve(cubes[-1], threads=1)"
            with warm(arguments, cubes, first) as race:
                race(f"Size {size}", "solve(cubes[{n}], threads=1)", rounds)


def people(arguments):
    with warm(arguments, harness.cubes(None, 600), "None") as race:
        for method in ("beginner", "cfop", "roux"):
            race(method, f"[solve(c, method='{method}') for c in cubes[{{n}} * 20:][:20]]", 30)


def scanning(arguments):
    if not arguments.scans:
        return
    entries = json.loads(Path(arguments.scans, "readings.json").read_text())
    readings = [entry["rgb"] for entry in entries if len(entry["rgb"]) == 54]
    sets = json.loads(Path(arguments.scans, "photos.json").read_text())
    folders = [Path(arguments.scans, "photos", each["set"]) for each in sets if each["size"] == 3]
    photos = [sorted(map(str, folder.iterdir())) for folder in folders]
    first = f"globals().update(readings={readings}, photos={photos}), scan({photos[0]})"
    with warm(arguments, [], first) as race:
        race("3x3x3 readings", "scan(readings[{n}])", len(readings))
        race("Six photos", "scan(photos[{n}])", len(photos))


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("python", help="the Python of an environment that has the release")
    parser.add_argument("--known-depth", help="a folder with scrambles in 15.txt to 17.txt")
    parser.add_argument("--tws", help="the folder of twsearch's 3x3x3.tws")
    parser.add_argument("--scans", help="the folder of readings and photos")
    parts = start_up, two_phase, in_arrays, metrics_and_robots, big, scanning, people, general
    arguments = parser.parse_args()
    arguments.contestants = [
        Contestant(Path(sys.executable), cache_folder()),
        Contestant(Path(arguments.python), cache_folder() / "earlier-release"),
    ]
    harness.run_parts(arguments, *parts, light, optimal, building)
