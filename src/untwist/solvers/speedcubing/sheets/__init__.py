"""Reading a user's sheet of algorithms: its rows, and the cases that they name."""
