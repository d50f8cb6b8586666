"""Lessons, and what each child has learned from them."""
