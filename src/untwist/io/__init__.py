"""What people type and save: cubes as stickers, pieces or moves, and files that list them."""
