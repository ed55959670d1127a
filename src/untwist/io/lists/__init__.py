"""Files that list many cubes."""
