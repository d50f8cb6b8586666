"""A family's learned tiles."""
