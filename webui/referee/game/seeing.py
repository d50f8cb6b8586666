"""Prepares the table as it was seen for judging. No tile is ever bent toward a valid set."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from engine import Table, Tile, Tiles
from engine.play.sameness import names_on
from vision import Doubt, Photo, SeenSet
from webui.referee.tables.pictures import snapshot
from webui.referee.tables.readings import layout_of, typed_layout
from webui.schema.games import PicturedTable
from webui.schema.tables import FARTHEST, GivenTable
from webui.storage.games.records import Area, Record, SeenTable, Snapshot
from webui.words.i18n import _
from webui.words.problems import Problem

#: Decodes the photo that came with a request, if one did.
Upload = Callable[[], Photo | None]


def typed(table: Table) -> SeenTable:
    return SeenTable(typed_layout(table))


def with_sets(seen: SeenTable, sets: Iterable[SeenSet]) -> SeenTable:
    return replace(seen, layout=replace(seen.layout, sets=tuple(sets)))


def given(asked: GivenTable) -> SeenTable:
    return SeenTable(layout_of(asked))


def pictured(
    seen: SeenTable, asked: PicturedTable, upload: Upload, area: Area | None
) -> tuple[SeenTable, list[Snapshot]]:
    """A table that a request gives, with the request's photo if it has one."""
    if (photo := upload()) is None:
        return seen, []
    size = (_side("width", asked.width, photo.width), _side("height", asked.height, photo.height))
    shot = snapshot(photo, area, size)
    return replace(seen, picture=shot.picture), [shot]


def tidied(record: Record, seen: SeenTable, ignore: Tiles = ()) -> tuple[SeenTable, Tiles]:
    """The table without its strays, and the strays to remember: one that was picked up is not."""
    before, named = record.game.table, Counter(ignore)
    new = Counter(tile for tiles in seen.table for tile in tiles)
    new.subtract(tile for tiles in before for tile in tiles)
    rows, found = list(seen.layout.sets), Counter[Tile]()
    for stray in (named | Counter(record.strays)).elements():
        lone = next((row for row in rows if _tiles(row) == (stray,)), None)
        if lone and new[stray] > found[stray]:
            rows.remove(lone)
            found[stray] += 1
    return recognising(with_sets(seen, rows), before), tuple((named | found).elements())


def recognising(seen: SeenTable, before: Table) -> SeenTable:
    """Stop doubting a set that reads exactly as one that was accepted earlier.

    No tile is changed for this, and a set that may have more tiles out of view stays unsure.
    """
    rows = list(seen.layout.sets)
    known = Counter(names_on((tiles,)) for tiles in before)
    known.subtract(_names(row) for row in rows if row.sure)
    for index in seen.unsure:
        row = rows[index]
        if row.doubt in (None, Doubt.GAP) and known[_names(row)] > 0:
            known[_names(row)] -= 1
            rows[index] = SeenSet(tuple(replace(one, sure=True) for one in row.tiles))
    return with_sets(seen, rows)


def _side(name: str, pixels: int | None, default: int) -> int:
    if pixels is not None and not 0 < pixels < FARTHEST:
        raise Problem("bad_field", _("“{name}” must be a size in pixels.", name=name))
    return pixels or default


def _tiles(row: SeenSet) -> Tiles:
    return tuple(one.tile for one in row.tiles)


def _names(row: SeenSet) -> tuple[str, ...]:
    return names_on((_tiles(row),))
