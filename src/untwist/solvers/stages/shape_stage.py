"""A bandaged puzzle's first stage, into the goal's shape. Later words are loops through that."""

from __future__ import annotations

import numpy as np

from untwist.core.definition import Labels
from untwist.core.group import Allowance
from untwist.core.shapes import BLOCKED, BandagedMoveSet
from untwist.engine.monitor import Monitor
from untwist.search.stages import NO_MOVE
from untwist.solvers.stages.words import APART, COMMUTE, Alphabet, Words

_MOST_WAYS, _MOST_DETOURS = 5000, 6


class ShapeStage:
    def __init__(
        self, move_set: BandagedMoveSet, goal: Labels, alphabet: Alphabet, monitor: Monitor
    ) -> None:
        self.move_set, self.alphabet = move_set, alphabet
        self.shapes = shapes = move_set.shapes(goal, Allowance(monitor.check))
        # Other moves that merge or commute as permutations might be blocked if they did.
        faces = np.array(move_set.faces)
        do_commute = (np.array(move_set.commuting)[faces, None] >> faces) & 1
        is_other = faces[:, None] != faces
        alphabet.merges[is_other] = np.where(do_commute, COMMUTE, APART)[is_other]
        alphabet.merges[(alphabet.merges >= 0) & (faces[alphabet.merges.clip(0)] != faces)] = APART
        loops = [
            [
                *shapes.way_to(shape),
                move,
                *alphabet.inverses[shapes.way_to(shapes.next[shape, move])[::-1]],
            ]
            for shape, move in shapes.loops
        ]
        words = Words.of([move for loop in loops for move in loop], list(map(len, loops)))
        self.loops = alphabet.joined(words, [np.arange(1, len(words) + 1)], monitor)

    def ways_in(self, state: Labels, count: int, monitor: Monitor) -> tuple[list[Labels], Words]:
        """Random short ways, some with detours, and the states that they end in."""
        if (shape := self.shapes.number_of(state)) is None:
            return [], Words.of([], [])
        random, distances = np.random.default_rng(0), self.shapes.distances
        at, columns = np.full(count := min(count, _MOST_WAYS), shape), [np.full(count, NO_MOVE)]
        detours = np.arange(count) % _MOST_DETOURS
        while (at | detours).any():
            following = self.shapes.next[at]
            is_detour = (detours > 0) & ((at == 0) | (random.random(count) < 0.3))
            is_closer = distances[following] < distances[at, None]
            allowed = (following != BLOCKED) & (is_closer | is_detour[:, None])
            moves = (random.random(allowed.shape) + allowed).argmax(axis=1)
            columns.append(np.where(allowed.any(axis=1), moves, NO_MOVE))
            at = np.where(allowed.any(axis=1), following[np.arange(count), moves], at)
            detours -= is_detour
        ways = self.alphabet.joined(self.alphabet.singles, [np.transpose(columns) + 1], monitor)
        sources = self.alphabet.played(ways, monitor, np.arange(len(state))).argsort()
        return list(state[sources]), ways
