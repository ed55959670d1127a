"""Any permutation puzzle: its definition, its states and its group."""
