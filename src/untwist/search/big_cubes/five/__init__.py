"""The stages that reduce a 5x5x5."""
