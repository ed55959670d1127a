"""Kociemba's two-phase algorithm.

Phase 1 orients every piece and gathers the middle layer's edges, which puts the cube in the
subgroup <U, D, R2, L2, F2, B2>. Phase 2 solves it within that subgroup. Trying ever longer first
phases finds ever shorter solutions, and in the end the shortest.

Each phase is an IDA* search. Phase 1 runs on coordinates, with move tables and a pruning table, and
looks up its last six moves. Phase 2 runs on the pieces themselves, and is pruned by Bloom filters.

Short first phases are the cheap ones, so the search multiplies them in two ways. It searches in six
*directions*: three axes, for the cube and for its inverse. And it tries *pre-moves*: if A solves
the cube scrambled after the moves P, then A followed by P solves the cube itself.

Read `search.cube3` first. Then `sym_coordinates`, `near_table`, `tails`, `filters` and `tables` for
what is stored, and `schedule` for the order of the work. `kernel` is the search's loop over
`phase1` and `phase2`, with its data in `records`. `search` runs it, `bulk` does so for arrays,
and `solver` is the method.
"""
