"""The beginner's method: rules that a person can follow by looking, and the words for them."""
