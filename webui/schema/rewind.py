"""What just happened on a live table."""

from webui.schema.model import Model
from webui.schema.tables import Options
from webui.schema.turns import Side, TurnVerdict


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
