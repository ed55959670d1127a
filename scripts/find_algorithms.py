"""Find the most comfortable algorithm for each case of OLL, PLL and CMLL, and print the sheet.

    python scripts/find_algorithms.py > src/untwist/solvers/speedcubing/algorithms.txt

If two sequences leave the finished pieces in the same places, then the first followed by the second
undone moves only the other pieces: it is an algorithm for some case. So this lists every cheap
*half* in each move set, pairs up those that agree, and keeps each case's least hand cost.
"""

import argparse
import sys
from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from untwist.cases.case_sets import case_set
from untwist.search.cube3.positions import (
    EFFECTS,
    EVERY_MOVE,
    as_alg,
    inverse,
    numbered,
    pieces_in_slots,
    played,
    stickers_of,
    turns_of,
)
from untwist.solvers.speedcubing.algorithm import KEPT
from untwist.solvers.speedcubing.hand_cost import MOVE_COSTS, grips_after, hand_cost


class Generators(NamedTuple):
    faces: str
    #: The greatest hand cost of a half.
    reach: int
    #: A rotation that is made first, and undone at the end.
    tilt: str = ""


GENERATORS = (
    Generators("R U", 110),
    Generators("M U", 90),
    Generators("R U F", 110),
    Generators("R U D", 110),
    Generators("R U D", 100, tilt="x"),
    Generators("R U D", 100, tilt="x'"),
    Generators("Rw R U F", 85),
)
#: The pieces that must stay, and the steps whose algorithms keep them.
STEPS = {KEPT["OLL"] + " D": ("OLL", "PLL"), KEPT["CMLL"]: ("CMLL",)}
HEADING = """\
# An algorithm for each case, written by scripts/find_algorithms.py. After each is its hand cost.
# Turn the top until the case is at the algorithm's angle."""


def halves(generators, kept):
    """Every sequence within reach, as bytes, grouped by where it leaves the kept stickers."""
    moves, tilt = turns_of(generators.faces), numbered(generators.tilt)
    following = {
        last: [move for move in moves if EVERY_MOVE.may_follow[last, move]] for last in moves
    }
    groups = defaultdict(list)

    def extend(path, places, grips, choices):
        for move in choices:
            after = grips_after(grips, move)
            if min(after) <= generators.reach:
                longer, moved = path + bytes([move]), places.translate(EFFECTS[move])
                groups[moved].append(longer)
                extend(longer, moved, after, following[move])

    # An algorithm neither starts nor ends with a turn of the top.
    first_moves = [move for move in moves if tilt or move not in turns_of("U")]
    extend(bytes(tilt), played(tilt, kept), (0, 0, 0), first_moves)
    return groups.values()


def algorithms(generators, kept):
    """Each as its two halves, with the cube that it solves."""
    for group in halves(generators, kept):
        if len(group) > 1:
            by_last_face = defaultdict(list)
            for half in group:
                by_last_face[half[-1] // 3].append((half, played(half)))
            for firsts, seconds in permutations(by_last_face.values(), 2):
                for first, effect in firsts:
                    undoing = inverse(effect)
                    for second, other in seconds:
                        yield first, second, other.translate(undoing)


def least_cost(moves):
    """Quick, as it ignores grips. Joining two halves can save a move or two."""
    return sum(MOVE_COSTS[move] for move in moves) - 20


def joined(first, second):
    """Neighbours that make one move are written as that move: `R Rw'` is `M`."""
    moves = []
    for move in numbered((as_alg(first) + as_alg(second).inverse()).simplify()):
        if moves and (both := played([moves[-1], move])) in EFFECTS:
            moves[-1] = EFFECTS.index(both)
        else:
            moves.append(move)
    return tuple(moves)


def search(generators, pieces, best):
    """Improve on the `best` hand cost and moves of each case."""
    sets = [case_set(step) for step in STEPS[pieces]]
    for first, second, cube in algorithms(generators, stickers_of(pieces)):
        state = pieces_in_slots(cube)
        for case in filter(None, (cases.case_of(state) for cases in sets)):
            if case not in best or least_cost(first + second) <= best[case][0]:
                moves = joined(first, second)
                found = hand_cost(moves), len(moves), moves
                best[case] = min(found, best.get(case, found))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--reach", type=int, default=0, help="add this to each move set's reach")
    more, best = parser.parse_args().reach, {}
    for generators in GENERATORS:
        for pieces in STEPS:
            search(generators._replace(reach=generators.reach + more), pieces, best)
        print(f"{generators}: {len(best)} cases so far", file=sys.stderr)
    print(HEADING)
    for step in ("OLL", "PLL", "CMLL"):
        print()
        for case in case_set(step).states:
            if case in best:
                cost, _, moves = best[case]
                print(f"{case}: {as_alg(moves)}  # {cost / 10}")


if __name__ == "__main__":
    main()
