"""Tiles, their inks, and where they lie."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Ink(StrEnum):
    """The colour of a tile's number. `YELLOW` also stands for orange."""

    RED = "R"
    BLUE = "B"
    GREEN = "G"
    YELLOW = "Y"
    BLACK = "K"


@dataclass(frozen=True, slots=True)
class Tile:
    """A number in an ink. The joker has no ink and the number 0."""

    ink: Ink | None
    number: int

    @property
    def is_joker(self) -> bool:
        return self.ink is None

    def __str__(self) -> str:
        return "J" if self.ink is None else f"{self.ink}{self.number}"


JOKER = Tile(None, 0)

Tiles: TypeAlias = tuple[Tile, ...]
"""Tiles that lie together, in the order in which they lie; or a rack."""

Table: TypeAlias = tuple[Tiles, ...]
"""The sets on the table, valid or not."""


class Place(NamedTuple):
    """Where a tile lies: `table[place.set][place.tile]`. Both count from 0."""

    set: int
    tile: int


def as_table(sets: Iterable[Iterable[Tile]]) -> Table:
    return tuple(tuple(tiles) for tiles in sets)


def tiles_on(table: Table) -> Tiles:
    return tuple(tile for tiles in table for tile in tiles)


def places_on(table: Table) -> dict[Place, Tile]:
    return {Place(s, t): tile for s, tiles in enumerate(table) for t, tile in enumerate(tiles)}


def in_rack_order(tiles: Iterable[Tile]) -> Tiles:
    """By ink, then by number, with the jokers last."""
    inks = [*Ink, None]
    return tuple(sorted(tiles, key=lambda tile: (inks.index(tile.ink), tile.number)))
