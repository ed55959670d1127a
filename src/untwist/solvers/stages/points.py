"""A puzzle as the stages see it. A state is, for each point, the place where its sticker now is."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from untwist.core.definition import Labels
from untwist.core.move_set import MoveSet
from untwist.geometry.permutations import cycles
from untwist.search.general.space import leaders_of

#: A row for each state, move or word.
Places = NDArray[np.uint16]
#: For each point, the lowest point of its class.
Partition = NDArray[np.intp]


def partition_by(keys: NDArray[Any]) -> Partition:
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[numbers]


def are_split(classes: Partition, finer: Partition) -> NDArray[np.bool_]:
    """For each point: whether the finer partition divides its class."""
    return np.isin(classes, classes[classes != finer])


def orbits_within(moves: Places, colours: Partition) -> Partition:
    """The finest partition that the moves keep, and that parts no points of one colour."""
    order = np.argsort(colours, kind="stable")
    round_a_colour = colours.copy()
    is_linked = colours[order[1:]] == colours[order[:-1]]
    round_a_colour[order[:-1][is_linked]] = order[1:][is_linked]
    return leaders_of(np.vstack([moves, round_a_colour]))


class Points:
    """The puzzle's points, and then two for each parity, which every odd move exchanges.

    So a parity is settled like any piece, while there are still single moves that change it.
    """

    def __init__(self, move_set: MoveSet, goal: Labels) -> None:
        orbits, moves = move_set.definition.orbits, move_set.permutations.argsort()
        sizes = [orbit.orientations for orbit in orbits for _ in range(orbit.size)]
        self._slots = slots = np.arange(len(sizes)).repeat(sizes)
        self._firsts = np.cumsum(sizes) - sizes
        self._orbits = leaders_of(moves)
        self._goal = self._keys(goal)
        self._rings = [
            ring for ring in self._of_unlike_pieces(moves) if self._odd(moves, ring).any()
        ]
        extra = np.arange(2 * len(self._rings))
        #: Where each move takes each point.
        self.moves = self._with_parities(moves)
        #: Points of one colour are alike in the goal.
        self.colours = np.append(partition_by(self._goal), len(goal) + extra)
        #: For each point: the number of its slot, and how many points that slot has.
        self.slots = np.append(slots, len(sizes) + extra // 2)
        self.orientations = np.bincount(self.slots)[self.slots]

    def __len__(self) -> int:
        return len(self.colours)

    def places_of(self, labels: Labels) -> Places | None:
        """Stickers that are alike are given homes in any order. None if some have no home."""
        keys = self._keys(labels)
        if (np.sort(keys) != np.sort(self._goal)).any():
            return None
        places = np.empty(len(keys), np.intp)
        places[self._goal.argsort(kind="stable")] = keys.argsort(kind="stable")
        return self.of_element(places)

    def of_element(self, element: NDArray[Any]) -> Places:
        """From the permutation that turns a state into the goal."""
        places: Places = self._with_parities(element[None])[0]
        return places

    def _keys(self, labels: Labels) -> Labels:
        keys: Labels = labels * len(labels) + self._orbits
        return keys

    def _of_unlike_pieces(self, moves: NDArray[Any]) -> list[NDArray[np.intp]]:
        """The orbits of slots in which all the pieces can be told apart."""
        leaders = leaders_of(self._slots[moves[:, self._firsts]])
        pieces = np.minimum.reduceat(self._goal, self._firsts)
        rings = (np.flatnonzero(leaders == leader) for leader in np.unique(leaders))
        return [ring for ring in rings if len(set(pieces[ring])) == len(ring) > 2]

    def _odd(self, places: NDArray[Any], ring: NDArray[np.intp]) -> NDArray[np.intp]:
        own = ring.searchsorted(self._slots[places[:, self._firsts[ring]]]).tolist()
        return np.array([(len(ring) - len(cycles(each))) % 2 for each in own])

    def _with_parities(self, places: NDArray[Any]) -> Places:
        columns = [places]
        for number, ring in enumerate(self._rings):
            first = places.shape[1] + 2 * number
            columns.append(first + (self._odd(places, ring)[:, None] ^ np.arange(2)))
        return np.hstack(columns).astype(np.uint16)
