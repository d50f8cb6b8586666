"""Checking a table or a turn, and the best move. Nothing here loads `vision`."""

from typing import Literal

from engine import Kind, Place, Reason, Ruling, Status, Tile, Tiles
from webui.schema.model import Model
from webui.schema.tables import GivenTable, Options, TableText, TilesText


class CheckRequest(GivenTable, Options):
    before: TableText | None = None
    opened: bool = True


class Position(Options):
    table: TableText
    rack: TilesText
    opened: bool = True


class BestMove(Model):
    play: str
    table: str


class JudgedTile(Model):
    tile: Tile


class Mending(Model):
    """The smallest fix for an invalid set, and the set that it makes."""

    remove: tuple[int, ...]
    add: Tiles
    tiles: Tiles
    message: str


class JudgedSet(Model):
    tiles: tuple[JudgedTile, ...]
    status: Status
    reason: Reason | None
    at: tuple[int, ...]
    jokers: tuple[Tiles, ...]
    message: str
    #: What to draw in the place of `status`, when the table or the turn as a whole is refused.
    mark: Literal["invalid", "none"] | None = None
    stands_for: Tiles = ()
    kind: Kind | None = None
    order: Tiles = ()
    split_at: tuple[int, ...] = ()
    rests_on: tuple[Ruling, ...] = ()
    notes: tuple[str, ...] = ()
    fix: Mending | None = None

    @property
    def shown(self) -> Status | None:
        """The status to draw, if any."""
        return None if self.mark == "none" else Status(self.mark or self.status)


class OtherBox(Model):
    """The options under which the tiles on a table would all be in the box."""

    rules: str
    inks: str
    message: str


class Judgement(Model):
    """A verdict on a table or a turn, in words."""

    status: Status
    reason: Reason | None
    message: str
    at: tuple[Place, ...]
    sets: tuple[JudgedSet, ...]
    played: tuple[Place, ...] = ()
    taken: Tiles = ()
    taken_from: tuple[Place, ...] = ()
    rests_on: tuple[Ruling, ...] = ()
    notes: tuple[str, ...] = ()
    looks_like: OtherBox | None = None
