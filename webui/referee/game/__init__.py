"""Starts games, hears their turns and says how they stand."""
