"""Renders tables and trains the networks. Not part of the wheel."""
