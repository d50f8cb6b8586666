"""What the referee says about a set, a table or a turn."""

from dataclasses import dataclass
from enum import StrEnum

from engine._rules.tiles import Place, Tiles


class Status(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNSURE = "unsure"
    EMPTY = "empty"


class Reason(StrEnum):
    """Why a verdict is invalid."""

    # About a set.
    TOO_SHORT = "too_short"
    TOO_LONG = "too_long"
    REPEATED_COLOUR = "repeated_colour"
    REPEATED_NUMBER = "repeated_number"
    MIXED_COLOURS = "mixed_colours"
    GAP = "gap"
    WRAPS_AROUND = "wraps_around"
    NO_PATTERN = "no_pattern"
    TOO_MANY_JOKERS = "too_many_jokers"
    # About the table. A set that holds a foreign tile has `NOT_IN_BOX` as its own reason too.
    TOO_MANY_COPIES = "too_many_copies"
    NOT_IN_BOX = "not_in_box"
    # About a turn.
    NOT_OPENED = "not_opened"
    TILE_TAKEN = "tile_taken"
    JOKER_TAKEN = "joker_taken"
    NOTHING_PLAYED = "nothing_played"
    MORE_THAN_RACK = "more_than_rack"
    TABLE_CHANGED = "table_changed"
    """A player drew or passed, yet tiles were laid on the table."""


class Ruling(StrEnum):
    """An answer to a question that the rule sheet leaves open: a default or a house rule."""

    NO_WRAP = "no_wrap"
    WRAP = "wrap"
    TABLE_IN_OPENING = "table_in_opening"
    OPEN_FIRST = "open_first"
    TWO_JOKERS = "two_jokers"
    ONE_JOKER = "one_joker"
    FREED_JOKER_ADDED = "freed_joker_added"
    ANY_ORDER = "any_order"
    PASSING = "passing"

    @property
    def is_house_rule(self) -> bool:
        return self in (Ruling.WRAP, Ruling.OPEN_FIRST, Ruling.ONE_JOKER)


class Kind(StrEnum):
    GROUP = "group"
    RUN = "run"


@dataclass(frozen=True, slots=True, kw_only=True)
class SetVerdict:
    """The verdict on tiles that lie together. Places count from 0 in `tiles`."""

    tiles: Tiles
    status: Status
    reason: Reason | None = None
    at: tuple[int, ...] = ()
    """The places of the tiles at fault. For a gap, the tiles on either side of it."""
    kind: Kind | None = None
    """What a valid set is. One tile with two jokers can be either, and is called a run."""
    jokers: tuple[Tiles, ...] = ()
    """For each joker of a valid set, from the left, every tile that it could be."""
    stands_for: Tiles = ()
    """One tile for each of those jokers, such that together they make the set."""
    order: tuple[int, ...] = ()
    """For a valid set that lies out of order, its places in the right order."""
    split_at: tuple[int, ...] = ()
    """For an invalid set that is good sets pushed together, where each further set starts."""
    rests_on: tuple[Ruling, ...] = ()
    excused: bool = False
    """In a game: valid only because an adult accepted the set as it lies."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The verdict on a table or a turn."""

    status: Status
    sets: tuple[SetVerdict, ...]
    reason: Reason | None = None
    at: tuple[Place, ...] = ()
    """The places of the tiles that cause `reason`. Taken tiles have none: see `taken_from`."""
    rests_on: tuple[Ruling, ...] = ()
    """The rulings that the verdict depends on and that are not on the rule sheet."""
    played: tuple[Place, ...] = ()
    """In a turn, the tiles that came from the rack. Left empty while a set is unsure."""
    taken: Tiles = ()
    """In a turn, the tiles that left the table."""
    taken_from: tuple[Place, ...] = ()
    """Where each of `taken` lay on the table *before* the turn."""
    points: int | None = None
    """What an opening adds up to, where the rules ask for points and the table was untouched."""
