"""Whether `time_limit` holds, over a seeded mix of puzzles, goals and options.

Each request runs in a process of its own, so that nothing is in memory yet. The stored tables and
the kernels are made by a first run that is not timed. The exit status is 1 if any request overran
its limit by more than two seconds.
"""

import argparse
import multiprocessing
import sys
import time
from contextlib import suppress
from pathlib import Path

import untwist

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from option_mix import requests

MOST_OVER = 2


def seconds_for(cube, options):
    kinds = set()
    started = time.perf_counter()
    with suppress(untwist.NoSolutionError, untwist.UnsolvableError):
        untwist.solve(cube, progress=lambda report: kinds.add(report.kind), **options)
    return time.perf_counter() - started, bool(kinds & {"building", "compiling"})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=float, default=1)
    arguments = parser.parse_args()
    overruns = []
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for cube, options in requests(arguments.count, arguments.seed):
            options["time_limit"], was_first = arguments.limit, True
            while was_first:
                seconds, was_first = pool.apply(seconds_for, (cube, options))
            overruns.append(seconds - arguments.limit)
            if overruns[-1] > MOST_OVER / 2:
                print(f"{seconds:5.1f} s  {cube!r:.70} {options!r:.200}", flush=True)
    print(f"The worst of {len(overruns)} requests overran by {max(overruns):.2f} s.")
    return max(overruns) > MOST_OVER


if __name__ == "__main__":
    sys.exit(main())
