"""What is kept of a game. A record never changes: its methods give the one to save."""

import secrets
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from engine import Reason, Ruling, Table, Tiles, judge_set
from engine.play.events import Event, Settings
from engine.play.game import Game, start
from engine.play.hearing import Answer, Claim, Refused
from engine.play.prefix import common_prefix
from engine.play.sameness import names_on, same_table
from vision import Layout
from webui.schema.tables import Corners, Options

#: Corners of the play area, as shares of a picture's width and height.
Area = Corners


@dataclass(frozen=True, slots=True)
class Picture:
    """A stored picture of the play area, and the size in which outlines on it are measured."""

    id: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A picture that is yet to be stored."""

    picture: Picture
    jpeg: bytes


@dataclass(frozen=True, slots=True)
class SeenTable:
    """The reader's value, with the picture that it was read from. Typed tiles have no outline."""

    layout: Layout
    picture: Picture | None = None
    #: The live table's name for it, through which a correction reaches the camera.
    version: str = ""

    @property
    def table(self) -> Table:
        return tuple(tuple(seen.tile for seen in row.tiles) for row in self.layout.sets)

    @property
    def unsure(self) -> list[int]:
        return [index for index, row in enumerate(self.layout.sets) if not row.sure]


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    picture: str
    #: The id of the child's profile.
    child: int | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    players: tuple[Player, ...]
    settings: Settings
    #: The name of a learned box.
    tiles: str | None = None
    #: The table of a game that was joined under way.
    seen: SeenTable | None = None
    #: Turns end by taps alone, even while a camera is looking.
    by_hand: bool = False
    #: The table as someone has laid it out on a screen, until the game's own changes.
    laid: Table | None = None

    @property
    def options(self) -> Options:
        return Options.naming(self.settings.rules, self.tiles or "")


@dataclass(frozen=True, slots=True)
class Entry:
    """An event, with what was said about it at the time: it is never judged again."""

    event: Event
    #: The rule that an adult set aside.
    overruled: Reason | None = None
    rests_on: tuple[Ruling, ...] = ()
    #: Lone tiles that lie in the play area and are no part of the game.
    strays: Tiles = ()
    #: The table afterwards, where there is a picture of it.
    seen: SeenTable | None = None
    #: A draw that was tapped with no look at the table, so someone may have played before it.
    blind: bool = False
    #: Nobody said whose turn this was: it went to the one to play.
    by_order: bool = False
    #: A draw that a reassigned turn implies, until someone has said whether it was made.
    assumed: bool = False
    #: A draw that nobody saw or tapped: only the turn order tells of it.
    inferred: bool = False
    #: The seats whose turn this may have been, for as long as that is an open question.
    candidates: tuple[int, ...] = ()


class Standing(StrEnum):
    """How far a refused move has been dealt with."""

    SHOWN = "shown"
    HIDDEN = "hidden"
    PUT_BACK = "put_back"


