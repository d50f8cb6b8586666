"""What a reading of a photo consists of."""

from dataclasses import dataclass
from enum import StrEnum

from engine import Tile

Point = tuple[float, float]
Outline = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class SeenTile:
    """One tile in a photo."""

    tile: Tile
    sure: bool
    #: Four corners in pixels of the upright photo, clockwise from the tile's own top left.
    outline: Outline
    #: What else it could be, likeliest first.
    alternatives: tuple[Tile, ...] = ()
    #: The photo's edge runs through it.
    cut: bool = False


class Doubt(StrEnum):
    """Why it is unclear where a set ends."""

    GAP = "gap"  # a gap that could mean one set or two
    EDGE = "edge"  # it may go on beyond the photo's edge
    HIDDEN = "hidden"  # a hand, glare, or something that may be a tile, lies in or beside it


@dataclass(frozen=True, slots=True)
class SeenSet:
    """Tiles that lie side by side, from left to right as most of them face."""

    tiles: tuple[SeenTile, ...]
    doubt: Doubt | None = None

    @property
    def sure(self) -> bool:
        return self.doubt is None and all(tile.sure for tile in self.tiles)


class Advice(StrEnum):
    """What would make the next photo easier to read."""

    CLOSER = "closer"
    HIGHER = "higher"
    MORE_LIGHT = "more_light"
    NO_COLOUR = "no_colour"
    GLARE = "glare"  # a lamp's reflection hides a tile, or the place for one
    NEW_BOX = "new_box"  # many tiles show nothing known, so none is sure: learn the box


@dataclass(frozen=True, slots=True)
class Layout:
    """The sets in a photo, from top to bottom."""

    sets: tuple[SeenSet, ...]
    advice: tuple[Advice, ...] = ()
    #: A hand is over the table, so tiles may be hidden.
    covered: bool = False
    #: The outlines of face-down tiles. In a heap, only those on top are seen.
    backs: tuple[Outline, ...] = ()
    #: The camera shows a mirror image. Sets are given as they read on the table.
    mirrored: bool = False
