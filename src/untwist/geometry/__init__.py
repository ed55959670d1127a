"""From a solid and its cuts to stickers, pieces, moves and rotations, in plain Python.

In space, x points right, y up and z to the front. A permutation lists sources: after it, place `i`
holds what was at `permutation[i]`. So doing `a` and then `b` is `[a[source] for source in b]`.
"""
