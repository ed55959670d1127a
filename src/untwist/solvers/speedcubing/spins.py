"""The same turns, for a cube that has first been spun about its upright axis."""

from __future__ import annotations

from untwist.core.move_set import Moves
from untwist.solvers.speedcubing.hand_cost import hand_cost
from untwist.solvers.speedcubing.hand_moves import CARRIES, SPINS, played, undone


def _renamed_by(spin: Moves) -> list[int]:
    turning = played(spin)
    return [CARRIES.index(undone(turning).translate(each).translate(turning)) for each in CARRIES]


_RENAMED = {spin: _renamed_by(spin) for spin in SPINS}


def from_the_easiest_side(moves: Moves) -> tuple[int, ...]:
    """With the spin that makes them easiest. Before a solve starts, a spin costs nothing."""
    ways = {spin: tuple(names[move] for move in moves) for spin, names in _RENAMED.items()}
    spin = min(ways, key=lambda spin: hand_cost(ways[spin]))
    return spin + ways[spin]
