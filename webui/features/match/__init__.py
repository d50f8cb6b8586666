"""The screen on which a child plays against the referee."""
