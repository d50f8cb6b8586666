"""The three things that can be seen without reading a rack: an arm, the pile and the table."""

from dataclasses import dataclass
from enum import StrEnum

from engine._rules.tiles import Table

Colour = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Arm:
    """Places are x + yj, in diagonals of the view from its middle: x to the right, y downwards."""

    hand: complex
    #: A place further back along the arm.
    root: complex
    #: Radians by which the way from `hand` to `root` may be off.
    spread: float = 0.05
    #: Of the arm at `root`, and of the hand: logarithms of blue, green and red.
    colour: Colour | None = None
    skin: Colour | None = None
    #: The view's lower right corner, if `root` is at its edge.
    corner: complex | None = None


class Sign(StrEnum):
    """What a reach did to the pile."""

    UNTOUCHED = "untouched"  # the hand was at the face-up tiles
    ELSEWHERE = "elsewhere"
    TOUCHED = "touched"
    BEYOND = "beyond"  # the hand left the view
    GLIMPSED = "glimpsed"  # or so it seemed, from the little that showed
    PUSHED = "pushed"  # a back has come to lie on the bare table
    SHIFTED = "shifted"
    CHANGED = "changed"
    SMALLER = "smaller"


@dataclass(frozen=True, slots=True)
class Otherwise:
    """Another table that a reach may have left, where none could be read before the next came."""

    table: Table
    unsure: tuple[int, ...] = ()
    #: Against the likeliest, going by the picture alone.
    odds: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Deed:
    """What one reach did, which may be nothing."""

    #: When it was over, and how long it took.
    seconds: float
    lasted: float = 1.0
    #: Its arm; several if it is unclear which did it; none if it was not seen.
    arms: tuple[Arm, ...] = ()
    #: The table afterwards, unless it was left alone, and which of its sets were not surely read.
    table: Table | None = None
    unsure: tuple[int, ...] = ()
    sign: Sign = Sign.UNTOUCHED
    #: So little of its arm showed that it may have been a head or a shadow.
    faint: bool = False
    #: The view is another from now on, so everybody sits elsewhere in it.
    turned: bool = False
    #: Some of the tiles that it laid may be another arm's, or the other way round.
    muddled: bool = False
    #: So little is seen that a whole reach before it may have been missed.
    patchy: bool = False
    #: Nothing has happened: the same table is read differently.
    reread: bool = False
    otherwise: tuple[Otherwise, ...] = ()
