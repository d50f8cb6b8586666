"""What just happened on a live table."""

from engine import Status
from webui.schema.model import Model
from webui.schema.tables import Options
from webui.schema.turns import MoveStory, Side, TurnVerdict


class RewindRequest(Options):
    #: One of an earlier answer's `numbers`. By default the latest.
    number: int | None = None


class Moment(Model):
    """A table at rest, beside the last good one before it."""

    #: Every moment that is remembered, oldest first.
    numbers: tuple[int, ...]
    number: int | None
    seconds_ago: int
    message: str
    #: These two are None for the first table that the camera saw.
    before: Side | None
    verdict: TurnVerdict | None
    after: Side | None
    #: Says which tiles have left a table whose sets are all right.
    gone: str = ""


class ReplayRequest(Options):
    """At most one of these. With none, the last thing that happened."""

    line: int | None = None
    refused: int | None = None
    change: int | None = None
    quarrel: int | None = None


class Ring(Model):
    x: int
    y: int
    radius: int


class ClipFrame(Model):
    url: str
    seconds: float
    #: Around the tiles that moved.
    rings: tuple[Ring, ...]


class Clip(Model):
    """Rings are measured in `width` and `height`."""

    width: int
    height: int
    frames: tuple[ClipFrame, ...]
    #: Around the pile, if a hand went to it.
    pile: Ring | None = None


class Replay(Model):
    #: That of a line of the history, `refused`, `quarrel`, or `change` for one that ended no turn.
    kind: str
    number: int | None
    #: Who did it, if that is known.
    seat: int | None
    status: Status
    message: str
    rules: tuple[str, ...]
    notes: tuple[str, ...] = ()
    before: Side | None
    after: Side | None
    story: MoveStory | None
    verdict: TurnVerdict | None = None
    #: None once its frames have made room, and where no camera saw it.
    clip: Clip | None = None
    #: With a change: all that are remembered, oldest first.
    changes: tuple[int, ...] = ()
