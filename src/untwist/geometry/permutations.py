"""Permutations as plain lists."""

from collections.abc import Sequence


def inverse(permutation: Sequence[int]) -> tuple[int, ...]:
    result = [0] * len(permutation)
    for place, source in enumerate(permutation):
        result[source] = place
    return tuple(result)


def cycles(permutation: Sequence[int]) -> list[list[int]]:
    """Every cycle, those of one element too."""
    seen = [False] * len(permutation)
    found = []
    for start in range(len(permutation)):
        cycle, place = [], start
        while not seen[place]:
            seen[place] = True
            cycle.append(place)
            place = permutation[place]
        if cycle:
            found.append(cycle)
    return found


def orbits_of(permutations: Sequence[Sequence[int]]) -> list[list[int]]:
    """The sets of places that no permutation takes anything out of, the smallest first."""
    orbits, seen = [], set()
    for start in range(len(permutations[0])):
        if start not in seen:
            seen.add(start)
            orbits.append(orbit := [start])
            for place in orbit:
                orbit += (new := {each[place] for each in permutations} - seen)
                seen |= new
    return sorted(map(sorted, orbits), key=len)
