"""PenPuzzle: a cylinder of coloured plates whose levels rotate and whose plates slide."""

from untwist.classics.pen_puzzle import PenPuzzle, PenSolution, PenStep

__all__ = ["PenPuzzle", "PenSolution", "PenStep"]
