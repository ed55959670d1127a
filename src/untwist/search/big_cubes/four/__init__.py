"""The stages that reduce a 4x4x4."""
