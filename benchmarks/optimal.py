"""Shortest solutions beside vcube, with tables of the same size."""

import re
import shutil
import statistics
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import harness
import numpy as np
from harness import UNTWIST, process, report, timed

import untwist
from untwist import arrays
from untwist.engine.intrinsics import prefetch
from untwist.engine.kernels import Array, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.io.reader import reading_of
from untwist.search.tracker import Budget, Tracker
from untwist.solvers.optimal import search
from untwist.solvers.optimal.ida import IdaStar
from untwist.solvers.optimal.tables import LARGE, MEDIUM


def scrambles(arguments, depth, count):
    return harness.cubes(Path(arguments.known_depth, f"{depth}.txt"), count)


def each_of(cubes, depth, threads):
    """Their seconds."""
    runs = [timed(partial(untwist.solve, c, method="optimal", threads=threads)) for c in cubes]
    assert all(solution.optimal and depth in (None, len(solution)) for _, solution in runs)
    return [seconds for seconds, _ in runs]


def ours(cubes, depth, threads):
    return statistics.mean(each_of(cubes, depth, threads))


def vcube(program, cubes, workers):
    """Each cube's seconds and the whole run's, by its own clock, which leaves out its loading."""
    output = process([program, "-c", 304, "-w", workers], "\n".join(cubes) + "\n").output
    each = sorted((int(n), float(s)) for n, s in re.findall(r"(?m)^(\d+) ([\d.]+) \d+", output))
    return [seconds for _, seconds in each], float(re.search(r"Total time: ([\d.]+)", output)[1])


def building(arguments):
    with harness.empty_cache():
        own = process([*UNTWIST, "tables", "build", MEDIUM.name, "--threads", 2])
    figures = f"{own.seconds:.0f} s, {own.peak_megabytes:.0f} MB peak"
    if not arguments.vcube:
        return report("Building", figures)
    with tempfile.TemporaryDirectory() as folder:
        peer = process([shutil.copy(arguments.vcube, folder), "-c", 304, "-w", 2, "-n"]).seconds
    figures += f", vcube {peer:.0f} s, {peer / own.seconds:.1f}x"
    return report("Building on two threads", figures, "1x", own.seconds <= peer)


def depths(arguments):
    untwist.prepare(MEDIUM.name)
    for depth in (15, 16, 17):
        cubes = scrambles(arguments, depth, 50)
        own = each_of(cubes, depth, threads=1)
        figures = f"median {statistics.median(own):.4f} s, mean {statistics.mean(own):.4f} s"
        if arguments.vcube:
            peer, _ = vcube(arguments.vcube, cubes, 1)
            typical = statistics.median(p / o for p, o in zip(peer, own, strict=True))
            figures += f"; vcube {statistics.median(peer):.3f} s, {statistics.mean(peer):.3f} s"
            figures += f"; {typical:.1f}x for the median cube, {sum(peer) / sum(own):.1f}x in sum"
        report(f"Depth {depth}, 50 cubes", figures)


def random_cubes(arguments):
    """untwist puts both threads on one cube, and vcube solves two cubes at a time."""
    untwist.prepare(MEDIUM.name)
    cubes = [str(untwist.solve(cube).inverse()) for cube in harness.cubes(None, 20)]
    own = sum(each_of(cubes, None, threads=2))
    figures = f"{own:.1f} s"
    if arguments.vcube:
        each, peer = vcube(arguments.vcube, cubes, 2)
        peer = min(peer, sum(each) / 2)  # as if neither worker were idle at the end
        figures += f", vcube {peer:.0f} s, {peer / own:.1f}x"
    report("20 random cubes, two threads", figures)


def half_turns(_):
    """Cubes that half turns alone can solve, beside other cubes of their lengths."""
    untwist.prepare("optimal-squares")
    untwist.prepare(MEDIUM.name)
    random = Random(1)

    def solve_after(moves, count):
        text = " ".join(random.choices(moves, k=count))
        return timed(lambda: untwist.solve(text, method="optimal", threads=1))

    halves = [solve_after(arrays.MOVES[1::3], 60 + n % 2) for n in range(500)]
    others = [solve_after(arrays.MOVES, 12 + n % 4) for n in range(500)]
    for length in (10, 11, 12):
        own, usual = (
            statistics.mean(seconds for seconds, solution in runs if len(solution) == length)
            for runs in (halves, others)
        )
        report(f"Half turns, {length} moves", f"{own * 1e3:.1f} ms, others {usual * 1e3:.1f} ms")


def large(arguments):
    """It takes 8 GB, so it runs only when it is named."""
    if not arguments.only:
        return
    with harness.empty_cache():
        own = process([*UNTWIST, "tables", "build", LARGE.name, "--threads", 2])
        report("Building large", f"{own.seconds:.0f} s, {own.peak_megabytes:.0f} MB peak")
        untwist.prepare(LARGE.name)
        for depth, count in ((16, 50), (17, 50), (18, arguments.deepest)):
            own = ours(scrambles(arguments, depth, count), depth, threads=1)
            report(f"Depth {depth}, {count} cubes, large", f"{own:.3f} s")


def threads(arguments):
    untwist.prepare(MEDIUM.name)
    times = [[ours([cube], 17, n) for n in (1, 2)] for cube in scrambles(arguments, 17, 15)]
    one, two = map(sum, zip(*times, strict=True))
    report("Two threads on one cube", f"{one / two:.2f}x", "1.8x", one / two >= 1.8)


def memory(arguments):
    (cube,) = scrambles(arguments, 16, 1)
    beyond = process([*UNTWIST, "solve", "--method", "optimal", cube]).peak_megabytes
    beyond -= MEDIUM.size / 1e6
    report("Resident beyond the table", f"{beyond:.0f} MB", "400 MB", beyond <= 400)


@kernel
def _read_at_random(
    words: Annotated[Array, reads(np.uint64)], lanes: Annotated[Array, writes(np.int64)], rounds
):
    for round_ in range(rounds):
        for lane in range(len(lanes)):
            mixed = (
                lanes[lane] + signed(words[unsigned(lanes[lane])]) + round_
            ) * 2654435761 + lane
            lanes[lane] = (mixed >> 16 & 0xFFFFFFFF) * len(words) >> 32
            prefetch(words, lanes[lane])
    return 0


def probe_rate(arguments):
    untwist.prepare(MEDIUM.name)
    engine = search.load(Monitor())
    searches = [IdaStar(engine, reading_of(c).pieces) for c in scrambles(arguments, 18, 10)]
    seconds, _ = timed(
        lambda: [list(s.solutions(16, Tracker(Budget(Monitor(), threads=1)))) for s in searches]
    )
    own = sum(each.probes for each in searches) / seconds
    read, lanes, rounds = _read_at_random.load(Monitor()), np.arange(64) * 99991, 1_000_000
    limit = len(lanes) * rounds / timed(lambda: read.on(engine["entries"], lanes)(rounds))[0]
    report(
        "Probes a second",
        f"{own / 1e6:.0f} million; overlapped random reads {limit / 1e6:.0f} million",
    )


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("known_depth", help="a folder with scrambles in 15.txt to 18.txt")
    parser.add_argument("--vcube", help="vcube's vc-optimal program")
    parser.add_argument("--deepest", type=int, default=3, help="how many cubes of depth 18")
    parts = building, depths, random_cubes, half_turns, threads, memory, probe_rate, large
    harness.run_parts(parser.parse_args(), *parts)
