"""What the 3x3x3's searches share, in the terms of Kociemba's pages.

A cube on the *cubie level* is a permutation and an orientation of its pieces. A *coordinate* is a
number for part of that, such as the edges' flips, and a *move table* says how moves change it. A
*pruning table* holds the distance to a goal for each value, which bounds the length of a solution.

Read `face_turns` and `coordinates` first, then `symmetry`. `cubie` is the cubie level inside a
kernel, and `extended_pruning` makes pruning tables whose entries list the moves worth making.
`table_search` solves a few pieces from a small table, and `positions` follows single stickers.
"""
