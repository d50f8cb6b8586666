"""What is stored of a game: its settings and what happened.

Seats count from 0. Events come from the methods of `game.Game`, which check them; making
one by hand is for loading those that were accepted earlier.
"""

from dataclasses import dataclass
from typing import TypeAlias

from engine._rules.rules import Rules
from engine._rules.tiles import Table


@dataclass(frozen=True, slots=True, kw_only=True)
class UnderWay:
    """How things stood when the referee joined. The pile is what is left of the box."""

    table: Table
    racks: tuple[int, ...]
    opened: tuple[bool, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    rules: Rules
    players: int
    first: int = 0
    """The seat that plays first."""
    under_way: UnderWay | None = None


@dataclass(frozen=True, slots=True)
class Played:
    """A legal turn that left the table like this."""

    seat: int
    table: Table


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int


@dataclass(frozen=True, slots=True)
class Passed:
    """A turn without a play or a draw, because the pile is empty."""

    seat: int


@dataclass(frozen=True, slots=True)
class Recounted:
    """This rack really holds this many tiles. The difference goes to or comes from the pile."""

    seat: int
    tiles: int
    opened: bool = False
    """It has shrunk by a play that nobody saw."""


@dataclass(frozen=True, slots=True)
class PileRecounted:
    """The pile really holds this many tiles: some are under the sofa."""

    tiles: int


@dataclass(frozen=True, slots=True)
class TurnGiven:
    seat: int


@dataclass(frozen=True, slots=True)
class TableAccepted:
    """An adult accepted the table as it lies.

    With a seat, it ends that player's turn and their rack gives or takes the difference. Without
    one, nobody's turn ends, and the difference is that of `rack`'s rack or else of the pile.
    """

    seat: int | None
    table: Table
    rack: int | None = None


@dataclass(frozen=True, slots=True)
class Finished:
    """The game was stopped, and the fewest tiles win. That is a house rule."""


Event: TypeAlias = (
    Played | Drew | Passed | Recounted | PileRecounted | TurnGiven | TableAccepted | Finished
)

#: Each event by the name that it has in a history.
KINDS: dict[str, type[Event]] = {
    "played": Played,
    "drew": Drew,
    "passed": Passed,
    "recounted": Recounted,
    "pile_recounted": PileRecounted,
    "turn_given": TurnGiven,
    "table_accepted": TableAccepted,
    "finished": Finished,
}


def kind_of(event: Event) -> str:
    return next(name for name, kind in KINDS.items() if isinstance(event, kind))
