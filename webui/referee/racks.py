"""Keeps racks secret: sets aside the rows that are someone's hand before anything is judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from engine import Table, Tile
from vision import Layout, SeenSet
from webui.referee.hands import Look, look_of
from webui.schema.readings import HiddenRack
from webui.schema.tables import Corners

#: Tile widths between the centres of two rows' ends, along and across them, to lie in one line.
ALONG, ACROSS = 3.2, 0.35
#: How much larger than itself each hidden tile is blurred, for a rack that is nudged.
GROWTH = 1.5
#: Tiles that the table has lost and a row has, from which that row is the table being rearranged.
#: One alone may have been pocketed.
REARRANGED = 2
#: Tables at rest for which a rack stays blurred although none of its tiles could be read.
MOST_MISSED = 2


@dataclass(frozen=True, slots=True)
class _Place:
    """Where something lay that is, or may be, a rack. Its tiles never leave this module."""

    id: int
    outline: Corners
    tiles: Counter[Tile]
    #: None until someone has said.
    is_rack: bool | None
    #: For how many tables at rest nothing has been read here.
    missed: int = 0

    def covers(self, row: SeenSet) -> bool:
        border = np.array(self.outline, np.float32)
        return any(cv2.pointPolygonTest(border, centre, False) > 0 for centre in _centres(row))

    def still_has(self, row: SeenSet) -> bool:
        """Tiles that lie here now, but mostly did not, came with a bump of the camera."""
        return self.covers(row) and 2 * (_tiles([row]) & self.tiles).total() >= len(row.tiles)


class Racks:
    """The racks that one camera sees. A rack stays one as it shrinks, and is asked about once."""

    def __init__(self, table: Table = (), *, asks: bool = True) -> None:
        """`table` is known to lie there. Where nobody can be asked, what is unclear is shown."""
        self._asks = asks
        self._table = Counter(tile for tiles in table for tile in tiles)
        self._places: list[_Place] = []
        self._ids = count(1)

    @property
    def hidden(self) -> tuple[HiddenRack, ...]:
        return tuple(
            HiddenRack(id=place.id, outline=place.outline, sure=bool(place.is_rack))
            for place in self._places
            if place.is_rack is not False
        )

    def answer(self, place_id: int, is_rack: bool) -> None:
        self._places = [
            replace(place, is_rack=is_rack) if place.id == place_id else place
            for place in self._places
        ]

    def set_aside(self, layout: Layout) -> Layout:
        """The table without what is, or may be, a rack. Give it only tables at rest."""
        rows = [row for row in layout.sets if all(tile.outline for tile in row.tiles)]
        found, unread = [], []
        for place in self._places:
            own = [row for row in rows if place.still_has(row)]
            # What was only suspected may have been put right since.
            if own and (place.is_rack is not None or _suspects(own)):
                found.append((place.id, own, place.is_rack))
                rows = [row for row in rows if row not in own]
            elif place.is_rack and place.missed < MOST_MISSED and not any(map(place.covers, rows)):
                unread.append(replace(place, missed=place.missed + 1))
        suspects = [one for line in _lines(rows) for one in _suspects(line)]
        lost = self._table - (_tiles(rows) - _tiles(row for own, _ in suspects for row in own))
        found += [
            (next(self._ids), own, look is Look.HAND or None)
            for own, look in suspects
            if (_tiles(own) & lost).total() < REARRANGED and (self._asks or look is Look.HAND)
        ]
        self._places = unread + [_Place(n, _around(own), _tiles(own), is_) for n, own, is_ in found]
        secret = [row for _n, own, is_rack in found if is_rack is not False for row in own]
        shown = tuple(row for row in layout.sets if row not in secret)
        self._table = _tiles(shown)
        return replace(layout, sets=shown) if secret else layout


def _suspects(line: list[SeenSet]) -> list[tuple[list[SeenSet], Look]]:
    """The whole line if it is a hand with gaps in it, else those of its rows that may be one."""

    def look(rows: list[SeenSet]) -> Look:
        return look_of([tuple(one.tile for one in row.tiles) for row in rows])

    if look(line) is Look.HAND:
        return [(line, Look.HAND)]
    return [([row], look([row])) for row in line if look([row]) is not Look.SETS]


def _lines(rows: Sequence[SeenSet]) -> list[list[SeenSet]]:
    lines: list[list[SeenSet]] = []
    for row in rows:
        joined = [line for line in lines if any(_in_line(row, other) for other in line)]
        lines = [line for line in lines if line not in joined]
        lines.append([*(other for line in joined for other in line), row])
    return lines


def _in_line(one: SeenSet, other: SeenSet) -> bool:
    (x, y), (right_x, right_y) = one.tiles[0].outline[:2]
    width = complex(right_x - x, right_y - y) or 1
    steps = ((complex(*b) - complex(*a)) / width for a in _centres(one) for b in _centres(other))
    nearest = min(steps, key=abs)
    return abs(nearest.real) < ALONG and abs(nearest.imag) < ACROSS


def _centres(row: SeenSet) -> list[tuple[float, float]]:
    return [(x, y) for x, y in (np.mean(tile.outline, axis=0).tolist() for tile in row.tiles)]


def _around(rows: Iterable[SeenSet]) -> Corners:
    points = [
        np.add(centre, GROWTH * np.subtract(tile.outline, centre))
        for row in rows
        for tile, centre in zip(row.tiles, _centres(row), strict=True)
    ]
    box = cv2.boxPoints(cv2.minAreaRect(np.concatenate(points).astype(np.float32)))
    return tuple((round(x), round(y)) for x, y in box.tolist())


def _tiles(rows: Iterable[SeenSet]) -> Counter[Tile]:
    return Counter(one.tile for row in rows for one in row.tiles)
