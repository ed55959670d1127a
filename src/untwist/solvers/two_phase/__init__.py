"""Kociemba's two-phase search.

Phase 1 orients every piece and gathers the middle layer's edges, which puts the cube in the
subgroup <U, D, R2, L2, F2, B2>. Phase 2 solves it within that subgroup. Trying ever longer first
phases finds ever shorter solutions, and in the end the shortest.

Short first phases are the cheap ones, so the search multiplies them in two ways. It looks at six
*views*: three axes, for the cube and for its inverse. And it tries *pre-moves*: if A solves the
cube scrambled after the moves P, then A followed by P solves the cube itself.
"""
