"""Hints that give away little. A rack is answered and forgotten, never stored."""
