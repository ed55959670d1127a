"""A beam search through one stage, which hands on the ends that suit the next stage best."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.engine.workers import in_slices
from untwist.search.beam import (
    REQUEST,
    Beam,
    SearchSpace,
    Shortlist,
    child_of,
    keep_children,
    parent_of,
    score_of,
    step_of,
)
from untwist.search.stages import Candidates
from untwist.search.tracker import Tracker
from untwist.solvers.stages.cosets import SALTS, number_of, term
from untwist.solvers.stages.points import Places
from untwist.solvers.stages.table import LONGEST_EXACT, UNKNOWN, Lookups, Table, write_numbers
from untwist.solvers.stages.words import APART, COMMUTE, Alphabet, Words, appended

# After its places, a node has its distance, the moves saved by cancelling, and its last moves.
_TAIL = 4
_DISTANCE, _SAVED, _TAIL_LENGTH, _FIELDS = -3 - _TAIL, -2 - _TAIL, -1 - _TAIL, 3 + _TAIL
#: It keeps scores positive.
_BIAS = 1000
_LONGEST_STAGE = 100
_TALLY = np.dtype([(name, np.int64) for name in ("count", "worst", "length")])
SLACK, QUANTILE, MARGIN = 8, 0.0002, 2


@inline
def _merged(merges: Array, node: Array, moves: Array, first: int, stop: int, room: Array) -> int:
    """Write a node's last moves and then these, and return how many that leaves."""
    end = signed(node[_TAIL_LENGTH])
    for place in range(_TAIL):
        room[place] = node[len(node) - _TAIL + place]
    for at in range(first, stop):
        end = appended(merges, room, 0, end, moves[at])
    return end


@inline
def _open_moves(merges: Array, partners: Array, node: Array) -> int:
    """The bits of the moves that could merge into the node's last ones."""
    tail, bits = node[len(node) - _TAIL :], 0
    for place in range(node[_TAIL_LENGTH]):
        is_open = True
        for later in range(place + 1, node[_TAIL_LENGTH]):
            is_open &= merges[tail[place], tail[later]] == COMMUTE
        bits |= partners[tail[place]] * is_open
    return bits


@kernel
def score_children(
    salted: Annotated[Array, reads(np.uint32, 2)],
    class_salts: Annotated[Array, reads(np.uint32)],
    pilots: Annotated[Array, reads(np.uint16)],
    distances: Annotated[Array, reads(np.uint16)],
    homes: Annotated[Array, reads(np.uint16)],
    images: Annotated[Array, reads(np.uint16, 2)],
    moves: Annotated[Array, reads(np.int16)],
    starts: Annotated[Array, reads(np.int64)],
    openings: Annotated[Array, reads(np.int64)],
    merges: Annotated[Array, reads(np.int16, 2)],
    partners: Annotated[Array, reads(np.int64)],
    salts: Annotated[Array, reads(np.uint32)],
    next_homes: Annotated[Array, reads(np.uint16)],
    next_salts: Annotated[Array, reads(np.uint32)],
    next_pilots: Annotated[Array, reads(np.uint16)],
    next_distances: Annotated[Array, reads(np.uint16)],
    room: Annotated[Array, writes(np.int64)],
    merging: Annotated[Array, writes(np.int16)],
    tallies: Annotated[Array, writes(_TALLY)],
    ends: Annotated[Array, writes(np.int64)],
    states: Annotated[Array, reads(np.uint16, 2)],
    requests: Annotated[Array, reads(REQUEST)],
    children: Annotated[Array, writes(np.int64)],
) -> int:
    """A child at the goal is an *end*, and scores its length plus its next stage's distance."""
    table, request, tally = Lookups(salted, class_salts, pilots, distances), requests[0], tallies[0]
    first, count = request.first_step, 0
    numbers, cost = room[: request.stop_step - first], starts[first + 1] - starts[first]
    # A child is of use if its distance, less the moves that it has saved, is at most this.
    most = min(request.left, request.worst - _BIAS - 1)
    may_save = 2 * (cost > 1)
    for parent in range(request.first, request.stop):
        node = states[parent]
        if max(0, node[_DISTANCE] - cost) - node[_SAVED] - may_save > max(
            most, min(0, request.left)
        ):
            continue
        write_numbers(table, node, homes, first, numbers)
        for index in range(len(numbers)):
            numbers[index] = distances[unsigned(numbers[index])]
        open_moves = _open_moves(merges, partners, node) * (cost > 1)
        reach = max(0, most + node[_SAVED])
        for index in range(len(numbers)):
            distance, word = numbers[index], unsigned(first + index)
            may_merge = (openings[word] & open_moves) != 0
            if distance > reach + 2 * may_merge:
                continue
            saved = signed(node[_SAVED])
            if may_merge:
                some = min(cost, _TAIL)
                end = _merged(merges, node, moves, starts[word], starts[word] + some, merging)
                saved += node[_TAIL_LENGTH] + some - end
            if distance:
                children[count] = child_of(parent, first + index, _BIAS + distance - saved)
                count += distance - saved <= most
                continue
            key = 0
            for column in range(len(next_homes)):
                key += term(salts[images[word, node[next_homes[column]]]], next_salts[column])
            ahead = next_distances[number_of(key, next_pilots, len(next_distances))]
            ends[tally.count] = child_of(parent, first + index, tally.length - saved + ahead)
            tally.count += tally.length - saved + ahead < tally.worst
    return count


