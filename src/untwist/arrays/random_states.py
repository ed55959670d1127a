"""Random states of any size: uniform, or at the end of a random walk.

For a uniform one, each family of pieces is shuffled alone. The laws are few: the turns of corners,
and of middle edges, add up to whole turns, and those two families are both odd or both even.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from untwist.arrays.move_numbers import number_of
from untwist.arrays.rows import Rows, States, rows_at_once
from untwist.arrays.turning import turner
from untwist.core.puzzle import randomness
from untwist.cube.definition import cube_definition
from untwist.cube.pieces import slot_stickers
from untwist.cube.surface import cube_surface
from untwist.engine.cache import free_memory, in_words
from untwist.engine.kernels import Array, Record, inline, kernel, reads, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.engine.workers import in_slices, thread_count
from untwist.errors import InputError, whole_number
from untwist.notation.cubes import FACES, checked_size, cube_notation
from untwist.notation.moves import Move

_MOST_SLOTS, _DEEPEST = 24, 10_000
_FAMILY = np.dtype(
    [
        ("slots", "i8"),
        ("stickers", "i8"),  # on one piece
        ("ways", "i8"),  # that a piece can lie in its slot
        ("places", "u2", (_MOST_SLOTS, 3)),
        ("faces", "u1", (_MOST_SLOTS, 6)),  # twice over, so that a turn is an offset
    ],
    align=True,
)
_ANY_PARITY, _LOW_HALF = 2, (1 << 32) - 1


@inline
def _below(bound: int, noise: int) -> int:
    return ((noise & _LOW_HALF) * bound) >> 32


@inline
def _shuffle(family: Record, noise: Array, pieces: Array, parity: int) -> int:
    """Fisher and Yates's shuffle. Return whether it is odd."""
    is_odd = 0
    for slot in range(family.slots):
        other = unsigned(_below(slot + 1, noise[slot]))
        pieces[slot] = pieces[other]
        pieces[other] = slot
        is_odd ^= other != unsigned(slot)
    is_wrong = int(parity == 1 - is_odd)
    pieces[0], pieces[is_wrong] = pieces[is_wrong], pieces[0]
    return is_odd ^ is_wrong


@inline
def _paint(family: Record, noise: Array, pieces: Array, state: Array) -> None:
    total = 0
    for slot in range(family.slots):
        is_last = slot == family.slots - 1
        turn = -total % family.ways if is_last else _below(family.ways, noise[slot] >> 32)
        total += turn
        for sticker in range(family.stickers):
            state[family.places[slot, sticker]] = family.faces[
                pieces[slot], unsigned(sticker + turn)
            ]


@kernel
def scatter(
    all_families: Annotated[Array, reads(_FAMILY)],
    noise: Annotated[Array, reads(np.int64, 2)],
    states: Annotated[Array, writes(np.uint8, 2)],
    pieces: Annotated[Array, writes(np.uint8)],
) -> int:
    """`noise` has 64 random bits for each slot of each state."""
    for row in range(len(states)):
        used, parity = 0, _ANY_PARITY
        for number in range(len(all_families)):
            family = all_families[number]
            is_tied = family.ways > 1
            is_odd = _shuffle(family, noise[row, used:], pieces, parity if is_tied else _ANY_PARITY)
            parity = is_odd if is_tied else parity
            _paint(family, noise[row, used:], pieces, states[row])
            used += family.slots
    return 0


@lru_cache(maxsize=8)
def _families(size: int) -> NDArray[Any]:
    records, held = (
        np.zeros(len(cube_surface(size).piece_types), _FAMILY),
        slot_stickers("DLB", size),
    )
    for record, family in zip(records, cube_surface(size).piece_types, strict=True):
        places = np.array([slot for slot in family.slots if size % 2 or slot != held])
        slots, stickers = record["slots"], record["stickers"] = places.shape
        record["ways"] = family.orientations
        record["places"][:slots, :stickers] = places
        record["faces"][:slots, : 2 * stickers] = np.tile(places // size**2, 2)
    return records


def random(
    count: SupportsIndex,
    size: SupportsIndex = 3,
    seed: SupportsIndex | None = None,
    *,
    depth: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
) -> States:
    """Real cubes, each as likely as any other.

    An odd cube has its centres at home, and an even one its down-left-back corner. With a `depth`,
    each is instead a solved cube after that many random moves, of which no two merge. A seed gives
    the same states for any threads, and more of them begin with the same ones.
    """
    count, size = whole_number(count, "the count", least=0), checked_size(size)
    entropy, solved = randomness(seed).getrandbits(128), np.arange(len(FACES)).repeat(size**2)
    if count * len(solved) > (free := free_memory()):
        needed = in_words(count * len(solved))
        raise InputError(f"{count:,} states need {needed} of memory, and {in_words(free)} is free")
    states = np.empty((count, len(solved)), np.uint8)
    if depth is not None:
        states[:] = solved
        _walk(states, whole_number(depth, "the depth", least=0), entropy, threads)
        return states
    fill, slots = scatter.load(Monitor()).on(_families(size)), _families(size)["slots"].sum()

    def work(start: int, stop: int) -> None:
        noise = np.random.PCG64([entropy, start]).random_raw((stop - start, slots)).view(np.int64)
        states[start:stop] = solved.astype(np.uint8)
        fill.on(noise, states[start:stop], np.zeros(_MOST_SLOTS, np.uint8))()

    in_slices(work, count, rows_at_once(4 * len(solved)), thread_count(threads), lambda _: None)
    return states


def _walk(states: States, depth: int, entropy: int, threads: SupportsIndex | None) -> None:
    """A face turns again only after one on another axis, so that no two moves merge."""
    if depth > _DEEPEST:
        raise InputError(f"the depth is at most {_DEEPEST:,}, not {depth:,}")
    rows = Rows(states, threads)
    notation, turn = cube_notation(rows.size), turner(rows.size)
    faces = cube_definition(rows.size).usual_faces
    numbers = np.array([[number_of(Move(f, n), notation) for n in (1, 2, 3)] for f in faces], "i4")
    share_an_axis = np.array([[notation.axis(a) == notation.axis(b) for a in faces] for b in faces])

    def work(start: int, stop: int) -> None:
        noise = np.random.default_rng([entropy, start]).random((stop - start, depth))
        is_turned = np.zeros((stop - start, len(faces)), bool)
        moves = np.empty(noise.shape, np.int32)
        for step in range(depth):
            free = (~is_turned).cumsum(axis=1, dtype=np.int16)
            choice, amount = np.divmod((noise[:, step] * 3 * free[:, -1]).astype(np.int16), 3)
            face = (free > choice[:, None]).argmax(axis=1)
            is_turned &= share_an_axis[face]
            is_turned[np.arange(len(face)), face] = True
            moves[:, step] = numbers[face, amount]
        turn(states[start:stop].copy(), moves, states[start:stop])

    if depth:
        rows.each_slice(work, effort=1 + depth // 16)
