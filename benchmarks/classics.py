"""Thistlethwaite beside Pochmann's program, and PenPuzzle as a whole process."""

import re
import statistics
from random import Random
from string import ascii_uppercase

import harness
from harness import UNTWIST, process, report, timed

import untwist
from untwist.pen import PenPuzzle

_FIRST_RANDOM_CUBE = 54


def thistlethwaite(arguments):
    if arguments.contest:
        cubes = harness.cubes(arguments.contest, 100)
    else:
        cubes = [untwist.read(cube).reid for cube in harness.cubes(None, 100)]
    own, peer = [], []
    for cube in cubes:
        own.append(timed(lambda cube=cube: len(untwist.solve(cube, method="thistlethwaite"))))
        if arguments.pochmann:
            run = process([arguments.pochmann, *cube.split()])
            peer.append((run.seconds, len(re.findall("[URFDLB]", run.output))))

    def means(runs):
        return [statistics.mean(column) for column in zip(*runs, strict=True)]

    for name, start, most in (("all", 0, 15), ("random", _FIRST_RANDOM_CUBE, 30))[
        not arguments.contest :
    ]:
        seconds, length = means(own[start:])
        figures, is_met = f"{length:.2f} moves in {seconds * 1e3:.0f} ms", length <= most
        if peer:
            peer_seconds, peer_length = means(peer[start:])
            figures += f", Pochmann {peer_length:.2f} in {peer_seconds * 1e3:.0f} ms"
            is_met = is_met and seconds <= peer_seconds
        report(f"Thistlethwaite, {name} cubes", figures, f"{most} moves, no slower", is_met)
    as_processes(cubes[_FIRST_RANDOM_CUBE:], arguments.pochmann)


def as_processes(cubes, pochmann):
    programs = [[*UNTWIST, "solve", "--method", "thistlethwaite"], *[[pochmann]] * bool(pochmann)]
    times = [[process([*each, *cube.split()]).seconds for each in programs] for cube in cubes]
    own, *peer = map(statistics.mean, zip(*times, strict=True))
    if not pochmann:
        return report("Thistlethwaite, whole process", f"{own:.3f} s")
    figures = f"{own:.3f} s, Pochmann {peer[0]:.3f} s, {peer[0] / own:.2f}x"
    return report("Thistlethwaite, whole process", figures, "0.5x", peer[0] / own >= 0.5)


def pen(_):
    run = process([*UNTWIST, "pen", "AAAB", "BCBD", "CDCD"])
    figures = f"{run.seconds:.2f} s, {run.peak_megabytes:.0f} MB"
    is_met = run.seconds < 1 and run.peak_megabytes < 200
    report("PenPuzzle, hardest 4 x 3", figures, "1 s, 200 MB", is_met)
    for rows in ("AAAA BBBB CCCC DDDD", "AAA AAA BBB BBB CCC CCC"):
        run = process([*UNTWIST, "pen", rows])
        report(f"PenPuzzle, {rows}", f"{run.seconds:.1f} s, {run.peak_megabytes:.0f} MB")
    run = process([*UNTWIST, "pen", "--quick", *shuffled_pens(6, 6, 1)[0]])
    report("PenPuzzle, quick 6 x 6", f"{run.seconds:.2f} s", "1 s", run.seconds < 1)
    run = process([*UNTWIST, "pen", "--quick", *shuffled_pens(26, 26, 1)[0]])
    report("PenPuzzle, quick 26 x 26", f"{run.seconds:.1f} s, {run.peak_megabytes:.0f} MB")


def shuffled_pens(sides, levels, count):
    random, plates = Random(1), ascii_uppercase[:sides] * levels
    return [
        re.findall("." * sides, "".join(random.sample(plates, len(plates)))) for _ in range(count)
    ]


def pen_lengths(_):
    """How far a quick solution's time is above the least, and what it is on larger sizes."""

    def quickly(puzzles):
        return [PenPuzzle().steps(rows, quick=True).seconds for rows in puzzles]

    for sides, levels in ((3, 3), (4, 3), (6, 2), (2, 8), (3, 5), (4, 4), (5, 3)):
        puzzles = shuffled_pens(sides, levels, 20)
        quick, least = quickly(puzzles), [PenPuzzle().solve(rows) for rows in puzzles]
        report(
            f"PenPuzzle, {sides} sides x {levels} rows",
            f"least {statistics.mean(least):.1f}, quick {statistics.mean(quick):.1f}, "
            f"{sum(quick) / sum(least) - 1:.0%} above, "
            f"at worst {max(q - n for q, n in zip(quick, least, strict=True))} more",
        )
    for size, count in ((6, 20), (10, 5), (26, 2)):
        mean = statistics.mean(quickly(shuffled_pens(size, size, count)))
        report(f"PenPuzzle, {size} sides x {size} rows", f"quick {mean:.0f}, over {count} puzzles")


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("--contest", help="the 100 cubes of Rokicki's contest; else seeded cubes")
    parser.add_argument("--pochmann", help="Pochmann's program")
    harness.run_parts(parser.parse_args(), thistlethwaite, pen, pen_lengths)
