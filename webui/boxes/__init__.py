"""Learns a family's own tiles, and keeps each box under a name."""
