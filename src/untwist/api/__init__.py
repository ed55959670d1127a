"""The public functions, and their results as JSON and as files."""
