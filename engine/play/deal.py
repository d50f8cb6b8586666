"""A shuffled box, for a game in which the computer hands out the tiles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from random import Random

from engine._rules.rules import Rules
from engine._rules.tiles import Table, Tiles, in_rack_order, tiles_on
from engine._solver.best import without
from engine.play.events import UnderWay

#: A house rule for a little one: two sets' worth.
SMALL_HAND = 6


@dataclass(frozen=True, slots=True)
class Deal:
    """The tiles that are not on the table."""

    racks: tuple[Tiles, ...]
    pile: Tiles
    """The next tile to be drawn comes first."""

    def after_drawing(self, seat: int) -> "Deal":
        """With an empty pile, nothing changes."""
        drawn = self._with_rack(seat, self.racks[seat] + self.pile[:1])
        return replace(drawn, pile=self.pile[1:])

    def after_playing(self, seat: int, before: Table, after: Table) -> "Deal":
        return self._with_rack(seat, without(self.racks[seat] + tiles_on(before), tiles_on(after)))

    def could_lay(self, seat: int, before: Table, after: Table) -> bool:
        """Whether every tile of `after` was on the table or on this rack."""
        return not without(tiles_on(after), self.racks[seat] + tiles_on(before))

    def _with_rack(self, seat: int, rack: Tiles) -> "Deal":
        racks = (*self.racks[:seat], in_rack_order(rack), *self.racks[seat + 1 :])
        return replace(self, racks=racks)


def deal(rules: Rules, players: int, seed: int, hands: Sequence[int] = ()) -> Deal:
    """Without `hands`, each takes as many tiles as the rules say."""
    box = tuple(Random(f"deal {seed}").sample(rules.box, len(rules.box)))
    ends = list(accumulate(hands or [rules.hand] * players, initial=0))
    return Deal(tuple(in_rack_order(box[a:b]) for a, b in pairwise(ends)), box[ends[-1] :])


def with_small_hands(rules: Rules, small: Sequence[bool]) -> UnderWay | None:
    """How a game begins in which some seats take fewer tiles; `None` if none does."""
    racks = tuple(SMALL_HAND if is_small else rules.hand for is_small in small)
    return UnderWay(table=(), racks=racks, opened=(False,) * len(small)) if any(small) else None
