"""A game between one child and the computer."""

from functools import partial
from typing import Annotated

from engine import Kind, Tile, Tiles
from engine.play.computer import Strength
from engine.play.match import Cue
from engine.play.story import Tactic
from webui.schema.hints import Wiggle
from webui.schema.keepsakes import Keepsakes
from webui.schema.lessons import MoveStep
from webui.schema.model import Model, Parsed
from webui.schema.parsing import among
from webui.schema.tables import FARTHEST, GivenTable, Options, Point
from webui.schema.verdicts import Judgement

Pixels = Annotated[int, Parsed(int, partial(among, "width, height", range(1, FARTHEST)))]


class NewMatch(Options):
    strength: Annotated[int, Parsed(int, partial(among, "strength", range(1, max(Strength) + 1)))]
    real_tiles: bool = False
    seed: int | None = None


class MatchLook(GivenTable):
    """The table as it lies: on screen a `table`, with real tiles a reading's `sets` and size."""

    id: str
    turn: int
    done: bool = False
    width: Pixels = 1
    height: Pixels = 1
    #: With real tiles: how many the child's rack really holds.
    rack: int | None = None
    #: On screen: tiles have wiggled in this turn.
    nudged: bool = False


class ComputerStep(MoveStep):
    purpose: Tactic | Kind | None
    #: The set that the tile ends up in.
    goal: Tiles
    message: str


class Arrow(Model):
    """On the picture that was looked at, in its pixels."""

    #: None for a tile that is not in view.
    from_: Point | None
    to: Point
    #: Of a tile.
    width: float


class ComputerTurn(Model):
    """The computer's turn on screen, from this table."""

    table: str
    steps: tuple[ComputerStep, ...]


class MatchState(Model):
    id: str
    strength: int
    real_tiles: bool
    options: Options
    #: Finished turns.
    turn: int
    #: The child's, then the computer's.
    racks: tuple[int, ...]
    opened: bool
    pile: int
    to_play: int
    winners: tuple[int, ...]
    #: When the turn began.
    table: str
    #: As it lies.
    laid: str
    #: On screen: the child's rack when the turn began, and now.
    rack: str
    left: str
    #: With real tiles: the referee's own, which lie face up.
    hand: str = ""
    #: None until real tiles have been looked at.
    cue: Cue | None
    message: str
    #: Names this turn in a request for a hint.
    hint_turn: str
    verdict: Judgement | None = None
    reply: ComputerTurn | None = None
    #: With real tiles: the tile to move, what for, and where to.
    tile: Tile | None = None
    purpose: Tactic | Kind | None = None
    goal: Tiles = ()
    arrow: Arrow | None = None
    #: On screen, for a little one who could play.
    nudge: Wiggle | None = None
    #: The sets that were looked at and are at fault or unclear.
    marked: tuple[int, ...] = ()
    keepsakes: Keepsakes | None = None