@dataclass(frozen=True, slots=True)
class Refusal:
    """A move that was not allowed, and changed nothing."""

    #: How many entries came before it.
    after: int
    #: None if nobody knows whose it was.
    seat: int | None
    reason: Reason
    seen: SeenTable
    drawing: bool = False
    #: The lone tiles that were left out of it.
    strays: Tiles = ()
    standing: Standing = Standing.SHOWN
    #: Others have played since, and their tiles lie there too.
    shared: bool = False

    @property
    def is_fault(self) -> bool:
        """A tap with nothing played gets an answer, but is no mistake to remember."""
        return self.reason is not Reason.NOTHING_PLAYED

    @property
    def move(self) -> Refused:
        return Refused(self.seat, self.reason, self.seen.table, self.drawing, self.shared)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hearing:
    """A tap that waits for an answer."""

    claim: Claim
    seat: int | None = None
    #: None for a draw for which the table was not looked at.
    seen: SeenTable | None
    strays: Tiles = ()
    #: The possible misreadings that have been asked about.
    settled: tuple[str, ...] = ()
    #: The table before this turn, if that turned out to have been misread.
    amended: Table | None = None
    answers: tuple[Answer, ...] = ()
    #: Names the open question, so that an answer to an earlier one is not taken for it.
    id: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A game at one revision."""

    id: str
    setup: Setup
    area: Area | None = None
    revision: int = 0
    #: Someone has said that the winner's rack is really empty.
    confirmed: bool = False
    #: The game that *Play again* started after this one.
    sequel: str | None = None
    entries: tuple[Entry, ...] = ()
    #: How the game stood at the start, and after each entry.
    states: tuple[Game, ...]
    refusals: tuple[Refusal, ...] = ()
    hearing: Hearing | None = None
    #: For the camera, and not stored: at this revision, this line was given to this seat.
    reassignment: tuple[int, int, int] | None = None

    @property
    def game(self) -> Game:
        return self.states[-1]

    @property
    def strays(self) -> Tiles:
        return self.entries[-1].strays if self.entries else ()

    @property
    def refusal(self) -> Refusal | None:
        """The last refused move, unless a turn has ended or the table changed since."""
        if not self.refusals:
            return None
        then, now = self.states[self.refusals[-1].after], self.game
        return self.refusals[-1] if (then.turn, then.table) == (now.turn, now.table) else None

    @property
    def in_doubt(self) -> int:
        """The number of the first entry of which it is not known whose it was; 0 if none."""
        return next((number for number, one in enumerate(self.entries, 1) if one.candidates), 0)

    @property
    def assumed(self) -> int:
        """The number of the first draw that is yet to be confirmed; 0 if none."""
        return next((number for number, one in enumerate(self.entries, 1) if one.assumed), 0)

    @property
    def pictures(self) -> set[int]:
        """The ids of those that anything here shows."""
        holders = (self.setup, *self.entries, *self.refusals, self.hearing)
        return {one.seen.picture.id for one in holders if one and one.seen and one.seen.picture}

    def pictures_not_in(self, other: "Record") -> set[int]:
        """It costs little if the two share all entries that show a picture."""
        apart = replace(self, entries=self.entries[common_prefix(self.entries, other.entries) :])
        return (pictures := apart.pictures) and pictures - other.pictures

    @property
    def objection(self) -> int:
        """The number of the winner's own wrong move, while that still lies there; or 0.

        Such a win counts only once an adult has confirmed it.
        """
        game = self.game
        out = [seat for seat in game.winners if not game.racks[seat]]
        return self.left_wrong(game.table, out[0]) if out and not self.confirmed else 0

    def left_wrong(self, table: Table, seat: int | None = None) -> int:
        """The number of the latest refused move that was played on from and lies there; or 0."""
        rules, lying = self.game.rules, [names_on((row,)) for row in table]
        for number, one in reversed(list(enumerate(self.refusals, 1))):
            entry = self.entries[one.after] if one.after < len(self.entries) else None
            if (
                entry
                and entry.overruled
                and one.standing is Standing.SHOWN
                and seat in (None, one.seat)
            ):
                rows = (row for row in one.seen.table if judge_set(row, rules).reason)
                if same_table(one.seen.table, table) or any(
                    names_on((row,)) in lying for row in rows
                ):
                    return number
        return 0

    def name(self, seat: int) -> str:
        return self.setup.players[seat].name

    def with_entry(self, entry: Entry) -> Self:
        entries, states = (*self.entries, entry), (*self.states, self.game.apply(entry.event))
        record = self if states[-1].table == self.game.table else self.with_laid(None)
        return replace(record, entries=entries, states=states, confirmed=False, hearing=None)

    def with_laid(self, table: Table | None) -> Self:
        return replace(self, setup=replace(self.setup, laid=table))

    def cut_to(self, count: int) -> Self:
        """The game as it was after `count` entries, with the moves refused until then put back."""
        if count >= len(self.entries):
            return self
        refusals = tuple(one for one in self.refusals if one.after <= count)
        entries, states = self.entries[:count], self.states[: count + 1]
        cut = replace(self, entries=entries, states=states, refusals=refusals, hearing=None)
        cut = cut if cut.game.table == self.game.table else cut.with_laid(None)
        return replace(cut, confirmed=False).with_standing(Standing.PUT_BACK)

    def with_refusal(self, refusal: Refusal) -> Self:
        return replace(self, refusals=(*self.refusals, refusal), hearing=None)

    def with_standing(self, standing: Standing) -> Self:
        """Say how far the present `refusal`, if any, has been dealt with."""
        if self.refusal is None:
            return self
        last = replace(self.refusal, standing=standing)
        return replace(self, refusals=(*self.refusals[:-1], last))

    def without_refusal(self) -> Self:
        """As if the present `refusal`, if any, had never been."""
        return replace(self, refusals=self.refusals[:-1]) if self.refusal else self


def new_record(setup: Setup, area: Area | None = None) -> Record:
    return Record(id=secrets.token_hex(6), setup=setup, area=area, states=(start(setup.settings),))
