"""Shortest solutions and distance counts for any permutation puzzle.

A state is a string of bytes, one for each point that can change, and a move is a recipe of byte
shuffles. So the kernels are compiled once, and a puzzle is only data to them.

A state within two moves of the goal is answered with no set-up at all. A small puzzle gets a
complete table of distances (`complete`). Any other is searched by iterative deepening (`walk`),
against a *filter*: a Bloom filter of the states near the goal. The filter grows whenever that costs
less than the searching that it saves.
"""
