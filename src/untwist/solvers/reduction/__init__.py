"""Searches for cubes from the 4x4x4 up, which are *reduced* until they turn like a 3x3x3.

A *position* is the cube's stickers in URFDLB order, as bytes that number the faces from 0 to 5.
`layers` numbers the moves and plays them, and `borders` reads a position's edges and corners.

`sorting` solves the middle of the centres and `rectangles` the rest, `pairing` pairs the edges, and
`skeleton` solves the 3x3x3 that is left. A cube that is only a few moves from its goal needs none
of that: `nearby` finds those moves.

The `tabled_sizes` get far shorter solutions: `tabled` runs the stages in `four` and `five`.
"""
