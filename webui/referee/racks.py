"""Keeps racks secret: sets aside the rows that are someone's hand before anything is judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from engine import Table, Tile, Tiles
from vision import Change, Layout, Photo, SeenSet, SeenTile, Sight
from webui.referee.hands import Look, is_sets, look_of
from webui.referee.pictures import blurred
from webui.referee.standing import stands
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
        centres = (_centre(tile) for tile in row.tiles if tile.outline)
        return any(cv2.pointPolygonTest(border, (at.real, at.imag), False) > 0 for at in centres)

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
        #: The latest layout as it was read, and what was left of it.
        self._read = self._shown = Layout(())
        #: Someone has said what a row is, and the table has not been looked at since.
        self.answered = False

    @property
    def hidden(self) -> tuple[HiddenRack, ...]:
        return tuple(
            HiddenRack(id=place.id, outline=place.outline, sure=bool(place.is_rack))
            for place in self._places
            if place.is_rack is not False
        )

    @property
    def rows(self) -> list[SeenSet]:
        """What was set aside last, for a watcher that is told what else lies there."""
        return [row for row in self._read.sets if row not in self._shown.sets]

    def answer(self, place_id: int, is_rack: bool) -> None:
        self.answered = True
        self._places = [
            replace(place, is_rack=is_rack) if place.id == place_id else place
            for place in self._places
        ]

    def out_of(self, sight: Sight, frame: Photo) -> tuple[Sight, Photo]:
        """What a watcher saw, and the frame, as anything else may have them."""
        if (layout := sight.layout) is not None:
            changed, self.answered, lay = sight.changed or self.answered, False, self._table
            if changed or layout != self._read:
                self.set_aside(layout)
            changes = tuple(self._without_racks(one, lay | self._table) for one in sight.changes)
            sight = replace(sight, layout=self._shown, changed=changed, changes=changes)
        return sight, blurred(frame, self.hidden)

    def set_aside(self, layout: Layout) -> Layout:
        """The table without what is, or may be, a rack. Give it only tables at rest."""
        rows = [row for row in layout.sets if all(tile.outline for tile in row.tiles)]
        flat = [row for row in rows if is_sets(_named(row))]
        found, unread = [], []
        for place in self._places:
            own = [row for row in rows if place.still_has(row)]
            # What was only suspected may have been put right since.
            if own and (place.is_rack is not None or _suspects(own, flat)):
                found.append((place.id, own, place.is_rack))
                rows = [row for row in rows if row not in own]
            elif place.is_rack and place.missed < MOST_MISSED and not any(map(place.covers, rows)):
                unread.append(replace(place, missed=place.missed + 1))
        suspects = [one for line in _lines(rows) for one in _suspects(line, flat)]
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
        self._read, self._shown = layout, replace(layout, sets=shown)
        return self._shown

    def _without_racks(self, change: Change, shown: Counter[Tile]) -> Change:
        """A guessed table must do with tiles that were `shown`, wherever it lays them."""
        guessed = ((self._earlier(layout), odds) for layout, odds in change.otherwise)
        otherwise = tuple(one for one in guessed if _tiles(one[0].sets) <= shown)
        layout = change.layout and self._earlier(change.layout)
        return replace(change, layout=layout, otherwise=otherwise)

    def _earlier(self, layout: Layout) -> Layout:
        """A table that lay there between two reaches, without what stands where racks do now."""
        racks = [place for place in self._places if place.is_rack is not False]
        shown = (row for row in layout.sets if not any(rack.covers(row) for rack in racks))
        return self._shown if layout == self._read else replace(layout, sets=tuple(shown))


def _suspects(line: list[SeenSet], flat: list[SeenSet]) -> list[tuple[list[SeenSet], Look]]:
    """The whole line if it is a hand with gaps in it, else those of its rows that may be one."""
    if look_of([_named(row) for row in line]) is Look.HAND:
        return [(line, Look.HAND)]
    return [([row], look) for row in line if (look := _look(row, flat)) is not Look.SETS]


def _look(row: SeenSet, flat: list[SeenSet]) -> Look:
    """Outlines are too rough for standing to prove a rack, so it adds one step of suspicion."""
    look = look_of([_named(row)])
    if row in flat or not stands(row, flat):
        return look
    return Look.UNCLEAR if look is Look.SETS else Look.HAND


def _named(row: SeenSet) -> Tiles:
    return tuple(one.tile for one in row.tiles)


def _lines(rows: Sequence[SeenSet]) -> list[list[SeenSet]]:
    lines: list[list[SeenSet]] = []
    for row in rows:
        joined = [line for line in lines if any(_in_line(row, other) for other in line)]
        lines = [line for line in lines if line not in joined]
        lines.append([*(other for line in joined for other in line), row])
    return lines


def _in_line(one: SeenSet, other: SeenSet) -> bool:
    left, right = (complex(*corner) for corner in one.tiles[0].outline[:2])
    steps = (_centre(b) - _centre(a) for a in _ends(one) for b in _ends(other))
    nearest = min(steps, key=abs) / (right - left or 1)
    return abs(nearest.real) < ALONG and abs(nearest.imag) < ACROSS


def _ends(row: SeenSet) -> tuple[SeenTile, SeenTile]:
    return row.tiles[0], row.tiles[-1]


def _centre(tile: SeenTile) -> complex:
    return sum(complex(*corner) for corner in tile.outline) / len(tile.outline)


def _around(rows: Iterable[SeenSet]) -> Corners:
    points = [
        _centre(tile) + GROWTH * (complex(*corner) - _centre(tile))
        for row in rows
        for tile in row.tiles
        for corner in tile.outline
    ]
    box = cv2.boxPoints(cv2.minAreaRect(np.array([(p.real, p.imag) for p in points], np.float32)))
    return tuple((round(x), round(y)) for x, y in box.tolist())


def _tiles(rows: Iterable[SeenSet]) -> Counter[Tile]:
    return Counter(one.tile for row in rows for one in row.tiles)
