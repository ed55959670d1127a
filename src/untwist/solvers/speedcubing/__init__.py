"""CFOP and Roux, in the moves that hands make: wide turns, slices and rotations as well as faces.

The tables here are made in a moment, so none is stored and nothing is compiled.
"""
