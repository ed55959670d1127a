"""The cube lab's `Face` and `Rubik`."""

from untwist.classics.cube_lab import Face, Rubik

__all__ = ["Face", "Rubik"]
