"""Tells by where the tiles lie whether a camera still looks from the same place."""

import math
from statistics import fmean, median

from vision import Layout
from webui.storage.games.log import TableMap

#: Tile widths within which a tile lies where one lay before.
SAME_PLACE = 0.3
#: The tiles, and their share of all, that must do so. In a dense pile a few always do, by chance.
FEWEST, SHARE = 3, 0.6


def map_of(layout: Layout, size: tuple[int, int]) -> TableMap | None:
    """Of the face-up tiles and the pile. None if there are too few to know a view by."""
    faces = (seen.outline for row in layout.sets for seen in row.tiles)
    outlines = [one for one in (*faces, *layout.backs) if one]
    if len(outlines) < FEWEST:
        return None
    middles = ((fmean(x for x, _ in one), fmean(y for _, y in one)) for one in outlines)
    tile = median(math.dist(one[0], one[1]) for one in outlines)
    return TableMap(size, round(tile), tuple((round(x), round(y)) for x, y in middles))


def is_same_view(before: TableMap, now: TableMap) -> bool:
    stayed = sum(
        any(math.dist(old, new) < SAME_PLACE * before.tile for new in now.places)
        for old in before.places
    )
    return before.size == now.size and stayed >= max(FEWEST, SHARE * len(before.places))
