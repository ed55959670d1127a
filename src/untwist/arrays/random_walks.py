"""Random walks, in the moves that a solver uses on each size of cube."""

from __future__ import annotations

from typing import SupportsIndex

import numpy as np

from untwist.arrays.move_numbers import number_of
from untwist.arrays.rows import Rows, States
from untwist.arrays.turning_rows import turner
from untwist.cube.definition import cube_definition
from untwist.errors import InputError
from untwist.notation.cubes import cube_notation
from untwist.notation.moves import Move

_DEEPEST = 10_000


def walk(states: States, depth: int, entropy: int, threads: SupportsIndex | None) -> None:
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
