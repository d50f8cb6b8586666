"""A table over time: when it rests, and what covers it."""
