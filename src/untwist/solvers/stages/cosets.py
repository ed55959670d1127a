"""Listing and numbering what one stage tells apart.

A stage *tracks* the points of some classes. Two states are in one coset if each class is on the
same set of places, so a coset's key is a sum with a term for each tracked point. A perfect hash,
as in Pibiri and Trani's PTHash, then numbers the keys with few gaps and without storing them.
"""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from untwist.engine.kernels import Array, inline, kernel, reads, signed, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.limits import MAX_PUZZLE_POINTS
from untwist.search.bloom import word_of
from untwist.search.general.space import are_among
from untwist.solvers.stages.points import Places

Keys = NDArray[np.int64]

#: A random number for each place, and for each class. NumPy never changes this generator's output.
SALTS, _CLASS_SALTS = np.random.RandomState(0).randint(
    1 << 32, size=(2, 2 * MAX_PUZZLE_POINTS), dtype=np.uint32
)
_A, _B, _C = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F
_KEYS_IN_A_BUCKET, _LOAD, _PILOTS = 3, 0.9, 1 << 16
_AT_ONCE = 1 << 16


@inline
def term(salt: Any, class_salt: Any) -> Any:
    """It is not linear in the place's salt, so that one class alone fills all 64 bits."""
    return signed(salt) * (signed(salt) ^ signed(class_salt))


@inline
def _bucket(key: Any, buckets: int) -> Any:
    return word_of(key * _A, buckets)


@inline
def _piloted(key: Any, pilot: Any, size: int) -> Any:
    return word_of((key ^ (signed(pilot) * _C)) * _B, size)


@inline
def number_of(key: int, pilots: Array, size: int) -> int:
    return unsigned(_piloted(key, pilots[unsigned(_bucket(key, len(pilots)))], size))


class Tracked(NamedTuple):
    """Some points, each with the salt of its class."""

    homes: Places
    salts: NDArray[np.uint32]

    @staticmethod
    def of(homes: NDArray[Any], classes: NDArray[Any]) -> Tracked:
        return Tracked(homes.astype(np.uint16), _CLASS_SALTS[classes])

    def plus(self, other: Tracked) -> Tracked:
        return Tracked(np.append(self.homes, other.homes), np.append(self.salts, other.salts))

    def keys(self, places: Places) -> Keys:
        """`places` has a column for each tracked point."""
        keys = np.zeros(len(places), np.int64)
        for column, salt in zip(places.T, self.salts, strict=True):
            keys += term(SALTS, salt)[column]
        return keys


NOTHING = Tracked.of(np.arange(0), np.arange(0))


def numbers_of(keys: Keys, pilots: NDArray[np.uint16], size: int) -> Keys:
    numbers: Keys = _piloted(keys, pilots[_bucket(keys, len(pilots))], size)
    return numbers


@kernel
def list_cosets(
    generators: Annotated[Array, reads(np.uint16, 2)],
    salts: Annotated[Array, reads(np.uint32)],
    class_salts: Annotated[Array, reads(np.uint32)],
    cosets: Annotated[Array, writes(np.uint16, 2)],
    keys: Annotated[Array, writes(np.int64)],
    seen: Annotated[Array, writes(np.int32)],
    start: int,
    stop: int,
    count: int,
) -> int:
    """Add the neighbours of the cosets from `start` to `stop`, while there is room."""
    for row in range(start, stop):
        for generator in range(len(generators)):
            if count == len(cosets):
                return count
            key = 0
            for column in range(len(class_salts)):
                cosets[count, column] = generators[generator, cosets[row, column]]
                key += term(salts[cosets[count, column]], class_salts[column])
            at = _bucket(key, len(seen))
            while seen[at] and keys[seen[at] - 1] != key:
                at = at + 1 if at + 1 < len(seen) else 0
            if not seen[at]:
                keys[count], seen[at] = key, count + 1
                count += 1
    return count


class Cosets(NamedTuple):
    tracked: Tracked
    pilots: NDArray[np.uint16]
    #: By number, with gaps: the places of the tracked points.
    places: Places
    #: Those in use, the goal's first.
    numbers: Keys


def all_cosets(tracked: Tracked, samples: Places, most: int, monitor: Monitor) -> Cosets | None:
    """None if there are too many.

    The samples are random elements of the stage's group. A few nearly always generate it.
    """
    wanted, generators = tracked.keys(samples[:, tracked.homes]), samples[:3]
    cosets, keys = np.empty((most, len(tracked.homes)), np.uint16), np.empty(most, np.int64)
    seen = np.zeros(2 * most, np.int32)
    cosets[0], keys[0] = tracked.homes, tracked.keys(tracked.homes[None])[0]
    seen[_bucket(keys[:1], len(seen))], count = 1, 1
    while True:
        listed, done = list_cosets.load(monitor).on(generators, SALTS, tracked.salts), 0
        while done < count < most:
            monitor.check()
            stop = min(count, done + _AT_ONCE)
            done, count = stop, listed.on(cosets, keys, seen)(done, stop, count)
        if count == most:
            return None
        missing = samples[~are_among(wanted, np.sort(keys[:count]))]
        if not len(missing):
            del seen
            return _numbered(tracked, cosets[:count], keys[:count], monitor)
        generators = np.vstack([generators, missing[:2]])


@kernel
def find_pilots(
    keys: Annotated[Array, reads(np.int64)],
    starts: Annotated[Array, reads(np.int64)],
    buckets: Annotated[Array, reads(np.int64)],
    pilots: Annotated[Array, writes(np.uint16)],
    taken: Annotated[Array, writes(np.bool_)],
) -> int:
    """For each of these buckets, the first pilot that sends all its keys to free numbers."""
    for index in range(len(buckets)):
        first, stop, pilot = starts[buckets[index]], starts[buckets[index] + 1], 0
        at = first
        while at < stop:
            number = unsigned(_piloted(keys[at], pilot, len(taken)))
            if taken[number]:
                for placed in range(first, at):
                    taken[unsigned(_piloted(keys[placed], pilot, len(taken)))] = False
                at, pilot = first, pilot + 1
                if pilot == _PILOTS:
                    return 0
            else:
                taken[number] = True
                at += 1
        pilots[buckets[index]] = pilot
    return 1


def _numbered(tracked: Tracked, cosets: Places, keys: Keys, monitor: Monitor) -> Cosets:
    """The fullest buckets choose their pilots first."""
    pilots = np.zeros(len(keys) // _KEYS_IN_A_BUCKET + 1, np.uint16)
    buckets, size = _bucket(keys, len(pilots)), int(len(keys) / _LOAD) + 16
    sizes = np.bincount(buckets, minlength=len(pilots))
    order = (-sizes).astype(np.int16).argsort(kind="stable")
    find = find_pilots.load(monitor).on(keys[buckets.argsort()], np.append(0, sizes.cumsum()))
    while not find.on(order, pilots, np.zeros(size, bool))():
        size += size // 8
    numbers, places = numbers_of(keys, pilots, size), np.zeros((size, cosets.shape[1]), np.uint16)
    places[numbers] = cosets
    return Cosets(tracked, pilots, places, numbers)
