"""Tiles, tables and rules as a request gives them."""

from typing import Annotated

from engine import Rules, Table, Tile, Tiles, format_table, parse_table, parse_tiles
from webui.schema.model import Model, Parsed
from webui.schema.parsing import missing
from webui.words.i18n import _
from webui.words.problems import Problem, input_errors_worded

Point = tuple[float, float]
Corners = tuple[Point, ...]

MOST_CORNERS = 16
#: Pixels: beyond the longest side that a JPEG can have.
FARTHEST = 1 << 17


def table_in(text: str) -> Table:
    with input_errors_worded():
        return parse_table(text)


def tiles_in(text: str) -> Tiles:
    with input_errors_worded():
        return parse_tiles(text)


def tile_in(text: str) -> Tile:
    match table_in(text):
        case [[tile]]:
            return tile
        case _:
            raise Problem("bad_field", _("“{word}” is not a tile.", word=text))


def corners_in(value: object, most: float) -> Corners | None:
    """Corners given as `[[x, y], ...]`, none farther than `most` from zero; else None."""
    if not isinstance(value, list) or not 3 <= len(value) <= MOST_CORNERS:
        return None
    for point in value:
        if not isinstance(point, list) or len(point) != 2:
            return None
        if not all(type(part) in (int, float) and abs(part) <= most for part in point):
            return None
    return tuple((x, y) for x, y in value)


def bad_corners() -> Problem:
    return Problem("bad_field", _("An outline is a list of corners, each an x and a y."))


def _outline(value: object) -> Corners:
    if (corners := corners_in(value, FARTHEST)) is None:
        raise bad_corners()
    return corners


def _names(value: object) -> tuple[str, ...]:
    """One name or a list of them."""
    if not isinstance(value, str | list):
        raise Problem("bad_field", _("“{name}” must be a list.", name="house"))
    names = [value] if isinstance(value, str) else value
    if not all(isinstance(name, str) for name in names):
        raise Problem("bad_field", _("“{name}” must be text.", name="house[]"))
    return tuple(names)


TileText = Annotated[Tile, Parsed(str, tile_in)]
TilesText = Annotated[Tiles, Parsed(str, tiles_in)]
TableText = Annotated[Table, Parsed(str, table_in)]
Outline = Annotated[Corners, Parsed(object, _outline)]


class Options(Model):
    """The rules to judge by. What is left out is the `kids` preset's, never the household's."""

    rules: str = ""
    house: Annotated[tuple[str, ...], Parsed(object, _names)] = ()
    inks: str = ""
    #: The name of a learned box.
    tiles: str = ""

    @staticmethod
    def naming(rules: Rules, tiles: str = "") -> "Options":
        house, inks = tuple(sorted(rules.house)), "".join(rules.inks)
        return Options(rules=rules.name, house=house, inks=inks, tiles=tiles)


class GivenTile(Model):
    tile: TileText
    sure: bool = True
    outline: Outline | None = None
    alternatives: tuple[TileText, ...] | None = None


class GivenSet(Model):
    """A set in the form of a reading's."""

    tiles: tuple[GivenTile, ...]
    doubt: str | None = None

    def __post_init__(self) -> None:
        if not self.tiles:
            raise missing("tiles")

    @property
    def sure(self) -> bool:
        return not self.doubt and all(tile.sure for tile in self.tiles)


class GivenTable(Model):
    """A table that is typed, or the sets of a reading, in which doubts may remain."""

    table: TableText | None = None
    sets: tuple[GivenSet, ...] | None = None

    def __post_init__(self) -> None:
        if self.sets is not None and self.table is not None:
            raise Problem("bad_field", _("Give “table” or “sets”, not both."))
        if self.sets:
            table_in(format_table(self.laid))  # refuses too many tiles

    @property
    def laid(self) -> Table:
        """The tiles, however they were given."""
        if self.sets is not None:
            return tuple(tuple(one.tile for one in row.tiles) for row in self.sets)
        if self.table is None:
            raise missing("table")
        return self.table

    @property
    def unsure(self) -> list[int]:
        return [index for index, row in enumerate(self.sets or ()) if not row.sure]
