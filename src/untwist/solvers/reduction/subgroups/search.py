"""Beam search: the ways from many starts to one stage's goal, shortest first.

A stage has up to 10^14 states, and its tables see only parts of them. An exact search would heed
just the greatest of their distances. This one heeds them all: a node's score is the sum of their
fifth powers, and at each length only the nodes with the best scores are kept. So its time is known
beforehand, and a wider beam finds shorter ways.

Length is counted from the start of the first stage. A start joins the beam at the length that it
has already spent, and there it competes with the children of the starts that were shorter.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Monitor
from untwist.solvers.reduction.subgroups import beam_graph, kernels
from untwist.solvers.reduction.subgroups.coordinates import LISTED, PAIRING, Words
from untwist.solvers.reduction.subgroups.kernels import CHILD_BITS, JOINING, SCORES
from untwist.solvers.reduction.subgroups.outer_turns import STAY, may_follow, undone
from untwist.solvers.reduction.subgroups.stage import BeamStage, Effort
from untwist.solvers.reduction.subgroups.symmetry import folding_for
from untwist.solvers.reduction.subgroups.tables import StageTables, parts

#: A beam that has gone this far past its last start is lost.
_LONGEST_WAY = 30
#: Many children are nodes already, so more are taken than there is room for.
_CHILDREN_PER_NODE = 3
#: Behind a sieve there can be endless ways that fail. This limits the steps back from a goal.
_STEPS_PER_NODE, _STEPS_AT_ONCE = 200, 1 << 22
_NODES_AT_ONCE = 1 << 12


class Starts(NamedTuple):
    """A row for each, shortest first."""

    #: A column for each coordinate.
    values: Words
    lengths: Words
    #: For the stage's sieve.
    masks: Words


class Ways(NamedTuple):
    starts: NDArray[np.intp]
    #: A row of turns for each, padded with `STAY`.
    moves: NDArray[np.uint8]


def _layout(stage: BeamStage) -> NDArray[Any]:
    layouts = np.zeros(1, kernels.LAYOUT)
    layout, coordinates, stay = layouts[0], stage.coordinates, len(stage.moves)
    layout["coordinates"], layout["estimates"] = len(coordinates), len(stage.estimates)
    layout["moves"] = stay + 1
    for number, each in enumerate(coordinates):
        section = "numbers" if each.kind == LISTED else "byte_tables"
        layout["kind"][number], layout["bytes"][number] = each.kind, each.bytes
        layout["first_move"][number] = parts(stage, section)[each].start
        if each.kind == PAIRING:
            layouts["folding"] = folding_for(each, stage.size)
    for number, estimate in enumerate(stage.estimates):
        layout["first_entry"][number] = 2 * parts(stage, "distances")[estimate].start
        stride = estimate.entries
        for each in estimate.coordinates:
            stride //= each.count
            layout["strides"][number, coordinates.index(each)] = stride

    def bits(is_wanted: Callable[[int], bool]) -> int:
        return sum(1 << number for number, move in enumerate(stage.moves) if is_wanted(move))

    layout["endings"] = bits(lambda move: move not in stage.next_moves)
    for number, move in enumerate(stage.moves):
        layout["follows"][number] = bits(partial(may_follow, move))
        layout["precedes"][number] = bits(partial(may_follow, later=move))
    layout["follows"][stay], layout["follows"][JOINING] = (1 << stay) - 1, 1 << stay
    return layouts


class BeamSearch:
    """One stage's search. Any number of threads may use it at once."""

    def __init__(self, tables: StageTables, monitor: Monitor) -> None:
        self.tables, stage = tables, tables.stage
        self.turns = np.array([*stage.moves, STAY], np.uint8)
        layout = _layout(stage)
        arrays = layout, tables.numbers, tables.byte_tables
        self.score = kernels.score_children.load(monitor).on(*arrays)
        self.keep = beam_graph.keep_children.load(monitor).on(*arrays)
        undoing, self.sieve_word = np.empty(0, np.int64), 0
        if sieve := stage.sieve:
            undoing = sieve.coordinate.byte_tables(stage.size, [*map(undone, stage.moves), STAY])
            (self.sieve_word,) = sieve.coordinate.goals(stage.size).tolist()
        self.trace = beam_graph.trace_ways.load(monitor).on(layout, undoing.ravel())

    def ways(self, starts: Starts, effort: Effort, monitor: Monitor) -> Ways:
        """The beam may find no way at all."""
        lengths = starts.lengths
        length, longest = int(lengths[0]), int(lengths[-1]) + _LONGEST_WAY
        beam = _Beam(self, starts, effort.width, longest - length + 1)
        stay = len(self.turns) - 1
        ways, found = np.full((effort.hands_on, longest - length + 2), stay), 0
        while length <= longest and found < len(ways):
            joining = range(*lengths.searchsorted([length, length + 1]))
            beam.keep(beam.best_children(joining, longest - length, monitor), length)
            found = beam.trace(ways, found, length, monitor)
            if found:
                longest = min(longest, length + effort.slack)
            length += 1
        moves = self.turns[ways[:found, :0:-1]]
        return Ways(ways[:found, 0], moves[:, (moves != STAY).any(axis=0)])


