"""Lessons, hints and the smallest fix. Not part of the public API."""
