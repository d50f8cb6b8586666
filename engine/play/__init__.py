"""Whole games: what happened in them, and whose move it was. Not part of the public API."""
