"""Hints, and how many a child has left today."""

from typing import Annotated, Literal

from engine import Tile, Tiles
from webui.schema.lessons import MoveStep
from webui.schema.model import Model, Parsed
from webui.schema.tables import GivenSet, Options, TableText, TilesText
from webui.schema.verdicts import Position

LONGEST_TURN = 64


def _turn_name(text: str) -> str:
    return text[:LONGEST_TURN].encode("ascii", "replace").decode()


class Asker(Model):
    child: int | None = None
    #: A name, for a caller that has no `child`.
    player: str = ""
    #: Any name for the turn. Asking again in the same one costs no second hint.
    turn: Annotated[str, Parsed(str, _turn_name)] = ""


class HintRequest(Asker, Position):
    """A position, and who asks about it."""

    #: In mid-turn, the table as the turn began; `table` is then the one that lies there.
    before: TableText | None = None
    #: How many tiles are left to draw, if that is known.
    pile: int | None = None


class RackSight(Options):
    """A reading's sets, from a camera that looks at a rack and may see the table beyond it."""

    sets: tuple[GivenSet, ...]
    table: TableText = ()
    #: Other tiles that lie face up, such as the referee's own.
    aside: TilesText = ()
    #: How many the rack should hold, if that is known.
    held: int | None = None


class SeenRack(Model):
    rack: str
    #: No tile of it is unclear or out of sight.
    whole: bool


class SeatAsked(Model):
    seat: int
    #: As it lies, if the caller knows better than the game and its camera.
    table: TableText | None = None


class SeatPosition(Options):
    """All of a request for a hint but the rack."""

    table: str
    before: str
    opened: bool
    pile: int
    child: int | None
    player: str
    turn: str
    #: How many the rack should hold.
    held: int
    #: Somebody else is in the middle of a move, or the game is over.
    waits: bool


class Wiggle(Model):
    """A nudge: after so many seconds, these tiles of the rack wiggle, and perhaps a set."""

    seconds: int
    tiles: Tiles
    look_at: int | None


class Instead(Model):
    """What to do when there is no move."""

    action: Literal["draw", "pass", "end", "undo"]
    message: str


class Peek(Model):
    """Whether there is a move, which costs no hint."""

    #: None if there is one.
    instead: Instead | None
    nudge: Wiggle | None = None


class Allowance(Model):
    #: None for no limit.
    hints_left: int | None
    #: The `turn` has had its hint, and may have it again.
    paid: bool = False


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
