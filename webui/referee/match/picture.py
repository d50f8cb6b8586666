"""The live picture of a match: which tiles are the computer's, and where its arrows point."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

from engine import Table
from engine.play.guiding import View
from engine.play.story import Step
from vision import Layout, SeenSet, SeenTile
from webui.referee.tables.racks import without_racks
from webui.schema.matches import Arrow
from webui.schema.tables import Point

#: The computer's hand lies in this share of the picture, from the top: room for two rows.
HAND_SHARE = 0.3
#: A tile's width as a share of the picture's, until one has been seen.
_USUAL_WIDTH = 1 / 16
#: Tile widths from the middle of one tile in a set to the next.
_PITCH = 1.15
#: Tile widths from a new set to the middle of any other tile, so that they are not read as one.
_ROOM = 2.2
#: Tiles that a new set is given room for.
_NEW_SET = 4


@dataclass(frozen=True)
class Picture:
    layout: Layout
    width: int
    height: int
    known: Table
    """What lay on the table, and so is nobody's rack however it lies now."""

    @cached_property
    def hand_rows(self) -> tuple[int, ...]:
        return tuple(i for i, row in enumerate(self.layout.sets) if self._is_in_hand(row))

    @cached_property
    def table_rows(self) -> tuple[int, ...]:
        """Of the layout's sets, without the child's rack or what may be no tile at all."""
        rows = {
            index: row
            for index, row in enumerate(self.layout.sets)
            if index not in self.hand_rows and (len(row.tiles) > 1 or row.tiles[0].sure)
        }
        size = (self.width, self.height)
        shown, _ = without_racks(Layout(tuple(rows.values())), size, table=self.known)
        return tuple(index for index, row in rows.items() if row in shown.sets)

    @property
    def view(self) -> View:
        rows = [self.layout.sets[index] for index in self.table_rows]
        return View(
            table=tuple(tuple(seen.tile for seen in row.tiles) for row in rows),
            unsure=frozenset(index for index, row in enumerate(rows) if not row.sure),
            hand=tuple(seen.tile for seen in self._hand if seen.sure),
            held=len(self._hand),
        )

    @property
    def unclear(self) -> tuple[int, ...]:
        """Of the layout's sets. In the hand it does not matter where a row ends."""
        sets = self.layout.sets
        in_hand = (i for i in self.hand_rows if not all(seen.sure for seen in sets[i].tiles))
        return (*in_hand, *(i for i in self.table_rows if not sets[i].sure))

    def arrow_for(self, step: Step) -> Arrow:
        if step.source:
            moving: SeenTile | None = self._row(step.source.set)[step.source.tile]
        else:
            moving = next((seen for seen in self._hand if seen.tile == step.tile), None)
        start = _middle(moving) if moving and moving.outline else None
        if step.target is None:
            end = self._free_spot(in_hand=True)
        else:
            end = self._beside(step.table, *step.target) or self._free_spot(in_hand=False)
        return Arrow(from_=start, to=end, width=self._tile_width)

    def arrow_to_hand(self) -> Arrow:
        return Arrow(from_=None, to=self._free_spot(in_hand=True), width=self._tile_width)

    @cached_property
    def _hand(self) -> list[SeenTile]:
        return [seen for index in self.hand_rows for seen in self.layout.sets[index].tiles]

    @cached_property
    def _placed(self) -> list[SeenTile]:
        return [seen for row in self.layout.sets for seen in row.tiles if seen.outline]

    @cached_property
    def _tile_width(self) -> float:
        widths = [math.dist(*seen.outline[:2]) for seen in self._placed]
        # The floor also bounds the search for a free spot.
        least = max(self.width, self.height) * _USUAL_WIDTH / 4
        return max(median(widths) if widths else self.width * _USUAL_WIDTH, least)

    def _is_in_hand(self, row: SeenSet) -> bool:
        heights = [_middle(seen)[1] for seen in row.tiles if seen.outline]
        return bool(heights) and fmean(heights) < HAND_SHARE * self.height

    def _row(self, index: int) -> tuple[SeenTile, ...]:
        return self.layout.sets[self.table_rows[index]].tiles

    def _beside(self, after: Table, index: int, place: int) -> Point | None:
        """Where a tile joins a set that lies there; `None` for a new set."""
        if len(after[index]) == 1 or index >= len(self.table_rows):
            return None
        row = self._row(index)
        neighbour = row[max(place - 1, 0)]
        if not neighbour.outline:
            return None
        (left_x, left_y), (right_x, right_y) = neighbour.outline[:2]
        reach = -_PITCH if place == 0 else _PITCH if place == len(row) else _PITCH / 2
        x, y = _middle(neighbour)
        return x + (right_x - left_x) * reach, y + (right_y - left_y) * reach

    def _free_spot(self, *, in_hand: bool) -> Point:
        """The first place, in reading order, with room enough; else the one with most."""
        unit, line = self._tile_width, HAND_SHARE * self.height
        top, bottom = (
            (unit, line - unit / 2) if in_hand else (line + 1.5 * unit, self.height - unit)
        )
        tiles, wanted = (1, _PITCH) if in_hand else (_NEW_SET, _ROOM)
        taken = list(map(_middle, self._placed))

        def room(spot: Point) -> float:
            needed = [(spot[0] + step * _PITCH * unit, spot[1]) for step in range(tiles)]
            return min([wanted * unit, *(math.dist(a, b) for a in needed for b in taken)])

        across = _steps(1.5 * unit, self.width - tiles * _PITCH * unit, unit / 2)
        spots = [(x, y) for y in _steps(top, bottom, unit / 2) for x in across]
        return next((spot for spot in spots if room(spot) >= wanted * unit), None) or max(
            spots, key=room
        )


def _middle(seen: SeenTile) -> Point:
    xs, ys = zip(*seen.outline, strict=True)
    return fmean(xs), fmean(ys)


def _steps(first: float, last: float, step: float) -> list[float]:
    return [first + count * step for count in range(max(int((last - first) / step), 0) + 1)]
