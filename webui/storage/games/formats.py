"""The JSON inside the database, as checked models. Its version is `tables.VERSION`."""

import json
from dataclasses import fields
from typing import Any, TypeVar, cast

from engine import (
    Place,
    Reason,
    Rules,
    Ruling,
    format_table,
    format_tiles,
    parse_table,
    parse_tiles,
)
from engine.play.events import KINDS, Settings, UnderWay, kind_of
from engine.play.hearing import Answer, Claim
from vision import Advice, Doubt, Layout, SeenSet, SeenTile
from webui.schema.model import Model, json_value
from webui.schema.parsing import parse
from webui.schema.tables import Corners, Options, TileText
from webui.storage.games.records import (
    Entry,
    Hearing,
    Picture,
    Player,
    Refusal,
    SeenTable,
    Setup,
    Standing,
)

_M = TypeVar("_M", bound=Model)
_T = TypeVar("_T")


def text_of(stored: Model) -> str:
    return json.dumps(stored, default=json_value)


def from_text(model: type[_M], text: bytes) -> _M:
    return parse(model, json.loads(text))


class StoredTile(Model):
    tile: TileText
    sure: bool = True
    outline: Corners = ()
    alternatives: tuple[TileText, ...] = ()


class StoredSet(Model):
    tiles: tuple[StoredTile, ...]
    doubt: Doubt | None = None


class StoredTable(Model):
    sets: tuple[StoredSet, ...]
    advice: tuple[Advice, ...] = ()
    #: Its id, width and height.
    picture: tuple[int, int, int] | None = None
    version: str = ""

    @staticmethod
    def holding(seen: SeenTable) -> "StoredTable":
        def tile(one: SeenTile) -> StoredTile:
            outline = tuple((round(x), round(y)) for x, y in one.outline)
            others = () if one.sure else one.alternatives
            return StoredTile(tile=one.tile, sure=one.sure, outline=outline, alternatives=others)

        layout, picture = seen.layout, seen.picture
        sets = (
            StoredSet(tiles=tuple(map(tile, row.tiles)), doubt=row.doubt) for row in layout.sets
        )
        named = (picture.id, picture.width, picture.height) if picture else None
        return StoredTable(
            sets=tuple(sets), advice=layout.advice, picture=named, version=seen.version
        )

    def opened(self) -> SeenTable:
        sets = tuple(
            SeenSet(tuple(_carried(SeenTile, tile) for tile in row.tiles), row.doubt)
            for row in self.sets
        )
        picture = Picture(*self.picture) if self.picture else None
        return SeenTable(Layout(sets, self.advice), picture, self.version)


class StoredEvent(Model):
    """The fields of any event. Each kind takes those that it has."""

    seat: int | None = None
    table: str = ""
    tiles: int | None = None
    rack: int | None = None
    opened: bool = False


class StoredEntry(Model):
    kind: str
    event: StoredEvent
    overruled: Reason | None = None
    rests_on: tuple[Ruling, ...] = ()
    strays: str = ""
    seen: StoredTable | None = None
    blind: bool = False
    by_order: bool = False
    assumed: bool = False
    inferred: bool = False
    candidates: tuple[int, ...] = ()

    @staticmethod
    def holding(entry: Entry) -> "StoredEntry":
        table = format_table(getattr(entry.event, "table", ()))
        return _carried(
            StoredEntry,
            entry,
            kind=kind_of(entry.event),
            event=_carried(StoredEvent, entry.event, table=table),
            strays=format_tiles(entry.strays),
            seen=entry.seen and StoredTable.holding(entry.seen),
        )

    def opened(self) -> Entry:
        event = _carried(KINDS[self.kind], self.event, table=parse_table(self.event.table))
        seen = self.seen and self.seen.opened()
        return _carried(Entry, self, event=event, strays=parse_tiles(self.strays), seen=seen)


class StoredRefusal(Model):
    after: int
    seat: int | None
    reason: Reason
    seen: StoredTable
    drawing: bool
    strays: tuple[TileText, ...]
    standing: Standing
    shared: bool = False

    @staticmethod
    def holding(refusal: Refusal) -> "StoredRefusal":
        return _carried(StoredRefusal, refusal, seen=StoredTable.holding(refusal.seen))

    def opened(self) -> Refusal:
        return _carried(Refusal, self, seen=self.seen.opened())


class StoredAnswer(Model):
    yes: bool = False
    seat: int | None = None
    places: tuple[Place, ...] = ()
    count: int | None = None


class StoredHearing(Model):
    claim: Claim
    seat: int | None
    seen: StoredTable | None
    strays: tuple[TileText, ...]
    settled: tuple[str, ...]
    amended: str | None
    answers: tuple[StoredAnswer, ...]
    id: str

    @staticmethod
    def holding(hearing: Hearing) -> "StoredHearing":
        return _carried(
            StoredHearing,
            hearing,
            seen=hearing.seen and StoredTable.holding(hearing.seen),
            amended=hearing.amended and format_table(hearing.amended),
            answers=tuple(_carried(StoredAnswer, one) for one in hearing.answers),
        )

    def opened(self) -> Hearing:
        return _carried(
            Hearing,
            self,
            seen=self.seen and self.seen.opened(),
            amended=self.amended and parse_table(self.amended),
            answers=tuple(_carried(Answer, one) for one in self.answers),
        )


class StoredPlayer(Model):
    name: str
    picture: str
    child: int | None = None


class StoredUnderWay(Model):
    table: str
    racks: tuple[int, ...]
    opened: tuple[bool, ...]


class StoredSetup(Model):
    players: tuple[StoredPlayer, ...]
    options: Options
    first: int
    under_way: StoredUnderWay | None = None
    seen: StoredTable | None = None
    by_hand: bool = False
    laid: str | None = None

    @staticmethod
    def holding(setup: Setup) -> "StoredSetup":
        under_way = None
        if now := setup.settings.under_way:
            under_way = _carried(StoredUnderWay, now, table=format_table(now.table))
        return StoredSetup(
            players=tuple(_carried(StoredPlayer, player) for player in setup.players),
            options=setup.options,
            first=setup.settings.first,
            under_way=under_way,
            seen=StoredTable.holding(setup.seen) if setup.seen else None,
            by_hand=setup.by_hand,
            laid=None if setup.laid is None else format_table(setup.laid),
        )

    def opened(self) -> Setup:
        options, now = self.options, self.under_way
        settings = Settings(
            rules=Rules.preset(options.rules, house=options.house, inks=options.inks),
            players=len(self.players),
            first=self.first,
            under_way=_carried(UnderWay, now, table=parse_table(now.table)) if now else None,
        )
        players = tuple(_carried(Player, player) for player in self.players)
        seen = self.seen.opened() if self.seen else None
        laid = None if self.laid is None else parse_table(self.laid)
        return Setup(players, settings, options.tiles or None, seen, self.by_hand, laid)


def _carried(kind: type[_T], source: object, /, **changed: object) -> _T:
    """A dataclass with the fields that it shares with another, but for those that are `changed`."""
    names = {field.name for field in fields(cast(Any, kind))}
    shared = {name: getattr(source, name) for name in names if hasattr(source, name)}
    return kind(**shared | {name: value for name, value in changed.items() if name in names})
