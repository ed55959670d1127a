"""Two-phase solving beside its peers: text in, replayed answer out."""

import signal
import statistics
import subprocess
import sys
import time
from random import Random
from subprocess import DEVNULL

import harness
import two_phase_peers as peers
from harness import UNTWIST, alternating, process, report, timed

import untwist


def ours(cubes, **options):
    seconds, answers = timed(lambda: list(untwist.solve_many(cubes, **{"threads": 1, **options})))
    return seconds / len(cubes), statistics.mean(map(len, answers))


def one_at_a_time(cubes, **options):
    seconds, answers = timed(lambda: [untwist.solve(cube, **options) for cube in cubes])
    return seconds / len(cubes), statistics.mean(map(len, answers))


def fast_tables(arguments):
    untwist.prepare("two-phase-fast")
    for length, count in ((20, 10_000), (19, 500)):
        cubes = harness.cubes(arguments.cubes, count)
        own, _ = ours(cubes, max_length=length)
        if not arguments.rob:
            report(f"{length} moves", f"{own * 1e3:.3f} ms")
            continue
        peer, _ = peers.rob(arguments.rob, cubes, "-l", length, "-m", 600_000)
        figures = f"{own * 1e3:.3f} ms, rob-twophase {peer * 1e3:.2f} ms, {peer / own:.1f}x"
        report(f"{length} moves, {count} cubes", figures, "3x", peer / own >= 3)
    cubes = harness.cubes(arguments.cubes, 1000)
    seconds, own = ours(cubes, time_limit=0.01)
    peer = peers.rob(arguments.rob, cubes, "-m", 10)[1] if arguments.rob else 19.1
    figures = f"{own:.2f} in {seconds * 1e3:.1f} ms, rob-twophase {peer:.2f}"
    report("Mean length with 10 ms", figures, "shorter", own < peer)


def first_use_tables(arguments):
    cubes = harness.cubes(arguments.cubes, 1000)
    with harness.empty_cache():
        untwist.prepare()
        own, length = one_at_a_time(cubes, threads=1)
        if arguments.rob:
            many = harness.cubes(arguments.cubes, 10_000)
            single, batch = one_at_a_time(many, threads=1)[0], ours(many)[0]
            peer, _ = peers.rob(arguments.rob, many, "-l", 20, "-m", 600_000)
            for name, seconds in (("a call each", single), ("solve_many", batch)):
                figures = f"{seconds * 1e3:.3f} ms, rob-twophase {peer * 1e3:.2f} ms"
                figures += f", {peer / seconds:.1f}x"
                report(f"First-use tables, {name}", figures, "1.2x", peer / seconds >= 1.2)
    peer, peer_length = peers.kociemba_package(cubes)
    figures = (
        f"{own * 1e3:.2f} ms for {length:.1f} moves, "
        f"kociemba {peer * 1e3:.1f} ms for {peer_length:.1f}, {peer / own:.1f}x"
    )
    report("First-use tables", figures, "5x", peer / own >= 5)
    if arguments.min2phase:
        peer, _ = peers.min2phase(arguments.min2phase, cubes, 20)
        report("First-use tables", f"min2phase {peer * 1e3:.2f} ms, {peer / own:.1f}x")


def threads(arguments):
    untwist.prepare("two-phase-fast")
    for name, solve, count, length in (
        ("a 20-move batch", ours, 10_000, 20),
        ("a 19-move batch", ours, 1000, 19),
        ("single 19-move solves", one_at_a_time, 1000, 19),
    ):
        cubes = harness.cubes(arguments.cubes, count)

        def on(threads, solve=solve, cubes=cubes, length=length):
            return lambda: solve(cubes, max_length=length, threads=threads)

        one, two = alternating(5, on(1), on(2))
        report(f"Two threads, {name}", f"{one / two:.2f}x", "1.7x", one / two >= 1.7)


def first_use(arguments):
    with harness.empty_cache() as cache:
        first = process([*UNTWIST, "solve", harness.cubes(arguments.cubes, 1)[0]])
        disk = harness.megabytes_in(cache)
        figures = (
            f"{first.seconds:.1f} s, {disk:.0f} MB on disk, {first.peak_megabytes:.0f} MB peak"
        )
        is_met = first.seconds <= 20 and disk <= 120 and first.peak_megabytes <= 500
        report("First solve", figures, "20 s, 120 MB, 500 MB", is_met)
    with harness.empty_cache() as cache:
        own = process([*UNTWIST, "tables", "build", "two-phase-fast", "--threads", "1"])
        disk = harness.megabytes_in(cache)
    figures = f"{disk:.0f} MB in {own.seconds:.1f} s, {own.peak_megabytes:.0f} MB peak"
    if arguments.rob:
        peer = peers.rob_build_seconds(arguments.rob)
        is_met = disk <= 700 and own.seconds <= peer / 2
        report("Fast tables", f"{figures}, rob-twophase {peer:.1f} s", "700 MB, half", is_met)
    else:
        report("Fast tables", figures)


