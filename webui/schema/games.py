"""A game, its history and the changes that can be asked of it."""

import json
from contextlib import suppress
from typing import Annotated, Literal

from engine import Reason, Status, Tiles
from engine.play.hearing import Claim
from webui.schema.hearings import OpenQuestion, RefusedMove
from webui.schema.model import Model, Parsed
from webui.schema.tables import Corners, GivenTable, Options, TileText, corners_in
from webui.schema.turns import MoveStory, Side, TurnVerdict
from webui.words.i18n import _
from webui.words.problems import Problem

#: Of a picture. A smaller area is a slip of the finger: it holds no set.
SMALLEST_AREA = 0.01


def area_in_shares(value: object) -> Corners:
    area = corners_in(value, 1)
    if area is None or min(map(min, area)) < 0:
        message = _("A play area is a list of corners, each an x and a y from 0 to 1.")
        raise Problem("bad_area", message)
    sides = zip(area, (*area[1:], area[0]), strict=True)
    if abs(sum(x * next_y - y * next_x for (x, y), (next_x, next_y) in sides)) / 2 < SMALLEST_AREA:
        raise Problem("bad_area", _("This play area is too small. Move its corners apart."))
    return area


def _area_in_json(text: str) -> Corners | None:
    value: object = text
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
    return None if value is None else area_in_shares(value)


AreaShares = Annotated[Corners, Parsed(object, area_in_shares)]


class PicturedTable(GivenTable):
    """A table that may come with a photo, and the size in which its outlines are measured."""

    width: int | None = None
    height: int | None = None

    @property
    def given(self) -> bool:
        return self.table is not None or self.sets is not None


class AreaForm(Options):
    #: A play area, written as JSON.
    area: Annotated[Corners | None, Parsed(str, _area_in_json)] = None


class Hosting(Model):
    #: Whether the screens lead the family through the deal.
    deal: bool = False


class NewGame(PicturedTable, Options, Hosting):
    area: AreaShares | None = None
    players: tuple[str, ...]
    pictures: tuple[str, ...] = ()
    #: For each player, the id of their profile.
    children: tuple[int | None, ...] = ()
    first: int = 0
    racks: tuple[int, ...] | None = None
    opened: tuple[bool, ...] | None = None


class GameId(Model):
    id: str


class GameChange(Model):
    #: The revision that it is meant for.
    revision: int | None = None


class TableChange(PicturedTable, GameChange):
    #: Stray tiles.
    ignore: tuple[TileText, ...] = ()
    seat: int | None = None


class TurnRequest(TableChange):
    draw: bool = False
    dry_run: bool = False


class GameCorrection(TableChange):
    action: str
    tiles: int | None = None
    ends_turn: bool = True
    #: Whose rack an accepted table's new tiles came from, when no turn ends.
    rack: int | None = None
    #: The line of the history to reassign, or the refused move to withdraw.
    number: int | None = None


class LaidTable(GivenTable, GameChange):
    """Tiles that are being laid out on a screen. Nothing is judged."""


class UndoRequest(GameChange):
    keep: int | None = None


class AreaChange(GameChange):
    area: AreaShares | None = None


class BoxChange(GameChange, Options):
    """The box that the game turns out to be played with. Its house rules stay."""


class GamePlayer(Model):
    name: str
    tiles: int
    opened: bool
    picture: str
    child: int | None = None
    #: The tiles that they began with, where a house rule gave them fewer.
    small_hand: int | None = None


class GameOptions(Model):
    rules: str
    house: tuple[str, ...]
    inks: str
    tiles: str = ""


class HistoryPlace(Model):
    number: int
    kind: str
    seat: int | None
    message: str


class HistoryLine(MoveStory, HistoryPlace):
    #: False for as long as it is an open question whose turn this was.
    sure: bool = True


class Ending(Model):
    """`rack_empty` asks whether the rack of `seat` really is; `won` is final."""

    kind: Literal["rack_empty", "won"]
    message: str
    seat: int | None = None
    note: str = ""


class GameState(Model):
    id: str
    players: tuple[GamePlayer, ...]
    turn: int
    to_play: int
    pile: int
    table: str
    winners: tuple[int, ...]
    revision: int
    confirmed: bool
    next: str | None
    options: GameOptions
    area: Corners | None
    last: HistoryLine | None
    by_hand: bool = False
    #: The table as it is laid out on a screen, while that is not the game's.
    laid: str | None = None
    question: OpenQuestion | None = None
    refusal: RefusedMove | None = None
    ending: Ending | None = None
    #: The refused move is nobody's: the table has been swept.
    upset: bool = False
    #: In a list of games, Unix seconds.
    changed: int | None = None
    #: In a list of games: whether a page shows it now.
    on_a_screen: bool = False


class Damage(Model):
    id: str
    message: str


class GameList(Model):
    games: tuple[GameState, ...]
    #: Games that cannot be opened.
    damaged: tuple[Damage, ...] = ()
    #: Whether there are older ones.
    more: bool = False


class RefusedLine(Model):
    number: int
    #: The number of the history's line that it came after.
    after: int
    seat: int | None
    reason: Reason
    message: str


class GameHistory(Model):
    revision: int
    history: tuple[HistoryLine, ...]
    refused: tuple[RefusedLine, ...] = ()


class Dispute(HistoryLine):
    """A line with the table before and after it, and what was said of it then."""

    status: Status
    reason: Reason | None
    rules: tuple[str, ...]
    notes: tuple[str, ...]
    before: Side
    after: Side


class TurnAnswer(TurnVerdict):
    ignored: Tiles
    #: One of these two: the game if the turn was stored, else the table that it began with.
    game: GameState | None = None
    before: Side | None = None


class TapRequest(TableChange):
    """The table is the one given; else that in the photo, if one comes; else the camera's."""

    claim: Claim
    live: bool = False
    #: Take the camera's picture although something seems to cover the tiles.
    anyway: bool = False
