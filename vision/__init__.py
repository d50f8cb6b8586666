"""From the bytes of a photo to the sets of tiles lying in it. Knows no rule of the game."""

from vision._layout import Advice, Doubt, Layout, SeenSet, SeenTile

__all__ = ["Advice", "Doubt", "Layout", "SeenSet", "SeenTile"]
