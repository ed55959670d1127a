"""The cube lab and PenPuzzle, which users import as `untwist.lab` and `untwist.pen`."""
