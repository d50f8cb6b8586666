"""Finds a child's rack in what a camera behind it sees. Nothing here keeps a tile."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

from engine import Tile, format_tiles
from vision import SeenSet
from webui.referee.settings.options import rules_of
from webui.referee.tables.readings import layout_of
from webui.schema.hints import RackSight, SeenRack
from webui.schema.tables import GivenTable

#: A row whose tiles look smaller than this share of the nearest lies beyond the rack.
_NEAR = 0.75
#: Tile widths that a child may leave between two rows of one rack.
_GAP = 4


def rack_in(sight: RackSight) -> SeenRack:
    """The nearest rows that are no set of the table. An unclear tile is left out, not guessed."""
    lying = [Counter(tiles) for tiles in sight.table]
    rows, aside = [], Counter(sight.aside)
    for row in layout_of(GivenTable(sets=sight.sets)).sets:
        if (tiles := Counter(seen.tile for seen in row.tiles)) in lying:
            lying.remove(tiles)
        elif tiles <= aside:
            aside -= tiles
        else:
            rows.append(row)
    seen = [one for row in _on_the_rack(rows) for one in row.tiles]
    free = Counter(rules_of(sight).box) - Counter(tile for tiles in sight.table for tile in tiles)
    rack: list[Tile] = []
    for one in seen:
        if one.sure and rack.count(one.tile) < free[one.tile]:
            rack.append(one.tile)
    if 2 * len(rack) < (sight.held or 0):  # more likely a corner of the table than the rack
        rack = []
    return SeenRack(rack=format_tiles(rack), whole=len(rack) >= max(len(seen), sight.held or 0, 1))


def _on_the_rack(rows: Sequence[SeenSet]) -> list[SeenSet]:
    # One large thing may be no tile at all, so a longer row sets the scale where there is one.
    width = max(map(_size, [row for row in rows if len(row.tiles) > 1] or rows), default=0)
    left = [at for at, row in enumerate(rows) if _size(row) >= _NEAR * width]
    left.sort(key=lambda at: len(rows[at].tiles))
    rack, left = left[-1:], left[:-1]
    for found in rack:  # which grows
        beside = {at for at in left if _apart(rows[at], rows[found]) <= _GAP * width}
        rack += beside
        left = [at for at in left if at not in beside]
    return [rows[at] for at in sorted(rack)]


def _apart(one: SeenSet, other: SeenSet) -> float:
    ones, others = ([tile.outline[0] for tile in row.tiles if tile.outline] for row in (one, other))
    return min((math.dist(a, b) for a in ones for b in others), default=0)


def _size(row: SeenSet) -> float:
    """The width of its tiles in pixels; 0 for tiles that were typed."""
    return median([math.dist(*one.outline[:2]) for one in row.tiles if one.outline] or [0])
