"""The rules of the game. Pure: no I/O, no pixels, no sentences."""

from engine._tiles import JOKER, Ink, Tile

__all__ = ["JOKER", "Ink", "Tile"]
