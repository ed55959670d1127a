"""The first halves of short loops through a stage's goal."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.monitor import Monitor
from untwist.search.general.space import are_among
from untwist.solvers.stages.cosets import SALTS
from untwist.solvers.stages.points import Places, Points
from untwist.solvers.stages.table import Table

_FULL_LEVELS, _MOST_WORDS, _USUAL_PIECES = 6, 16, 60


class _Level(NamedTuple):
    """Sequences of one cost."""

    #: Each one's words, last first and counted from 1.
    words: NDArray[np.int16]
    places: Places


def ways_out(
    table: Table, points: Points, wanted: int, random: np.random.Generator, monitor: Monitor
) -> tuple[NDArray[np.int16], Places]:
    """Sequences that the table undoes in fewer moves, and where each takes the tracked points.

    They are listed breadth first, each effect once, with a sample of the levels that are too large.
    Those that make the shortest loops come first.
    """
    moved = np.flatnonzero((table.images != np.arange(len(points))).any(axis=0))
    pieces = moved[np.unique(points.slots[moved], return_index=True)[1]]
    homes, tracked = np.append(table.tracked.homes, pieces), len(table.tracked.homes)
    salts = SALTS[: len(pieces)] * 2.0**-4 // 1  # so that sums are exact
    room = wanted * _USUAL_PIECES // max(len(homes), _USUAL_PIECES)
    by_cost = {
        cost: np.flatnonzero(table.costs == cost) for cost in np.unique(table.costs).tolist()
    }
    levels = {0: _Level(np.zeros((1, _MOST_WORDS), np.int16), homes[None].astype(np.uint16))}
    seen, found, left = levels[0].places[:, tracked:] @ salts, [], room
    for total in count(1):
        if left <= 0 or total > max(levels) + max(by_cost):
            break
        pairs = [(levels[total - c], words) for c, words in by_cost.items() if total - c in levels]
        if not pairs:
            continue
        monitor.check()
        share = room / _FULL_LEVELS / sum(len(each.words) * len(words) for each, words in pairs)
        parts = [_extended(*pair, share, table, random) for pair in pairs]
        words, places = map(np.concatenate, zip(*parts, strict=True))
        left -= len(words)
        keys, new = np.unique(places[:, tracked:] @ salts, return_index=True)
        is_new = ~are_among(keys, seen)
        seen, new = np.sort(np.append(seen, keys[is_new]), kind="stable"), new[is_new]
        distances = table.distances_of(places[new, :tracked]).astype(np.int64)
        closing = new[distances < total]
        found.append(
            (words[closing], places[closing, :tracked], total + distances[distances < total])
        )
        if len(new := new[(distances > 0) & (words[new, -1] == 0)]):
            levels[total] = _Level(words[new], places[new])
    words, places, lengths = map(np.concatenate, zip(*found, strict=True))
    order = random.permutation(len(lengths))
    order = order[lengths[order].argsort(kind="stable")]
    return words[order, ::-1], places[order]


def _extended(
    level: _Level, words: NDArray[np.intp], share: float, table: Table, random: np.random.Generator
) -> _Level:
    """That share of its sequences with one of these words after them."""
    pairs = len(level.words) * len(words)
    chosen = np.arange(pairs) if share >= 1 else random.integers(pairs, size=int(pairs * share) + 1)
    rows, own = chosen // len(words), words[chosen % len(words)]
    places = table.images.take(level.places[rows] + (own * table.images.shape[1])[:, None])
    return _Level(np.column_stack([own + 1, level.words[rows, :-1]]).astype(np.int16), places)
