"""The searches, and the one driver that runs them on threads."""
