"""Hands a length over to another search, where the tables are seen to prune too little.

They measure the way to a subgroup on each axis. A cube that is a turn or two from all three, such
as an N perm, looks nearly solved to them, and takes ten thousand times the usual work. A search
that meets in the middle takes the same work for every cube.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol

from untwist.core.move_set import Moves
from untwist.search.tracker import Tracker

OfLength = Callable[[int], Iterator[Moves]]

#: Each further move takes about this many times the nodes.
_GROWTH = 10
#: Fewer nodes than this take less time than another search needs to get ready.
_WORTH_HANDING_OVER = 2e7
#: What one of the rival's nodes costs, in our own.
_RIVAL_NODE = 3
#: The worst cubes take a tenth of a second at this length, and a second at the next.
_SAMPLE_LENGTH = 9


class Rival(Protocol):
    def effort(self, length: int) -> float: ...

    def solutions(self, length: int) -> Iterator[Moves]: ...


class Handover:
    """The work of the last length that `own` searched foretells that of the next."""

    def __init__(self, own: OfLength, rival: Rival, tracker: Tracker) -> None:
        self._own, self._rival, self._tracker = own, rival, tracker
        self._length = self._nodes = 0

    def solutions(self, length: int) -> Iterator[Moves]:
        if not self._nodes and self._length < _SAMPLE_LENGTH < length - 1:
            deque(self._measured(_SAMPLE_LENGTH), maxlen=0)
        expected = self._nodes * _GROWTH ** (length - self._length)
        if expected > _WORTH_HANDING_OVER and expected > _RIVAL_NODE * self._rival.effort(length):
            yield from self._rival.solutions(length)
        else:
            yield from self._measured(length)

    def _measured(self, length: int) -> Iterator[Moves]:
        before = self._tracker.nodes
        yield from self._own(length)
        self._length, self._nodes = length, self._tracker.nodes - before