@kernel
def make_children(
    images: Annotated[Array, reads(np.uint16, 2)],
    moves: Annotated[Array, reads(np.int16)],
    starts: Annotated[Array, reads(np.int64)],
    merges: Annotated[Array, reads(np.int16, 2)],
    weights: Annotated[Array, reads(np.uint32, 2)],
    merging: Annotated[Array, writes(np.int16)],
    states: Annotated[Array, reads(np.uint16, 2)],
    made: Annotated[Array, writes(np.uint16, 2)],
    keys: Annotated[Array, writes(np.int64)],
    children: Annotated[Array, reads(np.int64)],
) -> int:
    for index in range(len(children)):
        word, node, child = (
            step_of(children[index]),
            states[parent_of(children[index])],
            made[index],
        )
        image, key = images[word], 0
        for point in range(len(image)):
            child[point] = image[node[point]]
            key += term(weights[0, child[point]], weights[1, point])
        keys[index] = key ^ (key >> 32)
        end = _merged(merges, node, moves, starts[word], starts[word + 1], merging)
        saved = node[_SAVED] + node[_TAIL_LENGTH] + starts[word + 1] - starts[word] - end
        child[_SAVED], child[_TAIL_LENGTH] = saved, min(end, _TAIL)
        child[_DISTANCE] = max(0, score_of(children[index]) - _BIAS + saved)
        for place in range(_TAIL):
            child[len(child) - _TAIL + place] = merging[max(0, end - _TAIL) + place]
    return 0


