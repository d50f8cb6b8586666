"""Who starts: each turns up a tile, and the highest does. A tie or a joker is drawn again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine._rules.tiles import Tile


@dataclass(frozen=True, slots=True)
class Drawing:
    #: The seats that may still start, in the order in which they are called.
    seats: tuple[int, ...]
    #: What the first of them have turned up in this round.
    tiles: tuple[Tile, ...] = ()
    #: The last tile was a joker, or ended a round in a tie.
    again: bool = False

    @property
    def called(self) -> int | None:
        """Who turns up the next tile. None once the starter is known."""
        return self.seats[len(self.tiles)] if len(self.seats) > 1 else None

    @property
    def best(self) -> tuple[int, ...]:
        """The seats with the highest tile so far."""
        numbers = [tile.number for tile in self.tiles]
        return tuple(s for s, n in zip(self.seats, numbers, strict=False) if n == max(numbers))

    def after(self, tile: Tile) -> "Drawing":
        if self.called is None:
            return self
        if tile.is_joker:
            return Drawing(self.seats, self.tiles, again=True)
        drawn = Drawing(self.seats, (*self.tiles, tile))
        if len(drawn.tiles) < len(self.seats):
            return drawn
        if len(drawn.best) > 1:
            return Drawing(drawn.best, again=True)
        return Drawing(drawn.best, (drawn.tiles[self.seats.index(drawn.best[0])],))


def draw_for_starter(seats: Sequence[int], tiles: Iterable[Tile]) -> Drawing:
    drawing = Drawing(tuple(seats))
    for tile in tiles:
        drawing = drawing.after(tile)
    return drawing
