"""Provably shortest solutions, by iterative deepening over one large table.

The table holds the distance to a subgroup that contains U and D and has 16 symmetries. It is
probed in six views, as in Rokicki's nxopt: three axes, for the cube and for its inverse.

A view is *tight* when its distance equals the moves that are left. A solution cannot end with a
turn on a tight view's axis, since the subgroup would have been reached a move earlier. The last
move of the inverse's solution is the first of the cube's, so each side's tight views forbid moves
on the other side, and the search goes on from whichever side has fewer moves left.
"""