def start_up(arguments):
    untwist.prepare("two-phase-fast")
    cube = harness.cubes(arguments.cubes, 1)[0]
    own, floor = alternating(
        21,
        lambda: process([*UNTWIST, "solve", cube]),
        lambda: process([sys.executable, "-c", "import numpy"]),
    )
    figures = f"{own:.2f} s, importing NumPy {floor:.2f} s, {own / floor:.2f}x"
    report("Whole process, solve", figures, "2x", own <= 2 * floor)
    for words in (["show", "R U"], ["alg", "R U"], ["--help"]):
        (seconds,) = alternating(11, lambda words=words: process([*UNTWIST, *words]))
        report(f"Whole process, {words[0]}", f"{seconds:.3f} s")


def interrupting(_):
    """Ctrl-C at moments that fall in compiling, in each stage of a build, and in a search."""
    superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
    build, search = (
        ["tables", "build", "two-phase-fast"],
        ["solve", superflip, "--max-length", "19"],
    )
    delays = []
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    for words, seconds in [*((build, s) for s in (1, 2, 3, 4.5, 6)), (search, 4), (search, 15)]:
        with (
            harness.empty_cache(),
            subprocess.Popen([*UNTWIST, *words], stdout=DEVNULL, stderr=DEVNULL) as child,
        ):
            time.sleep(seconds)
            child.send_signal(signal.SIGINT)
            delay, status = timed(child.wait)
        assert status == 130
        delays.append(delay)
    report("Ctrl-C", f"at worst {max(delays):.2f} s", "0.5 s", max(delays) <= 0.5)


def simulation(_):
    import magiccube

    random = Random(1)
    text = " ".join(random.choice("URFDLB") + random.choice(["", "'", "2"]) for _ in range(20_000))
    own, peer = alternating(
        3, lambda: untwist.Cube().apply(text), lambda: magiccube.Cube(3, hist=False).rotate(text)
    )
    figures = f"{own * 1e3:.1f} ms, magiccube {peer * 1e3:.0f} ms, {peer / own:.0f}x"
    report("Applying 20,000 moves", figures, "20x", peer / own >= 20)


def plot(arguments):
    if not arguments.plot:
        return
    from matplotlib import pyplot

    cubes = harness.cubes(arguments.cubes, 200)

    def our_curve(limits):
        return [ours(cubes, max_length=20), *(ours(cubes, time_limit=s) for s in limits)]

    untwist.prepare("two-phase-fast")
    curves = {"untwist, fast tables": our_curve((0.001, 0.003, 0.01, 0.03, 0.1))}
    with harness.empty_cache():
        untwist.prepare()
        curves["untwist, first-use tables"] = our_curve((0.001, 0.003, 0.01, 0.03, 0.1))
    if arguments.rob:
        flags = [("-l", 20, "-m", 600_000), *(("-m", ms) for ms in (3, 10, 30, 100))]
        curves["rob-twophase (C++)"] = [peers.rob(arguments.rob, cubes, *each) for each in flags]
    if arguments.min2phase:
        curves["min2phase (Java)"] = [
            peers.min2phase(arguments.min2phase, cubes, 24, n) for n in (5, 50, 300, 2000)
        ]
    curves["kociemba (C)"] = [peers.kociemba_package(cubes)]
    figure, axes = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for name, points in curves.items():
        axes.plot([s * 1e3 for s, _ in points], [n for _, n in points], "o-", label=name)
    axes.set(xscale="log", xlabel="Milliseconds a cube, one thread", ylabel="Mean moves")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(frameon=False, loc="lower left")
    figure.savefig(arguments.plot, dpi=110)


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("--cubes", help="a file of 10,000 facelet strings; else seeded cubes")
    parser.add_argument("--rob", help="rob-twophase's program, with its tables beside it")
    parser.add_argument("--min2phase", help="the folder or jar of min2phase's classes")
    parser.add_argument("--plot", help="draw length against time into this file")
    parts = (
        fast_tables,
        first_use_tables,
        threads,
        first_use,
        start_up,
        interrupting,
        simulation,
        plot,
    )
    harness.run_parts(parser.parse_args(), *parts)