class _Beam:
    """The memory of one search. The starts are its first nodes."""

    def __init__(self, search: BeamSearch, starts: Starts, width: int, levels: int) -> None:
        room, first = len(starts.values) + levels * width, len(starts.values)
        self.width, self.wanted = width, _CHILDREN_PER_NODE * width
        values = np.empty((room, starts.values.shape[1]), np.int64)
        last_moves, nodes = np.empty(room, np.uint8), np.empty(room, beam_graph.NODE)
        values[:first], last_moves[:first] = starts.values, JOINING
        nodes["length"][:first] = starts.lengths
        self.is_goal, self.sieve_word = nodes["is_goal"], search.sieve_word
        links = np.empty(levels * self.wanted, beam_graph.LINK)
        seen = np.zeros(8 << width.bit_length(), beam_graph.SEEN)
        scratch, known = np.zeros(1, kernels.SCRATCH), (values, last_moves)
        self._score = search.score.on(scratch, search.tables.distances, *known)
        self._keep = search.keep.on(scratch, *known, nodes, links, seen)
        path = np.empty(levels + 1, beam_graph.STEP)
        self._trace = search.trace.on(starts.masks, nodes, links, path)
        self.scored = np.empty(2 * self.wanted + _NODES_AT_ONCE * len(search.turns), np.int64)
        #: The nodes that were kept last, those at the goal, and how many links are used.
        self.front, self.goals, self.links = range(first, first), list[int](), 0

    def best_children(self, joining: range, moves_left: int, monitor: Monitor) -> Words:
        """Those of the front, and the starts that join it, best first."""
        scored, wanted, listed, worst = self.scored, self.wanted, 0, SCORES
        for parents in (self.front, joining):
            for start in parents[::_NODES_AT_ONCE]:
                monitor.check()
                stop = min(start + _NODES_AT_ONCE, parents.stop)
                listed += self._score.on(scored[listed:])(start, stop, worst, moves_left)
                if listed > (2 * wanted if stop < parents.stop else wanted):
                    scored[:listed].partition(wanted)
                    listed, worst = wanted, int(scored[wanted] >> CHILD_BITS)
        return np.sort(scored[:listed])

    def keep(self, children: Words, length: int) -> None:
        first = self.front.stop
        stop = self._keep.on(children)(self.links, first, first + self.width, length)
        self.front, self.links = range(first, stop), self.links + len(children)
        self.goals += (first + np.flatnonzero(self.is_goal[first:stop])).tolist()

    def trace(self, ways: Words, found: int, length: int, monitor: Monitor) -> int:
        trace, patience = self._trace.on(ways), min(_STEPS_PER_NODE * self.width, _STEPS_AT_ONCE)
        for goal in self.goals:
            monitor.check()
            found = trace(found, goal, self.sieve_word, length, patience)
        return found
