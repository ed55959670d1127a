"""Running the depth-first kernel in one space, on any number of threads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Labels
from untwist.core.move_set import Moves
from untwist.engine.kernels import Call
from untwist.forking import cached_property
from untwist.search.driver import Pace, drive
from untwist.search.general.kernel import CANONICAL_RULE, NODE, ROOM, STACK, least_depth, search
from untwist.search.general.kernel import FILLING as FILLING
from untwist.search.general.shuffles import Shuffles, shuffles_for
from untwist.search.general.space import Projection, Space
from untwist.search.tracker import Tracker

_SLICE = 200_000
_NODES_BEFORE_SHARING = 2000


class BloomFilter(NamedTuple):
    words: NDArray[np.int64]
    #: The greatest depth that it knows, or FILLING.
    radius: int


class DepthFirstSearch:
    def __init__(self, space: Space) -> None:
        self.space = space
        #: Nodes made, for whoever wants to know what searching has cost.
        self.visited = 0
        self._kernel: Call | None = None
        self._last_packed: tuple[Labels | None, NDArray[np.uint8]] = None, np.zeros(0, np.uint8)
        #: Nodes expanded together.
        self.batch = max(1, ROOM * 3 // 4 // len(space.move_set.moves))

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self.space.patterns, self.space.move_set, self.space.goal)

    @cached_property
    def _shuffles(self) -> Shuffles:
        return shuffles_for(self._projection.permutations)

    @cached_property
    def _rules(self) -> NDArray[Any]:
        """What `MoveSet.successors` says, in the kernel's form."""
        move_set = self.space.move_set
        rules = zip(move_set.faces, move_set.most_in_a_row, strict=True)
        return np.array(
            [(1 << face, move_set.commuting[face], most) for face, most in rules], CANONICAL_RULE
        )

    @cached_property
    def node_cost(self) -> float:
        """Against a node of a state that fits two vectors."""
        return 0.7 + 0.06 * float(self._shuffles.recipe["shuffles"][0])

    @cached_property
    def _goal(self) -> NDArray[np.uint8]:
        return self._packed(self.space.goal[None]).ravel()

    def _loaded(self, tracker: Tracker) -> Call:
        if self._kernel is None:
            with tracker.paused():
                kernel = search.load(tracker.monitor)
            self._kernel = kernel.on(*self._shuffles, self._rules, self._goal)
        return self._kernel

    def _packed(self, states: Labels) -> NDArray[np.uint8]:
        """The last answer is kept, as each length of a search asks for the same."""
        known, packed = self._last_packed
        if states is not known:
            packed = self._shuffles.padded(np.array(list(map(self._projection.bytes_of, states))))
            self._last_packed = states, packed
        return packed

    def least_length(self, starts: Labels, bloom: BloomFilter, tracker: Tracker) -> int:
        """For starts that are not at the goal: the filter rules out any shorter solution."""
        with tracker.paused():
            kernel = least_depth.load(tracker.monitor)
        return kernel.on(self._shuffles.recipe, bloom.words, self._packed(starts))(bloom.radius)

    def run(
        self, starts: Labels, depth: int, bloom: BloomFilter, tracker: Tracker
    ) -> Iterator[Moves]:
        """The solutions of this many moves, from any of the starts."""
        sequences, next_ticket = self.space.sequences, np.zeros(1, np.int64)
        kernel, packed = self._loaded(tracker).on(bloom.words, next_ticket), self._packed(starts)
        split = next((n for n in range(depth) if sequences(n) >= _NODES_BEFORE_SHARING), depth - 1)
        tickets = int(len(starts) * sequences(split) / self.batch) + 1
        nodes = int(_SLICE / self.node_cost)
        return drive(
            lambda: _Searcher(self, kernel, packed, depth, split, bloom.radius),
            Pace(usual=nodes, first=nodes, timed=nodes),
            tracker.budget.threads,
            tracker,
            report=lambda: tracker.tell(min(tickets, int(next_ticket[0])), tickets),
        )


class _Searcher:
    def __init__(
        self,
        dfs: DepthFirstSearch,
        kernel: Call,
        starts: NDArray[np.uint8],
        depth: int,
        split: int,
        radius: int,
    ) -> None:
        self.dfs = dfs
        self.stack = np.zeros(1, STACK)
        own, levels = self.stack[0], depth + 1
        own["depth"], own["split"], own["batch"] = depth, split, dfs.batch
        own["radius"], own["height"], own["ticket"] = radius, 1, -1
        own["ends"][0] = len(starts)
        nodes = np.empty((levels, ROOM), NODE)
        nodes[0, : len(starts)] = [(0, slot, 0, 0, 0) for slot in range(len(starts))]
        states = np.empty(levels * ROOM * starts.shape[1], np.uint8)
        states[: starts.size] = starts.ravel()
        self.answers = np.empty((ROOM, levels), np.uint16)
        self.kernel = kernel.on(self.stack, nodes, states, self.answers)

    def step(self, nodes: int) -> list[Moves] | None:
        found = self.kernel(nodes)
        self.dfs.visited += int(self.stack["visited"][0])
        self.stack["visited"] = 0
        return None if found < 0 else self.answers[:found, 1:].tolist()
