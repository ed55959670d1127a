"""Other metrics beside rob-twophase, and the built-in robots. All on one thread."""

import statistics
from pathlib import Path

import harness
import two_phase_peers as peers
from harness import report, timed

import untwist

FIVE_FACES = "U,R,F,D,L"
#: By rob-twophase's flags: our options, and how far below its mean ours must be.
#: That holds for our fast tables, each of which is smaller than its table for the mode.
MODES = {
    "QT": ({"metric": "qtm"}, 0.5),
    "AX": ({"metric": "atm"}, 0.3),
    "QT-AX": ({"metric": "aqtm"}, 0),
    "F5": ({"metric": "htm", "moves": FIVE_FACES}, 0),
    "QT-F5": ({"metric": "qtm", "moves": FIVE_FACES}, 0),
    "AX-F5": ({"metric": "atm", "moves": FIVE_FACES}, 0),
    "QT-AX-F5": ({"metric": "aqtm", "moves": FIVE_FACES}, 0),
}


def solved(cubes, **options):
    """Each solution with its seconds. The first solve, which loads tables, is left out."""
    untwist.solve(cubes[0], threads=1, **options)
    return [timed(lambda c=c: untwist.solve(c, threads=1, **options)) for c in cubes]


def mean_cost(runs):
    return statistics.mean(solution.cost for _, solution in runs)


def mean_actions(runs):
    """A CUBOTino's F2 and F3 count as two flips and three."""
    flips = {("F2", "x2"): 2, ("F3", "x"): 3}
    return statistics.mean(
        sum(flips.get((name, str(moves)), 1) for name, moves, _ in solution.actions)
        for _, solution in runs
    )


def metrics(arguments):
    cubes = harness.cubes(arguments.cubes, 200)
    for flags, (options, lead) in MODES.items():
        with harness.cache_at(arguments.first_use):
            own = mean_cost(solved(cubes, time_limit=0.01, **options))
            unlimited = solved(cubes[:20], **options)
        untwist.prepare(f"two-phase-{options['metric']}-fast")
        runs = solved(cubes, time_limit=0.01, **options)
        fast, seconds = mean_cost(runs), statistics.mean(seconds for seconds, _ in runs)
        figures = f"{own:.2f}, on the fast table {fast:.2f} in {seconds * 1e3:.1f} ms"
        if arguments.rob:
            program = Path(arguments.rob, f"rob-{flags}", "twophase")
            peer_seconds, peer = peers.rob(program, cubes, "-m", 10)
            figures += f", rob-twophase {peer:.2f} in {peer_seconds * 1e3:.1f} ms"
            report(f"{flags}, 10 ms", figures, f"{lead} below", fast < peer - lead)
        else:
            report(f"{flags}, 10 ms", figures)
        slowest = max(seconds for seconds, _ in unlimited)
        figures = f"{mean_cost(unlimited):.2f}, in {slowest:.2f} s at most"
        report(f"{flags}, no limit", figures, "0.2 s", slowest <= 0.2)


def robots(arguments):
    cubes = harness.cubes(arguments.cubes, arguments.count)
    targets = {"cubotino": (58, None), "mindcuber": (46, None), "two-gripper": (None, 55)}
    for robot in (*targets, "cubotino-base", "six-motor", "five-motor"):
        with harness.cache_at(arguments.first_use):
            runs = solved(cubes, robot=robot)
        report(
            f"{robot}, no limit", f"{mean_actions(runs):.1f} actions, cost {mean_cost(runs):.3f}"
        )
        most_actions, most_cost = targets.get(robot, (None, None))
        for limit in (0.01, 0.1, 1) if robot in targets else (0.01, 0.1):
            runs = solved(cubes, robot=robot, time_limit=limit)
            actions = mean_actions(runs)
            seconds = statistics.mean(seconds for seconds, _ in runs)
            figures = f"{actions:.1f} actions, cost {mean_cost(runs):.3f}, in {seconds:.3f} s"
            if limit == 1:
                is_met = actions <= most_actions if most_actions else mean_cost(runs) <= most_cost
                report(f"{robot}, {limit} s", figures, most_actions or most_cost, is_met)
            else:
                report(f"{robot}, {limit} s", figures)


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("first_use", help="a cache folder that is to hold only first-use tables")
    parser.add_argument("--cubes", help="a file of facelet strings; else seeded cubes")
    parser.add_argument("--rob", help="a folder with rob-QT/twophase, rob-QT-AX/twophase and so on")
    parser.add_argument("--count", type=int, default=25, help="cubes for each robot")
    harness.run_parts(parser.parse_args(), metrics, robots)
