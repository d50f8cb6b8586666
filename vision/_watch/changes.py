"""Shares out what differs between two resting tables among the reaches that came between them."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision._layout import Layout, Outline
from vision._photo.loading import Photo
from vision._shapes import Array, frames_of, sizes
from vision._watch.differences import moved, travel
from vision._watch.hands import GRASP, HANDLING, PLENTY, Hands, Tables
from vision._watch.lending import lent
from vision._watch.memory import Comparison
from vision._watch.pile import Pile, Trace, sign_of, traces
from vision._watch.reaches import Reach
from vision._watch.tiles import centre, quads, tiles_of

#: Tile sizes within which a hand is right over a tile.
OVER = 1.0
#: Tile sizes within which the pile goes on from a known tile of it, or a child reaches unseen.
NEARBY = 3.0
#: Seconds that it takes at the least to fetch a tile.
QUICKEST = 0.45
#: Tile sizes a second that a hand makes at the least, on its way in or out.
DARTS = 6.0
#: Seconds after a reach seemed over in which its hand may still have been there.
LINGERS = 6.0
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
    #: Nothing has happened: the same table is read differently.
    reread: bool = False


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
        # A reading with no face in it may have no backs either.
        self._pile.extend(np.mean(back, axis=0) for back in seen.before.backs or after.backs)

        # A hand that lay still for long may have laid its tiles only as it left, unseen.
        earlier = [one for one in self._idle if seconds - one.end < LINGERS]
        hands = Hands(sorted(reaches, key=_busiest_moment), tile)
        tables = Tables(seen.before, after, hands, seen.overlooked)
        left: dict[int, list[Trace]] = {}
        for trace in traces(seen, tile, people):
            left.setdefault(hands.at(trace.place * tile, HANDLING), []).append(trace)
        changes: list[Change] = []
        self._idle, lying, lending = [], seen.before, False
        for number, reach in enumerate(hands.reaches):
            if number in tables.makers:
                layout, muddled = tables.after(number), tables.is_muddled(number)
                # No table was read after an earlier hand, which may be less idle than it seems.
                idle = (one for one in changes if one.layout is None and one.pile is Pile.UNTOUCHED)
                muddled |= any(idle) or reach.faint or lending
                lying = layout
                changes.append(Change(reach.end, tables.rivals(number), layout, muddled=muddled))
            elif sign := self._sign(reach, left.get(number, []), after, tile):
                if _is_no_arm(reach, sign, people, photo, tile):
                    continue
                later = tables.laid_after(number) if sign is Pile.UNTOUCHED else ()
                if later and (longer := lent(hands, number, lying, later, tile)):
                    changes.append(Change(reach.end, (reach,), longer, muddled=True))
                    lending = True
                else:
                    changes.append(Change(reach.end, (reach,), pile=sign))
                    self._idle += [] if reach.faint else [reach]
        for trace in left.get(hands.nobody, []) if blind else ():
            at_the_pile = self._to_the_pile(trace.place * tile) < NEARBY * tile
            if at_the_pile and sign_of([trace]) is Pile.SMALLER:
                changes.append(Change(seconds, pile=Pile.SMALLER))
        if hands.nobody in tables.makers:
            lingering = Tables(seen.before, after, Hands(earlier, tile))
            rivals = lingering.rivals(min(lingering.makers)) if not reaches else ()
            place = tables.place(hands.nobody)
            near = _from_nearby(place, people, tile, seconds) if not blind else ()
            if tables.only_reread and not rivals:
                changes.append(Change(seconds, layout=after, reread=True))
            elif astray := () if blind else _handless(changes):
                changes.append(Change(seconds, astray, after, muddled=True))
            else:
                changes.append(Change(seconds, rivals or near, after))
        return changes

    def _sign(self, reach: Reach, found: list[Trace], after: Layout, tile: float) -> Pile | None:
        """What a reach did that changed no face-up tile. None if it was probably no reach."""
        place = np.array(max(reach.stops, key=lambda stop: stop[2])[:2])
        faces = min((math.dist(place, centre(t)) / tile for t in tiles_of(after.sets)), default=99)
        at_the_pile = self._to_the_pile(place) / tile < min(NEARBY, faces)
        if not at_the_pile and (reach.faint or reach.beyond or faces < OVER):
            found = [one for one in found if self._to_the_pile(one.place * tile) < GRASP * tile]
        if found and not all(trace.came for trace in found):
            self._pile.append(max(found, key=lambda trace: trace.area).place * tile)
            return sign_of(found)
        if reach.faint:
            glimpsed = (reach.beyond or at_the_pile) and reach.end - reach.start >= QUICKEST
            return Pile.GLIMPSED if glimpsed else None
        if at_the_pile:
            return Pile.TOUCHED
        if reach.beyond:
            return Pile.BEYOND
        return Pile.UNTOUCHED if faces < NEARBY or found else Pile.ELSEWHERE

    def _to_the_pile(self, place: Array) -> float:
        """Pixels. The nearest few places do not count: a sleeve may be read as a back, once."""
        apart = sorted(math.dist(place, known) for known in self._pile)
        return apart[len(apart) // 40] if apart else math.inf


def _handless(changes: Sequence[Change]) -> tuple[Reach, ...]:
    """Arms that seemed to go nowhere: a hand of the table's colour may have been all that did."""
    return tuple(one.reaches[0] for one in changes if one.pile is Pile.ELSEWHERE)


def _is_no_arm(
    reach: Reach, sign: Pile, people: Sequence[Outline], photo: Photo, tile: float
) -> bool:
    """A head that sways, or tiles that lay there for a moment, never dart as a hand does."""
    if sign not in (Pile.GLIMPSED, Pile.ELSEWHERE):
        return False
    x, y = reach.hand
    if sign is Pile.ELSEWHERE and min(x, y, photo.width - x, photo.height - y) < GRASP * tile:
        return True
    outlines = (np.array(one, np.float32) for one in people)
    if any(cv2.pointPolygonTest(outline, reach.hand, False) > 0 for outline in outlines):
        return True
    jumps = np.linalg.norm(np.diff(np.array(reach.stops)[:, :2], axis=0), axis=1)
    return bool(jumps.max(initial=0) * len(jumps) < DARTS * tile * (reach.end - reach.start))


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


def _busiest_moment(reach: Reach) -> float:
    return (reach.start + reach.end) / 2
