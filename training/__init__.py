"""Renders tables and trains the two networks. Not part of the wheel."""
