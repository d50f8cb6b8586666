"""What the referee asks before it ends a turn, and what screens send back."""

from typing import Literal

from engine import Place, Tiles
from webui.schema.model import Model
from webui.schema.tables import Corners, GivenTable, TileText
from webui.schema.turns import Side, TurnVerdict


class Choice(Model):
    """An answer to offer: the face of `seat`, or else an icon."""

    value: str
    label: str
    icon: str = ""
    seat: int | None = None
    #: Only a grown-up gives it.
    hold: bool = False


class Exhibit(Side):
    """Some sets of a table, to show with a question."""

    caption: str = ""
    only: tuple[int, ...]
    asked: tuple[Place, ...] = ()
    #: Where to look in the picture when none of these sets is in it.
    around: tuple[Corners, ...] = ()


class OpenQuestion(Model):
    id: str
    #: Answered with `choice`; with the `tiles` that are tapped among those asked about; or with
    #: all `sets`, after settling the doubt about one or correcting any.
    form: Literal["choice", "tiles", "doubt", "table"]
    #: What it is about, such as `who_played`.
    about: str
    message: str
    choices: tuple[Choice, ...] = ()
    seat: int | None = None
    exhibits: tuple[Exhibit, ...] = ()
    tips: tuple[str, ...] = ()
    #: Whether the game goes on while it is open.
    aside: bool = False


class Reply(GivenTable):
    question: str
    #: A choice's value, or `cancel` to drop the tap that raised the question.
    choice: str = ""
    tiles: tuple[tuple[int, int], ...] = ()


class RefusedMove(Model):
    """A move that was not allowed."""

    number: int
    seat: int | None
    #: Says whose it was. Empty after a tap with nothing played, which is no fault.
    message: str
    #: What is wrong, in one sentence.
    why: str
    verdict: TurnVerdict
    before: Side
    after: Side
    #: Lone new tiles, which may be no part of the game.
    strays: Tiles


class Appeal(GivenTable):
    """What becomes of the move that was refused. `reread` takes the table, `ignore` a `tile`."""

    action: Literal["hide", "put_back", "reread", "ignore", "allow"]
    revision: int | None = None
    tile: TileText | None = None
