"""True distances on the 3x3x3 in any metric, by breadth-first search from both ends.

It tries every step from every state, so it shares no rule about the order of moves with a solver.
"""

from itertools import product

import numpy as np
import oracle

_PLACES = np.arange(54, dtype=np.uint8)
_WEIGHTS = np.random.default_rng(1).integers(2**63, size=54, dtype=np.uint64)


def steps(metric, faces):
    """Each counts as one."""
    turns = [m for m in oracle.TURNS if m[0] in faces and not ("q" in metric and "2" in m)]
    pairs = [f"{a} {b}" for a, b in product(turns, turns) if a[0] + b[0] in ("UD", "RL", "FB")]
    return turns + pairs * metric.startswith("a")


def permutation(moves):
    places = _PLACES
    for move in moves.split():
        places = np.array(oracle.TURNS[move](places))
    return places


def _digests(states):
    return np.einsum("ij,j", states, _WEIGHTS)


class Ball:
    """The states nearest to solved: as many whole levels as come to `least` states."""

    def __init__(self, metric, faces, least=40_000):
        turns = np.array([permutation(step) for step in steps(metric, faces)])
        self.levels, seen = [_PLACES[None]], _digests(_PLACES[None])
        while len(seen) < least:
            states = self.levels[-1][:, turns].reshape(-1, 54)
            digests, first = np.unique(_digests(states), return_index=True)
            is_new = ~np.isin(digests, seen, assume_unique=True)
            self.levels.append(states[first[is_new]])
            seen = np.concatenate([seen, digests[is_new]])
        order = seen.argsort()
        depths = np.repeat(range(len(self.levels)), [len(level) for level in self.levels])
        self._digests, self._depths = seen[order], depths[order]
        #: The greatest distance that it can tell.
        self.reach = 2 * (len(self.levels) - 1)

    def distance(self, scramble):
        """None if it is beyond the reach."""
        start = permutation(scramble)
        for depth, level in enumerate(self.levels):
            digests = np.sort(_digests(start[level]))
            at = self._digests.searchsorted(digests) % len(self._digests)
            if len(met := self._depths[at[self._digests[at] == digests]]):
                return depth + int(met.min())
        return None
