"""The files that define puzzles and their states."""
