"""The ways to solve a task: a module for each, and the registry that chooses among them."""
