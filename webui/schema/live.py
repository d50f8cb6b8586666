"""What cameras and screens tell a live table, and what it tells them."""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Literal

from vision import Activity
from webui.schema.games import AreaForm
from webui.schema.hearings import RefusedMove
from webui.schema.model import Model, Parsed
from webui.schema.readings import HiddenRack, Preview, Reading
from webui.schema.tables import Corners, GivenSet, Options, Point, TileText
from webui.schema.turns import TurnVerdict
from webui.words.i18n import _
from webui.words.problems import Problem


class FromDevice(Options):
    device: str


class CallIn(FromDevice):
    filming: bool = False
    claim: bool = False
    paused: bool = False
    #: Ends a pause, whichever screen holds it.
    resume: bool = False
    in_view: bool = False
    #: For a game's table: whether the camera follows the game. Left out, it stays as it is.
    follow: bool | None = None
    #: From now on the table shows a hand of tiles: only its camera is told, and nothing is kept.
    private: bool = False


def _seconds_in(text: str) -> float:
    with suppress(ValueError):
        if abs(seconds := float(text)) < 1e12:
            return seconds
    raise Problem("bad_field", _("“{name}” cannot have this value.", name="seconds"))


class FrameForm(FromDevice, AreaForm):
    """Its `area` is the camera's own, and goes before a game's."""

    follow: Literal["true", "false"] | None = None
    #: When it was taken, on any clock of the camera's own.
    seconds: Annotated[float, Parsed(str, _seconds_in)] | None = None


class DealStep(StrEnum):
    MIX = "mix"
    TAKE = "take"
    TURN_UP = "turn_up"
    START = "start"
    PLAY = "play"


class DealRequest(Model):
    step: DealStep
    rules: str | None = None
    starter: int | None = None


class DealState(Model):
    step: DealStep
    #: Who is to turn up a tile. None if people must say who starts.
    called: int | None
    #: After a joker or a tie.
    again: bool
    #: What each seat has turned up.
    tiles: tuple[TileText | None, ...]
    starter: int | None


class SeatSwap(Model):
    seat: int
    other: int


class Check(Model):
    """One thing that a well placed camera has."""

    name: str
    #: None until that can be told.
    good: bool | None
    #: What is asked for; or what to move, if it is not good.
    message: str


class Cure(Model):
    """A tile to move back, with places in the frame's pixels."""

    tile: TileText
    from_: Point
    to: Point
    radius: int
    message: str
    #: Steps to go, with this one.
    left: int


class RackAnswer(Model):
    id: int
    is_rack: bool


class RackCounts(Model):
    counts: tuple[int, ...]
    to_play: int | None = None


class LookRequest(Options):
    device: str = ""
    anyway: bool = False


class LiveCorrection(FromDevice):
    sets: tuple[GivenSet, ...]
    version: str


class FrameFacts(Model):
    #: Differs when the table at rest does.
    version: str
    width: int
    height: int


class LiveReading(Reading, FrameFacts):
    preview: Preview | None = None


class QuarrelLine(Model):
    number: int
    #: The number of the history's line that it came after.
    after: int
    #: None if nobody is blamed.
    seat: int | None
    message: str
    #: It has just happened, and has not been put right.
    fresh: bool = False


class Following(Model):
    #: The game's. When it differs, a turn has been stored.
    revision: int
    #: Who has begun a turn that is not over.
    seat: int | None
    #: On what was done to the table since the last turn. None while hands are at work.
    verdict: TurnVerdict | None
    #: A wrong move that the next player has played on from.
    refused: RefusedMove | None
    #: What to say once the table has been left to rest: that it is wrong, or who may be out.
    nudge: str | None
    notice: str | None
    #: While the referee has lost count: how many tiles it thinks that each rack holds.
    counts: tuple[int, ...] | None = None
    #: The table has been swept, and nothing counts until it is built again.
    upset: bool = False
    quarrels: tuple[QuarrelLine, ...] = ()


class LiveState(Model):
    camera: Literal["mine", "other"] | None
    activity: Activity | Literal["paused"] | None
    #: Whether the camera should send a frame although nothing has changed.
    send: bool
    frame: str | None
    reading: LiveReading | None
    tips: tuple[str, ...]
    #: For a paired phone, the page that the computer shows.
    shown: str | None
    racks: tuple[HiddenRack, ...] = ()
    #: All that lies outside it is blurred.
    zone: Corners = ()
    #: With `racks` or a `zone`, the frame's width and height.
    size: tuple[int, int] | None = None
    #: Someone has ended the pause: the screen that holds it should let go.
    resumed: bool = False
    following: Following | None = None
    coach: tuple[Check, ...] = ()
    deal: DealState | None = None
    cure: Cure | None = None
    #: Where each player of a followed game sits, in diagonals from the picture's middle.
    seats: tuple[tuple[float, float] | None, ...] = ()
