"""Learns a family's own tiles, and takes their corrections."""
