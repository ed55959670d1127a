"""Shortest solutions and distance counts for any permutation puzzle, as in Rokicki's twsearch.

A state is a string of bytes, one for each point that can change, and a move is a recipe of byte
shuffles. So the kernels are compiled once, and a puzzle is only data to them.

A state within two moves of the goal is answered with no set-up at all. A small puzzle gets a table
of every state's distance: God's algorithm. Any other is searched by IDA* over canonical sequences,
pruned by a Bloom filter of the states near the goal. The filter grows whenever that costs less than
the searching that it saves.

Read `space` and `shuffles` for states and moves, and `general_search` for the whole. `pruning`
chooses between the two kinds of table. `breadth_first` and `complete` make the first, which `bulk`
reads for arrays. `kernel` and `depth_first` are the search, and `solvability` tests the state by
the group of the moves, so that a search can end. `census` counts states by distance.
"""
