"""The tables between the hands of one rest, going by which hand changed which tile."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

import cv2
import numpy as np

from vision._layout import Layout, Outline, SeenSet, SeenTile
from vision._shapes import Array
from vision._watch.hands import HANDLING, PASSING, PLENTY, Hands
from vision._watch.reaches import Reach
from vision._watch.tiles import centre, is_a_set, partners, tiles_of

#: A second hand that was this nearly as long at a place may be the one that changed it.
RIVAL = 0.6
#: One that had less than this share of the time there is not worth a guess.
UNLIKELY = 0.01


class Tables:
    """The tables that nobody saw, because the next arm came before the last had gone."""

    def __init__(
        self, before: Layout, after: Layout, hands: Hands, overlooked: Sequence[SeenTile] = ()
    ) -> None:
        self._before, self._after, self._hands = before, after, hands
        old, new = tiles_of(before.sets), tiles_of(after.sets)
        self._was = {now: was for now, was in partners(new, old).items() if now.tile == was.tile}
        # A hand sweeps a whole row along, so a tile may end up far from where the hand was seen.
        self._came: dict[SeenTile, int] = {}
        for row in after.sets:
            places = {t: centre(t) for t in tiles_of([row]) if t not in self._was}
            self._came |= {t: hands.at(at, PASSING, [*places.values()]) for t, at in places.items()}
        self._overlooked = {tile for tile in overlooked if tile in self._came}
        self._came |= dict.fromkeys(self._overlooked, hands.nobody)
        #: Tiles that lie where their twins lay, which an earlier hand has borrowed.
        self._twins = dict(self._relaid())
        self._came |= self._twins
        self._was = {now: was for now, was in self._was.items() if now not in self._twins}
        self._deal(self._came)

    def _deal(self, came: dict[SeenTile, int]) -> None:
        gone = (tile for tile in tiles_of(self._before.sets) if tile not in self._was.values())
        self._came = came
        self._went = {tile: self._taker(tile) for tile in gone}
        #: The reaches that changed the face-up tiles.
        self.makers = {*self._came.values(), *self._went.values()}

    def _relaid(self) -> Iterator[tuple[SeenTile, int]]:
        """A hand that seems idle paused at a tile which could be spared, and whose twin just came.

        Most likely that very tile was borrowed, and this hand has filled its place again.
        """
        bringers = {tile.tile: number for tile, number in self._came.items()}
        spare = [row.tiles[end] for row in self._before.sets if row.tiles[3:] for end in (0, -1)]
        for now, was in self._was.items():
            if was in spare and now.tile in bringers:
                hand = self._hands.at(centre(now), RIVAL * PLENTY / 2)
                if (
                    bringers[now.tile] < hand < self._hands.nobody
                    and hand not in self._came.values()
                ):
                    yield now, hand

    def _taker(self, gone: SeenTile) -> int:
        """Whoever laid such a tile moved this one, unless it was taken back before, with a try."""
        if not (movers := self._movers(gone)):
            instead = partners([gone], [*self._came]).get(gone)
            untouched = instead and self._came[instead] == self._hands.nobody
            return self._hands.nobody if untouched else self._hands.at(centre(gone), 0)
        tried = any(gone in row.tiles and not is_a_set(row.tiles) for row in self._before.sets)
        if tried and (hand := self._hands.at(centre(gone), RIVAL * PLENTY / 2)) < min(movers):
            return hand
        return max(movers, key=lambda number: movers[number])

    def _movers(self, gone: SeenTile) -> dict[int, float]:
        """The hands that laid such a tile, each with its time at this one when that went."""
        again = (tile for tile in self._came if tile.tile == gone.tile and tile not in self._twins)
        stays = [*self._hands.stays(centre(gone), HANDLING), 0]
        return {self._came[tile]: stays[self._came[tile]] for tile in again}

    def after(self, number: int) -> Layout:
        if number >= max(self.makers):
            return self._after
        # A set that is yet to lose a tile lies as it did, but for what has gone or joined it.
        waiting = {
            row: [tile for tile in row.tiles if self._went.get(tile, math.inf) > number]
            for row in self._before.sets
            if any(self._went.get(tile, number) > number for tile in row.tiles)
        }
        kept, rows = {tile for row in waiting for tile in row.tiles}, []
        for row in self._after.sets:
            olds = [self._was.get(tile) for tile in row.tiles]
            tiles = [
                tile
                for tile, old in zip(row.tiles, olds, strict=True)
                if self._came.get(tile, 0) <= number and old not in kept
            ]
            homes = [one for one in waiting if not set(one.tiles).isdisjoint(olds)]
            if len(homes) == 1 and all(tile in self._came for tile in tiles):
                first = next(n for n, old in enumerate(olds) if old in kept)
                ahead = [tile for tile in tiles if tile in row.tiles[:first]]
                waiting[homes[0]] = [*ahead, *waiting[homes[0]], *tiles[len(ahead) :]]
            elif tiles:
                rows.append(SeenSet(tuple(tiles), row.doubt))
        old_rows = (SeenSet(tuple(tiles), row.doubt) for row, tiles in waiting.items())
        return replace(self._after, sets=(*old_rows, *rows))

    def laid_after(self, number: int) -> list[SeenTile]:
        """The tiles of new sets that hands laid later than this one."""
        new = (row for row in self._after.sets if not any(t in self._was for t in row.tiles))
        return [tile for tile in tiles_of(new) if number < self._came[tile] < self._hands.nobody]

    @property
    def only_reread(self) -> bool:
        """Whether all that no hand was seen to do lay so before."""
        return self._overlooked.issuperset(self._own(self._hands.nobody))

    def place(self, number: int) -> Array:
        """The middle of what a reach changed."""
        return np.asarray(np.mean([centre(tile) for tile in self._own(number)], axis=0))

    def beside_people(self, number: int, people: Sequence[Outline], tile: float) -> bool:
        """Whether a tile that it seems to lay is where a head may have hidden it all along."""
        places = [centre(one).tolist() for one, maker in self._came.items() if maker == number]
        outlines = [np.array(one, np.float32) for one in people]
        depths = (cv2.pointPolygonTest(one, place, True) for one in outlines for place in places)
        return max(depths, default=-math.inf) > -tile / 2

    def is_muddled(self, number: int) -> bool:
        """Whether another hand was as much at one of its tiles, or it was at another's.

        Or an earlier one that seems idle was: it may have laid a tile which was then moved on.
        """
        for tile, maker in self._came.items():
            stays = self._hands.stays(centre(tile))
            if maker != self._hands.nobody:
                hands = np.flatnonzero(stays >= RIVAL * stays[maker])
                visits = self._hands.visits(centre(tile))[: min(number, maker)]
                idle = {*np.flatnonzero(visits >= RIVAL * stays[maker]).tolist()} - self.makers
                if idle or (len(hands) > 1 and number in hands):
                    return True
        if any(len(movers) > 1 and number in movers for movers in map(self._movers, self._went)):
            return True
        return bool(self._twins) or any(map(self._came_from_afar, self._after.sets))

    def _came_from_afar(self, row: SeenSet) -> bool:
        """It grew, but no hand that was seen was at its new tiles: they may have lain hidden."""
        new = (tile for tile in tiles_of([row]) if tile in self._came)
        stays = [self._hands.visits(centre(tile)).max(initial=0) for tile in new]
        return bool(self._hands.reaches and stays and max(stays) < HANDLING)

    def _own(self, number: int) -> list[SeenTile]:
        changed = (*self._came.items(), *self._went.items())  # a twin may be in both
        return [tile for tile, maker in changed if maker == number]

    def misdealt(self, number: int, other: int) -> Iterator[tuple[Layout, float]]:
        """If some or all of this reach's tiles were another's: the table between them, and odds."""
        own = {t: self._hands.stays(centre(t)) for t, hand in self._came.items() if hand == number}
        shares = {tile: stays[other] / stays[number] for tile, stays in own.items()}
        tables = copy(self)
        for tile in sorted(shares, key=lambda one: -shares[one]):
            if (odds := min(float(shares[tile]), 1)) < UNLIKELY:
                return
            tables._deal(tables._came | {tile: other})
            yield tables.after(min(number, other)), odds

    def without_twins(self) -> Iterator[tuple[int, Layout]]:
        """Hands that may have borrowed nothing after all, each with the table that it then left."""
        for twin in self._twins:
            bringer = self._taker(twin)
            tables = copy(self)
            tables._deal(self._came | {twin: bringer})
            yield bringer, tables.after(bringer)

    def rivals(self, number: int) -> tuple[Reach, ...]:
        """This reach, and any idle one that was as much at the tiles which it seems to lay."""
        if number == self._hands.nobody:
            return ()
        stays = np.sum([self._hands.stays(centre(tile)) for tile in self._own(number)], axis=0)
        return tuple(
            reach
            for other, reach in enumerate(self._hands.reaches)
            if other == number
            or (other not in self.makers and stays[other] > RIVAL * stays[number])
        )
