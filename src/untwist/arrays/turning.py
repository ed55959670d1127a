"""Making moves on rows of stickers, and seeing which rows are solved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Annotated, Any, SupportsIndex, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from untwist.arrays.move_numbers import (
    AMBIGUOUS,
    AMBIGUOUS_UP_TO,
    layers_of,
    move_count,
    move_numbered,
    number_of,
)
from untwist.arrays.rows import Bounds, Rows, States, integers
from untwist.arrays.texts import numbered
from untwist.cube.geometry import layer_places, permutation_of
from untwist.engine.kernels import Array, inline, kernel, reads, unsigned, writes
from untwist.engine.monitor import Monitor
from untwist.engine.vectors import (
    NO_PICK,
    WIDTH,
    Vector,
    filled,
    half_at,
    load_at,
    picked_into,
    store_at,
)
from untwist.errors import InputError
from untwist.notation.alg import Alg, moves_for
from untwist.notation.cubes import FACE_TURNS, FACES, cube_notation
from untwist.notation.moves import Move
from untwist.search.bulk import NOTHING

#: Given states and a row of move numbers for each, it writes the results into a third array.
Turner = Callable[[States, NDArray[np.int32], States], object]

# Up to here a whole cube is shuffled in two vector registers. A larger one moves only the layers.
_LARGEST_SHUFFLED = 3
_SPAN, _HALF = 2 * WIDTH, WIDTH // 2
_TURNS, _FACES = len(FACE_TURNS), len(FACES)


@inline
def _gathered(stickers: Array, at: int, picks: Array) -> Vector:
    """Thirty-two stickers of a row after a move, picked from each sixteen of the row before it."""
    result = filled(0)
    for part in range(_SPAN // _HALF):
        half = half_at(stickers, at + _HALF * part)
        result = picked_into(result, half, load_at(picks, WIDTH * part))
    return result


@inline
def _shuffle(source: Array, target: Array, at: int, picks: Array) -> None:
    first, second = _gathered(source, at, picks[0]), _gathered(source, at, picks[1])
    store_at(target, at, first)
    store_at(target, at + WIDTH, second)


@kernel
def shuffle_rows(
    picks: Annotated[Array, reads(np.uint8, 3)],
    moves: Annotated[Array, reads(np.int32, 2)],
    states: Annotated[Array, reads(np.uint8)],
    results: Annotated[Array, writes(np.uint8)],
    width: int,
) -> int:
    """Vectors overrun a row's end, but only into results that are yet to be written."""
    for row in range(len(moves)):
        _shuffle(states, results, row * width, picks[unsigned(moves[row, 0] - NOTHING)])
        for step in range(1, moves.shape[1]):
            _shuffle(results, results, row * width, picks[unsigned(moves[row, step] - NOTHING)])
    return 0


