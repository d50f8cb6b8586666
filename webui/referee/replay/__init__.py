"""Instant replay: the pictures that a live table keeps, and the clips cut from them."""
