"""Shares out what differs between two resting tables among the reaches that came between them."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision._layout import Layout, Outline, SeenSet, SeenTile
from vision._shapes import Array, frames_of, sizes
from vision._watch.differences import moved, travel
from vision._watch.memory import Comparison
from vision._watch.pile import Pile, Trace, sign_of, traces
from vision._watch.reaches import Reach
from vision._watch.tiles import partners, quads, tiles_of

#: Tile sizes from the middle of a hand within which it handles a tile.
GRASP = 1.5
#: Tile sizes within which it is right over one.
OVER = 1.0
#: Tile sizes within which the pile goes on from a known tile of it, or a child reaches unseen.
NEARBY = 3.0
#: Seconds at a place: that may have moved a tile there, that may have taken one, that are plenty.
PASSING, HANDLING, PLENTY = 0.0005, 0.02, 0.3
#: Seconds that it takes at the least to fetch a tile.
QUICKEST = 0.45
#: Seconds after a reach seemed over in which its hand may still have been there.
LINGERS = 6.0
#: What the time of a faint reach counts for, and of one whose hand was out of the picture.
FAINT = 0.25
#: What is left of that time for each of a tile's places that the reach was seen to spare.
SPARED = 0.5
#: A second hand that was this nearly as long at a place may be the one that changed it.
RIVAL = 0.6
#: Tiles that fit along a picture's longer side, until one has been seen.
USUAL_TILES = 24
#: The share of the picture by which a camera must move for everybody to sit elsewhere in it.
TURNED = 0.15
#: Places that are remembered where a back was read, or the pile was seen to change.
PILE_PLACES = 120


@dataclass(frozen=True, slots=True)
class Change:
    """What one reach did, which may be nothing."""

    seconds: float
    #: The reach; several if it is unclear which; none if no arm was seen.
    reaches: tuple[Reach, ...] = ()
    #: The face-up tiles afterwards, if it changed them.
    layout: Layout | None = None
    pile: Pile = Pile.UNTOUCHED
    #: The camera looks from somewhere else than before.
    turned: bool = False
    #: Some of its tiles may be another reach's, or the other way round.
    muddled: bool = False
    #: A whole reach may have been missed: few frames come, or the camera could not see.
    patchy: bool = False


class Changes:
    """Remembers how large tiles are and where the pile lies, from one rest to the next."""

    def __init__(self) -> None:
        self._tile: float | None = None
        self._idle: list[Reach] = []
        self._pile: deque[Array] = deque(maxlen=PILE_PLACES)

    def between(
        self,
        seen: Comparison,
        after: Layout,
        reaches: Sequence[Reach],
        people: Sequence[Outline],
        seconds: float,
        blind: bool,
    ) -> list[Change]:
        """In the order in which they happened. `blind` says that reaches may have been missed."""
        photo, shift = seen.glance.photo, seen.difference.shift
        if len(outlines := quads(tiles_of(after.sets))):
            self._tile = float(np.median(sizes(frames_of(outlines))))
        tile = self._tile or max(photo.width, photo.height) / USUAL_TILES
        if seen.elsewhere or travel(shift, photo) > TURNED:
            self._pile.clear()
            return [Change(seconds, layout=after, turned=True)]
        self._pile = deque((moved(place, shift) for place in self._pile), PILE_PLACES)
        self._pile.extend(np.mean(back, axis=0) for back in seen.before.backs)

        # A hand that lay still for long may have laid its tiles only as it left, unseen.
        earlier = [one for one in self._idle if seconds - one.end < LINGERS]
        hands = _Hands(sorted(reaches, key=_busiest_moment), tile)
        tables = _Tables(seen.before, after, hands)
        left: dict[int, list[Trace]] = {}
        for trace in traces(seen, tile, people):
            left.setdefault(hands.at(trace.place * tile, HANDLING), []).append(trace)
        changes: list[Change] = []
        self._idle = []
        for number, reach in enumerate(hands.reaches):
            if number in tables.makers:
                layout, muddled = tables.after(number), tables.is_muddled(number)
                # Where two arms touch, the hand of the first may have gone unseen.
                idle = (one for one in changes if one.layout is None and one.pile is Pile.UNTOUCHED)
                muddled |= any(one.seconds > reach.start for one in idle)
                changes.append(Change(reach.end, tables.rivals(number), layout, muddled=muddled))
            elif sign := self._sign(reach, left.get(number, []), after, tile):
                changes.append(Change(reach.end, (reach,), pile=sign))
                self._idle += [] if reach.faint else [reach]
        for trace in left.get(hands.nobody, []) if blind else ():
            at_the_pile = self._to_the_pile(trace.place * tile) < NEARBY * tile
            if at_the_pile and sign_of([trace]) is Pile.SMALLER:
                changes.append(Change(seconds, pile=Pile.SMALLER))
        if hands.nobody in tables.makers:
            lingering = _Tables(seen.before, after, _Hands(earlier, tile))
            rivals = lingering.rivals(min(lingering.makers)) if not reaches else ()
            place = tables.place(hands.nobody)
            near = _from_nearby(place, people, tile, seconds) if not blind else ()
            changes.append(Change(seconds, rivals or near, after))
        return changes

    def _sign(self, reach: Reach, found: list[Trace], after: Layout, tile: float) -> Pile | None:
        """What a reach did that changed no face-up tile. None if it was probably no reach."""
        place = np.array(max(reach.stops, key=lambda stop: stop[2])[:2])
        faces = min((math.dist(place, _centre(t)) / tile for t in tiles_of(after.sets)), default=99)
        at_the_pile = self._to_the_pile(place) / tile < min(NEARBY, faces)
        if not at_the_pile and (reach.faint or reach.beyond or faces < OVER):
            found = [one for one in found if self._to_the_pile(one.place * tile) < GRASP * tile]
        if found and not all(trace.came for trace in found):
            self._pile.append(max(found, key=lambda trace: trace.area).place * tile)
            return sign_of(found)
        if reach.faint:
            glimpsed = (reach.beyond or at_the_pile) and reach.end - reach.start >= QUICKEST
            return Pile.GLIMPSED if glimpsed else None
        if at_the_pile and not found:
            return Pile.TOUCHED
        if reach.beyond:
            return Pile.BEYOND
        return Pile.UNTOUCHED if faces < NEARBY or found else Pile.ELSEWHERE

    def _to_the_pile(self, place: Array) -> float:
        """Pixels. The nearest few places do not count: a sleeve may be read as a back, once."""
        apart = sorted(math.dist(place, known) for known in self._pile)
        return apart[len(apart) // 40] if apart else math.inf


class _Hands:
    """Reaches are known by their number in time. One more number stands for a hand unseen."""

    def __init__(self, reaches: Sequence[Reach], tile: float) -> None:
        self.reaches, self.nobody, self._tile = reaches, len(reaches), tile

    def stays(self, place: Array) -> Array:
        """For each reach, how long its hand was at a place when that may have changed."""
        spared = np.array([self._spared(reach, place) for reach in self.reaches])
        return np.asarray(self.visits(place) * SPARED**spared)

    def visits(self, place: Array) -> Array:
        stays = []
        for reach in self.reaches:
            stops, unclear = np.array(reach.stops), reach.faint or reach.beyond
            apart = np.linalg.norm(stops[:, :2] - place, axis=1) / (GRASP * self._tile)
            stays.append(stops[:, 2] @ (1 + apart**2 / 2) ** -3 * (FAINT if unclear else 1))
        return np.asarray(PLENTY * np.tanh(np.array(stays) / PLENTY))

    def _spared(self, reach: Reach, place: Array) -> int:
        apart = np.linalg.norm(np.reshape(reach.spared, (-1, 2)) - place, axis=1)
        return min(int(np.sum(apart < 0.45 * self._tile)), 6)

    def at(self, place: Array, least: float, beside: Sequence[Array] = ()) -> int:
        """Tiles that came to lie `beside` each other most likely came together."""
        stays = self.stays(place)
        stays = stays * (PLENTY + sum(map(self.stays, beside)) / max(len(beside), 1)) / PLENTY
        return int(stays.argmax()) if stays.max(initial=0) > least else self.nobody


class _Tables:
    """The tables that nobody saw, because the next arm came before the last had gone."""

    def __init__(self, before: Layout, after: Layout, hands: _Hands) -> None:
        self._before, self._after, self._hands = before, after, hands
        old, new = tiles_of(before.sets), tiles_of(after.sets)
        self._was = {now: was for now, was in partners(new, old).items() if now.tile == was.tile}
        # A hand sweeps a whole row along, so a tile may end up far from where the hand was seen.
        self._came: dict[SeenTile, int] = {}
        for row in after.sets:
            places = {t: _centre(t) for t in tiles_of([row]) if t not in self._was}
            self._came |= {t: hands.at(at, PASSING, [*places.values()]) for t, at in places.items()}
        #: Tiles that lie where their twins lay, which an earlier hand has borrowed.
        self._twins = dict(self._relaid())
        self._came |= self._twins
        self._was = {now: was for now, was in self._was.items() if now not in self._twins}
        self._went = {tile: self._taker(tile) for tile in old if tile not in self._was.values()}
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
                hand = self._hands.at(_centre(now), RIVAL * PLENTY / 2)
                if (
                    bringers[now.tile] < hand < self._hands.nobody
                    and hand not in self._came.values()
                ):
                    yield now, hand

    def _taker(self, gone: SeenTile) -> int:
        """Whoever laid the nearest such tile moved this one."""
        again = [tile for tile in self._came if tile.tile == gone.tile and tile not in self._twins]
        if not again:
            return self._hands.at(_centre(gone), 0)
        return self._came[min(again, key=lambda tile: math.dist(_centre(tile), _centre(gone)))]

    def after(self, number: int) -> Layout:
        if number == max(self.makers):
            return self._after
        waiting = [
            row
            for row in self._before.sets
            if min((self._went[t] for t in row.tiles if t in self._went), default=0) > number
        ]
        kept = set(tiles_of(waiting))

        def lies_there(tile: SeenTile) -> bool:
            return self._came.get(tile, 0) <= number and self._was.get(tile) not in kept

        rows = (SeenSet(tuple(filter(lies_there, r.tiles)), r.doubt) for r in self._after.sets)
        return replace(self._after, sets=(*waiting, *(row for row in rows if row.tiles)))

    def place(self, number: int) -> Array:
        """The middle of what a reach changed."""
        return np.asarray(np.mean([_centre(tile) for tile in self._own(number)], axis=0))

    def is_muddled(self, number: int) -> bool:
        """Whether another hand was as much at one of its tiles, or it was at another's.

        Or an earlier one that seems idle was: it may have laid a tile which was then moved on.
        """
        for tile, maker in self._came.items():
            stays = self._hands.stays(_centre(tile))
            if maker != self._hands.nobody:
                hands = np.flatnonzero(stays >= RIVAL * stays[maker])
                visits = self._hands.visits(_centre(tile))[: min(number, maker)]
                idle = {*np.flatnonzero(visits >= RIVAL * stays[maker]).tolist()} - self.makers
                if idle or (len(hands) > 1 and number in hands):
                    return True
        return bool(self._twins)

    def _own(self, number: int) -> list[SeenTile]:
        return [tile for tile, maker in (self._came | self._went).items() if maker == number]

    def rivals(self, number: int) -> tuple[Reach, ...]:
        """This reach, and any idle one that was as much at the tiles which it seems to lay."""
        if number == self._hands.nobody:
            return ()
        stays = np.sum([self._hands.stays(_centre(tile)) for tile in self._own(number)], axis=0)
        return tuple(
            reach
            for other, reach in enumerate(self._hands.reaches)
            if other == number
            or (other not in self.makers and stays[other] > RIVAL * stays[number])
        )


def _from_nearby(
    place: Array, people: Sequence[Outline], tile: float, seconds: float
) -> tuple[Reach, ...]:
    """A child lays the tiles right in front of them with no arm to be seen."""
    reaches, (x, y) = [], place.tolist()
    for outline in people:
        if np.linalg.norm(np.array(outline) - place, axis=1).min() < NEARBY * tile:
            back_x, back_y = np.mean(outline, axis=0).tolist()
            stops = ((x, y, PLENTY),)
            reaches.append(
                Reach(seconds, seconds, (x, y), (back_x, back_y), 0.7, stops, faint=True)
            )
    return tuple(reaches)


def _centre(tile: SeenTile) -> Array:
    return np.asarray(np.mean(tile.outline, axis=0))


def _busiest_moment(reach: Reach) -> float:
    return (reach.start + reach.end) / 2
