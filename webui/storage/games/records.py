"""What is kept of a game."""

from dataclasses import dataclass, replace
from typing import Self

from engine import Reason, Ruling, Tiles
from engine.play.events import Event, Settings
from engine.play.game import Game

Point = tuple[float, float]
#: Corners of the play area, as shares of a picture's width and height.
Area = tuple[Point, ...]
#: For each tile of each set of a table, its corners in a picture, if it was seen there.
Outlines = tuple[tuple[tuple[Point, ...] | None, ...], ...]


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    picture: str


@dataclass(frozen=True, slots=True)
class Setup:
    players: tuple[Player, ...]
    settings: Settings
    #: The name of a learned box.
    tiles: str | None = None

    @property
    def options(self) -> dict[str, object]:
        """The rules, as any route that judges takes them."""
        rules = self.settings.rules
        return {
            "rules": rules.name,
            "house": sorted(rules.house),
            "inks": "".join(rules.inks),
            **({"tiles": self.tiles} if self.tiles else {}),
        }


@dataclass(frozen=True, slots=True)
class Entry:
    """An event, with what was said about it at the time: it is never judged again."""

    event: Event
    #: The rule that an adult set aside.
    overruled: Reason | None = None
    rests_on: tuple[Ruling, ...] = ()
    #: Lone tiles that lie in the play area and are no part of the game.
    strays: Tiles = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A picture of the play area, ready to be stored. `outlines` are measured in its `size`."""

    jpeg: bytes
    size: tuple[int, int]
    outlines: Outlines


@dataclass(frozen=True, slots=True)
class StoredPicture:
    id: int
    size: tuple[int, int]
    outlines: Outlines


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A game at one revision."""

    id: str
    setup: Setup
    area: Area | None
    revision: int
    #: Someone has said that the winner's rack is really empty.
    confirmed: bool
    #: The game that *Play again* started after this one.
    sequel: str | None = None
    entries: tuple[Entry, ...]
    #: How the game stood at the start, and after each entry.
    states: tuple[Game, ...]

    @property
    def game(self) -> Game:
        return self.states[-1]

    @property
    def strays(self) -> Tiles:
        return self.entries[-1].strays if self.entries else ()

    def name(self, seat: int) -> str:
        return self.setup.players[seat].name

    def with_entry(self, entry: Entry) -> Self:
        states = (*self.states, self.game.apply(entry.event))
        return replace(self, entries=(*self.entries, entry), states=states, confirmed=False)

    def cut_to(self, count: int) -> Self:
        """The game as it was after `count` entries."""
        entries, states = self.entries[:count], self.states[: count + 1]
        return replace(self, entries=entries, states=states, confirmed=False)
