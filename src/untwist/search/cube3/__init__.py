"""The 3x3x3's own searches, and the coordinates and symmetries that they share."""
