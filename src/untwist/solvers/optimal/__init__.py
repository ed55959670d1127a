"""Provably shortest solutions: Korf's IDA* over one large pruning table, as in Rokicki's nxopt.

The table holds the distance to a subgroup that contains U and D and has 16 symmetries, in two bits
an entry. Each node is probed in six directions: three axes, for the cube and for its inverse.

Where a probe gives exactly the moves that are left, a solution cannot end with a turn on that axis,
since the subgroup would have been reached a move earlier. The last move of the inverse's solution
is the first of the cube's, so each side's probes bar axes on the other side, and the search goes on
from whichever side has fewer moves to try.

Read `records` for the table's layout, `tables` for its coordinates and `breadth_first` for how it
is filled. `kernel` is the depth-first search, and `ida` runs one iteration of it. `search` deepens,
with two-phase giving upper bounds, and `runs` leaves it a part of each iteration too. `squares` and
`handover` take the cubes that the table cannot prune, and `solver` is the method.
"""
