"""Many cubes at once, in NumPy.

A *state* is a row of a cube's stickers in URFDLB order, each the number of its face: 0 for U to 5
for B. The row's length gives the cube's size.
"""

from untwist.arrays.move_numbers import MOVES
from untwist.arrays.random_states import random
from untwist.arrays.solving import distances, solve
from untwist.arrays.turning import apply, is_solved

__all__ = ["MOVES", "apply", "distances", "is_solved", "random", "solve"]
