"""The entries of a game's log. Each has its time, in seconds from any fixed moment."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from engine._rules.tiles import Place, Table, Tile
from engine.play.game import Game


class Arm(NamedTuple):
    """Places are x + yj, in diagonals of the view from its middle."""

    #: Where it comes into view.
    root: complex
    #: Of what shows of it: lightness and two hues, as logarithms against the table's.
    colour: tuple[float, float, float] | None = None
    #: Where else on the rim its hand went, as to another's rack.
    fetched: complex | None = None
    #: That this arm did what the entry says, and not another of the entry's.
    chance: float = 1.0


class Sign(StrEnum):
    """What showed at the pile."""

    SEEN = "seen"  # it is in view, and nobody has touched it yet
    TAKEN = "taken"  # it has one back fewer
    CHANGED = "changed"  # one tile's place looks different, as when a stack loses its top
    TOUCHED = "touched"  # a hand was there, and nothing looks different
    MIXED = "mixed"  # many backs have moved
    OUT_OF_VIEW = "out_of_view"  # a hand went across the table, to no tile in view


@dataclass(frozen=True, slots=True)
class TableChanged:
    """The face-up tiles now lie like this."""

    seconds: float
    table: Table
    arms: tuple[Arm, ...] = ()
    #: The tiles that are not surely read, and the sets of which it is unclear where they end.
    faint: tuple[Place, ...] = ()
    unclear: tuple[int, ...] = ()
    #: What else a tile may be, if any look at it was unsure.
    rivals: tuple[tuple[Place, Tile], ...] = ()
    #: Nothing has moved: the same tiles are read differently.
    reread: bool = False


@dataclass(frozen=True, slots=True)
class PileChanged:
    seconds: float
    sign: Sign
    arms: tuple[Arm, ...] = ()
    #: How many backs show afterwards, if they were counted. A heap holds more.
    backs: int | None = None


@dataclass(frozen=True, slots=True)
class Gap:
    """Nothing was seen for a while before this."""

    seconds: float
    lasted: float
    #: The view is another now, so everybody sits elsewhere in it.
    turned: bool = False


@dataclass(frozen=True, slots=True)
class Told:
    """People's word, by a tap or a correction, on how the game stands. A log may begin so."""

    seconds: float
    game: Game


@dataclass(frozen=True, slots=True)
class Answer:
    """People's word on whose turn it was at this time."""

    seconds: float
    seat: int


@dataclass(frozen=True, slots=True)
class Counted:
    """People's word on how many tiles stand on each rack, perhaps in the middle of a turn."""

    seconds: float
    racks: tuple[int, ...]
    #: Whose turn it is, if they say.
    to_play: int | None = None


@dataclass(frozen=True, slots=True)
class Seated:
    """Before play each seat was called by name. These arms answered, if any was seen to."""

    seconds: float
    arms: tuple[tuple[Arm, ...], ...]


@dataclass(frozen=True, slots=True)
class Ended:
    """Nothing more will be seen."""

    seconds: float
    #: Or nobody has played for a whole round, with the pile empty.
    by_passes: bool = False


Seen: TypeAlias = TableChanged | PileChanged
Said: TypeAlias = Told | Answer | Counted
Entry: TypeAlias = Seen | Gap | Said | Seated | Ended
