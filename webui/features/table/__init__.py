"""Checks one table, from a photo or laid out on screen."""
