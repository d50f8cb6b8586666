"""Hints, and how many a child has left today."""

from engine import Tile, Tiles
from webui.schema.lessons import MoveStep
from webui.schema.model import Model
from webui.schema.verdicts import Position


class Asker(Model):
    player: str = ""


class HintRequest(Asker, Position):
    """A position, and who asks about it."""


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
    hints_left: int | None
