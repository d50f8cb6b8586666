"""Tiles, their notation, and the verdicts on sets, tables and turns."""
