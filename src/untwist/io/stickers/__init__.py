"""A cube as stickers or pieces: its symbols, their layout, and what is wrong with it."""
