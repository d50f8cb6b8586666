"""A table under a live camera."""
