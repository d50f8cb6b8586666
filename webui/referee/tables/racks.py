"""Keeps racks secret in a single photo: sets their rows aside before anything is judged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from engine import Table, Tile, Tiles
from vision import Layout, Rack, SeenSet, SeenTile
from webui.referee.tables.hands import Look, look_of
from webui.schema.readings import HiddenRack
from webui.schema.tables import Corners

#: Tile widths between the centres of two rows' ends, along and across them, to lie in one line.
ALONG, ACROSS = 3.2, 0.35
#: How much larger than itself each hidden tile is blurred.
GROWTH = 1.5
#: Tiles that the table has lost and a row has, from which that row is the table being rearranged.
#: One alone may have been pocketed.
REARRANGED = 2
#: Tile heights from the picture's edge within which a row may be at somebody's seat.
AT_THE_EDGE = 1.5


def hidden_rack(rack: Rack) -> HiddenRack:
    outline = tuple((round(x), round(y)) for x, y in rack.outline)
    return HiddenRack(id=rack.id, outline=outline, sure=rack.sure)


def without_racks(
    layout: Layout,
    size: tuple[int, int],
    standing: Sequence[Rack] = (),
    table: Table = (),
    *,
    unclear: bool = False,
) -> tuple[Layout, tuple[HiddenRack, ...]]:
    """The table without the racks that are `standing`, or a hand that is laid flat at its edge.

    `table` is known to lie there. With `unclear`, what only may be a rack is left out too.
    """
    found = (rack for rack in map(hidden_rack, standing) if rack.sure or unclear)
    hidden = [rack for rack in found if _is_a_rack(rack, layout.sets, size, table)]
    sets = [row for row in layout.sets if not any(_covers(rack, row) for rack in hidden)]
    placed = [row for row in sets if all(tile.outline for tile in row.tiles)]
    for line in _lines(placed):
        look, others = look_of(list(map(_named, line))), [row for row in placed if row not in line]
        suspect = look is Look.HAND or (unclear and look is Look.UNCLEAR)
        if suspect and not _are_the_tables(line, others, table) and _at_a_seat(line, others, size):
            number = max((rack.id for rack in hidden), default=0) + 1
            hidden.append(HiddenRack(id=number, outline=_around(line), sure=look is Look.HAND))
            sets = [row for row in sets if row not in line]
    return replace(layout, sets=tuple(sets)), tuple(hidden)


def _is_a_rack(
    rack: HiddenRack, rows: Sequence[SeenSet], size: tuple[int, int], table: Table
) -> bool:
    """One look can take a table's grain for a rack, so what may be sets must be at a seat too."""
    own = [row for row in rows if _covers(rack, row)]
    if not any(row.sure for row in own):
        return rack.sure
    others = [row for row in rows if row not in own and all(tile.outline for tile in row.tiles)]
    if _are_the_tables(own, others, table):
        return False
    if look_of(list(map(_named, own))) is Look.SETS:
        return rack.sure and _at_a_seat(own, others, size)
    return True


def _are_the_tables(own: Sequence[SeenSet], others: Sequence[SeenSet], table: Table) -> bool:
    lost = Counter(tile for tiles in table for tile in tiles) - _tiles(others)
    return (_tiles(own) & lost).total() >= REARRANGED


def _covers(rack: HiddenRack, row: SeenSet) -> bool:
    border = np.array(rack.outline, np.float32)
    centres = (_centre(tile) for tile in row.tiles if tile.outline)
    inside = [cv2.pointPolygonTest(border, (at.real, at.imag), False) > 0 for at in centres]
    return 2 * sum(inside) > len(row.tiles)


def _at_a_seat(line: Sequence[SeenSet], others: Sequence[SeenSet], size: tuple[int, int]) -> bool:
    """Whether it runs along the picture's edge, nearer to that than to any other row."""
    own = _corners(line)
    height = np.median(np.linalg.norm(own[:, 3] - own[:, 0], axis=1))
    to_the_edge = np.median(np.minimum(own, np.subtract(size, own)).min(axis=(1, 2)))
    between = own.reshape(-1, 1, 2) - _corners(others).reshape(1, -1, 2)
    to_the_sets = np.linalg.norm(between, axis=2).min(initial=np.inf)
    return bool(to_the_edge < min(AT_THE_EDGE * height, to_the_sets) and to_the_sets > height)


def _corners(rows: Iterable[SeenSet]) -> NDArray[np.float64]:
    return np.reshape([tile.outline for row in rows for tile in row.tiles], (-1, 4, 2))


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
