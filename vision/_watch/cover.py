"""Whether something that holds still hides tiles, and how long to wait for it to go."""

import math
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from vision._layout import Layout, Outline, SeenTile
from vision._shapes import Array, frames_of, sizes
from vision._watch.differences import DARK, SPECKS
from vision._watch.memory import Comparison
from vision._watch.tiles import partners, quads

#: Seconds of waiting on the hand detector's word alone, which can be wrong either way.
HUNCH = 1.5
#: Seconds for a large new thing that hides no known tile: it may be the box, and stay.
THING = 5.0
#: Seconds for one that touches tiles.
AT_THE_TILES = 15.0
#: Where tiles were, a thing lies that is not the table. No time makes that a tile taken.
HIDDEN = math.inf

#: The rim of the picture, as a share of its shorter side, where players rest their arms.
RIM = 0.08
#: The same share, beyond which no head leans.
ARM_DEEP = 0.3
#: Tile areas: more than a finger's tip, and more than a few face-down tiles.
SMALL, LARGE = 1.2, 3.5
#: As logarithms: the most that a shadow darkens, and that it tints.
SHADE, SHADE_TINT = 0.6, 0.07
#: The share of a change that must look like shade for it to be a shadow.
SHADOW = 0.8
#: Grey levels within which a colour is one that the table has nearby.
TABLE_COLOUR = 14
#: The share of a place that must have such colours to be bare.
BARE = 0.6
#: The share of a tile's place that must lie where somebody sits, for them to be what hides it.
LEANT = 0.4
#: There, the share of the table that must have a colour: a speckled cloth has a jumper's somewhere.
COMMON = 0.1
#: Thumbnail pixels. It bounds the work on a close-up.
WIDEST_BRUSH = 41


def first_patience(reading: Layout) -> float:
    """Seconds to wait when there is no earlier picture to compare with."""
    return HUNCH if reading.covered else 0


def leant_over(seen: Comparison, people: Sequence[Outline]) -> list[SeenTile]:
    """The tiles that a head or a shoulder hides, which is no reason to wait: it may stay there."""
    seated = seen.glance.mask(list(people))
    places = {tile: seen.glance.mask([tile.outline]) for tile in seen.obscured}
    near = [t for t, place in places.items() if np.sum(place & seated) > LEANT * np.sum(place)]
    if not near or seen.elsewhere:
        return []
    scene = _Scene(seen, seated)
    return [tile for tile in near if not scene.is_bare(places[tile], COMMON)]


def patience(seen: Comparison, people: Sequence[Outline], *, hands_left: bool) -> float:
    """Seconds to wait before taking the new reading for the table.

    When every hand was seen to leave, it takes a vanished tile or the hand detector to wait, and
    what changes where `people` sit is no arm.
    """
    replaced, elsewhere = _replaced(seen), seen.elsewhere
    if elsewhere and replaced:
        return first_patience(seen.reading)
    if seen.old and not seen.new and (elsewhere or _blinded(seen)):
        return HIDDEN

    hand = seen.reading.covered and not seen.memory.layout.covered
    if hands_left and not (seen.vanished or hand):
        return 0

    scene = _Scene(seen, seen.glance.mask(list(people)) if hands_left and people else None)
    places = [seen.glance.mask([gone.outline]) & seen.glance.inside for gone in seen.vanished]
    signs = [scene.signs_of_cover(place) for place in places if place.any()]
    if 2 in signs:
        return AT_THE_TILES if replaced and not seen.stayed else HIDDEN

    # An arm of the table's colour may seem to have left, and show only by what it hides.
    things = scene.newcomers(shadows_too=hand)
    deep = hand and any(seen.glance.depth[thing > 0].max() > ARM_DEEP for thing in things)
    gone = hands_left and sum(signs) + hand + deep <= 1
    if gone and len(signs) == len(places) and not scene.arm_over(places):
        return 0
    waits = [HUNCH if any(signs) else 0]
    if len(signs) < len(places) or (hand and signs):  # out of view, or perhaps under a hand
        waits.append(THING)
    if scene.arm_over(places):
        waits.append(AT_THE_TILES)
    if not hands_left and scene.hand_at(seen.glance.mask([*seen.before.backs]), people):
        waits.append(THING)
    for thing in things:
        depths = seen.glance.depth[thing > 0]
        reaches_in = hand or depths.min() < RIM / 2
        if reaches_in and scene.touches_tiles(thing):
            waits.append(AT_THE_TILES)
        elif depths.max() > 2 * RIM:
            waits.append(THING if reaches_in else HUNCH)
    return max(waits)


def _replaced(seen: Comparison) -> bool:
    """Whether most tiles are other ones, or all are seen anew. A hand only hides some."""
    if Counter(t.tile for t in seen.old) == Counter(t.tile for t in seen.new):
        return len(seen.arrived) > len(seen.stayed)
    was = partners(seen.arrived, seen.old)  # a tile that is half hidden has not come anew
    others = sum(t not in was or (t.sure and t.tile != was[t].tile) for t in seen.arrived)
    return others > max(len(seen.stayed), 1)


