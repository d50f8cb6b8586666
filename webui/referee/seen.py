"""The table as a request gives it: typed, or the sets of a reading, with or without a photo."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from engine import Place, Table, Tile, Tiles, format_table, format_tiles
from engine.play.suspects import origins
from vision import Doubt, Photo
from webui.referee.pictures import points_from, stored_jpeg
from webui.schema.fields import (
    Fields,
    items,
    optional,
    table_from,
    tile_from,
)
from webui.storage.games.records import Area, Point, Snapshot
from webui.words.i18n import _
from webui.words.problems import Problem

#: Pixels: beyond the longest side that a JPEG can have.
_FARTHEST = 1 << 17


@dataclass(frozen=True, slots=True)
class Spot:
    tile: Tile
    sure: bool = True
    outline: tuple[Point, ...] | None = None
    alternatives: Tiles = ()


@dataclass(frozen=True, slots=True)
class Row:
    spots: tuple[Spot, ...]
    doubt: str | None = None

    @property
    def tiles(self) -> Tiles:
        return tuple(spot.tile for spot in self.spots)

    @property
    def sure(self) -> bool:
        return self.doubt is None and all(spot.sure for spot in self.spots)


@dataclass(frozen=True, slots=True)
class SeenTable:
    rows: tuple[Row, ...]

    @property
    def table(self) -> Table:
        return tuple(row.tiles for row in self.rows)

    @property
    def unsure(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if not row.sure]

    def recognising(self, before: Table) -> "SeenTable":
        """Stop doubting a set that reads exactly as one that was accepted earlier.

        No tile is changed for this, and a set that may have more tiles out of view stays unsure.
        """
        known = Counter(map(_key, before))
        known.subtract(_key(row.tiles) for row in self.rows if row.sure)
        rows = list(self.rows)
        for index in self.unsure:
            row = rows[index]
            if row.doubt in (None, Doubt.GAP) and known[_key(row.tiles)] > 0:
                known[_key(row.tiles)] -= 1
                rows[index] = Row(tuple(replace(spot, sure=True) for spot in row.spots))
        return SeenTable(tuple(rows))

    def without(self, strays: Iterable[Tile], before: Table) -> tuple["SeenTable", Tiles]:
        """Leave out these tiles where they lie alone and new, and say which of them did."""
        new = Counter(tile for tiles in self.table for tile in tiles)
        new.subtract(tile for tiles in before for tile in tiles)
        rows, found = list(self.rows), []
        for stray in strays:
            lone = next((row for row in rows if row.tiles == (stray,)), None)
            if lone and new[stray] > 0:
                new[stray] -= 1
                rows.remove(lone)
                found.append(stray)
        return SeenTable(tuple(rows)), tuple(found)


def has_sight(fields: Fields) -> bool:
    return fields.get("table") is not None or fields.get("sets") is not None


def sight_from(fields: Fields) -> SeenTable:
    """From `table`, or from `sets` in the form of a reading's."""
    if fields.get("sets") is None:
        return SeenTable(tuple(Row(tuple(map(Spot, tiles))) for tiles in table_from(fields)))
    if fields.get("table") is not None:
        raise Problem("bad_field", _("Give “table” or “sets”, not both."))
    sight = SeenTable(tuple(map(_row, items(fields, "sets", dict))))
    table_from({"table": format_table(sight.table)})  # refuses too many tiles
    return sight


def snapshot_from(
    upload: Callable[[], Photo | None],
    fields: Fields,
    sight: SeenTable,
    table: Table,
    area: Area | None,
) -> Snapshot | None:
    """The request's photo, if any, with the sight's outlines in the order of `table`."""
    if (photo := upload()) is None:
        return None
    jpeg = stored_jpeg(photo, area)
    size = (_side(fields, "width", photo.width), _side(fields, "height", photo.height))
    seen = {
        place: sight.rows[there.set].spots[there.tile].outline
        for place, there in origins(sight.table, table).items()
    }
    outlines = tuple(
        tuple(seen.get(Place(index, place)) for place in range(len(tiles)))
        for index, tiles in enumerate(table)
    )
    return Snapshot(jpeg, size, outlines)


def tiles_from(fields: Fields, name: str) -> Tiles:
    """A list of single tiles."""
    return tuple(tile_from({"tile": word}) for word in items(fields, name, str))


def _side(fields: Fields, name: str, default: int) -> int:
    pixels = optional(fields, name, int)
    if pixels is not None and not 0 < pixels < _FARTHEST:
        raise Problem("bad_field", _("“{name}” must be a size in pixels.", name=name))
    return pixels or default


def _row(fields: Fields) -> Row:
    spots = tuple(map(_spot, items(fields, "tiles", dict)))
    if not spots:
        raise Problem("missing_field", _("“{name}” is missing.", name="tiles"))
    return Row(spots, optional(fields, "doubt", str) or None)


def _spot(fields: Fields) -> Spot:
    outline = points_from(fields.get("outline"), _FARTHEST)
    if outline is None and fields.get("outline") is not None:
        raise Problem("bad_field", _("An outline is a list of corners, each an x and a y."))
    return Spot(
        tile_from(fields),
        optional(fields, "sure", bool) is not False,
        outline,
        tiles_from(fields, "alternatives"),
    )


def _key(tiles: Sequence[Tile]) -> str:
    return format_tiles(sorted(tiles, key=str))
