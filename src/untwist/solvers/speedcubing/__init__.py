"""CFOP and Roux, in the moves that hands make: wide turns, slices and rotations as well as faces.

A *layout* gives, for each of the 3x3x3's stickers, the place where it now is. A sequence of moves
has one too, the layout that it makes from a solved cube, and `bytes.translate` plays it on another.
The tables here are made in a moment, so none is stored and nothing is compiled.
"""
