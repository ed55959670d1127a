"""The Pyraminx: a tetrahedron with two cuts below each vertex.

In the WCA's notation a capital turns two layers at a vertex, and a small letter only the tip.
"""

from untwist.core.cut_surface import CutSurface
from untwist.core.puzzle import Puzzle, ScrambleRules
from untwist.geometry.cutting import Turn
from untwist.geometry.platonic import TETRAHEDRON
from untwist.geometry.space import weighted_sum

#: Each vertex is three units from the middle, opposite a face.
_BACK, _LEFT, _RIGHT, _TOP = (weighted_sum([-3], [face.normal]) for face in TETRAHEDRON.faces)
_VERTICES = {"U": ("top", _TOP), "L": ("left", _LEFT), "R": ("right", _RIGHT), "B": ("back", _BACK)}

SURFACE = CutSurface(
    "pyraminx",
    TETRAHEDRON,
    turns={
        spelling(name): Turn(words.format(where), vertex, order=3, depth=depth)
        for spelling, words, depth in (
            (str.upper, "the two layers at the {} corner", 1 / 3),
            (str.lower, "only the {} tip", 5 / 3),
        )
        for name, (where, vertex) in _VERTICES.items()
    },
    pieces={
        "EDGES": "L-F R-F R-L D-F D-L D-R",
        "CORNERS": "R-L-F D-F-L D-R-F D-L-R",
        "TIPS": "R-L-F D-F-L D-R-F D-L-R",
    },
    holding="Stand it on a table with one face toward you, so that the corner without {D} is on "
    "top and the corner without {F} is at the back.",
    eye=(1, 0.45, 0.9),
)
PUZZLE = Puzzle(SURFACE, ScrambleRules(fewest_moves=6, length=11, tips="ulrb"))
