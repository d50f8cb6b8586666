"""Tiles and their inks."""

from dataclasses import dataclass
from enum import StrEnum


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
