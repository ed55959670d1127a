"""The built-in puzzles, a module for each family. `notation.catalogue` lists them."""
