"""Any-puzzle solving and counting beside twsearch: two threads, 1 GB, tables built in the run."""

import re
import statistics
import sys
import tempfile
from pathlib import Path

import harness
from harness import process, report, timed

import untwist

# A fresh process for each run, so that no table is left over. Loading kernels is start-up.
_OURS = """
import sys, time, untwist
untwist.solve("R U F D", goal="f2l"), untwist.census("3x3x3", moves="R2 U2 F2 D2 L2 B2")
puzzle, options = untwist.Puzzle.load(sys.argv[1]), dict(threads=2, memory="1GB")
started = time.perf_counter()
total = {work}
print(total, time.perf_counter() - started)
"""


def ours(definition, work, text=""):
    total, seconds = process(
        [sys.executable, "-c", _OURS.format(work=work), definition], text
    ).output.split()[-2:]
    return float(seconds), int(total)


def twsearch(arguments, flags, definition, text=""):
    """Its start-up, which is mostly clearing its memory, is a run with nothing to solve."""
    with tempfile.TemporaryDirectory() as folder:
        command = [
            Path(arguments.twsearch).resolve(),
            "-t",
            2,
            "-M",
            1000,
            "--nowrite",
            *flags,
            definition,
        ]
        whole = process(command, text, cwd=folder)
        idle = [word for word in command if word != "-g"]
        return whole.seconds - process(idle, cwd=folder).seconds, whole.output


def compare(name, own, peer):
    if peer is None:
        report(name, f"{own:.2f} s")
    else:
        report(name, f"{own:.2f} s, twsearch {peer:.2f} s, {peer / own:.1f}x", "1x", own <= peer)


def solving(arguments):
    definition = Path(arguments.tws, "3x3x3.tws").resolve()
    for name, moves in (("3x3x3-13-moves.txt", None), ("3x3x3-RU.txt", "R,U")):
        text = Path(arguments.cases, name).read_text()
        solutions = f"untwist.solve_many(sys.stdin, puzzle=puzzle, moves={moves!r}, **options)"
        work = f"sum(map(len, {solutions}))"
        own, total = ours(definition, work, text)
        peer = None
        if arguments.twsearch:
            peer, output = twsearch(
                arguments, ["-s", *["--moves", moves] * bool(moves)], definition, text
            )
            assert total == sum(
                map(int, re.findall(r"Found \d+ solutions? max depth (\d+)", output))
            )
        compare(name, own, peer)


def counting(arguments):
    definition = Path(arguments.tws, "2x2x2.tws").resolve()
    work = "sum(untwist.census(puzzle, moves={!r}, **options))"
    runs = [ours(definition, work.format("U,R,F")) for _ in range(3)]
    assert all(total == 3_674_160 for _, total in runs)
    peer = None
    if arguments.twsearch:
        flags = ["--moves", "U,R,F", "-g"]
        peer = statistics.median(twsearch(arguments, flags, definition)[0] for _ in range(3))
    compare("Census of the 2x2x2", statistics.median(seconds for seconds, _ in runs), peer)
    seconds, total = ours("3x3x3", work.format("R,U"))
    report("Census of <R,U>", f"{total:,} states in {seconds:.1f} s", "60 s", seconds <= 60)


def cross(_):
    cubes = harness.cubes(None, 1000)
    untwist.solve(cubes[0], goal="cross")
    seconds = timed(lambda: [untwist.solve(cube, goal="cross") for cube in cubes])[0] / len(cubes)
    report("A cross, warm", f"{seconds * 1e3:.2f} ms", "1 ms", seconds <= 1e-3)


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("tws", help="the folder of twsearch's 2x2x2.tws and 3x3x3.tws")
    parser.add_argument(
        "--cases", default=Path(__file__).with_name("cases"), help="the scrambles' folder"
    )
    parser.add_argument("--twsearch", help="twsearch's program")
    harness.run_parts(parser.parse_args(), solving, counting, cross)