@kernel
def turn_layers(
    places: Annotated[Array, reads(np.uint16, 3)],
    spans: Annotated[Array, reads(np.int64, 2)],
    moves: Annotated[Array, reads(np.int32, 2)],
    states: Annotated[Array, writes(np.uint8, 2)],
    held: Annotated[Array, writes(np.uint8)],
) -> int:
    for row in range(len(moves)):
        state = states[row]
        for step in range(moves.shape[1]):
            move = moves[row, step]
            if move != NOTHING:
                start, stop = spans[move // _TURNS, 0], spans[move // _TURNS, 1]
                sources = places[move % _TURNS // 3, 0, start:stop]
                targets = places[move % _TURNS // 3, 1 + move % 3, start:stop]
                for index in range(len(sources)):
                    held[index] = state[sources[index]]
                for index in range(len(targets)):
                    state[targets[index]] = held[index]
    return 0


@kernel
def see_solved(
    faces: Annotated[Array, reads(np.uint8, 3)], are_solved: Annotated[Array, writes(np.bool_)]
) -> int:
    for row in range(len(faces)):
        shown = 0
        for face in range(_FACES):
            stickers, differences = faces[row, face], 0
            for place in range(len(stickers)):
                differences |= stickers[place] ^ stickers[0]
            if differences:
                break
            shown |= 1 << stickers[0]
        are_solved[row] = shown == (1 << _FACES) - 1
    return 0


def _shuffled(picks: States, states: States, moves: NDArray[np.int32], into: States) -> None:
    """The last rows have nothing to overrun into, so they are done in copies with room to spare."""
    shuffle, width = shuffle_rows.load(Monitor()).on(picks), states.shape[1]
    safe = max(0, len(states) - _SPAN // width)
    shuffle.on(moves[:safe], states.ravel(), into.ravel())(width)
    last, results = np.zeros((2, 3 * _SPAN), np.uint8)
    last[: states[safe:].size] = states[safe:].ravel()
    shuffle.on(moves[safe:], last, results)(width)
    into[safe:] = results[: states[safe:].size].reshape(-1, width)


def _shuffler(size: int, sequences: Iterable[Sequence[Move]]) -> Turner:
    """Each sequence becomes one move, numbered from 0."""
    sources = np.array([list(permutation_of(moves, size)) for moves in ((), *sequences)])
    sources = np.pad(sources, ((0, 0), (0, _SPAN - sources.shape[1]))).reshape(-1, 2, 1, WIDTH)
    is_own = sources // _HALF == np.arange(_SPAN // _HALF)[:, None]
    picks = np.where(is_own, sources % _HALF, NO_PICK).astype(np.uint8)
    return partial(_shuffled, picks.reshape(len(picks), 2, -1))


@lru_cache(maxsize=8)
def turner(size: int) -> Turner:
    if size <= _LARGEST_SHUFFLED:
        return _shuffler(size, ([move_numbered(number)] for number in range(move_count(size))))
    places = np.array([layer_places(size, side)[0] for side in FACES], np.uint16)
    layers = np.array([layers_of(block) for block in range(move_count(size) // _TURNS)])
    spans = np.array(layer_places(size, FACES[0])[1], np.int64)[layers - (1, 0)]

    def turn(states: States, moves: NDArray[np.int32], into: States) -> None:
        into[:] = states
        turn_layers.load(Monitor()).on(places, spans, moves, into, np.empty_like(into[0]))()

    return turn


def apply(
    states: ArrayLike,
    moves: str | Move | Alg | Sequence[str | Alg] | ArrayLike,
    *,
    threads: SupportsIndex | None = None,
) -> States:
    """New states, after the moves. The states need not be real cubes.

    Text or an Alg is played on every state, and a list has one of those for each state. An integer
    array has a move, or a row of moves, for each state: numbers in MOVES, or -1 for none.
    """
    rows = Rows(states, threads)
    results = np.empty((rows.count, rows.width), np.uint8)
    if isinstance(moves, str | Move | Alg):
        _play_on_all(rows, moves_for(moves, cube_notation(rows.size)), results)
    elif _are_texts(moves):
        _play_on_each(rows, numbered(moves, rows.size), results)
    else:
        _play_on_each(rows, integers(moves, "moves"), results)
    return results


def _are_texts(moves: Any) -> TypeGuard[Sequence[str | Alg]]:
    is_listed = isinstance(moves, list | tuple) or getattr(moves, "ndim", 0) == 1
    return is_listed and len(moves) > 0 and all(isinstance(each, str | Alg) for each in moves)


def _play_on_all(rows: Rows, moves: Sequence[Move], results: States) -> None:
    if rows.size <= _LARGEST_SHUFFLED:
        turn = _shuffler(rows.size, [moves])
        rows.each_slice(
            lambda a, b: turn(rows.take(a, b), np.zeros((b - a, 1), "i4"), results[a:b])
        )
    else:
        sources = np.array(list(permutation_of(moves, rows.size)))
        rows.each_slice(lambda a, b: rows.take(a, b).take(sources, 1, results[a:b], "clip").shape)


def _play_on_each(rows: Rows, numbers: NDArray[np.integer], results: States) -> None:
    if numbers.ndim > 2 or (numbers.ndim and len(numbers) != rows.count):
        raise InputError(
            f"there are {rows.count} states, so the moves must have the shape ({rows.count},) "
            f"or ({rows.count}, n), not {numbers.shape}"
        )
    if numbers.ndim < 2 or not numbers.shape[1]:
        column = numbers[..., None] if numbers.ndim < 2 else np.array(NOTHING)
        numbers = np.broadcast_to(column, (rows.count, 1))
    bounds, turn = _move_bounds(rows.size), turner(rows.size)

    def work(start: int, stop: int) -> None:
        some = np.ascontiguousarray(bounds.checked(numbers, start, stop, "moves"), np.int32)
        turn(rows.take(start, stop), some, results[start:stop])

    rows.each_slice(work, effort=1 + numbers.shape[1] // 16)


def _move_bounds(size: int) -> Bounds:
    most = move_count(size) - 1
    rule = f"this cube's moves are numbered from 0 to {most}, or -1"
    if size > AMBIGUOUS_UP_TO:
        return Bounds(NOTHING, most, rule)
    wide = number_of(Move("Uw"), cube_notation(size))
    rule += f". {AMBIGUOUS} could be padding or Uw: pad with -1, and give Uw as {wide}"
    return Bounds(NOTHING, most, rule, AMBIGUOUS)


def is_solved(states: ArrayLike, *, threads: SupportsIndex | None = None) -> NDArray[np.bool_]:
    """For each state: whether each face shows one number of its own, however the cube is held."""
    rows = Rows(states, threads)
    results, see = np.empty(rows.count, np.bool_), see_solved.load(Monitor())
    rows.each_slice(lambda a, b: see.on(rows.take(a, b).reshape(b - a, _FACES, -1), results[a:b])())
    return results
