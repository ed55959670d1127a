"""The built-in puzzles: a file for each, and a line for it in `notation.catalogue`.

Reading a puzzle's moves imports its file, so none of these may import NumPy or do any work.
"""