def _blinded(seen: Comparison) -> bool:
    """Whether the light has gone out, or something lies on the lens."""
    before, now = (np.array(cv2.mean(g.small, g.inside)) for g in (seen.memory.glance, seen.glance))
    return bool(np.abs(np.log((now + DARK) / (before + DARK))).max() > SHADE)


class _Scene:
    """The new thumbnail, parted into tiles, things that have changed, and the bare table."""

    def __init__(self, seen: Comparison, seated: Array | None = None) -> None:
        glance, changed = seen.glance, seen.difference.changed
        outlines = quads([*seen.old, *seen.new])
        size = np.median(sizes(frames_of(outlines))) if len(outlines) else glance.photo.width / 20
        self._tile = max(float(size) * glance.scale, 1)
        self._mask = glance.mask
        self._now, self._ratios = glance.small, seen.difference.ratios
        self._shade = (np.ptp(self._ratios, axis=2) < SHADE_TINT) & (
            np.abs(self._ratios[..., 1]) < SHADE
        )
        self._changed, self._rim = changed, glance.depth < RIM / 2
        self._faces = self._grown(glance.mask(outlines), 0.1)
        # Tiles have sides and shadows, which come and go with them.
        self._tiles = self._grown(glance.mask(outlines), 0.3)
        self._things = sum(self._parts(changed & (1 - self._tiles), SMALL), np.zeros_like(changed))
        self._near_things = self._grown(self._things, 0.6)
        self._table = glance.inside & (1 - (self._tiles | self._grown(changed, 0.1)))
        if seated is not None:
            self._table &= 1 - self._grown(seated, 0.5)
            self._rim &= seated == 0

    def signs_of_cover(self, place: Array) -> int:
        """Of two: a thing lies against the place of a vanished tile, and no table shows there."""
        return int((place & self._near_things).any()) + (not self.is_bare(place))

    def arm_over(self, places: list[Array]) -> bool:
        """Whether one change runs from the picture's edge to any of these places.

        Skin may have the table's own colour, and then only its shape gives it away.
        """
        for part in self._parts(self._changed, 0.5) if places else []:
            beside_tiles = (part > 0) & (self._faces == 0)
            if np.count_nonzero(beside_tiles & self._rim) <= SPECKS:
                continue
            shadow = self._shade[beside_tiles].mean() > SHADOW
            if any((part & p).any() and not (shadow and self.is_bare(p)) for p in places):
                return True
        return False

    def hand_at(self, pile: Array, people: Sequence[Outline]) -> bool:
        """Whether a thing has come from the edge to the pile: a child takes long to choose."""
        free = self._rim & (self._grown(self._mask(list(people)), 0.5) == 0)
        things = self._parts(self._things, SMALL) if pile.any() else []
        near = self._grown(pile, 1)  # the fingers may have the colour of the backs
        reaching = (one for one in things if (one & free).any() and (one & near).any())
        return any(self._shade[one > 0].mean() < SHADOW for one in reaching)

    def newcomers(self, *, shadows_too: bool) -> list[Array]:
        """Large things that have come. Where one has gone, more of the table shows than did."""
        things = self._things if shadows_too else self._things & ~self._shade
        before = (self._now + DARK) * np.exp(-self._ratios) - DARK
        return [
            thing
            for thing in self._parts(things, LARGE)
            if self._table_share(self._now, thing) <= self._table_share(before, thing) + 0.1
        ]

    def touches_tiles(self, thing: Array) -> bool:
        return bool((self._grown(thing, 0.3) & self._tiles).any())

    def is_bare(self, place: Array, common: float = 0) -> bool:
        return self._table_share(self._now, place, common) > BARE

    def _disc(self, tiles: float) -> Array:
        side = 2 * max(1, round(tiles * self._tile)) + 1
        return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (min(side, WIDEST_BRUSH),) * 2)

    def _grown(self, mask: Array, tiles: float) -> Array:
        return cv2.dilate(mask, self._disc(tiles))

    def _parts(self, mask: Array, tile_areas: float) -> list[Array]:
        """The parts of a mask that are at least as thick as a finger, and so large."""
        mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, self._disc(0.1))
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, self._disc(0.2))
        _count, labels, stats, _centres = cv2.connectedComponentsWithStats(mask)
        large = np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= tile_areas * self._tile**2) + 1
        return [(labels == label).astype(np.uint8) for label in large]

    def _table_share(self, picture: Array, place: Array, common: float = 0) -> float:
        """How much of a place has colours that over a `common` share of the table around has."""
        table = self._table > 0
        if not table.any():
            return 0
        apart = cv2.distanceTransform(1 - place, cv2.DIST_L1, 3)
        around = self._now[table & (apart < apart[table].min() + 2 * self._tile)]
        own, around = (p[:: len(p) // 150 + 1].astype(int) for p in (picture[place > 0], around))
        alike = np.abs(own[:, None] - around).max(axis=2) < TABLE_COLOUR
        return float(np.mean(alike.mean(axis=1) > common))
