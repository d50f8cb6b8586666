"""What happened on the table, in plain values. Times are in the frames' seconds."""

from dataclasses import dataclass
from typing import TypeAlias

from vision._layout import Layout, Point
from vision._watch.reaches import Arm


@dataclass(frozen=True, slots=True)
class TilesMoved:
    """Face-up tiles came, went or moved, and then lay like this."""

    seconds: float
    layout: Layout
    arms: tuple[Arm, ...] = ()
    #: Nothing has moved: the same tiles are read differently.
    reread: bool = False


@dataclass(frozen=True, slots=True)
class PileMoved:
    """A hand was at the face-down tiles, or they were first seen."""

    seconds: float
    arms: tuple[Arm, ...]
    #: Backs that have gone from their places and come to new ones, and those that now show.
    went: int
    came: int
    backs: int
    #: How many tiles' worth of the pile looks different.
    changed: float
    #: Where it changed most, in the frame's pixels.
    place: Point | None = None


@dataclass(frozen=True, slots=True)
class Reach:
    """An arm came over the table and went again."""

    seconds: float
    start: float
    arm: Arm
    #: It went well over the table, and yet to no tile.
    idle: bool = False


@dataclass(frozen=True, slots=True)
class Unseen:
    """The table could not be seen for a while before this."""

    seconds: float
    lasted: float
    #: It is seen from elsewhere now.
    turned: bool = False


Observation: TypeAlias = TilesMoved | PileMoved | Reach | Unseen