class StageSearch:
    """For a stage that is not the last."""

    def __init__(self, table: Table, following: Table, alphabet: Alphabet, colours: Any) -> None:
        self.table, self.following, self.alphabet = table, following, alphabet
        lengths = table.words.lengths
        bounds = lengths.searchsorted(np.arange(1, 2 + min(lengths[-1], LONGEST_EXACT))).tolist()
        self.steps_by_length = tuple(map(range, bounds, bounds[1:]))
        bits = 1 << (np.arange(len(alphabet.merges)) % 63)
        do_merge = (alphabet.merges != APART) & (alphabet.merges != COMMUTE)
        groups = do_merge.argmax(axis=1)
        bits = 1 << (np.unique(groups, return_inverse=True)[1] % 63)
        self.partners = np.bitwise_or.reduce(do_merge * bits, axis=1)
        first = table.words.moves[table.words.starts[:-1]]
        second = table.words.moves[table.words.starts[:-1] + (lengths > 1)]
        self.openings = bits[first] | bits[second] * (alphabet.merges[first, second] == COMMUTE)
        self.weights = np.stack([SALTS[: len(colours)], SALTS[::-1][colours]])
        known = following.distances[following.distances != UNKNOWN]
        #: A distance in the next stage that few ends will better.
        self.lucky = int(np.bincount(known).cumsum().searchsorted(QUANTILE * len(known)))

    def load(self, monitor: Monitor) -> None:
        for each in (score_children, make_children, keep_children):
            each.load(monitor)

    def __call__(
        self, given: Candidates[Any], width: int, threads: int, tracker: Tracker
    ) -> Candidates[Any]:
        """Each thread takes its share of the candidates, and of the width."""
        monitor = tracker.monitor
        words, shares = Words.of_rows(given.moves), min(threads, len(given))

        def work(share: int, _: int) -> tuple[Any, Any, Any]:
            own = np.arange(share, len(given), shares)
            rows, paths, states = self._ends(
                given.states[own], words[own], -(-width // shares), tracker
            )
            return own[rows], paths, states

        found = in_slices(work, shares, 1, threads, lambda _: monitor.check())
        found.append(self._descents(given, width, monitor))
        library = Words.chained([words, self.table.words])
        parts = [
            self.alphabet.joined(
                library, [rows + 1, np.where(paths, paths + len(words), 0)], monitor
            )
            for rows, paths, _ in found
        ]
        moves, states = Words.chained(parts), np.vstack([each[2] for each in found])
        ahead = self.following.distances_of(states[:, self.following.tracked.homes]).astype(
            np.int64
        )
        order = (moves.lengths + ahead * self.following.unit).argsort(kind="stable")
        keys = term(self.weights[0][states[order]], self.weights[1]).sum(axis=1)
        kept = order[np.sort(np.unique(keys, return_index=True)[1])[:width]]
        parents = np.concatenate([each[0] for each in found])
        return Candidates(states[kept], moves[kept].rows(), parents[kept])

    def _descents(
        self, given: Candidates[Any], width: int, monitor: Monitor
    ) -> tuple[Any, Any, Any]:
        """The table's own way down. It needs no luck, and may use words too long for the beam."""
        distances = self.table.distances_of(given.states[:, self.table.tracked.homes])
        is_near = self._is_near(distances)
        rows = (
            np.flatnonzero((distances == 0) | (np.arange(len(given)) < 8))
            if is_near
            else np.arange(width) % len(given)
        )
        states = given.states[rows]
        return rows, self.table.descend(states, monitor), states

    def _is_near(self, distances: NDArray[Any]) -> bool:
        return self.table.unit == self.following.unit == 1 and distances.min() <= _LONGEST_STAGE

    def _ends(
        self, states: Places, words: Words, width: int, tracker: Tracker
    ) -> tuple[Any, Any, Any]:
        """Each one's start, its words counted from 1, and its state."""
        monitor = tracker.monitor
        distances = self.table.distances_of(states[:, self.table.tracked.homes])
        totals = words.lengths + distances
        rows = np.flatnonzero((totals <= totals.min() + 2 * SLACK) & (distances <= _LONGEST_STAGE))
        if not (len(rows) and self._is_near(distances) and self.steps_by_length[-1].stop):
            return rows[:0], np.zeros((0, 0), int), states[:0]
        rows = rows[words.lengths[rows].argsort(kind="stable")]
        words, lengths = words[rows], words.lengths[rows]
        tails = lengths.clip(max=_TAIL)
        last = (words.starts[1:] - tails)[:, None] + np.arange(_TAIL)
        fields = distances[rows], 0 * tails, tails, np.pad(words.moves, (0, _TAIL))[last]
        nodes = np.ascontiguousarray(np.column_stack([states[rows], *fields]), np.uint16)
        longest = int(np.median(totals[rows])) + SLACK
        beam = _StageBeam(self, nodes, lengths, width, longest, monitor)
        for _ in beam.levels(monitor):
            beam.ends.trim(is_last=True)
            beam.longest = min(beam.longest, beam.ends.worst - self.lucky)
            if tracker.seconds_left < 0:
                break
        ends: Any = beam.ends.emptied()
        starts, steps = beam.paths(ends)
        before = beam.states.take(parent_of(ends), axis=0)[:, :-_FIELDS]
        return rows[starts], steps + 1, self.table.images[steps[:, -1:], before]


class _StageBeam(Beam):
    def __init__(
        self,
        stage: StageSearch,
        starts: Places,
        lengths: Any,
        width: int,
        longest: int,
        monitor: Monitor,
    ) -> None:
        table, following, merges = stage.table, stage.following, stage.alphabet.merges
        self.ends, self._tally = Shortlist(width + width // 2), np.zeros(1, _TALLY)
        merging = np.zeros(2 * _TAIL + LONGEST_EXACT, np.int16)
        words = table.images, table.words.moves, table.words.starts
        score = score_children.load(monitor).on(*table.lookups, table.tracked.homes, *words)
        score = score.on(stage.openings, merges, stage.partners, SALTS, *following.tracked)
        score = score.on(
            following.pilots, following.distances, np.empty(len(table.words), np.int64)
        )
        score = score.on(merging, self._tally, self.ends.children)
        make = make_children.load(monitor).on(*words, merges, stage.weights, merging)
        super().__init__(
            SearchSpace(stage.steps_by_length, score, make), starts, lengths, width, longest
        )

    def score(self, shortlist: Shortlist, length: int) -> None:
        if length <= self.longest + MARGIN:
            self._tally[0] = self.ends.count, self.ends.worst, length
            super().score(shortlist, length)
            self.ends.count = int(self._tally["count"][0])
            self.ends.trim(is_last=False)
