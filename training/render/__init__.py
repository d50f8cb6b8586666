"""Draws photos of tables that never existed, with their right answers."""
