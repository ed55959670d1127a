"""What `cfop` and `roux` share: their solver, and sheets of algorithms."""
