"""Cubes of any size. They have faster code of their own for every job, which is in `cube`."""

from functools import cache

from untwist.core.puzzle import Puzzle, ScrambleRules
from untwist.cube.surface import cube_surface

_RULES = {2: ScrambleRules(fewest_moves=4, length=11), 3: ScrambleRules(2), 4: ScrambleRules(2)}


@cache
def cube_puzzle(size: int) -> Puzzle:
    return Puzzle(cube_surface(size), _RULES.get(size, ScrambleRules()))
