"""Hints, and how many a child has left today."""

from engine import Tile, Tiles
from webui.schema.lessons import MoveStep
from webui.schema.model import Model
from webui.schema.tables import TableText
from webui.schema.verdicts import Position


class Asker(Model):
    child: int | None = None
    #: A name, for a caller that has no `child`.
    player: str = ""


class HintRequest(Asker, Position):
    """A position, and who asks about it."""

    #: In mid-turn, the table as the turn began; `table` is then the one that lies there.
    before: TableText | None = None
    #: How many tiles are left to draw, if that is known.
    pile: int | None = None


class Allowance(Model):
    #: None for no limit.
    hints_left: int | None


class HintedMove(Model):
    tile: Tile
    look_at: int | None
    partners: Tiles
    steps: tuple[MoveStep, ...]
    play: str
    table: str


class Hinted(Model):
    simplest: HintedMove | None
    #: Only if it plays more tiles.
    best: HintedMove | None
    #: With no move, what to do if that is not to draw a tile.
    instead: str = ""
    hints_left: int | None
