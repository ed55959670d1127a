"""What an alg does when it is repeated, and which pieces it moves."""

from __future__ import annotations

from math import lcm

from untwist.cube.geometry import permutation_of
from untwist.cube.pieces import SLOT_STICKERS, SLOTS
from untwist.geometry.permutations import cycles
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES


def order(alg: Alg, size: int) -> int:
    """How many times it must be played for every face to show its first colour again."""
    periods = set()
    for cycle in cycles(permutation_of(tuple(alg), size)):
        ring = "".join(FACES[place // size**2] for place in cycle)
        periods.add((ring + ring).index(ring, 1))
    return lcm(*periods)


def piece_cycles(alg: Alg) -> list[str]:
    """Where the 3x3x3's pieces go, as in `(UF UR UB)`. A sign marks a net flip or twist."""
    sources = permutation_of(tuple(alg), 3)
    centres = [(face, (9 * number + 4,)) for number, face in enumerate(FACES)]
    slots = [*zip(SLOTS, SLOT_STICKERS, strict=True), *centres]
    names = {
        places[turn]: name[turn:] + name[:turn]
        for name, places in slots
        for turn in range(len(name))
    }
    found, seen = [], set()
    for name, places in slots:
        route, place = [], places[0]
        while frozenset(names[place]) not in seen:
            seen.add(frozenset(names[place]))
            route.append(names[place])
            place = sources.index(place)
        turn = places.index(place) if route else 0
        if len(route) > 1 or turn:
            # A corner's faces are listed anticlockwise.
            sign = "" if not turn else "+" if turn == len(name) - 1 else "-"
            found.append(f"({' '.join(route)}){sign}")
    return found
