"""The 24 ways to hold a 3x3x3, each as the rotations that lead to it."""

from __future__ import annotations

from functools import cache

from untwist.cube.cube import Cube
from untwist.cube.goal_sides import SPINS, TILTS
from untwist.cube.turning import permutation_of
from untwist.notation.alg import Alg
from untwist.notation.cubes import FACES, THREE
from untwist.notation.moves import Move

#: Each puts another side down, beginning with the one that is there.
SIDES_DOWN = tuple(map(Alg, TILTS))
UPRIGHT_GRIPS = tuple(map(Alg, SPINS))
GRIPS = tuple(down + turn for down in SIDES_DOWN for turn in UPRIGHT_GRIPS)
#: Everything that can be turned, short of the whole cube.
LAYERS = (*FACES, "M", "E", "S", *(f"{face}w" for face in FACES))


def centres_of(cube: Cube) -> str:
    return str(cube.stickers[4::9])


def is_rotation(move: Move) -> bool:
    return not THREE.blocks(move.face)


def without_grip(moves: Alg, grip: Alg) -> Alg:
    """Turns that are meant to follow `grip`, written for the cube as it is held before it."""
    effects = (permutation_of([*grip, move, *grip.inverse()], 3) for move in moves)
    return Alg.of(map(_turns_by_effect().__getitem__, effects), THREE)


@cache
def _turns_by_effect() -> dict[object, Move]:
    turns = (Move(layer, amount) for layer in LAYERS for amount in (1, 2, -1))
    return {permutation_of([turn], 3): turn for turn in turns}
